;; Points its output far outside Extism's memory.
;; refused: the output of `score`
(module
  (import "extism:host/env" "output_set" (func $output (param i64 i64)))
  (func (export "score") (call $output (i64.const -8) (i64.const 16))))
