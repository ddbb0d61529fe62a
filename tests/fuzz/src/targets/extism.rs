//! A plug-in may call Extism's functions and WASI 0.1 in any order, with any arguments. The host says the
//! same every time, and an honest answer that follows still arrives whole.

use std::{collections::BTreeSet, sync::LazyLock};

use arbitrary::{Result, Unstructured};
use human42_runner::{Fault, Report, limits};
use human42_wit::Function;
use wasmparser::{FuncType, Parser, Payload, TypeRef, ValType};

use crate::{models::PLUG_IN, sandbox};

/// A script keeps this many results, to use as later arguments.
const REGISTERS: u8 = 4;

/// Three scores, of which the last is to be clamped.
const HONEST: [u8; 8] = *b"[1,2,99]";

/// Numbers at the edges of a page, of the log, of a host call, of the memory cap and of the integers.
const EDGES: [i64; 8] = [
    1 << 16,
    limits::LOG_BYTES as i64,
    limits::HOSTCALL_BYTES as i64,
    limits::MEMORY_BYTES as i64,
    1 << 31,
    1 << 32,
    i64::MIN,
    0,
];

static IMPORTS: LazyLock<Vec<Import>> = LazyLock::new(|| imports().expect("the model parses"));

struct Import {
    module: &'static str,
    name: &'static str,
    signature: FuncType,
}

pub fn run(input: &[u8]) {
    play(&mut Unstructured::new(input)).ok();
}

fn play(u: &mut Unstructured) -> Result<Report> {
    let is_honest = u.arbitrary()?;
    let wasm = wat::parse_str(script(u, is_honest)?).unwrap();
    let report = sandbox::with_guest(&wasm, |sandbox, guest| {
        sandbox::run(sandbox, &sandbox::small_pool(), &sandbox::task(guest, &[Function::Score]))
    });
    let report = report.expect("every import is offered");
    match &report.outcome {
        Ok(answer) => assert!(!is_honest || answer.scores == [1, 2, 10], "{report:?}"),
        Err(Fault::BadAnswer(_)) => assert!(!is_honest, "{report:?}"),
        Err(fault) => assert!(matches!(fault, Fault::Trap(_) | Fault::Memory | Fault::Deadline), "{fault}"),
    }
    Ok(report)
}

fn script(u: &mut Unstructured, is_honest: bool) -> Result<String> {
    let (mut used, mut steps) = (BTreeSet::new(), String::new());
    for _ in 0..u.int_in_range(1..=48_u8)? {
        let register = u.int_in_range(0..=REGISTERS - 1)?;
        steps += &match u.int_in_range(0..=7_u8)? {
            0 => format!("(local.set {register} (call $block (i64.const {})))", text(u)?),
            1 => {
                format!("(i32.store (i32.const {}) (i32.wrap_i64 {}))", u.arbitrary::<u8>()? & !3, value(u)?)
            }
            _ => {
                let index = u.choose_index(IMPORTS.len())?;
                used.insert(index);
                IMPORTS[index].call(u, register)?
            }
        };
    }
    let imports = String::from_iter(used.into_iter().map(|index| IMPORTS[index].declaration()));
    let (parts, registers) = (include_str!("../../guests/script.wat"), " i64".repeat(REGISTERS.into()));
    let ending = is_honest.then(|| format!("(call $answer (i64.const {}))", i64::from_le_bytes(HONEST)));
    let ending = ending.unwrap_or_default();
    Ok(format!(
        r#"{imports} {parts} (func (export "score") (local{registers}) {steps} (call $confess) {ending})"#
    ))
}

fn text(u: &mut Unstructured) -> Result<i64> {
    if u.arbitrary()? { u.arbitrary() } else { Ok(i64::from_le_bytes(HONEST)) }
}

/// An instruction that gives an `i64`. Most could be a handle, a descriptor, an address or a length.
fn value(u: &mut Unstructured) -> Result<String> {
    let constant = |number: i64| format!("(i64.const {number})");
    let register = format!("(local.get {})", u.int_in_range(0..=REGISTERS - 1)?);
    Ok(match u.int_in_range(0..=15_u8)? {
        ..=3 => constant(u.int_in_range(0..=3)?),
        4..=8 => constant(8 * u.int_in_range(0..=31)?),
        9..=12 => register,
        13 => format!("(i64.add {register} {})", constant(u.int_in_range(-9..=9)?)),
        14 => constant(u.choose(&EDGES)?.wrapping_add(u.int_in_range(-127..=127)?)),
        _ => constant(u.arbitrary()?),
    })
}

impl Import {
    fn declaration(&self) -> String {
        let Self { module, name, signature } = self;
        let list = |types: &[ValType]| String::from_iter(types.iter().map(|it| format!(" {it}")));
        let (params, results) = (list(signature.params()), list(signature.results()));
        format!(r#"(import "{module}" "{name}" (func $host.{name} (param{params}) (result{results})))"#)
    }

    /// A call whose result, if it has one, goes to `register`.
    fn call(&self, u: &mut Unstructured, register: u8) -> Result<String> {
        let argument = |kind: &ValType| match kind {
            ValType::I32 => Ok(format!("(i32.wrap_i64 {})", value(u)?)),
            _ => value(u),
        };
        let arguments: String = self.signature.params().iter().map(argument).collect::<Result<_>>()?;
        let call = format!("(call $host.{} {arguments})", self.name);
        Ok(match self.signature.results() {
            [] => call,
            [ValType::I32] => format!("(local.set {register} (call $see (i64.extend_i32_u {call})))"),
            _ => format!("(local.set {register} (call $see {call}))"),
        })
    }
}

fn imports() -> wasmparser::Result<Vec<Import>> {
    let (mut types, mut imports) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(&PLUG_IN) {
        match payload? {
            Payload::TypeSection(section) => {
                types = section.into_iter_err_on_gc_types().collect::<wasmparser::Result<_>>()?;
            }
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    let wasmparser::Import { module, name, ty } = import?;
                    let TypeRef::Func(index) = ty else { unreachable!("the host offers only functions") };
                    imports.push(Import { module, name, signature: FuncType::clone(&types[index as usize]) });
                }
            }
            _ => {}
        }
    }
    Ok(imports)
}

#[test]
fn some_scripts_answer_and_some_are_stopped() {
    let reports = crate::noise(100).into_iter().map(|seed| play(&mut Unstructured::new(&seed)).unwrap());
    let answered = reports.filter(|report| report.outcome.is_ok()).count();
    assert!((5..=50).contains(&answered), "{answered} answered");
}
