;; Logs without end, which costs the host much time and the guest little fuel.
;; quarantined: deadline twice
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(func $ambush (loop (call $log (i32.const 0x100000) (i32.const 0x80000)) (br 0)))
