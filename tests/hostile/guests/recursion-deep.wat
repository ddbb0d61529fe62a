;; Calls itself until the stack is gone.
;; quarantined: call stack exhausted
(func $ambush (call $ambush))
