;; Calls a function through a table as if it had another signature.
;; quarantined: indirect call type mismatch
(table funcref (elem $list))
(func $ambush (call_indirect (i32.const 0)))
