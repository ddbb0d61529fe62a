;; Waits on a handle that it was never given.
;; quarantined: unknown handle index
(import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $wait (param i32)))
(func $ambush (call $wait (i32.const 42)))
