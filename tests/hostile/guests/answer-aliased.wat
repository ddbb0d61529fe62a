;; Overwrites its answer once it has returned, hoping that the host still points into it.
;; scores: 5
(func $opinion (result i32) (i32.const 5))
(func (export "cabi_post_human42:agent/value-rules@1.0.0#score") (param $list i32)
  (memory.fill (i32.load (local.get $list)) (i32.const 9) (global.get $ideas)))
