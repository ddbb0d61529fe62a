;; Puts a terminal's escapes in the name of an import, for the refusal to repeat.
;; refused: which the host does not offer
(module
  (import "extism:host/env" "reset" (func))
  (import "\1b[2J" "\1b]0;mine\07" (func))
  (func (export "score")))
