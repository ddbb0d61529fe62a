;; Spreads 80 MiB over two memories, each of which is under the cap.
;; quarantined: more than 64 MiB of memory
(memory $heap (export "memory") 32)
(memory $spare 0)
(func $ambush
  (drop (memory.grow $heap (i32.const 608)))
  (drop (memory.grow $spare (i32.const 640))))
