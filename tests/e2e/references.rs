//! The references in `docs/` are generated from the product. `UPDATE_DOCS=1` rewrites them.

use std::{env, fmt::Write, fs, path::Path};

use crate::harness::World;

fn check(file: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(file);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    let stale = fs::read_to_string(&path).unwrap_or_default() != generated;
    assert!(!stale, "docs/{file} is stale; run this test again with UPDATE_DOCS=1");
}

#[test]
fn the_parameter_reference_is_current() {
    let mut page = "# Parameters\n\n\
        Set one with `--set NAME=VALUE`, or in a TOML file given to `--config`. They hold for that start only.\n\
        `human42 parameters` generates this table.\n\n\
        | Name | Default | Takes | Changed by | Meaning |\n|---|---|---|---|---|\n"
        .to_owned();
    for row in World::new().json(&["parameters"]) {
        let [name, value, bounds, by, meaning] =
            ["name", "value", "bounds", "changed_by", "meaning"].map(|column| row[column].as_str().unwrap());
        writeln!(page, "| `{name}` | {value} | {bounds} | {by} | {meaning} |").unwrap();
    }
    check("parameters.md", &page);
}

#[test]
fn the_command_reference_is_current_and_every_command_has_an_example() {
    fn describe(world: &World, command: &[&str], page: &mut String) {
        let help = world.run(&[command, &["--help"]].concat()).stdout;
        assert!(help.contains("Example:\n  human42"), "{help}");
        let sections = help.trim_end().split("\n\n");
        let own =
            Vec::from_iter(sections.filter(|it| command.is_empty() || !it.starts_with("Options of every")));
        writeln!(
            page,
            "\n## {}\n\n```text\n{}\n```",
            [&["human42"], command].concat().join(" "),
            own.join("\n\n")
        )
        .unwrap();
        let listed =
            own.iter().filter_map(|section| section.strip_prefix("Commands:\n")).flat_map(|it| it.lines());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        for name in names.filter(|name| !["", "help"].contains(name)) {
            describe(world, &[command, &[name]].concat(), page);
        }
    }
    let mut page = "# Commands\n\n\
        Generated from `--help`. Every command exits 0 on success and 1 on a refusal, and keeps results on\n\
        standard output and progress on standard error.\n"
        .to_owned();
    describe(&World::new(), &[], &mut page);
    check("commands.md", &page);
}

#[test]
fn the_api_description_is_current() {
    check("openapi.json", &(human42_server::openapi().to_pretty_json().unwrap() + "\n"));
}
