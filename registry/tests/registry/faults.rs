//! What is refused, where the blame falls, and what is said.

use human42_registry::{compile, limits};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{AMYGDALA, SUNK_COST, check_faults, edit};

const WANT: &str = "Finish what we already paid for.";
const TOPIC: &str = "work already begun and money already spent";
const TRIGGER: &str = "topic.invested > 0.5 or effort > 0.7";
const TIER: &str = "if abs(natural) <= 4 then large else cheap";

#[track_caller]
fn check_in(source: &str, from: &str, to: &str, expected: &[&str]) {
    check_faults(&compile("agent.md", &edit(source, from, to)).unwrap_err(), expected);
}

#[track_caller]
fn check(from: &str, to: &str, expected: &[&str]) {
    check_in(SUNK_COST, from, to, expected);
}

#[test]
fn a_report_shows_the_cause_the_place_and_the_fix() {
    let faults = compile("sunk-cost.md", &edit(SUNK_COST, "reversibility", "reversability")).unwrap_err();
    let report = "\
error: unknown feature `reversability`
   ┌─ sunk-cost.md:11:3
   │
11 │   reversability: -4
   │   ^^^^^^^^^^^^^
   │
   = did you mean `reversibility`? `human42 agent features` lists them all";
    assert_eq!(faults.to_string(), report);
    assert!(faults.render(true).contains('\u{1b}'));
}

#[test]
fn faults_of_every_sort_come_at_once() {
    let edits = [
        ("Sunk Cost", "Cost #1"),
        (WANT, "One rule: finish."),
        ("  reversibility", "\treversability"),
        ("2.5", "2,5"),
        (TRIGGER, "efort > 0.5 or urgncy > 0.5"),
        ("hue:", "id: again\nhues:"),
    ];
    let source = edits.iter().fold(SUNK_COST.to_owned(), |source, (from, to)| edit(&source, from, to));
    let expected = [
        "1:1 needs `hue`",
        "4:12 ` #`",
        "6:15 unquoted `: `",
        "11:1 a tab",
        "11:2 `reversability`",
        "12:11 decimal comma",
        "13:10 `efort`",
        "13:25 `urgncy`",
        "17:1 duplicate key `id`",
        "18:1 unknown key `hues` | `hue`",
    ];
    check_faults(&compile("agent.md", &source).unwrap_err(), &expected);
}

#[test]
fn the_keys_sit_between_two_fences() {
    check(SUNK_COST, "", &["1:1 opens with `---`"]);
    check("---\n", "# Sunk Cost\n---\n", &["1:1 opens with `---`"]);
    check("---\nYou", "You", &["1:1 never closed"]);
    check(SUNK_COST, "---\n---\nHello.", &["1:1 no keys"]);
    check("You hate to see work thrown away.", "", &["18:4 needs a persona"]);
}

#[test]
fn a_sentence_is_never_cut_short() {
    check(WANT, "Be #1 at last.", &[r#"6:10 ` #` | "Be #1 at last.""#]);
    check(WANT, "#1 or nothing", &[r##"6:7 ` #` | "#1 or nothing""##]);
    check(WANT, "Be the\n  #1 finisher.", &[r#"7:3 ` #` | "Be the #1 finisher.""#]);
    check(WANT, "Remember: finish.", &[r#"6:15 unquoted `: ` | "Remember: finish.""#]);
    check(WANT, "!important things", &["6:18 first word | quotes"]);
    check(WANT, "&more of this", &["6:13 first word | quotes"]);
    check(WANT, "*Really* finish.", &[r#"6:7 YAML | "*Really* finish.""#]);
    check(WANT, r#""Done" is best."#, &[r#"6:14 YAML | "\"Done\" is best.""#]);
    check(TOPIC, "ticket #4", &["8:20 ` #`"]);
    check(TOPIC, "work: begun", &["8:17 unquoted `: `"]);
    check(TOPIC, "\n    - Fine.\n    - Note: not fine.", &[r#"10:11 unquoted `: ` | "Note: not fine.""#]);
}

#[test]
fn a_slip_of_layout_is_one_fault() {
    check("  effort", "\teffort", &["12:1 a tab | two spaces"]);
    check("  effort", "\u{a0}\u{a0}effort", &["12:1 U+00A0"]);
    check("category", "  category", &["5:11 runs on from the line above"]);
    check("name: ", "name:", &["4:1 YAML | space after the colon"]);
    check("name: ", "name: \"", &["4:7 YAML"]);
    check("values:", "values", &["9:1 YAML"]);
    check("  effort", "effort", &["12:1 unknown key `effort` | under `values`"]);
    check("  loss-aversion", "  - loss-aversion", &["16:3 no dashes"]);
    check("effort: 2.5", "effort: 2.5\n  effort: 3", &["13:3 duplicate key `effort` | line 12"]);
}

#[test]
fn a_number_is_held_exactly_or_refused() {
    check("2.5", "2,5", &["12:11 decimal comma | `2.5`"]);
    check("\n  loss-aversion: 0.4", " {fear: 0,4}", &["15:19 decimal comma | `0.4`"]);
    check("2.5", "2.505", &["12:11 decimal places | 2"]);
    check("2.5", "20.01", &["12:11 out of range | -20 to 20"]);
    check("2.5", "-9223372036854775808", &["12:11 out of range"]);
    check("2.5", "99999999999999999999", &["12:11 too many digits"]);
    check("2.5", ".nan", &["12:11 not a number"]);
    check("2.5", "", &["12:3 `effort` is empty"]);
    check("0.4", "0.4005", &["16:18 decimal places | 3"]);
    check("0.4", "-1.5", &["16:18 out of range | -1 to 1"]);
}

#[test]
fn an_unknown_name_points_to_the_right_one() {
    check("contract: 1", "contract: 2", &["2:11 unknown contract | `contract: 1`"]);
    check("sunk-cost", "../Sunk Cost", &["3:5 not a valid id | `sunk-cost`"]);
    check("habit", "habbit", &["5:11 unknown category | did you mean `habit`"]);
    check("anticipation", "red", &["17:6 unknown hue | `joy`, `trust`"]);
    check("topic.invested", "topic.invest", &["10:3 unknown topic | `topic.invested`"]);
    check("topics:", "topics:\n  dark-mode: night", &["8:3 not a valid topic | `dark_mode`"]);
    check("effort", "paid_priority", &["12:3 takes no weight"]);
    check("effort", "source", &["12:3 several features | `source.visitor`"]);
    check("effort", "topic_affinity[money]", &["12:3 `topic.NAME`"]);
    check(TRIGGER, "topic_affinity[money] > 0", &["13:10 `topic.NAME`"]);
}

#[test]
fn an_agent_declares_its_hue_and_nothing_else_of_its_looks() {
    check("hue:", "size: 3\nhue:", &["17:1 shows its standing"]);
    check("hue:", "shimmer: true\nhue:", &["17:1 cannot declare `shimmer`"]);
    check("hue:", "seating: front\nhue:", &["17:1 seats go to"]);
    check("hue:", "stance_colour: red\nhue:", &["17:1 votes and verdicts"]);
}

#[test]
fn the_category_decides_the_shape() {
    check("habit", "region", &["9:1 cannot have `values`", "14:1 cannot have `tier`"]);
    check("habit", "habit\nkind: modulator", &["6:7 makes a scorer"]);
    check("habit", "default-mode", &["1:1 needs `generates`"]);
    check("habit", "habit\ngenerates: true", &["6:12 no others do"]);
    check("loss-aversion", "sunk-cost", &["16:3 cannot influence itself"]);
    let tools = |tools: &str, expected| check("hue:", &format!("tools: {tools}\nhue:"), expected);
    tools("[browser]", &["17:8 entries of the form"]);
    tools("{ browser: {} }", &["17:10 unknown tool `browser` | `files`"]);
    tools("{ files: { actions: [read] } }", &["17:10 needs `cost`"]);
    tools(
        "{ files: { actions: [raed], cost: 0 } }",
        &["17:29 unknown action | `read`", "17:42 cannot be `0`"],
    );
    check("hue:", "component: agent.wasm\nhue:", &["17:12 not in a folder"]);
    check_in(AMYGDALA, "  fear: 0.8\n", "", &["8:1 a modulator needs `influence`"]);
    check_in(
        AMYGDALA,
        "region",
        "habit",
        &["1:1 needs `values`", "1:1 needs `tier`", "11:4 needs a persona"],
    );
}

#[test]
fn an_expression_is_faulted_where_it_goes_wrong() {
    check(TRIGGER, "effort >", &["13:17 ends too soon | a value"]);
    check(TRIGGER, "(effort > 0.5", &["13:22 ends too soon | `)`"]);
    check(TRIGGER, "effort = 1", &["13:17 found `=` | `==`"]);
    check(TRIGGER, "effort > 0 AND true", &["13:21 found `AND` | `and`"]);
    check(TRIGGER, "effort / 2 > 0", &["13:17 found `/` | no division"]);
    check(TRIGGER, "effort > 0,5", &["13:19 decimal comma | `0.5`"]);
    check(TRIGGER, "min(effort, 0,5) > 0", &["13:22 decimal comma"]);
    check(TRIGGER, "0.2 < effort < 0.8", &["13:23 chained"]);
    check(TRIGGER, "sqrt(effort) > 0", &["13:10 unknown function"]);
    check(TRIGGER, "\"natral > 0\"", &["13:11 `natral` | `natural`"]);
    check(TRIGGER, ">\n  effort > 0 or\n  efort > 1", &["15:3 `efort`"]);
    check(TIER, "if natural > 0 then large", &["14:31 ends too soon | `else`"]);
}

#[test]
fn numbers_conditions_and_tiers_do_not_mix() {
    check(TRIGGER, "effort", &["13:10 expected a condition, found a number"]);
    check(TRIGGER, "(effort > 0) + 1 > 0", &["13:10 expected a number, found a condition"]);
    check(TIER, "natural > 0", &["14:7 expected a tier, found a condition"]);
    check(TIER, "if natural then mid else 2", &["14:10 expected a condition", "14:32 expected a tier"]);
}

#[test]
fn every_size_has_a_limit() {
    let many = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    check(TRIGGER, "standing * standing * standing > 0", &["13:10 too many digits"]);
    check(TRIGGER, "effort > 0.0000000000000000000001", &["13:10 too many digits"]);
    check(TRIGGER, &"(".repeat(100), &["13:74 nested too deeply"]);
    check(TRIGGER, &"1+".repeat(300), &["13:510 too long"]);
    check(WANT, &"x".repeat(301), &["6:7 301 characters | 300"]);
    check("You", &"x".repeat(8000), &["18:4 `persona` has | 8000"]);
    check("You", &"x".repeat(limits::FILE_BYTES), &["null:null larger than 64 KiB"]);
    check(TOPIC, &many(17, |_| "\n    - x".into()), &["8:3 17 entries | 16"]);
    check("topics:", &format!("topics:{}", many(16, |n| format!("\n  t{n}: x"))), &["7:1 17 entries | 16"]);
    check("0.4", &format!("0.4{}", many(128, |n| format!("\n  a{n}: 1"))), &["15:1 129 entries | 128"]);

    let flooded = edit(SUNK_COST, "hue:", &format!("{}hue:", many(150, |n| format!("key{n}: 1\n"))));
    assert!(compile("agent.md", &flooded).unwrap_err().to_string().contains("and 50 more faults"));
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    check("You", "\u{1b}[2JYou", &["19:1 U+001B"]);
    check(WANT, r#""\e[2J""#, &["6:7 control character"]);
    for (from, to) in [("habit", "\u{1b}[2J"), ("habit", r#""\e[2J""#)] {
        assert!(!compile("agent.md", &edit(SUNK_COST, from, to)).unwrap_err().to_string().contains('\u{1b}'));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_damage_to_a_file_is_read_or_refused_with_a_place(
        damage in prop::collection::vec((0..SUNK_COST.len() - 3, 0..3_usize, select(DEBRIS)), 1..5),
    ) {
        let mut pieces: Vec<&str> = SUNK_COST.split_inclusive(|_| true).collect();
        for (at, lost, debris) in damage {
            pieces[at..at + lost].fill("");
            pieces[at] = debris;
        }
        if let Err(faults) = compile("agent.md", &pieces.concat()) {
            prop_assert!(faults.to_string().contains("┌─ agent.md:"), "{faults}");
        }
    }
}

const DEBRIS: &[&str] = &[
    "", " ", "\n", "\t", "\r", ": ", " #", "- ", "? ", "'", "\"", "[", "]", "{", "}", ",", "(", ")", "&a ",
    "*a", "!", "|", ">\n", "\\", "%", "é", "🦀", "\0", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}", "\n---\n",
    "\n--- ", "\n...\n",
];
