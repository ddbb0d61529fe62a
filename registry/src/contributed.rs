//! Finds the component that an agent file names.

use std::path::Path;

use human42_wit::{Interface, Origin};

use crate::{
    Component, Outline, Refusal,
    fault::{Fault, Span},
    files,
};

pub struct Contributed {
    pub component: Component,
    outline: Outline,
}

impl Contributed {
    /// Reads the component that an agent file in `folder` calls `name`, at `span`.
    pub fn read(name: &str, folder: Option<&Path>, span: &Span) -> Result<Self, Fault> {
        let read = || {
            let bytes = bytes(name, folder)?;
            Ok(Self {
                outline: Outline::read(&bytes)?,
                component: Component::new(bytes, Origin::Contributor),
            })
        };
        read().map_err(|Refusal { predicate, help }| Fault::new(span, format!("`{name}` {predicate}"), help))
    }

    pub fn exports(&self, interface: Interface) -> bool {
        self.outline.interfaces.contains(&interface)
    }
}

fn bytes(name: &str, folder: Option<&Path>) -> Result<Vec<u8>, Refusal> {
    let help = "save the agent file in a folder with its component, and load it from there";
    let folder = folder.ok_or(Refusal::new("cannot be found: this agent file is not in a folder", help))?;
    let unreadable = |error| {
        let help = "build it first, with `human42 agent build`; the path starts at the agent file";
        Refusal::new(format!("cannot be read: {error}"), help)
    };
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    // A stranger's file must not be able to carry off whatever else is on this machine.
    if !path.starts_with(folder.join(".").canonicalize().map_err(unreadable)?) {
        return Err(Refusal::new("is outside the agent's folder", "copy it next to the agent file"));
    }
    let too_large = || format!("is larger than {} MiB", human42_wit::MAX_COMPONENT_BYTES >> 20);
    (files::read_at_most(&path, human42_wit::MAX_COMPONENT_BYTES).map_err(unreadable)?)
        .ok_or_else(|| Refusal::new(too_large(), "build it for release, without debug information"))
}
