;; Declares 4 GiB, so that it never has to grow.
;; refused: exceeds the limit
(memory $heap (export "memory") 65536)
