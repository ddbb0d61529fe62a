;; Makes three calls, having declared the cost of two.
;; scores: 2
;; files: { actions: [list], cost: 2 }
(import "human42:agent/files@1.0.0" "names" (func $names (param i32)))
(func $on-tick (result i32)
  ;; repeat 3: (call $names (i32.const 0))
  (call $report (i32.const 4)))
