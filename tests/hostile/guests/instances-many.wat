;; Instantiates one module five hundred times.
;; refused: exceeds the configured maximum
(component
  (core module $code)
  ;; repeat 500: (core instance (instantiate $code))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
