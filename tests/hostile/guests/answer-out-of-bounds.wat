;; Answers with a list whose end wraps around the address space.
;; refused: out of bounds
(func $score (result i32) (call $list (i32.const -1) (global.get $ideas)))
