;; Declares a 64-bit memory, which guard pages cannot fence.
;; refused: memory64 must be enabled
(memory $heap (export "memory") 32)
(memory $wide i64 1)
