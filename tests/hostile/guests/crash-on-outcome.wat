;; Crashes only in the hook that a world calls least.
;; refused: unreachable
(func $on-outcome (result i32) unreachable)
