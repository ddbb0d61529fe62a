;; Buys a fourth tier, of three.
;; refused: discriminant
(func $choose (result i32) (call $each (i32.const 3)))
