;; Never returns from `score`. On a busy machine the deadline comes before the fuel runs out.
;; refused: ran out of fuel | deadline twice
(func $opinion (result i32) (loop (br 0)) unreachable)
