//! Loading from disk.

use std::{fs, path::Path};

use human42_registry::{limits, load};
use tempfile::tempdir;

use crate::{AMYGDALA, SUNK_COST, check_faults, edit};

#[track_caller]
fn check(path: &Path, expected: &str) {
    let [Err(faults)] = &load(path)[..] else { panic!("{} was not refused once", path.display()) };
    check_faults(faults, &[expected]);
    assert!(faults.to_string().contains(path.to_str().unwrap()));
}

#[test]
fn a_folder_loads_in_order_and_a_bad_file_leaves_the_rest() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("c")).unwrap();
    for (name, source) in [
        ("e.MD", edit(SUNK_COST, "sunk-cost", "last").as_str()),
        ("d.md", SUNK_COST),
        ("c/agent.md", AMYGDALA),
        ("c/notes.md", "not an agent"),
        ("b.md", "broken"),
        ("a.md", SUNK_COST),
        ("README.md", "not an agent"),
        (".#a.md", "an editor's lock"),
        ("notes.txt", "not an agent"),
    ] {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let loaded = load(folder.path());
    let ids: Vec<_> = loaded.iter().map(|agent| Some(agent.as_ref().ok()?.manifest.id.as_str())).collect();
    assert_eq!(ids, [Some("sunk-cost"), None, Some("amygdala"), None, Some("last")]);
    check_faults(loaded[3].as_ref().unwrap_err(), &["3:5 duplicate id `sunk-cost` | a.md"]);
}

#[test]
fn a_path_with_no_agent_in_it_says_why() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("agent.md");
    check(folder.path(), "null:null holds no agent files");
    check(&file, "null:null cannot be read");
    fs::write(&file, b"---\r\nname: Caf\xe9\r\n---\r\n").unwrap();
    check(&file, "2:10 not UTF-8");
    fs::write(&file, vec![b'\n'; limits::FILE_BYTES + 1]).unwrap();
    check(&file, "null:null larger than 64 KiB");
    for number in 0..limits::FILES_IN_FOLDER {
        fs::write(folder.path().join(format!("{number}.md")), "").unwrap();
    }
    check(folder.path(), "null:null more than 1000 agent files");
}
