;; Declares a table of ten million entries.
;; refused: exceeds the limit
(table 10000000 funcref)
