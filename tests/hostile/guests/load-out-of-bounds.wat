;; Reads at the furthest address that a 32-bit guest can form, 8 GiB past its memory's start.
;; quarantined: out of bounds memory access
(func $ambush (drop (i64.load offset=0xffffffff (i32.const -1))))
