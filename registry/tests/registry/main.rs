//! The registry, from the outside: files go in, and agents or faults come out.

mod contributed;
mod faults;
mod folders;
mod reading;
mod running;
mod shelf;

use human42_registry::Faults;

const SUNK_COST: &str = "\
---
contract: 1
id: sunk-cost
name: Sunk Cost
category: habit
want: Finish what we already paid for.
topics:
  invested: work already begun and money already spent
values:
  topic.invested: 9
  reversibility: -4
  effort: 2.5
trigger: topic.invested > 0.5 or effort > 0.7
tier: if abs(natural) <= 4 then large else cheap
influence:
  loss-aversion: 0.4
hue: anticipation
---
You hate to see work thrown away.
";

const AMYGDALA: &str = "\
---
contract: 1
id: amygdala
name: Amygdala
category: region
want: Raise the alarm.
trigger: safety_risk > 0.5
influence:
  fear: 0.8
hue: fear
---
";

/// `source`, with the first `from` changed.
#[track_caller]
fn edit(source: &str, from: &str, to: &str) -> String {
    assert!(source.contains(from), "there is no {from:?} to change");
    source.replacen(from, to, 1)
}

/// Holds faults to a list, in order. Each is `LINE:COLUMN`, a part of its message, and after ` | ` a part of its help.
#[track_caller]
fn check_faults(faults: &Faults, expected: &[&str]) {
    let data = serde_json::to_value(faults).unwrap();
    let found = data["faults"].as_array().unwrap();
    let agree = found.iter().zip(expected).all(|(fault, expected)| {
        let (place, words) = expected.split_once(' ').unwrap();
        let (message, help) = words.split_once(" | ").unwrap_or((words, ""));
        let says = |key: &str, part| fault[key].as_str().unwrap().contains(part);
        place == format!("{}:{}", fault["line"], fault["column"])
            && says("message", message)
            && says("help", help)
    });
    assert!(agree && found.len() == expected.len(), "expected {expected:#?}, but got\n{faults}");
}
