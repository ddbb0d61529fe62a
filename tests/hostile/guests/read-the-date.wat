;; Scores by the date, which no replay could repeat. It gives 1 if the clock reads 0.
;; scores: 1
(import "wasi:clocks/wall-clock@0.2.0" "now" (func $date (param i32)))
(func $opinion (result i32) (call $date (i32.const 0)) (i64.eqz (i64.load (i32.const 0))))
