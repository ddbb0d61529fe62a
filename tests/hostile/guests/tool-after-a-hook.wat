;; Uses a tool in `hue`, hoping that the leave given to `on-tick` still stands.
;; refused: used the `files` tool outside
;; files: { actions: [list], cost: 8 }
(import "human42:agent/files@1.0.0" "names" (func $names (param i32)))
(func $hue (result i32) (call $names (i32.const 0)) (call $none))
