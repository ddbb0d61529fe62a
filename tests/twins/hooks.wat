;; The twins' hooks with no toolchain. Memory is two bytes: how many ticks it has seen, and how many verdicts.
;; The bytes at 0 are an answer, at 16 the new memory, at 32 a tool's reply and at 48 a file's name.
(module
  (import "human42:agent/files@1.0.0" "read" (func $read (param i32 i32 i32)))
  (import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
  (memory (export "memory") 16)
  (data (i32.const 48) "diary")
  (global $free (mut i32) (i32.const 1024))

  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (global.get $free) (i32.add (local.get $size) (i32.const 15))) (i32.const -8))))

  (func $recall (param $memory i32) (param $length i32)
    (i32.store16 (i32.const 16) (select (i32.load16_u (local.get $memory)) (i32.const 0) (local.get $length))))

  (func $remember (param $at i32) (param $byte i32) (result i32)
    (i32.store8 (local.get $at) (local.get $byte))
    (i32.store (i32.const 0) (i32.const 1))
    (i64.store (i32.const 4) (i64.const 0x2_0000_0010))
    (i32.const 0))

  (func (export "human42:agent/hooks@1.0.0#on-tick")
    (param i32 i32 i32 i32 i32 i32 i32 i32 i32) (param $memory i32) (param $length i32) (result i32)
    (call $read (i32.const 48) (i32.const 5) (i32.const 32))
    (if (i32.load8_u (i32.const 32)) (then (i64.store (i32.const 36) (i64.const 64))))
    (i32.store8 (i32.add (i32.load (i32.const 36)) (i32.load (i32.const 40))) (i32.const 0x74))
    (call $write (i32.const 48) (i32.const 5)
      (i32.load (i32.const 36)) (i32.add (i32.load (i32.const 40)) (i32.const 1)) (i32.const 32))
    (call $recall (local.get $memory) (local.get $length))
    (call $remember (i32.const 16) (i32.add (i32.load8_u (i32.const 16)) (i32.const 1))))

  (func (export "human42:agent/hooks@1.0.0#on-verdict")
    (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (param $memory i32) (param $length i32) (result i32)
    (call $recall (local.get $memory) (local.get $length))
    (call $remember (i32.const 17) (i32.add (i32.load8_u (i32.const 17)) (i32.const 1))))

  (func (export "human42:agent/outcomes@1.0.0#on-outcome")
    (param i32 i32 i32 i32 i32) (param $bad i32) (param i32 i32 i32 i32) (param $memory i32) (param $length i32)
    (result i32)
    (call $recall (local.get $memory) (local.get $length))
    (call $remember (i32.const 17) (select (i32.const 200) (i32.const 100) (local.get $bad))))

  (func (export "human42:agent/presence@1.0.0#hue")
    (param i32 i32 i32 i32 i32 i32 i32 i32 i32) (param $memory i32) (param $length i32) (result i32)
    (call $recall (local.get $memory) (local.get $length))
    (i32.store16 (i32.const 0) (i32.ne (i32.load8_u (i32.const 17)) (i32.const 0)))
    (i32.const 0))

  (func (export "human42:agent/presence@1.0.0#project")
    (param i32 i32 i32) (param $natural i32) (param i32 i32 i32 i32 i32 i32 i32) (result i32)
    (i32.store8 (i32.const 0) (i32.const 1))
    (i32.store8 (i32.const 1) (i32.sub (i32.const 0) (i32.load8_s (local.get $natural))))
    (i32.const 0)))
