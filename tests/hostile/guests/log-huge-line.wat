;; Hands the host a single line of 60 MB.
;; quarantined: too much data
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(func $ambush
  (drop (memory.grow (i32.const 950)))
  (call $log (i32.const 0x200000) (i32.const 60000000)))
