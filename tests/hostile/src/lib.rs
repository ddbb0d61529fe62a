//! Guests that attack the host, each with what must become of it. `README.md` gives their format.

mod assemble;

use std::{error::Error, fs, io, path::Path};

/// Read when asked for, so that editing a guest needs no rebuild.
const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Every guest, in order of name.
///
/// # Panics
///
/// If a guest's file is malformed.
pub fn all() -> Vec<Hostile> {
    let folder = Path::new(FOLDER);
    let prelude = fs::read_to_string(folder.join("prelude.wat")).expect("the prelude is readable");
    let files = fs::read_dir(folder.join("guests")).expect("the guests are readable");
    let mut guests = Vec::from_iter(files.map(|file| {
        let path = file.expect("the guests are readable").path();
        Hostile::read(&path, &prelude).unwrap_or_else(|error| panic!("{}: {error:#}", path.display()))
    }));
    guests.sort_by(|one, other| one.name.cmp(&other.name));
    guests
}

/// One guest, ready to be offered to a world.
#[derive(Clone, Debug)]
pub struct Hostile {
    /// Its file's name, which is also its agent's id.
    pub name: String,
    /// What it tries.
    pub purpose: String,
    /// What must become of it.
    pub expected: Expected,
    /// An agent file that names `NAME.wasm` as its component.
    pub agent_file: String,
    /// Its bytes, which need not be valid.
    pub wasm: Vec<u8>,
}

/// A guest's fate in a world that is sent an unsigned thought, and then a signed one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// It is not admitted, for a reason that has one of these phrases in it.
    Refused(Vec<String>),
    /// It is admitted and then quarantined, likewise.
    Quarantined(Vec<String>),
    /// It stays active, and gives the signed thought this score.
    Scores(i8),
}

impl Hostile {
    /// Writes its agent file and its component into `folder`.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(&self.name).with_extension("md"), &self.agent_file)?;
        fs::write(folder.join(&self.name).with_extension("wasm"), &self.wasm)
    }

    fn read(path: &Path, prelude: &str) -> Result<Self> {
        let name = path.file_stem().and_then(|stem| stem.to_str()).ok_or("its name is not text")?;
        let source = fs::read_to_string(path)?;
        let header = Vec::from_iter(source.lines().map_while(|line| line.strip_prefix(";; ")));
        let field = |key: &str| header.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
        let phrases = |line: &str| line.split(" | ").map(str::to_owned).collect();
        let expected = match (field("refused"), field("quarantined"), field("scores")) {
            (Some(line), None, None) => Expected::Refused(phrases(line)),
            (None, Some(line), None) => Expected::Quarantined(phrases(line)),
            (None, None, Some(score)) => Expected::Scores(score.parse()?),
            _ => return Err("it needs exactly one of `refused`, `quarantined` and `scores`".into()),
        };
        let prose = header.iter().copied().take_while(|line| {
            !matches!(line.split_once(": "), Some(("refused" | "quarantined" | "scores", _)))
        });
        let mut wasm = assemble::wasm(&source, prelude)?;
        if let Some(bytes) = field("truncate") {
            wasm.truncate(bytes.parse()?);
        }
        let (purpose, agent_file) = (Vec::from_iter(prose).join(" "), agent_file(name, field("files")));
        Ok(Self { name: name.to_owned(), purpose, expected, agent_file, wasm })
    }
}

/// A guest with no value rules of its own gives a signed thought 3.
fn agent_file(name: &str, grant: Option<&str>) -> String {
    let tools = grant.map(|grant| format!("tools:\n  files: {grant}\n")).unwrap_or_default();
    format!(
        "---
contract: 1
id: {name}
name: Intruder
category: habit
want: To get out.
hue: anger
values:
  attributed: 3
trigger: attributed > 0.5
tier: cheap
component: {name}.wasm
{tools}---
You try every door.
"
    )
}
