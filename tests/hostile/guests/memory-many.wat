;; Declares fifty memories, each of which would take 4 GiB of address space.
;; refused: memories count of 51 exceeds
(memory $heap (export "memory") 32)
;; repeat 50: (memory 1)
