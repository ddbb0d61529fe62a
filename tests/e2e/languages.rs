//! Each language, through its real toolchain: its tutorial, its twin and its worked example.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    harness::World,
    hooks::{TWIN, check_hooks, twin_file},
};

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn lay(from: &str, over: &Path) {
    fs::create_dir_all(over).unwrap();
    assert!(Command::new("cp").arg("-R").arg(checkout(from).join(".")).arg(over).status().unwrap().success());
}

/// Runs a command that builds an agent.
fn build(world: &World, arguments: &[&str]) {
    let mut command = world.command(arguments);
    command.current_dir(world.path(""));
    command.envs(env::var_os("HUMAN42_TEST_RUSTC").map(|rustc| ("RUSTC", rustc)));
    let ran = command.output().unwrap();
    let [out, error] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(ran.status.success(), "{arguments:?}\n{out}\n{error}");
}

/// Follows one section of the tutorial. A block of code after a line that ends in `` `PATH`: `` is that file.
fn follow_the_tutorial(world: &World, heading: &str) {
    let tutorial = include_str!("../../docs/tutorial.md");
    let section =
        tutorial.split("\n## ").find(|section| section.starts_with(&format!("{heading}\n"))).unwrap();
    let (parts, mut steps) = (Vec::from_iter(section.split("```")), 0);
    for [before, block] in parts.as_chunks().0 {
        let (language, code) = block.split_once('\n').unwrap();
        if let Some(path) = before.trim_end().strip_suffix("`:").and_then(|before| before.rsplit('`').next())
        {
            world.write(path, code);
        } else if language == "sh" {
            for line in code.lines().map(|line| line.split('#').next().unwrap()) {
                build(world, &Vec::from_iter(line.strip_prefix("human42 ").unwrap().split_whitespace()));
                steps += 1;
            }
        }
    }
    assert!(steps >= 3, "{section}");
}

/// Readings that often sit exactly on a threshold or make an exact half, in a pool that fills no vector.
fn readings(world: &World) -> String {
    let mut dice = fastrand::Rng::with_seed(42);
    let mut reading = |least: i16| {
        let edges = [least, least / 4, 0, 500, 501, 700, 701, 1000];
        f64::from(if dice.bool() { edges[dice.usize(..edges.len())] } else { dice.i16(least..=1000) })
            / 1000.0
    };
    let mut idea =
        || json!({ "topic.jam": reading(0), "effort": reading(0), "valence": reading(-1000) }).to_string();
    let halves = r#"{"topic.jam": 0.5}"#.to_owned();
    world.write("readings", Vec::from_iter((0..2500).map(|_| idea()).chain([halves])).join("\n"))
}

fn check_rules(world: &World, folder: &str, markdown: &str) {
    let (readings, markdown) = (readings(world), world.write("markdown.md", markdown));
    let opinions = |agent: &str| {
        let rows = world.json(&["agent", "try", agent, "--readings", &readings]);
        Vec::from_iter(rows.iter().map(|row| [&row["score"], &row["fired"], &row["tier"]].map(Value::clone)))
    };
    let (theirs, ours) = (opinions(&markdown), opinions(folder));
    assert_eq!(
        (ours.len(), ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs)),
        (2501, None)
    );
}

fn check_failure(world: &World, folder: &str) {
    let readings = world.write("hot", "{}\n{}\n{\"arousal\": 0.778}\n{}");
    for saying in ["too hot", "on idea 2\n"] {
        world.refuses(&["agent", "try", folder, "--readings", &readings], saying);
    }
}

/// The tutorial leaves a built scaffold in `night-owl`, which the twin and the example are then laid over.
fn check(heading: &str, language: &str) {
    let world = World::new();
    follow_the_tutorial(&world, heading);
    let path = world.path("night-owl");
    let folder = path.to_str().unwrap();

    lay(&format!("tests/twins/{language}"), &path);
    world.write("night-owl/agent.md", twin_file());
    build(&world, &["agent", "build", folder]);
    check_rules(&world, folder, TWIN);
    check_failure(&world, folder);
    check_hooks(&world, folder);

    lay(&format!("examples/sdk/{language}"), &path);
    build(&world, &["agent", "build", folder]);
    world.json(&["agent", "test", folder, "--models", "scripted"]);
}

#[test]
#[ignore = "needs all-MiniLM-L6-v2"]
fn markdown() {
    follow_the_tutorial(&World::new(), "In markdown");
}

#[test]
#[ignore = "needs a wasm32 target: run `cargo xtask test`"]
fn rust() {
    check("In Rust", "rust");
}

#[test]
#[ignore = "needs Python and its package index"]
fn python() {
    check("In Python", "python");
}

#[test]
#[ignore = "needs npm's registry"]
fn javascript() {
    check("In JavaScript", "js");
}

#[test]
#[ignore = "needs clang for WASI: run `cargo xtask test`"]
fn c() {
    check("In C", "c");
}

/// Builds and tests a copy of an example, and then gives it the twins' agent file.
fn example_as_twin(world: &World, example: &str) -> String {
    let folder = world.path(example).to_str().unwrap().to_owned();
    lay(&format!("examples/{example}"), folder.as_ref());
    build(world, &["agent", "build", &folder]);
    world.json(&["agent", "test", &folder, "--models", "scripted"]);
    world.write(&format!("{example}/agent.md"), twin_file());
    check_rules(world, &folder, TWIN);
    folder
}

#[test]
#[ignore = "needs npm's registry"]
fn assemblyscript_with_no_sdk() {
    example_as_twin(&World::new(), "assemblyscript");
}

#[test]
#[ignore = "needs a wasm32 target and the real Extism: run `cargo xtask test`"]
fn an_extism_plug_in_answers_here_as_it_does_in_extism() {
    let world = World::new();
    let folder = example_as_twin(&world, "extism");
    check_failure(&world, &folder);

    let features = world.json(&["agent", "features"]);
    let thousandths = |number: &Value| (number.as_f64().unwrap() * 1000.0).round() as i64;
    let in_extism = |function: &str, ideas: &[Value], natural: &Value| {
        let column = |(name, typical): (&str, &Value)| {
            let weight = [("topic.jam", 900), ("effort", -1250), ("valence", 725), ("reversibility", 1)];
            let weight =
                weight.iter().find(|(weighted, _)| *weighted == name).map_or(0, |(_, weight)| *weight);
            let readings =
                Vec::from_iter(ideas.iter().map(|idea| thousandths(idea.get(name).unwrap_or(typical))));
            json!({ "feature": name, "typical": thousandths(typical), "weight": weight, "readings": readings })
        };
        let (nought, named) =
            (json!(0), features.iter().map(|it| (it["name"].as_str().unwrap(), &it["typical"])));
        let pool = json!({ "ideas": ideas.len(), "columns": Vec::from_iter(named.chain([("topic.jam", &nought)]).map(column)) });
        let input =
            json!({ "pool": pool, "natural": natural, "state": human42_wit::State::NEWCOMER, "memory": [] });
        let mut extism = Command::new(env::var_os("HUMAN42_TEST_EXTISM").unwrap());
        extism.args(["call", &format!("{folder}/agent.wasm"), function]);
        let mut extism =
            extism.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        extism.stdin.take().unwrap().write_all(input.to_string().as_bytes()).unwrap();
        let ran = extism.wait_with_output().unwrap();
        serde_json::from_slice::<Value>(&ran.stdout).map_err(|_| String::from_utf8(ran.stderr).unwrap())
    };

    let readings = readings(&world);
    let ideas: Vec<Value> =
        fs::read_to_string(&readings).unwrap().lines().map(|it| it.parse().unwrap()).collect();
    let here = world.json(&["agent", "try", &folder, "--readings", &readings]);
    let ours = |cell: fn(&Value) -> Value| Value::from_iter(here.iter().map(cell));
    let natural = ours(|row| row["score"].clone());
    let fired = ours(|row| u8::from(row["fired"] == true).into());
    for (function, ours) in
        [("score", natural.clone()), ("fire", fired), ("choose", ours(|row| row["tier"].clone()))]
    {
        assert_eq!(in_extism(function, &ideas, &natural), Ok(ours), "{function}");
    }
    assert!(in_extism("score", &[json!({ "arousal": 0.778 })], &natural).unwrap_err().contains("too hot"));
}
