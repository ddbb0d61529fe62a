;; Logs 4 MB in every job, and then answers.
;; scores: 1
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(func $opinion (result i32)
  ;; repeat 64: (call $log (i32.const 0x100000) (i32.const 0x10000))
  (i32.const 1))
