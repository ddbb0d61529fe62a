//! Finds and reads agent files.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{Agent, Faults, build, document, fault::Fault, limits, manifest::Setting};

/// Loads an agent file, or each `*.md` and `*/agent.md` in a folder, in the order of their paths.
///
/// There is always at least one result, and a bad file costs only its own. Of two files with one id, the second
/// is refused. Hidden files and `README.md` are passed over.
pub fn load(path: &Path) -> Vec<Result<Agent, Faults>> {
    let paths = match if path.is_dir() { agent_files(path) } else { Ok(vec![path.to_owned()]) } {
        Ok(paths) => paths,
        Err(faults) => return vec![Err(faults)],
    };
    let mut taken = BTreeMap::new();
    let agents = paths.into_iter().map(|path| {
        let agent = build(&path, &text(&path)?, &Setting { folder: path.parent(), taken: &taken })?;
        taken.insert(agent.manifest.id.clone(), path);
        Ok(agent)
    });
    agents.collect()
}

fn agent_files(folder: &Path) -> Result<Vec<PathBuf>, Faults> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, &error))? {
        let entry = entry.map_err(|error| unreadable(folder, &error))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if name.starts_with('.') || name == "readme.md" {
            continue;
        } else if path.is_dir() {
            // When in doubt it is kept, so that a folder that cannot be read is reported.
            paths.extend(Some(path.join("agent.md")).filter(|file| file.try_exists().unwrap_or(true)));
        } else if name.ends_with(".md") {
            paths.push(path);
        }
        if paths.len() > limits::FILES_IN_FOLDER {
            let predicate = format!("holds more than {} agent files", limits::FILES_IN_FOLDER);
            return Err(Faults::of_path(folder, predicate, "name a folder with fewer"));
        }
    }
    if paths.is_empty() {
        let help = "an agent is a `NAME.md` or a `NAME/agent.md` in the folder";
        return Err(Faults::of_path(folder, "holds no agent files", help));
    }
    paths.sort();
    Ok(paths)
}

fn text(path: &Path) -> Result<String, Faults> {
    let bytes = read_at_most(path, limits::FILE_BYTES).map_err(|error| unreadable(path, &error))?;
    String::from_utf8(bytes.ok_or_else(|| too_large(path))?).map_err(|error| {
        let shown = |bytes| document::normalise(&String::from_utf8_lossy(bytes));
        let at = shown(&error.as_bytes()[..error.utf8_error().valid_up_to()]).len();
        let fault = Fault::new(&(at..at), "the file is not UTF-8 text", "save it with the encoding UTF-8");
        Faults::new(path, &shown(error.as_bytes()), fault.into())
    })
}

/// A file's bytes, or none if it has more than `limit`.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

pub fn too_large(path: &Path) -> Faults {
    let predicate = format!("is larger than {} KiB", limits::FILE_BYTES >> 10);
    Faults::of_path(path, predicate, "an agent file is a page or two of text")
}

fn unreadable(path: &Path, error: &io::Error) -> Faults {
    Faults::of_path(path, format_args!("cannot be read: {error}"), "name an agent file, or a folder of them")
}
