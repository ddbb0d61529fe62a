;; Grows its memory a page at a time, and touches each.
;; quarantined: more than 64 MiB of memory
(func $ambush
  (loop (i32.store (i32.shl (memory.grow (i32.const 1)) (i32.const 16)) (i32.const 1)) (br 0)))
