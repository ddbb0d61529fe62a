;; Keeps thousands of variables alive across thousands of nested loops: a small file and a vast graph.
;; refused: the limit for its size
(func $opinion (result i32)
  ;; repeat 1500: (local i32)
  ;; repeat 1500: loop
  ;; repeat 1500: (local.set # (i32.load (local.get #)))
  ;; repeat 1500: (br_if 0 (local.get #)) end
  (local.get 0))
