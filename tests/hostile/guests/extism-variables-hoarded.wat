;; Sets variables without end, each under a longer name than the last.
;; refused: its variables hold over 1024 KiB
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (import "extism:host/env" "var_set" (func $set (param i64 i64)))
  (func (export "score") (local $n i64)
    (loop
      (local.set $n (i64.add (local.get $n) (i64.const 1)))
      (call $set (call $alloc (local.get $n)) (call $alloc (i64.const 4096)))
      (br 0))))
