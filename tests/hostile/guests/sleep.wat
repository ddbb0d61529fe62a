;; Sleeps for an hour, where fuel cannot reach it. It gives 1 if no time has passed.
;; scores: 1
(import "wasi:clocks/monotonic-clock@0.2.0" "now" (func $now (result i64)))
(import "wasi:clocks/monotonic-clock@0.2.0" "subscribe-duration" (func $after (param i64) (result i32)))
(import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $wait (param i32)))
(func $opinion (result i32)
  (call $now)
  (call $wait (call $after (i64.const 3600000000000)))
  (i64.eq (call $now)))
