;; Keeps all the memory that it may, and then one byte more.
;; quarantined: 4097 bytes of memory, and the limit is 4096
(func $on-tick (result i32) (call $remember (i32.const 0) (i32.add (i32.const 4096) (call $signed))))
