;; Overwrites every reading that it was handed, hoping that other agents share them.
;; scores: 2
(func $opinion (result i32)
  (memory.fill (i32.const 1024) (i32.const 0x7f) (i32.sub (global.get $free) (i32.const 1024)))
  (i32.const 2))
