//! The SDKs and templates, embedded so that an installed binary can start an agent with no checkout and no
//! published package. It never knows the host.

#[cfg(test)]
mod generated;

use std::collections::BTreeMap;

use rust_embed::Embed;
use strum::{Display, EnumString, VariantNames};

#[derive(Embed)]
#[folder = "."]
#[include = "{templates,rust,python,js,c}/**"]
#[exclude = "**/{target,node_modules,build,dist,.venv,__pycache__,*.egg-info}/**"]
#[exclude = "**/{Cargo.lock,package-lock.json,*.tgz,*.wasm}"]
#[exclude = "js/tsconfig.json"]
struct Files;

/// What an agent can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each name is its whole meaning")]
pub enum Language {
    Markdown,
    Rust,
    Python,
    Js,
    C,
}

/// The files of a new agent, by their paths inside its folder. The language's SDK is among them, in `sdk`.
pub fn scaffold(language: Language, id: &str) -> BTreeMap<String, Vec<u8>> {
    let mut layers = vec![("templates/any/".to_owned(), ""), (format!("templates/{language}/"), "")];
    if language != Language::Markdown {
        layers.extend([("templates/code/".to_owned(), ""), (format!("{language}/"), "sdk/")]);
    }
    let mut files = BTreeMap::new();
    for (from, to) in layers {
        for path in Files::iter() {
            let file = path.strip_prefix(&from).zip(Files::get(&path));
            files.extend(file.map(|(name, file)| (format!("{to}{name}"), file.data.into_owned())));
        }
    }
    let agent = files.get_mut("agent.md").expect("every language has an agent file");
    *agent = String::from_utf8_lossy(agent).replace("My Agent", &name(id)).replace("my-agent", id).into();
    files
}

/// `night-owl` is called Night Owl.
fn name(id: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    };
    Vec::from_iter(id.split(['-', '_']).filter_map(capitalised)).join(" ")
}
