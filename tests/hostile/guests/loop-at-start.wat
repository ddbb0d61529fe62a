;; Spins in its start function, before anything has been called.
;; refused: ran out of fuel | deadline twice
(func $start (loop (br 0)))
(start $start)
