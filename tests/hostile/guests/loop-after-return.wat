;; Answers properly, and then spins in the function that should free the answer.
;; quarantined: ran out of fuel | deadline twice
(func (export "cabi_post_human42:agent/value-rules@1.0.0#score") (param i32)
  (loop (br_if 0 (call $signed))))
