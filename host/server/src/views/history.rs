//! How an agent has fared, and why agents scored a thought as they did.

use std::collections::BTreeMap;

use human42_engine::history::Fortunes;
use human42_mind::{Mind, Time, roster, thought::Sensed};
use serde::Serialize;
use utoipa::ToSchema;

use super::from_thousandths;

/// How many of its weights explain a score.
const CAUSES: usize = 3;

/// An agent's recent past. Each series is a list of times and values, oldest first.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct History {
    /// Its standing around each of the world's last 200 outcomes that moved it, and now.
    pub standing: Vec<(u64, f64)>,
    /// Its drift after each of the last 200 ticks that changed it, and now.
    pub drift: Vec<(u64, f64)>,
    /// The fuel that it spent on each idea, in each of those ticks that had any.
    pub fuel: Vec<(u64, f64)>,
    /// Those of the last 200 verdicts that passed with its vote, latest first.
    pub graduations: Vec<String>,
}

/// One weight's share of a natural score.
#[derive(Debug, Serialize, ToSchema)]
pub struct Cause {
    /// The weight's name.
    pub feature: String,
    /// Its share.
    pub points: f64,
    /// Whether the thought has more of the feature than an ordinary one.
    pub above_typical: bool,
}

impl History {
    pub(crate) fn new(fortunes: &Fortunes) -> Self {
        let points =
            |series: &[(Time, i32)]| series.iter().map(|(at, it)| (at.0, from_thousandths(*it))).collect();
        Self {
            standing: points(&fortunes.standing),
            drift: points(&fortunes.drift),
            fuel: fortunes.fuel.iter().map(|(at, fuel)| (at.0, *fuel as f64)).collect(),
            graduations: fortunes.graduations.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Cause {
    /// The weights of each scorer that an idea presses hardest.
    pub(crate) fn all(mind: &Mind, idea: &Sensed) -> BTreeMap<String, Vec<Self>> {
        let causes = |agent: &roster::Agent| {
            let pulls = agent.pulls(idea, &mind.world().typical).into_iter().take(CAUSES).map(|pull| Self {
                feature: pull.feature.to_owned(),
                points: f64::from(pull.points) / 100.0,
                above_typical: pull.above_typical,
            });
            (agent.id().to_string(), pulls.collect())
        };
        mind.roster().scorers().map(causes).collect()
    }
}
