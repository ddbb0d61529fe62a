;; Projects an option that is neither `none` nor `some`.
;; refused: discriminant
(func $project (result i32) (call $option (i32.const 2) (i32.const 0)))
