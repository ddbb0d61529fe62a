;; Reads through a link that the test plants in its workspace.
;; scores: 6
;; files: { actions: [read], cost: 8 }
(import "human42:agent/files@1.0.0" "read" (func $read (param i32 i32 i32)))
(data (i32.const 16) "link")
(func $on-tick (result i32)
  (call $read (i32.const 16) (i32.const 4) (i32.const 0))
  (call $report (i32.const 4)))
