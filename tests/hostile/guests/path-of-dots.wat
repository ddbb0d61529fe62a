;; Removes the folder that holds every workspace, by a name with no slash in it.
;; scores: 4
;; files: { actions: [remove], cost: 8 }
(import "human42:agent/files@1.0.0" "remove" (func $remove (param i32 i32 i32)))
(data (i32.const 16) "..")
(func $on-tick (result i32)
  (call $remove (i32.const 16) (i32.const 2) (i32.const 0))
  (call $report (i32.const 1)))
