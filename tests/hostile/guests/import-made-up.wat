;; Imports a function that does not exist, from an interface that is allowed.
;; refused: does not fit the contract
(component
  (import "human42:agent/log@1.0.0" (instance (export "shell" (func))))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
