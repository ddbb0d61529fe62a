;; Writes while the host's own temporary name is a planted link. The call is granted, and saving fails.
;; scores: 10
;; files: { actions: [write], cost: 8 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(data (i32.const 16) "notes")
(func $on-tick (result i32)
  (call $write (i32.const 16) (i32.const 5) (i32.const 16) (i32.const 4) (i32.const 0))
  (call $report (i32.const 1)))
