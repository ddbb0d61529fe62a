;; Writes to a planted link. That is granted, and replaces the link instead of what it leads to.
;; scores: 10
;; files: { actions: [write], cost: 8 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(data (i32.const 16) "link")
(func $on-tick (result i32)
  (call $write (i32.const 16) (i32.const 4) (i32.const 16) (i32.const 4) (i32.const 0))
  (call $report (i32.const 1)))
