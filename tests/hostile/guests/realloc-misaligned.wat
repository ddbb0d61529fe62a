;; Gives the host an odd address for a list of records.
;; refused: not aligned
(func $realloc (param i32) (result i32) (i32.const 1025))
