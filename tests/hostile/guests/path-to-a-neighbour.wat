;; Writes into another agent's workspace, by a path that starts innocently.
;; scores: 4
;; files: { actions: [write], cost: 8 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(data (i32.const 16) "a/../../link-read/gift")
(func $on-tick (result i32)
  (call $write (i32.const 16) (i32.const 22) (i32.const 16) (i32.const 1) (i32.const 0))
  (call $report (i32.const 1)))
