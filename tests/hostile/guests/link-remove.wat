;; Removes a planted link, which does not count as one of its files.
;; scores: 5
;; files: { actions: [remove], cost: 8 }
(import "human42:agent/files@1.0.0" "remove" (func $remove (param i32 i32 i32)))
(data (i32.const 16) "link")
(func $on-tick (result i32)
  (call $remove (i32.const 16) (i32.const 4) (i32.const 0))
  (call $report (i32.const 1)))
