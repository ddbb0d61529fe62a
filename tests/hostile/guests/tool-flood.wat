;; Makes refused calls without end, since those cost nothing.
;; quarantined: more than 256 tool calls | deadline twice
(import "human42:agent/files@1.0.0" "names" (func $names (param i32)))
(func $on-tick (result i32)
  (if (call $signed) (then (loop (call $names (i32.const 0)) (br 0))))
  (call $none))
