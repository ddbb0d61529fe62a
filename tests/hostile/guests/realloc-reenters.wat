;; Calls the host while the host is in the middle of writing its arguments.
;; refused: cannot leave component instance
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(func $realloc (param $size i32) (result i32)
  (call $log (i32.const 0) (i32.const 1))
  (call $allocate (local.get $size)))
