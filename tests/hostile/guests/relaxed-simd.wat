;; Scores by an instruction whose result depends on the processor.
;; refused: relaxed SIMD support is not enabled
(func $opinion (result i32)
  (i32x4.extract_lane 0 (i32x4.relaxed_trunc_f32x4_s (v128.const f32x4 nan nan nan nan))))
