;; Spins without a loop instruction, and without using up its stack.
;; quarantined: ran out of fuel | deadline twice
(func $ambush (return_call $ambush))
