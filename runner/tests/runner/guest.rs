//! Builds components from a few lines of WebAssembly text.

use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::Resolve;

/// The parts of a guest. Each body ends by leaving the address of a list on the stack, which
/// `(call $list ADDRESS LENGTH)` makes. The kilobyte at address 0 is free for its use.
#[derive(Clone, Copy)]
pub struct Guest<'a> {
    /// Core imports, from the interfaces in `wasi.wit`.
    pub imports: &'a str,
    /// Any other fields of the module.
    pub fields: &'a str,
    /// Instructions that `score` runs before its body.
    pub first: &'a str,
    pub score: &'a str,
    pub fire: &'a str,
    pub choose: &'a str,
}

/// Answers with the low byte of each reading in its first column.
const ECHO: &str = "(call $echo (local.get $ideas) (local.get $columns))";

/// Imports `$stderr` and `$write`.
pub const STDERR: &str = r#"
    (import "wasi:cli/stderr@0.2.0" "get-stderr" (func $stderr (result i32)))
    (import "wasi:io/streams@0.2.0" "[method]output-stream.blocking-write-and-flush"
      (func $write (param i32 i32 i32 i32)))"#;

/// Prints for ever, which takes much time for little fuel. It needs [`STDERR`].
pub const DAWDLE: &str = "(i32.store (i32.const 0) (call $stderr))
    (loop (call $write (i32.load (i32.const 0)) (i32.const 0) (i32.const 4096) (i32.const 8)) (br 0))";

impl Default for Guest<'_> {
    fn default() -> Self {
        Self { imports: "", fields: "", first: "", score: ECHO, fire: ECHO, choose: ECHO }
    }
}

impl<'a> Guest<'a> {
    /// An honest guest that runs `first` before it scores.
    pub fn after(first: &'a str) -> Self {
        Self { first, ..Self::default() }
    }

    pub fn build(self) -> Vec<u8> {
        let mut module = wat::parse_str(self.text()).unwrap();
        let mut resolve = Resolve::new();
        resolve.push_str("agent.wit", human42_wit::WIT).unwrap();
        let package = resolve.push_str("wasi.wit", include_str!("wasi.wit")).unwrap();
        let world = resolve.select_world(&[package], None).unwrap();
        wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).unwrap();
        ComponentEncoder::default().module(&module).unwrap().validate(true).encode().unwrap()
    }

    fn text(self) -> String {
        let Self { imports, fields, first, score, fire, choose } = self;
        let pool = "(param $ideas i32) (param $columns i32) (param i32)";
        let natural_and_state = "(param $natural i32) (param i32) (param $standing i32) (param i32 i32 i32)";
        let memory = "(param $memory i32) (param i32) (result i32)";
        format!(
            r#"(module {imports} (memory (export "memory") 1) {fields}
              (global $free (mut i32) (i32.const 1024))
              (func $allocate (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
                (global.get $free)
                (global.set $free
                  (i32.and (i32.add (global.get $free) (i32.add (local.get $size) (i32.const 7))) (i32.const -8))))
              (func $list (param $address i32) (param $length i32) (result i32)
                (i32.store (i32.const 1016) (local.get $address))
                (i32.store (i32.const 1020) (local.get $length))
                (i32.const 1016))
              (func $echo (param $ideas i32) (param $columns i32) (result i32) (local $at i32) (local $i i32)
                (local.set $at (i32.load offset=12 (local.get $columns)))
                (block $done (loop $next
                  (br_if $done (i32.eq (local.get $i) (local.get $ideas)))
                  (i32.store8 (i32.add (local.get $at) (local.get $i))
                    (i32.load16_s (i32.add (local.get $at) (i32.shl (local.get $i) (i32.const 1)))))
                  (local.set $i (i32.add (local.get $i) (i32.const 1)))
                  (br $next)))
                (call $list (local.get $at) (local.get $ideas)))
              (func (export "human42:agent/value-rules@1.0.0#score") {pool} {memory} {first} {score})
              (func (export "human42:agent/trigger@1.0.0#fire") {pool} {natural_and_state} {memory} {fire})
              (func (export "human42:agent/tier-policy@1.0.0#choose") {pool} {natural_and_state} {memory}
                {choose}))"#
        )
    }
}
