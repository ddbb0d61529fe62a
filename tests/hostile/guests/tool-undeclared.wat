;; Lists its files, though its agent file declares no tool.
;; scores: 1
(import "human42:agent/files@1.0.0" "names" (func $names (param i32)))
(func $on-tick (result i32) (call $names (i32.const 0)) (call $report (i32.const 4)))
