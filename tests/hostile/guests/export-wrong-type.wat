;; Exports a `score` that takes nothing and returns a float.
;; refused: has the wrong type
(component
  (core module $code (func (export "score") (result f32) (f32.const nan)))
  (core instance $code (instantiate $code))
  (func $score (result f32) (canon lift (core func $code "score")))
  (instance $rules (export "score" (func $score)))
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
