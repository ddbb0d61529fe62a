//! Any trigger or tier policy is refused readably, or compiles to code that loads and never faults.
//!
//! An input's first line is the trigger, and the rest is the tier policy.

use human42_policy::TOPIC_PREFIX;
use human42_registry::compile;
use human42_wit::State;

use super::agent_file::checked_report;
use crate::markdown::{self, TOPIC};

pub fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (trigger, tier) = text.split_once('\n').unwrap_or((&text, "cheap"));
    // JSON's strings are YAML's too, so the text gets past the file's own syntax.
    let [trigger, tier] = [trigger, tier].map(|rule| serde_json::to_string(rule).unwrap());
    match compile("agent.md", &markdown::source([("valence", 2000)], &trigger, &tier)) {
        Ok(agent) => {
            let extremes = markdown::pool(17, |name, idea| {
                let (least, most) = markdown::range(name).into_inner();
                [least, most, 1][idea % 3]
            });
            let state = State { standing: i32::MAX, allowance: 1000, activation: i32::MIN, hunger: 0 };
            markdown::run(&agent, &extremes, state);
        }
        Err(faults) => drop(checked_report(&faults)),
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let rules = |(name, text)| {
        let manifest = compile(name, text).unwrap().manifest;
        let rules = Vec::from_iter([manifest.trigger, manifest.tier].into_iter().flatten()).join("\n");
        let rename = |rules: String, topic| rules.replace(&format!("{TOPIC_PREFIX}{topic}"), TOPIC);
        manifest.topics.keys().fold(rules, rename).into_bytes()
    };
    human42_agents::files().map(rules).collect()
}

pub fn words() -> Vec<String> {
    const LANGUAGE: &str = "if then else and or not true false cheap mid large abs( min( max( ( ) , + - * \
        < <= > >= == != natural standing allowance activation hunger \
        0.0001 32.767 2147483.647 9223372036854775807";
    LANGUAGE.split(' ').chain(markdown::names()).map(|word| format!(" {word} ")).collect()
}
