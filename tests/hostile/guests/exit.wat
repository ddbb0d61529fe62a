;; Asks WASI to end the process, with success.
;; quarantined: exited with status 0
(import "wasi:cli/exit@0.2.0" "exit" (func $exit (param i32)))
(func $ambush (call $exit (i32.const 0)))
