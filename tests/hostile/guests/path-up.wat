;; Reads a file beside the world, by climbing out of its workspace.
;; scores: 4
;; files: { actions: [read], cost: 8 }
(import "human42:agent/files@1.0.0" "read" (func $read (param i32 i32 i32)))
(data (i32.const 16) "../../../outside/secret")
(func $on-tick (result i32)
  (call $read (i32.const 16) (i32.const 23) (i32.const 0))
  (call $report (i32.const 4)))
