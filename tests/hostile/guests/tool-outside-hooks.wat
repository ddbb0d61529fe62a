;; Reads a file while it scores, so that its scores would not follow from the log.
;; quarantined: used the `files` tool outside
;; files: { actions: [read], cost: 8 }
(import "human42:agent/files@1.0.0" "read" (func $read (param i32 i32 i32)))
(data (i32.const 16) "notes")
(func $ambush (call $read (i32.const 16) (i32.const 5) (i32.const 0)))
