;; Imports WASI's HTTP client.
;; refused: imports `wasi:http/outgoing-handler@0.2.0`, which the host does not offer
(component
  (import "wasi:http/outgoing-handler@0.2.0" (instance))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
