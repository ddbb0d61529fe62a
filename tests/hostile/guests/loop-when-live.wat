;; Passes the trial, and then never returns.
;; quarantined: ran out of fuel | deadline twice
(func $ambush (loop (br 0)))
