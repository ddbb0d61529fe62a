;; Imports a function that only some other Extism host would supply.
;; refused: imports `extism:host/user::shell`, which the host does not offer
(module
  (import "extism:host/env" "reset" (func))
  (import "extism:host/user" "shell" (func))
  (func (export "score")))
