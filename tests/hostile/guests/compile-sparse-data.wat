;; Declares modules with a byte at each end of 15 MiB, so that a tiny file might compile to images of it all.
;; It has no function, so it is refused only once it has been compiled.
;; refused: is not exported
(component
  ;; repeat 12: (core module (memory 240) (data (i32.const 0) "#") (data (i32.const 0xeffff0) "#"))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
