;; Is a bare core module.
;; refused: is a core module, not a component
(module (func (export "score")))
