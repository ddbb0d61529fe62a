//! From a guest's text to its bytes.

use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::Resolve;

use crate::Result;

const WASI: &str = include_str!("../../../runner/tests/runner/wasi.wit");

/// A guest imports only as much of this as its module uses.
const WORLD: &str = "package human42:hostile;
    world guest { include human42:agent/everything@1.0.0; include human42:tests/guest; }";

/// A whole module or component is taken as it is. Anything else is completed by the prelude.
pub fn wasm(source: &str, prelude: &str) -> Result<Vec<u8>> {
    let text = source.lines().map(expand).collect::<Result<String>>()?;
    if matches!(fields(&text).next(), Some(("(module" | "(component", _))) {
        return Ok(wat::parse_str(text)?);
    }
    let own = Vec::from_iter(fields(&text).filter(|(_, name)| name.starts_with('$')));
    let rest = prelude.split("\n\n").filter(|paragraph| !fields(paragraph).any(|field| own.contains(&field)));
    component(wat::parse_str(format!("(module {text}{})", Vec::from_iter(rest).join("\n")))?)
}

/// `;; repeat N: TEXT` stands for N lines of TEXT, in which `#` counts from 0.
fn expand(line: &str) -> Result<String> {
    let Some(directive) = line.trim_start().strip_prefix(";; repeat ") else {
        return Ok(format!("{line}\n"));
    };
    let (count, text) = directive.split_once(": ").ok_or("a repeat needs a count, a colon and text")?;
    Ok((0..count.parse::<u32>()?).map(|index| text.replace('#', &index.to_string()) + "\n").collect())
}

/// The keyword and name of each form that starts at the margin.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter(|line| line.starts_with('(')).map(|line| {
        let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
        (keyword, rest.split([' ', ')']).next().unwrap_or_default())
    })
}

fn component(mut module: Vec<u8>) -> Result<Vec<u8>> {
    let mut resolve = Resolve::new();
    resolve.push_str("agent.wit", human42_wit::WIT)?;
    resolve.push_str("wasi.wit", WASI)?;
    let package = resolve.push_str("hostile.wit", WORLD)?;
    let world = resolve.select_world(&[package], None)?;
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)?;
    Ok(ComponentEncoder::default().module(&module)?.encode()?)
}
