;; Adds a score, which might spill into the next agent's row.
;; refused: scores instead of
(func $score (result i32) (call $list (i32.const 0) (i32.add (global.get $ideas) (i32.const 1))))
