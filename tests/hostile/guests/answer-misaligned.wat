;; Returns an odd address for the list's own pointer and length.
;; refused: not aligned
(func $score (result i32) (i32.const 1))
