;; Declares forty types, each twice the size of the one before.
;; refused: type size exceeds the limit
(component
  (type u8)
  ;; repeat 40: (type (tuple # #))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
