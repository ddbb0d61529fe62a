//! The Scalded Cat notes what stood out about each idea that was tried, and shies from whatever went badly.
//!
//! Its ledger is a file with lines such as `bad urgency`. Only hooks can read files, so its memory holds the
//! gist for `score`: one byte for each feature, counting the scalds that have not healed.

use human42_agent::{
    Feature, Feeling, Idea, NewMemory, Outcome, State,
    files::{self, Refusal},
    log,
};

human42_agent::agent!(score, on_outcome, hue);

const LEDGER: &str = "ledger";
const LEDGER_LINES: usize = 32;
const POINTS_PER_SCALD: f64 = 5.0;

fn score(idea: Idea) -> f64 {
    let scalded = Feature::ALL.iter().zip(idea.memory()).filter(|&(_, &scalds)| scalds > 0);
    let dread: f64 = scalded.map(|(&feature, &scalds)| f64::from(scalds) * excess(idea, feature)).sum();
    idea.weighted() - POINTS_PER_SCALD * dread
}

fn on_outcome(idea: Idea, _stance: Option<i32>, outcome: Outcome, _: State, _memory: &[u8]) -> NewMemory {
    let striking = Feature::ALL.into_iter().max_by(|&a, &b| excess(idea, a).total_cmp(&excess(idea, b)))?;
    let word = if outcome == Outcome::Good { "good" } else { "bad" };
    let ledger = append(&format!("{word} {}", striking.name()));
    let ledger = ledger.inspect_err(|refusal| log!("an outcome went unrecorded: {refusal}")).ok()?;
    Some(Feature::ALL.map(|feature| scalds(&ledger, feature)).into())
}

fn hue(_: &[(Idea, i32)], _: State, memory: &[u8]) -> Option<Feeling> {
    memory.iter().any(|&scalds| scalds > 0).then_some(Feeling::Fear)
}

/// How much more of a feature an idea has than most.
fn excess(idea: Idea, feature: Feature) -> f64 {
    (idea.reading(feature) - idea.typical(feature)).max(0.0)
}

/// Adds a line to the ledger, drops the oldest if it is full, and returns what is left.
fn append(line: &str) -> Result<String, Refusal> {
    let old = match files::read(LEDGER) {
        Err(Refusal::NotFound) => Vec::new(),
        read => read?,
    };
    let old = String::from_utf8_lossy(&old);
    let lines = Vec::from_iter(old.lines().chain([line]));
    let ledger = lines[lines.len().saturating_sub(LEDGER_LINES)..].join("\n");
    files::write(LEDGER, ledger.as_bytes())?;
    Ok(ledger)
}

/// Each good outcome heals one earlier scald.
fn scalds(ledger: &str, feature: Feature) -> u8 {
    let entries = ledger.lines().filter_map(|line| line.split_once(' '));
    entries
        .filter(|&(_, name)| name == feature.name())
        .fold(0, |scalds, (word, _)| if word == "bad" { scalds + 1 } else { scalds.saturating_sub(1) })
}

#[cfg(test)]
mod tests {
    use human42_agent::Sample;

    use super::*;

    #[test]
    fn it_shies_from_haste_until_haste_goes_well() {
        for (ledger, expected) in [("", 0.0), ("bad urgency", -5.0), ("bad urgency\ngood urgency", 0.0)] {
            let memory = Feature::ALL.map(|feature| scalds(ledger, feature));
            let hasty = Sample::default().reading(Feature::Urgency, 1.0).memory(&memory);
            assert_eq!(score(hasty.idea()), expected, "{ledger}");
        }
    }
}
