//! Wraps a core module as a component.
//!
//! The wrapping depends only on which interfaces are exported, and making it costs far more than all the rest
//! of an agent. So `wit-component` makes it once for each set of interfaces, and later modules are slipped in.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use human42_wit::Interface;
use wasm_encoder::{Component, ComponentSectionId, RawSection};
use wit_component::{ComponentEncoder, StringEncoding};

use super::outer_sections;
use crate::componentize;

/// The id and contents of each of a component's sections.
type Shell = Vec<(u8, Vec<u8>)>;

static SHELLS: Mutex<BTreeMap<Vec<Interface>, Shell>> = Mutex::new(BTreeMap::new());

pub fn wrap(module: Vec<u8>, interfaces: Vec<Interface>) -> Vec<u8> {
    let mut shells = SHELLS.lock().unwrap_or_else(PoisonError::into_inner);
    let shell = shells.entry(interfaces).or_insert_with_key(|interfaces| {
        shell(module.clone(), interfaces).expect("a generated module fits the contract")
    });
    let mut component = Component::new();
    for &(id, ref data) in shell.iter() {
        let data = if id == ComponentSectionId::CoreModule as u8 { &module } else { data };
        component.section(&RawSection { id, data });
    }
    component.finish()
}

fn shell(mut module: Vec<u8>, interfaces: &[Interface]) -> Result<Shell, Box<dyn std::error::Error>> {
    let (resolve, world) = componentize::world("agent", interfaces)?;
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)?;
    let component = ComponentEncoder::default().module(&module)?.encode()?;
    let sections = outer_sections(&component)?.into_iter().filter_map(|section| section.as_section());
    // Custom sections name the encoder's version, which must not change an agent's digest.
    let needed = sections.filter(|(id, _)| *id != ComponentSectionId::CoreCustom as u8);
    Ok(needed.map(|(id, range)| (id, component[range].to_vec())).collect())
}
