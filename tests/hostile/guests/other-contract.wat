;; Exports value rules of a contract that does not exist.
;; refused: which is not of contract 1
(component
  (instance $rules)
  (export "human42:agent/value-rules@2.0.0" (instance $rules)))
