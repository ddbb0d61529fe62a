//! Two honest core modules, which between them have every import and export that a guest can.

use std::sync::LazyLock;

/// Follows the canonical ABI, and so can be made a component.
pub static BLANK: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("../guests/blank.wat")));

/// An Extism plug-in.
pub static PLUG_IN: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("../guests/plug-in.wat")));

fn assemble(text: &str) -> Vec<u8> {
    wat::parse_str(text).unwrap()
}
