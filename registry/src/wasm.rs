//! Generates the default component: a small SIMD core module, inside a shell that adapts it to the contract.

mod function;
mod heap;
mod rule;
mod shell;
mod value_rules;

use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, FunctionSection, GlobalSection, MemorySection, Module,
    TypeSection, ValType,
};
use wasmparser::{Parser, Payload};

use self::function::Function;
pub use self::{rule::function as rule, value_rules::function as value_rules};

/// A component that exports each function.
pub fn component(functions: &[(human42_wit::Function, Function)]) -> Vec<u8> {
    let realloc = heap::realloc();
    let named = functions.iter().map(|(name, function)| (name.core_name(), function));

    let (mut types, mut declared) = (TypeSection::new(), FunctionSection::new());
    let (mut exports, mut code) = (ExportSection::new(), CodeSection::new());
    exports.export("memory", ExportKind::Memory, 0);
    for (index, (name, function)) in
        (heap::REALLOC..).zip([("cabi_realloc".into(), &realloc)].into_iter().chain(named))
    {
        types.ty().function((0..function.parameters()).map(|_| ValType::I32), [ValType::I32]);
        declared.function(index);
        exports.export(&name, ExportKind::Func, index);
        code.function(&function.body());
    }
    let (mut memories, mut globals) = (MemorySection::new(), GlobalSection::new());
    heap::declare(&mut memories, &mut globals);

    let mut module = Module::new();
    module
        .section(&types)
        .section(&declared)
        .section(&memories)
        .section(&globals)
        .section(&exports)
        .section(&code);
    shell::wrap(module.finish(), functions.iter().map(|(name, _)| name.interface()).collect())
}

/// A component's own sections, without those of the modules and components inside it.
pub fn outer_sections(component: &[u8]) -> wasmparser::Result<Vec<Payload<'_>>> {
    let mut depth = 0;
    let mut sections = Vec::new();
    for payload in Parser::new(0).parse_all(component) {
        match payload? {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            section if depth == 1 => sections.push(section),
            _ => {}
        }
    }
    Ok(sections)
}
