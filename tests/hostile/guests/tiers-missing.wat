;; Wins a seat, and then picks no tier for it.
;; quarantined: 0 tiers instead of 1
(func $opinion (result i32) (i32.const 10))
(func $choose (result i32) (call $list (i32.const 0) (i32.sub (global.get $ideas) (call $signed))))
