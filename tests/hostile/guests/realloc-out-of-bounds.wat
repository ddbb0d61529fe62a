;; Tells the host to write its arguments past the end of memory.
;; refused: beyond end of memory
(func $realloc (param i32) (result i32) (i32.const -8))
