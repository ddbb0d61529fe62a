//! Turns Human42 agent files into WebAssembly components, and stores components by digest.
//!
//! A file becomes a document, then a checked [`Manifest`], then a component. Each stage carries on past a
//! fault, so that a writer hears of them all at once. This crate never knows how to run a guest.

mod componentize;
mod contributed;
mod decimal;
mod document;
mod expression;
mod fault;
mod features;
mod files;
pub mod limits;
mod manifest;
mod outline;
mod shelf;
mod wasm;
mod wiring;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use human42_wit::{Digest, Origin, Wiring};

pub use crate::{
    componentize::componentize,
    fault::{FaultRow, Faults},
    files::load,
    manifest::Manifest,
    outline::{Form, Outline, Refusal},
    shelf::{Shelf, ShelfError},
};
use crate::{document::Document, fault::Report, manifest::Setting};

/// Compiles an agent file that is held in memory, and so has no folder to find a `component` in.
pub fn compile(name: &str, source: &str) -> Result<Agent, Faults> {
    build(Path::new(name), source, &Setting { folder: None, taken: &BTreeMap::new() })
}

/// The agents that `agent` would influence, but that `known` has never heard of.
pub fn dangling_links(agent: &Agent, known: &dyn Fn(&str) -> bool) -> Vec<String> {
    agent.manifest.influence.keys().filter(|target| !known(target)).cloned().collect()
}

/// An agent that is ready to join a roster.
#[derive(Clone, Debug)]
pub struct Agent {
    /// The file that it came from.
    pub path: PathBuf,
    /// Its text.
    pub source: Arc<str>,
    /// What the file says.
    pub manifest: Manifest,
    /// Which component serves each interface.
    pub wiring: Wiring,
    /// Every component that the wiring names.
    pub components: Vec<Component>,
}

/// A WebAssembly component.
#[derive(Clone, Debug)]
pub struct Component {
    /// The digest of its bytes.
    pub digest: Digest,
    /// Who wrote them.
    pub origin: Origin,
    /// Its binary form.
    pub bytes: Arc<[u8]>,
}

impl Component {
    fn new(bytes: Vec<u8>, origin: Origin) -> Self {
        Self { digest: Digest::of(&bytes), origin, bytes: bytes.into() }
    }
}

fn build(path: &Path, source: &str, setting: &Setting) -> Result<Agent, Faults> {
    if source.len() > limits::FILE_BYTES {
        return Err(files::too_large(path));
    }
    let source = document::normalise(source);
    let mut report = Report::default();
    let read =
        Document::read(&source, &mut report).and_then(|file| manifest::read(&file, setting, &mut report));
    match read {
        Some((manifest, behaviour)) if report.is_empty() => {
            let (wiring, components) = wiring::wire(&manifest, behaviour);
            Ok(Agent { path: path.to_owned(), source: source.as_str().into(), manifest, wiring, components })
        }
        _ => Err(Faults::new(path, &source, report)),
    }
}
