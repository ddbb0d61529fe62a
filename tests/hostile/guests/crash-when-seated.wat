;; Wins a seat, and crashes when asked for its tier, so that the ballot might wait for it.
;; quarantined: divide by zero
(func $opinion (result i32) (i32.const 10))
(func $choose (result i32) (call $each (i32.div_u (i32.const 1) (i32.eqz (call $signed)))))
