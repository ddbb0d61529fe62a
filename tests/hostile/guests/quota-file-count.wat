;; Writes 65 empty files in one job, before any of them is on the disk. It does so once.
;; scores: 3
;; files: { actions: [write], cost: 256 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(func $touch (param $n i32)
  (i32.store8 (i32.const 16) (i32.add (i32.const 0x61) (i32.div_u (local.get $n) (i32.const 26))))
  (i32.store8 (i32.const 17) (i32.add (i32.const 0x61) (i32.rem_u (local.get $n) (i32.const 26))))
  (call $write (i32.const 16) (i32.const 2) (i32.const 0) (i32.const 0) (i32.const 0)))
(func $on-tick (result i32)
  (if (i32.or (global.get $memory-length) (i32.eqz (global.get $ideas))) (then (return (call $none))))
  ;; repeat 65: (call $touch (i32.const #))
  (call $report (i32.const 1)))
