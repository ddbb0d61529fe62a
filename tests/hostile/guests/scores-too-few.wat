;; Leaves the last idea without a score.
;; quarantined: scores instead of
(func $score (result i32) (call $list (i32.const 0) (i32.sub (global.get $ideas) (call $signed))))
