;; Passes the same 768 KiB as a name and as data: each is under the limit on a call, and both are over it.
;; quarantined: too much data
;; files: { actions: [write], cost: 256 }
(import "human42:agent/files@1.0.0" "write" (func $write (param i32 i32 i32 i32 i32)))
(func $on-tick (result i32) (local $size i32)
  (local.set $size (i32.mul (call $signed) (i32.const 0xc0000)))
  (call $write (i32.const 0x100000) (local.get $size) (i32.const 0x100000) (local.get $size) (i32.const 0))
  (call $none))
