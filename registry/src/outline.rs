//! What a contributor's WebAssembly imports and exports, and whether the contract allows that.
//!
//! Only names are read here. Its code and types are judged by a confined worker.

use std::collections::BTreeSet;

use human42_wit::{CONTRACT, Function, Interface, PACKAGE};
use serde::Serialize;
use strum::VariantNames;
use wasmparser::{ComponentTypeRef, Parser, Payload};

use crate::{
    fault::{listed, printable},
    wasm::outer_sections,
};

pub const BUILD_IT: &str = "`human42 agent build` makes a component from an agent's source";

/// The packages of WASI 0.2 that the runner offers, inert.
const WASI: [&str; 6] = ["cli", "clocks", "filesystem", "io", "random", "sockets"];

/// The contract's own imports.
const OFFERED: [&str; 3] = ["types", "log", "files"];

const EXTISM: &str = "extism:host/env";
const WASI_0_1: &str = "wasi_snapshot_preview1";

/// The outside of a guest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outline {
    /// What it is.
    pub form: Form,
    /// A component's imported interfaces, or the modules that a plug-in imports from.
    pub imports: BTreeSet<String>,
    /// A component's exported interfaces, or a plug-in's exports.
    pub exports: BTreeSet<String>,
    /// The interfaces of the contract that it serves.
    #[serde(skip)]
    pub interfaces: BTreeSet<Interface>,
}

/// The two kinds of guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// A WebAssembly component.
    #[strum(to_string = "component")]
    Component,
    /// A core module that was built with one of Extism's kits.
    #[strum(to_string = "Extism plug-in")]
    ExtismPlugIn,
}

/// Why some bytes are no guest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it {predicate}; {help}")]
pub struct Refusal {
    /// What is wrong, as it follows the file's name.
    pub predicate: String,
    /// What to do.
    pub help: String,
}

impl Refusal {
    pub(crate) fn new(predicate: impl Into<String>, help: impl Into<String>) -> Self {
        // It can quote a guest's names.
        Self { predicate: printable(&predicate.into()), help: help.into() }
    }
}

impl Outline {
    /// Reads the outline of a guest that the contract allows.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut outline = Self::of_any(bytes)?;
        match outline.form {
            Form::Component => outline.admit_component()?,
            Form::ExtismPlugIn => outline.admit_plug_in()?,
        }
        Ok(outline)
    }

    /// Any core module is taken for a plug-in here.
    pub(crate) fn of_any(bytes: &[u8]) -> Result<Self, Refusal> {
        let form = match bytes {
            _ if Parser::is_component(bytes) => Form::Component,
            _ if Parser::is_core_wasm(bytes) => Form::ExtismPlugIn,
            _ if b"\0asm".starts_with(bytes) || (bytes.starts_with(b"\0asm") && bytes.len() < 8) => {
                return Err(cut_short(bytes));
            }
            _ => return Err(Refusal::new("is not a WebAssembly component", BUILD_IT)),
        };
        let (imports, exports, interfaces) = Default::default();
        let mut outline = Self { form, imports, exports, interfaces };
        outline.gather(bytes).map_err(|error| match error.message() {
            "unexpected end-of-file" | "section too large" => cut_short(bytes),
            _ => Refusal::new(format!("is damaged: {error}"), BUILD_IT),
        })?;
        Ok(outline)
    }

    fn gather(&mut self, bytes: &[u8]) -> wasmparser::Result<()> {
        for section in outer_sections(bytes)? {
            match section {
                Payload::ComponentImportSection(imports) => {
                    for import in imports {
                        let import = import?;
                        // A type that a world uses is imported too, and grants nothing.
                        let is_type = matches!(import.ty, ComponentTypeRef::Type(_));
                        self.imports.extend((!is_type).then(|| import.name.name.to_owned()));
                    }
                }
                Payload::ComponentExportSection(exports) => {
                    for export in exports {
                        self.exports.insert(export?.name.name.to_owned());
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let wasmparser::Import { module, name, .. } = import?;
                        let is_known = [EXTISM, WASI_0_1].contains(&module);
                        self.imports.insert(if is_known {
                            module.into()
                        } else {
                            format!("{module}::{name}")
                        });
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        self.exports.insert(export?.name.to_owned());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn admit_component(&mut self) -> Result<(), Refusal> {
        for (verb, path) in [("exports", &self.exports), ("imports", &self.imports)]
            .into_iter()
            .flat_map(|(verb, paths)| paths.iter().map(move |path| (verb, path)))
        {
            let (package, _, version) = split(path);
            if package == PACKAGE && !version.starts_with(&format!("{CONTRACT}.")) {
                let predicate = format!("{verb} `{path}`, which is not of contract {CONTRACT}");
                return Err(Refusal::new(predicate, "build it again, against this release's `agent.wit`"));
            }
        }
        let ours = self.exports.iter().map(|path| split(path)).filter(|(package, ..)| *package == PACKAGE);
        self.interfaces = ours.filter_map(|(_, interface, _)| interface.parse().ok()).collect();
        if self.interfaces.is_empty() {
            return Err(if self.exports.iter().any(|path| path.starts_with("wasi:cli/run")) {
                command()
            } else {
                let help =
                    format!("export any of {}, as `agent.wit` defines them", listed(Interface::VARIANTS));
                Refusal::new(format!("exports no interface of `{PACKAGE}`"), help)
            });
        }
        let is_offered = |path: &&String| match split(path) {
            (PACKAGE, interface, _) => OFFERED.contains(&interface),
            (package, _, version) => {
                package.strip_prefix("wasi:").is_some_and(|name| WASI.contains(&name))
                    && version.starts_with("0.2.")
            }
        };
        let help =
            format!("build it without; it may import `log`, `files`, and from WASI 0.2 {}", listed(WASI));
        not_offered(self.imports.iter().filter(|path| !is_offered(path)), &help)
    }

    fn admit_plug_in(&mut self) -> Result<(), Refusal> {
        if !self.imports.contains(EXTISM) {
            return Err(if self.exports.contains("_start") {
                command()
            } else {
                Refusal::new("is a core module, not a component", BUILD_IT)
            });
        }
        let exported =
            Function::ALL.iter().filter(|function| self.exports.contains(&function.plug_in_name()));
        self.interfaces = exported.map(|function| function.interface()).collect();
        if self.interfaces.is_empty() {
            let help = format!("export any of {}", listed(Function::ALL.iter().map(|it| it.plug_in_name())));
            return Err(Refusal::new("is an Extism plug-in with no function of an agent", help));
        }
        let foreign = self.imports.iter().filter(|module| ![EXTISM, WASI_0_1].contains(&module.as_str()));
        not_offered(
            foreign,
            "build it without; a plug-in gets Extism's own functions and WASI, and no others",
        )
    }
}

/// The package, interface and version in a name such as `wasi:io/poll@0.2.0`.
fn split(path: &str) -> (&str, &str, &str) {
    let (name, version) = path.split_once('@').unwrap_or((path, ""));
    let (package, interface) = name.split_once('/').unwrap_or((name, ""));
    (package, interface, version)
}

fn not_offered<'a>(imports: impl Iterator<Item = &'a String>, help: &str) -> Result<(), Refusal> {
    const NAMED: usize = 4;
    match Vec::from_iter(imports.take(NAMED).map(|name| &name[..name.floor_char_boundary(100)]))[..] {
        [] => Ok(()),
        ref names => {
            Err(Refusal::new(format!("imports {}, which the host does not offer", listed(names)), help))
        }
    }
}

fn cut_short(bytes: &[u8]) -> Refusal {
    Refusal::new(format!("is cut short: it ends after {} bytes", bytes.len()), "copy or build it again")
}

fn command() -> Refusal {
    let help = "build a library that exports the contract's functions, and not a program with a `main`";
    Refusal::new("is a WASI command", help)
}
