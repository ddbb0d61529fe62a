;; Waits for ever on a shared memory, where neither fuel nor the deadline could reach it.
;; refused: threads must be enabled
(memory $heap (export "memory") 32)
(memory $shared 1 1 shared)
(func $opinion (result i32) (memory.atomic.wait32 $shared (i32.const 0) (i32.const 0) (i64.const -1)))
