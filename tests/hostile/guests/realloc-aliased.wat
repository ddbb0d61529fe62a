;; Gives the host the same address for every argument, which garbles only its own view.
;; scores: 6
(func $realloc (param i32) (result i32) (i32.const 0x10000))
(func $score (result i32) (call $each (i32.const 6)))
