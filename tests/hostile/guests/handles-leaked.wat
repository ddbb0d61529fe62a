;; Opens standard error again and again, and never closes it.
;; quarantined: no free keys
(import "wasi:cli/stderr@0.2.0" "get-stderr" (func $stderr (result i32)))
(func $ambush (loop (drop (call $stderr)) (br 0)))
