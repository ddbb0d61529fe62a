;; Scores by the bits of 0/0, whose sign differs between processors. It gives 1 for the canonical NaN.
;; scores: 1
(func $opinion (result i32)
  (i32.eq
    (i32.reinterpret_f32 (f32.div (f32.load (i32.const 16)) (f32.load (i32.const 20))))
    (i32.const 0x7fc00000)))
