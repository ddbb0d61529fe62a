;; Allocates without end in Extism's memory, which lies outside its own.
;; refused: more than 64 MiB of memory
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (func (export "score") (loop (drop (call $alloc (i64.const 0x100000))) (br 0))))
