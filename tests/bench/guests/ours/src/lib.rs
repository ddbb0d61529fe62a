//! The rule, as a contributor would write it. It is laid over a Rust scaffold.

use human42_agent::{Feature, Idea};

human42_agent::agent!(score);

include!("rule.rs");

fn score(idea: Idea) -> f64 {
    rule(Feature::ALL.len(), |feature| idea.thousandths(Feature::ALL[feature]))
}
