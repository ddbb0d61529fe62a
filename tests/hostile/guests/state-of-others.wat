;; Searches its unused memory for what earlier guests left there. It gives 1 if it is all zeros.
;; scores: 1
(func $opinion (result i32) (local $at i32) (local $found i64)
  (local.set $at (global.get $free))
  (loop
    (local.set $found (i64.or (local.get $found) (i64.load (local.get $at))))
    (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 0x200000))))
  (i64.eqz (local.get $found)))
