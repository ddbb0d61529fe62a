;; Asks for 3 GiB in one step.
;; quarantined: more than 64 MiB of memory
(func $ambush (drop (memory.grow (i32.const 49152))))
