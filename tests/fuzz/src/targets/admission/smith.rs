//! Valid WebAssembly from wasm-smith. Most has the imports and exports of a guest, so that it gets called.

use arbitrary::{Result, Unstructured};
use wasm_encoder::{CodeSection, Function, RawSection};
use wasm_smith::{Component, Config, Module};
use wasmparser::{Parser, Payload};

use crate::models::{BLANK, PLUG_IN};

pub fn wasm(u: &mut Unstructured) -> Result<Vec<u8>> {
    Ok(match u.int_in_range(0..=9_u8)? {
        0 => Module::new(u.arbitrary()?, u)?.to_bytes(),
        1 => Component::new(supported(), u)?.to_bytes(),
        2..=4 => shaped_like(&PLUG_IN, u)?,
        5 => shaped_like(&BLANK, u)?,
        _ => with_working_allocator(&shaped_like(&BLANK, u)?).expect("wasm-smith's modules parse"),
    })
}

/// Leaves out the proposals that the sandbox refuses outright.
fn supported() -> Config {
    Config {
        exceptions_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        reference_types_enabled: false,
        relaxed_simd_enabled: false,
        threads_enabled: false,
        ..Config::default()
    }
}

fn shaped_like(model: &[u8], u: &mut Unstructured) -> Result<Vec<u8>> {
    let is_tame = u.ratio(7, 8_u8)?;
    let config = Config {
        available_imports: Some(model.to_vec()),
        exports: Some(model.to_vec()),
        allow_start_export: !is_tame,
        disallow_traps: is_tame,
        // The model's memory comes on top of these.
        max_memories: usize::from(!is_tame),
        max_exports: 0,
        max_funcs: 20,
        max_types: 10,
        max_globals: 10,
        max_data_segments: 4,
        max_element_segments: 4,
        max_table_elements: 1000,
        ..supported()
    };
    let mut module = Module::new(config, u)?;
    if is_tame {
        module.ensure_termination(1000).expect("every body was generated");
    }
    Ok(module.to_bytes())
}

/// A random `cabi_realloc` seldom takes the arguments, and then no other function would ever run.
fn with_working_allocator(wasm: &[u8]) -> wasmparser::Result<Vec<u8>> {
    let mut allocator = Function::new([]);
    allocator.instructions().i32_const(1024).end();
    let (mut module, mut code) = (wasm_encoder::Module::new(), CodeSection::new());
    let (mut imports, mut allocator_index, mut bodies) = (0, 0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        match &payload {
            Payload::ImportSection(section) => imports = section.clone().into_imports().count() as u32,
            Payload::ExportSection(section) => {
                let export = section.clone().into_iter().flatten().find(|it| it.name == "cabi_realloc");
                allocator_index = export.expect("the model exports it").index - imports;
            }
            Payload::CodeSectionStart { count, .. } => {
                bodies = *count;
                continue;
            }
            Payload::CodeSectionEntry(body) => {
                if code.len() == allocator_index {
                    code.function(&allocator);
                } else {
                    code.raw(body.as_bytes());
                }
                if code.len() == bodies {
                    module.section(&code);
                }
            }
            _ => {}
        }
        if let Some((id, range)) = payload.as_section() {
            module.section(&RawSection { id, data: &wasm[range] });
        }
    }
    Ok(module.finish())
}
