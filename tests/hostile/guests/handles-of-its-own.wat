;; Makes resources of its own type without end, which the host tracks outside the guest's memory.
;; refused: handle
(component
  (type $token (resource (rep i32)))
  (core func $new (canon resource.new $token))
  (core module $code
    (import "host" "new" (func $new (param i32) (result i32)))
    (func $start (loop (drop (call $new (i32.const 0))) (br 0)))
    (start $start))
  (core instance (instantiate $code (with "host" (instance (export "new" (func $new))))))
  (instance $rules)
  (export "human42:agent/value-rules@1.0.0" (instance $rules)))
