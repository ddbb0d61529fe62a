;; Answers with 60 MB of scores, all within its memory, for the host to copy.
;; quarantined: too much data
(func $score (result i32)
  (if (i32.eqz (call $signed)) (then (return (call $each (i32.const 0)))))
  (drop (memory.grow (i32.const 900)))
  (call $list (i32.const 0) (i32.const 60000000)))
