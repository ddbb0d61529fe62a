//! Hands one target to libFuzzer. `cargo xtask fuzz` builds this with coverage counters, and runs it.

#![no_main]

use std::{env, fs, io, path::Path, sync::LazyLock};

use human42_fuzz::{TARGETS, Target};
use human42_wit::Digest;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("HUMAN42_FUZZ_TARGET").expect("HUMAN42_FUZZ_TARGET names a target");
    TARGETS.iter().find(|target| target.name == name).expect("there is a target of that name")
});

libfuzzer_sys::fuzz_target!(init: prepare().expect("the folder is writable"), |input| (TARGET.run)(input));

/// Writes the seeds and the dictionary, which libFuzzer has not yet looked for.
fn prepare() -> io::Result<()> {
    let Some(folder) = env::var_os("HUMAN42_FUZZ_FOLDER") else { return Ok(()) };
    let corpus = Path::new(&folder).join("corpus");
    fs::create_dir_all(&corpus)?;
    for seed in (TARGET.seeds)() {
        fs::write(corpus.join(Digest::of(&seed).to_string()), seed)?;
    }
    let escaped = |word: &str| String::from_iter(word.bytes().map(|byte| format!("\\x{byte:02x}")));
    let entries = String::from_iter((TARGET.words)().iter().map(|word| format!("\"{}\"\n", escaped(word))));
    fs::write(Path::new(&folder).join("dictionary"), format!("# {}\n{entries}", TARGET.name))
}
