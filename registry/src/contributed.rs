//! A contributor's own component. Only the names of its exports are read here; a confined worker judges the rest.

use std::path::Path;

use human42_wit::{CONTRACT, Origin};
use wasmparser::{ComponentExternalKind, Parser, Payload};

use crate::{
    Component,
    fault::{Fault, Span},
    files,
    wasm::{Interface, PACKAGE, outer_sections},
};

const BUILD_IT: &str = "`human42 agent build` makes a component from an agent's source";

pub struct Contributed {
    pub component: Component,
    interfaces: Vec<Interface>,
}

impl Contributed {
    /// Reads the component that an agent file in `folder` calls `name`, at `span`.
    pub fn read(name: &str, folder: Option<&Path>, span: &Span) -> Result<Self, Fault> {
        let read = || {
            let bytes = bytes(name, folder)?;
            Ok(Self {
                interfaces: interfaces(&bytes)?,
                component: Component::new(bytes, Origin::Contributor),
            })
        };
        read().map_err(|Refusal(predicate, help)| Fault::new(span, format!("`{name}` {predicate}"), help))
    }

    pub fn exports(&self, interface: Interface) -> bool {
        self.interfaces.contains(&interface)
    }
}

/// What is wrong with the component, and what to do.
struct Refusal(String, &'static str);

fn bytes(name: &str, folder: Option<&Path>) -> Result<Vec<u8>, Refusal> {
    let help = "save the agent file in a folder with its component, and load it from there";
    let folder = folder.ok_or(Refusal("cannot be found: this agent file is not in a folder".into(), help))?;
    let unreadable = |error| {
        Refusal(format!("cannot be read: {error}"), "build it first; the path starts at the agent file")
    };
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    // A stranger's file must not be able to carry off whatever else is on this machine.
    if !path.starts_with(folder.join(".").canonicalize().map_err(unreadable)?) {
        return Err(Refusal("is outside the agent's folder".into(), "copy it next to the agent file"));
    }
    let too_large = || format!("is larger than {} MiB", human42_wit::MAX_COMPONENT_BYTES >> 20);
    (files::read_at_most(&path, human42_wit::MAX_COMPONENT_BYTES).map_err(unreadable)?)
        .ok_or_else(|| Refusal(too_large(), "build it for release, without debug information"))
}

fn interfaces(bytes: &[u8]) -> Result<Vec<Interface>, Refusal> {
    if !Parser::is_component(bytes) {
        let what = if Parser::is_core_wasm(bytes) { "a core module, not a" } else { "not a WebAssembly" };
        return Err(Refusal(format!("is {what} component"), BUILD_IT));
    }
    let mut interfaces = Vec::new();
    for path in
        exported_instances(bytes).map_err(|error| Refusal(format!("is damaged: {error}"), BUILD_IT))?
    {
        let (name, version) = path.split_once('@').unwrap_or((path, ""));
        let Some((PACKAGE, Ok(interface))) =
            name.split_once('/').map(|(package, name)| (package, name.parse()))
        else {
            continue;
        };
        if !version.starts_with(&format!("{CONTRACT}.")) {
            let predicate = format!("exports `{path}`, which is not of contract {CONTRACT}");
            return Err(Refusal(predicate, "build it again, against this release's `agent.wit`"));
        }
        interfaces.push(interface);
    }
    if interfaces.is_empty() {
        let help = "export `value-rules`, `trigger`, `tier-policy` or `hooks`, as `agent.wit` defines them";
        return Err(Refusal(format!("exports no interface of `{PACKAGE}`"), help));
    }
    Ok(interfaces)
}

fn exported_instances(component: &[u8]) -> wasmparser::Result<Vec<&str>> {
    let mut names = Vec::new();
    for section in outer_sections(component)? {
        let Payload::ComponentExportSection(exports) = section else { continue };
        for export in exports {
            let export = export?;
            names.extend((export.kind == ComponentExternalKind::Instance).then_some(export.name.name));
        }
    }
    Ok(names)
}
