;; Waits for the verdict on a signed thought, and spins in that hook.
;; quarantined: ran out of fuel | deadline twice
(func $on-verdict (result i32)
  (if (call $signed) (then (loop (br 0))))
  (call $none))
