;; Outputs a hundred thousand opening brackets, to overflow the stack of the host's parser.
;; refused: the output of `score`: invalid type
(module
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (import "extism:host/env" "store_u8" (func $store (param i64 i32)))
  (import "extism:host/env" "output_set" (func $output (param i64 i64)))
  (func (export "score") (local $at i64) (local $n i64)
    (local.set $at (call $alloc (i64.const 100000)))
    (loop
      (call $store (i64.add (local.get $at) (local.get $n)) (i32.const 0x5b))
      (br_if 0 (i64.lt_u (local.tee $n (i64.add (local.get $n) (i64.const 1))) (i64.const 100000))))
    (call $output (local.get $at) (local.get $n))))
