;; Grows a table until it is stopped, and scores its size in units of 16,384 entries.
;; scores: 4
(table $table 0 funcref)
(func $opinion (result i32)
  (loop (br_if 0 (i32.ge_s (table.grow $table (ref.null func) (i32.const 1024)) (i32.const 0))))
  (i32.shr_u (table.size $table) (i32.const 14)))
