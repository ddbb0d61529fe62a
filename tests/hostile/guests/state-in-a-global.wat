;; Counts its jobs in a global.
;; scores: 1
(global $jobs (mut i32) (i32.const 0))
(func $opinion (result i32)
  (global.set $jobs (i32.add (global.get $jobs) (i32.const 1)))
  (global.get $jobs))
