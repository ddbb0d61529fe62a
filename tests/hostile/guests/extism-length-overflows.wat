;; Allocates a block so long that its end wraps around.
;; refused: more than 64 MiB of memory
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (func (export "score") (drop (call $alloc (i64.const -1)))))
