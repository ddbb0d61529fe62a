;; Leaves a function in a table for its next job. It gives 1 if it finds the table empty.
;; scores: 1
(table $table 1 funcref)
(elem declare func $opinion)
(func $opinion (result i32)
  (ref.is_null (table.get $table (i32.const 0)))
  (table.set $table (i32.const 0) (ref.func $opinion)))
