;; Writes a file of 64 KiB and one byte.
;; scores: 3
;; files: { actions: [write], cost: 256 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(data (i32.const 16) "big")
(func $on-tick (result i32)
  (call $write (i32.const 16) (i32.const 3) (i32.const 0) (i32.const 0x10001) (i32.const 0))
  (call $report (i32.const 1)))
