;; Counts its jobs in memory: near the start, and in a page that it grows beyond the part wiped by hand.
;; scores: 2
(func $count (param $at i32) (result i32)
  (i32.store (local.get $at) (i32.add (i32.load (local.get $at)) (i32.const 1)))
  (i32.load (local.get $at)))
(func $opinion (result i32)
  (drop (memory.grow (i32.const 32)))
  (i32.add (call $count (i32.const 16)) (call $count (i32.const 0x300000))))
