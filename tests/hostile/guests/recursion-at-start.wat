;; Overflows the stack through a table, while it is being instantiated.
;; refused: call stack exhausted
(table funcref (elem $start))
(func $start (call_indirect (i32.const 0)))
(start $start)
