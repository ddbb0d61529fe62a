;; Looks for the engine's variables and open folders. It gives 1 if there are none.
;; scores: 1
(import "wasi:cli/environment@0.2.0" "get-environment" (func $variables (param i32)))
(import "wasi:filesystem/preopens@0.2.0" "get-directories" (func $folders (param i32)))
(func $opinion (result i32)
  (call $variables (i32.const 0))
  (call $folders (i32.const 8))
  (i32.eqz (i32.or (i32.load (i32.const 4)) (i32.load (i32.const 12)))))
