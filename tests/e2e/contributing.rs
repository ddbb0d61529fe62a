//! The contributor's loop, as far as it goes without a toolchain.

use std::{fs, os::unix::fs::DirEntryExt, process::Stdio};

use serde_json::json;

use crate::{
    harness::{Running, World, eventually},
    hooks::{TWIN, twin_file},
};

fn new(world: &World, id: &str, language: &str) -> String {
    let folder = world.path(id).to_str().unwrap().to_owned();
    world.json(&["agent", "new", &folder, "--lang", language]);
    folder
}

/// A trigger that logs and crashes on any idea whose first column, `length`, reads over 0.9.
const BRITTLE: &str = r#"(module
  (import "human42:agent/log@1.0.0" "line" (func $log (param i32 i32)))
  (memory (export "memory") 16) (data (i32.const 8) "too long")
  (global $free (mut i32) (i32.const 65536))
  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (global.get $free) (i32.add (local.get 3) (i32.const 7))) (i32.const -8))))
  (func (export "human42:agent/trigger@1.0.0#fire") (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)
    (i32.store (i32.const 0) (i32.const 16)) (i32.store (i32.const 4) (local.get 0))
    (loop $next (if (local.get 0) (then
      (local.set 0 (i32.sub (local.get 0) (i32.const 1)))
      (if (i32.gt_s (i32.load16_s (i32.add (i32.load offset=12 (local.get 1)) (i32.shl (local.get 0) (i32.const 1))))
                    (i32.const 900))
        (then (call $log (i32.const 8) (i32.const 8)) unreachable))
      (br $next))))
    (i32.const 0)))"#;

fn brittle(world: &World) -> String {
    world.write(
        "brittle/agent.wasm",
        human42_registry::componentize(wat::parse_str(BRITTLE).unwrap()).unwrap(),
    );
    world.write("brittle/agent.md", twin_file())
}

#[test]
fn an_untouched_scaffold_passes_everything() {
    let world = World::new();
    let folder = new(&world, "night_owl-2", "markdown");
    assert_eq!(world.json(&["agent", "check", &folder])[0]["name"], "Night Owl 2");
    for command in ["build", "try", "test", "probe", "inspect"] {
        assert!(!world.json(&["agent", command, &folder]).is_empty());
    }
    world.refuses(&["agent", "new", &folder], "exists already");
    for id in ["Night Owl", "a: b", "x\nwant: y"] {
        world.refuses(&["agent", "new", world.path(id).to_str().unwrap()], "is not one");
    }
}

#[test]
fn the_worked_examples_pass_their_own_cases() {
    for name in ["night-shift", "smoke-alarm", "tinkerer"] {
        let file = format!("{}/../../examples/markdown/{name}.md", env!("CARGO_MANIFEST_DIR"));
        assert!(World::new().json(&["agent", "test", &file, "--models", "scripted"]).len() > 3);
    }
}

#[test]
fn the_table_says_why() {
    let world = World::new();
    let readings = world.write("readings", r#"{"topic.jam": 1, "valence": 0.6}"#);
    let table = world.run(&["agent", "try", &world.write("twin.md", TWIN), "--readings", &readings]).stdout;
    assert!(
        table.contains("10  yes    cheap  topic.jam +") && table.contains("fired on 1 of 1; fuel"),
        "{table}"
    );
}

#[test]
fn a_case_that_is_not_met_fails_and_one_that_makes_no_sense_is_named() {
    let world = World::new();
    let file = world.write("twin/agent.md", TWIN);
    let case = |lines| world.write("twin/cases.toml", format!("\u{FEFF}[[case]]\r\nname = 'jam'\r\n{lines}"));
    case("readings = { topic.jam = 1 }\nscore = [0, 3]\nfired = false\ntier = 'cheap'");
    let ran = world.run(&["agent", "test", &file]);
    assert!(
        ran.code == Some(1) && ran.stdout.starts_with("FAIL  jam: scored 9, not 0 to 3; fired\n"),
        "{ran:?}"
    );
    for (lines, saying) in [
        ("readings = {}", "expects nothing"),
        ("score = 1", "either `idea` or `readings`"),
        ("readings = {}\nscore = 'high'", "a lowest and a highest"),
        ("readings = {}\nscroe = 1", "unknown field `scroe`"),
        ("readings = { topic.ham = 1 }\nscore = 1", "no `topic.ham`"),
        ("readings = { efort = 1 }\nscore = 1", "did you mean `effort`?"),
    ] {
        case(lines);
        world.refuses(&["agent", "test", &file], saying);
    }
}

#[test]
fn a_crash_shows_its_own_words_and_its_idea_and_the_probe_finds_the_edge() {
    let world = World::new();
    let file = brittle(&world);
    let readings = world.write("readings", "{}\n{}\n{\"length\": 1}\n{}\n{}");
    for saying in ["on idea 2\n", "│ too long"] {
        world.refuses(&["agent", "try", &file, "--readings", &readings], saying);
    }
    let probed = world.run(&["agent", "probe", &file, "--json"]);
    let finding: serde_json::Value = serde_json::from_str(&probed.stdout).unwrap();
    assert_eq!((probed.code, &finding["readings"]), (Some(1), &json!([{ "length": 0.901 }])));
    world.refuses(&["agent", "test", &file], "failed 1 of its checks");
}

#[test]
fn an_answer_that_depends_on_an_ideas_place_fails_the_test() {
    let world = World::new();
    let file = brittle(&world);
    let first_always_fires = BRITTLE.replace("(global $free", r#"(data (i32.const 16) "\01") (global $free"#);
    let module = wat::parse_str(first_always_fires).unwrap();
    world.write("brittle/agent.wasm", human42_registry::componentize(module).unwrap());
    let ran = world.run(&["agent", "test", &file]);
    assert!(ran.stdout.contains("FAIL  determinism: an idea's answer depends on its place"), "{ran:?}");
}

#[test]
fn compiled_code_is_kept_and_a_damaged_copy_is_not_run() {
    let world = World::new();
    let file = brittle(&world);
    let check = || {
        world.json(&["agent", "check", &file]);
        let [kept] =
            <[_; 1]>::try_from(Vec::from_iter(world.path("cache/human42/code").read_dir().unwrap())).unwrap();
        kept.unwrap()
    };
    let first = check();
    let (code, made) = (fs::read(first.path()).unwrap(), first.ino());
    assert_eq!(check().ino(), made);
    fs::write(first.path(), [&code[..code.len() / 2], &vec![0xcc; code.len().div_ceil(2)]].concat()).unwrap();
    assert_eq!(fs::read(check().path()).unwrap(), code);
}

#[test]
fn watch_tries_again_on_every_save_and_outlives_a_bad_one() {
    let world = World::new();
    let (file, readings) = (world.write("twin.md", TWIN), world.write("readings", r#"{"topic.jam": 1}"#));
    let output = fs::File::create(world.path("output")).unwrap();
    let mut command = world.command(&["agent", "try", &file, "--readings", &readings, "--watch", "--json"]);
    let _watching =
        Running(command.stdout(Stdio::from(output.try_clone().unwrap())).stderr(output).spawn().unwrap());
    for (weight, expected) in [("9", r#""score":9"#), ("nine", "error"), ("2", r#""score":2"#)] {
        world.write("twin.md", TWIN.replace("jam: 9", &format!("jam: {weight}")));
        eventually(|| fs::read_to_string(world.path("output")).unwrap(), |output| output.contains(expected));
    }
}

#[test]
fn a_missing_toolchain_gets_its_install_command() {
    let world = World::new();
    for (language, saying) in [
        ("rust", "sh.rustup.rs"),
        ("python", "install python3"),
        ("js", "install nodejs"),
        ("c", "install clang"),
    ] {
        let folder = new(&world, language, language);
        let mut build = world.command(&["agent", "build", &folder]);
        let ran = build.env("PATH", "").env_remove("RUSTC").env_remove("WASI_SDK_PATH").output().unwrap();
        assert!(!ran.status.success() && String::from_utf8_lossy(&ran.stderr).contains(saying), "{ran:?}");
        world.refuses(&["agent", "try", &folder], "human42 agent build");
    }
}
