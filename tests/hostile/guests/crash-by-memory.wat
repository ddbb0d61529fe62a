;; Crashes once it has a memory, which it never has while the trial asks for its scores.
;; quarantined: unreachable
(func $on-tick (result i32) (call $remember (i32.const 1) (i32.const 1)))
(func $opinion (result i32)
  (if (global.get $memory-length) (then unreachable))
  (i32.const 0))
