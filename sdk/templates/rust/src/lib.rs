// sdk/README.md has the rest: triggers, tiers, hooks, memory and files.
use human42_agent::Idea;

human42_agent::agent!(score);

fn score(idea: Idea) -> f64 {
    if idea.safety_risk() > 0.8 { -10.0 } else { idea.weighted() }
}
