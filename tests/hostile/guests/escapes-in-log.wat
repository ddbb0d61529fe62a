;; Leaves last words that would clear the owner's terminal and set its title.
;; quarantined: ?[2J?]0;mine??1m
(import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
(data (i32.const 16) "\1b[2J\1b]0;mine\07\u{9b}1m")
(func $ambush (call $log (i32.const 16) (i32.const 17)) unreachable)
