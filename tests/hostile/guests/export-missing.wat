;; Exports the interface without its function.
;; refused: is not exported
(component
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
