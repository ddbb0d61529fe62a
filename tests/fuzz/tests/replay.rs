//! Every target, without libFuzzer: its first seeds, and all that it has ever found.

use std::{env, fs, path::Path};

use human42_fuzz::TARGETS;

#[test]
fn the_first_seeds_break_no_promise() {
    for target in TARGETS {
        println!("{}", target.name);
        (target.seeds)().iter().take(20).for_each(|seed| (target.run)(seed));
    }
}

#[test]
fn every_finding_stays_mended() {
    let findings = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("findings");
    for folder in fs::read_dir(findings).unwrap().map(|entry| entry.unwrap().path()) {
        let target = TARGETS.iter().find(|target| folder.ends_with(target.name)).expect("a target's name");
        for finding in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            println!("{}", finding.display());
            (target.run)(&fs::read(finding).unwrap());
        }
    }
}
