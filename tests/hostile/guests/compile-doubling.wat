;; Nests forty components, each of which instantiates the one before it twice. The compiler runs out of time,
;; or on a very fast machine out of memory.
;; refused: the limit for its size | its compiler, which may use
(component
  (component)
  ;; repeat 40: (component (alias outer 1 # (component)) (instance (instantiate 0))(instance (instantiate 0)))
  (instance $rules (instantiate 40))
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
