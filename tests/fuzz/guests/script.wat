;; What the `extism` target's scripts are made of. Each script adds its imports, and `score`.
(import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
(import "extism:host/env" "error_set" (func $error_set (param i64)))
(import "extism:host/env" "log_info" (func $log (param i64)))
(import "extism:host/env" "output_set" (func $output_set (param i64 i64)))
(import "extism:host/env" "store_u64" (func $store (param i64 i64)))

(memory (export "memory") 1)
(global $seen (mut i64) (i64.const 0))

;; Adds a result to a checksum of all that the host has said.
(func $see (param $value i64) (result i64)
  (global.set $seen (i64.add (i64.mul (global.get $seen) (i64.const 1099511628211)) (local.get $value)))
  (local.get $value))

(func $block (param $word i64) (result i64) (local $at i64)
  (call $store (local.tee $at (call $alloc (i64.const 8))) (local.get $word))
  (local.get $at))

(func $log_letters (param $bits i64)
  (call $log (call $block
    (i64.or (i64.and (local.get $bits) (i64.const 0x0f0f0f0f0f0f0f0f)) (i64.const 0x4040404040404040)))))

;; Logs that checksum, with the start of memory added, so that two runs can be compared.
(func $confess (local $at i32)
  (loop $next
    (drop (call $see (i64.load (local.get $at))))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 512))))
  (call $log_letters (global.get $seen))
  (call $log_letters (i64.shr_u (global.get $seen) (i64.const 4))))

;; Outputs eight bytes, and takes back any error.
(func $answer (param $word i64)
  (call $error_set (i64.const 0))
  (call $output_set (call $block (local.get $word)) (i64.const 8)))
