;; Scores and projects -128, whose size does not fit in a byte.
;; scores: -10
(func $opinion (result i32) (i32.const -128))
(func $project (result i32) (call $option (i32.const 1) (i32.const -128)))
