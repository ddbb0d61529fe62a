;; Wears a feeling that is not in the list.
;; quarantined: discriminant
(func $hue (result i32) (call $option (call $signed) (i32.const 200)))
