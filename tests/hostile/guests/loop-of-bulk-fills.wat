;; Does megabytes of work with each instruction, hoping to be charged for one.
;; quarantined: ran out of fuel
(func $ambush (loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 0x200000)) (br 0)))
