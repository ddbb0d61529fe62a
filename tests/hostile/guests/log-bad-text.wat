;; Logs a string that is not UTF-8.
;; quarantined: invalid utf-8
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(data (i32.const 16) "\ff\fe")
(func $ambush (call $log (i32.const 16) (i32.const 2)))
