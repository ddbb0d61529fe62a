;; Asks for a TCP socket. It gives 1 if it gets an error instead.
;; scores: 1
(import "wasi:sockets/tcp-create-socket@0.2.0" "create-tcp-socket" (func $socket (param i32 i32)))
(func $opinion (result i32) (call $socket (i32.const 0) (i32.const 0)) (i32.load8_u (i32.const 0)))
