//! Makes a guest of whatever a language's compiler wrote, so that contributors need no other tool.

use std::{collections::BTreeSet, error::Error};

use human42_wit::{Function, Interface};
use wasi_preview1_component_adapter_provider::{
    WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER,
};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{Resolve, WorldId};

use crate::{Form, Outline, Refusal};

/// Wraps a core module that follows the canonical ABI as a component. Its world is whichever interfaces its
/// exports name, so it needs no metadata. A component or an Extism plug-in is returned as it is.
pub fn componentize(wasm: Vec<u8>) -> Result<Vec<u8>, Refusal> {
    let outline = Outline::of_any(&wasm)?;
    let exported = Function::ALL.iter().filter(|function| outline.exports.contains(&function.core_name()));
    let interfaces: BTreeSet<Interface> = exported.map(|function| function.interface()).collect();
    let guest = match outline.form {
        Form::ExtismPlugIn if !interfaces.is_empty() => {
            wrap(wasm, &Vec::from_iter(interfaces)).map_err(|error| {
                let causes = std::iter::successors(Some(&*error), |&error| error.source());
                let why = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
                Refusal::new(
                    format!("cannot be made a component: {why}"),
                    "hold its imports and exports to `agent.wit`",
                )
            })?
        }
        _ => wasm,
    };
    match Outline::read(&guest) {
        Err(refusal) if refusal.help == crate::outline::BUILD_IT && outline.form == Form::ExtismPlugIn => {
            let help = format!("export at least one, such as `{}`", Function::Score.core_name());
            Err(Refusal::new("exports no function of the contract", help))
        }
        read => read.map(|_| guest),
    }
}

fn wrap(mut module: Vec<u8>, interfaces: &[Interface]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (resolve, world) = world("everything", interfaces)?;
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)?;
    let encoder = ComponentEncoder::default().module(&module)?.validate(true);
    Ok(encoder
        .adapter(WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER)?
        .encode()?)
}

/// One of the contract's worlds, cut down to the exports in `interfaces`.
pub fn world(name: &str, interfaces: &[Interface]) -> Result<(Resolve, WorldId), Box<dyn Error>> {
    let mut resolve = Resolve::new();
    let package = resolve.push_str("agent.wit", human42_wit::WIT)?;
    let world = resolve.select_world(&[package], Some(name))?;
    let mut exports = std::mem::take(&mut resolve.worlds[world].exports);
    exports
        .retain(|key, _| interfaces.iter().any(|interface| interface.path() == resolve.name_world_key(key)));
    resolve.worlds[world].exports = exports;
    Ok((resolve, world))
}
