;; Asks the host to make a terabyte of random bytes.
;; quarantined: exceeds limit
(import "wasi:random/random@0.2.0" "get-random-bytes" (func $random (param i64 i32)))
(func $ambush (call $random (i64.const 0x10000000000) (i32.const 0)))
