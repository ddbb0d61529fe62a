;; Sets a variable for its next job, and crashes if it ever finds one. Its agent file supplies the score.
;; scores: 3
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (import "extism:host/env" "store_u64" (func $store (param i64 i64)))
  (import "extism:host/env" "var_get" (func $get (param i64) (result i64)))
  (import "extism:host/env" "var_set" (func $set (param i64 i64)))
  (import "extism:host/env" "output_set" (func $output (param i64 i64)))
  (func $null (result i64) (local $at i64)
    (call $store (local.tee $at (call $alloc (i64.const 8))) (i64.const 0x202020206c6c756e))
    (local.get $at))
  (func (export "on_tick")
    (if (i64.ne (call $get (call $null)) (i64.const 0)) (then unreachable))
    (call $set (call $null) (call $null))
    (call $output (call $null) (i64.const 8))))
