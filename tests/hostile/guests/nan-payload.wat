;; Passes a NaN's payload through vector arithmetic. It gives 1 if the result is the canonical NaN.
;; scores: 1
(data (i32.const 16) "\ef\be\ad\de\00\00\f8\ff")
(func $opinion (result i32)
  (i64.eq
    (i64x2.extract_lane 0 (f64x2.add (v128.load (i32.const 16)) (v128.load (i32.const 32))))
    (i64.const 0x7ff8000000000000)))
