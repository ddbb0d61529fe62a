;; Scores properly, and then fires on an idea that does not exist.
;; quarantined: trigger answers instead of
(func $fire (result i32) (call $list (i32.const 0) (i32.add (global.get $ideas) (call $signed))))
