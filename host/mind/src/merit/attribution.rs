//! Who pays whom for an outcome. Standing is only ever moved, in whole thousandths of a point.

use std::collections::BTreeMap;

use human42_wit::Outcome;

use super::Judgement;
use crate::{
    Mind,
    arithmetic::apportion,
    ballot::Tally,
    roster::{Agent, AgentId},
    thought::Thought,
};

/// Settles a verdict whose idea was `done` or left undone, with this `outcome`.
pub(super) fn judge(
    mind: &Mind,
    thought: &Thought,
    tally: &Tally,
    done: bool,
    outcome: Outcome,
) -> Judgement {
    let idea_was_good = done == (outcome == Outcome::Good);
    let (right, wrong): (Vec<_>, Vec<_>) =
        backers(mind, thought, tally).into_iter().partition(|backer| backer.is_for == idea_was_good);

    // With nobody to pay, nobody pays.
    let rate = if right.is_empty() { 0 } else { i64::from(mind.world.parameters.standing_transfer) };
    let pay = |Backer { agent, liability, .. }: &Backer| {
        let owed = i64::from(agent.state.standing) * rate * liability / 1_000_000;
        (agent.id().clone(), -bounded(mind, agent, -owed as i32))
    };
    let refuted: BTreeMap<AgentId, i32> = wrong.iter().map(pay).collect();
    let pot: i32 = refuted.values().sum();

    let mut vindicated = BTreeMap::from_iter(right.iter().map(|backer| (backer.agent.id().clone(), 0)));
    for (at, share) in apportion(pot.into(), &Vec::from_iter(right.iter().map(|backer| backer.contribution)))
    {
        vindicated.insert(right[at].agent.id().clone(), bounded(mind, right[at].agent, share as i32));
    }

    let author = thought.arrival.author.as_ref().and_then(|id| mind.roster.get(id.as_str())).map(|author| {
        let (standing, factor) =
            (i64::from(author.state.standing), 1000 + i64::from(mind.world.parameters.standing_author));
        let adjusted = if idea_was_good { standing * factor / 1000 } else { standing * 1000 / factor };
        (author.id().clone(), bounded(mind, author, (adjusted - standing) as i32).min(mind.merit.pool()))
    });
    Judgement { thought: thought.id, outcome, vindicated, refuted, author }
}

/// An agent that took a side.
struct Backer<'a> {
    agent: &'a Agent,
    is_for: bool,
    /// What it added to that side, in thousandths of a point.
    contribution: i32,
    /// How much of a voter's loss it bears if it was wrong, in thousandths.
    liability: i64,
}

/// Each voter, with its vote and its influence on the others, and each modulator, with its influence alone.
fn backers<'a>(mind: &'a Mind, thought: &Thought, tally: &Tally) -> Vec<Backer<'a>> {
    let vote =
        |agent: &AgentId| tally.stances.get(agent).copied().flatten().map_or(0, |it| i32::from(it.get()));
    let mut influence: BTreeMap<&AgentId, i32> = BTreeMap::new();
    for sway in thought.sway.iter() {
        // Activation counts half towards a claim, so a link answers for that much of the vote.
        *influence.entry(&sway.agent).or_default() += vote(&sway.on) * i32::from(sway.by) / 2;
    }
    let sizes = Vec::from_iter(tally.stances.keys().map(vote).map(i32::abs).filter(|size| *size > 0));
    let mean_vote = i64::from(sizes.iter().sum::<i32>().max(1)) * 1000 / sizes.len().max(1) as i64;

    let backer = |agent: &'a Agent| {
        let (vote, influence) = (vote(agent.id()), influence.get(agent.id()).copied().unwrap_or(0));
        if agent.is_scorer() {
            let contribution = (vote.abs() * 1000 + influence * vote.signum()).max(1);
            (vote != 0).then_some(Backer { agent, is_for: vote > 0, contribution, liability: 1000 })
        } else {
            // A faint nudge wins little, so it must not lose as much as a vote does.
            let liability = (i64::from(influence.abs()) * 1000 / mean_vote).min(1000);
            (influence != 0).then_some(Backer {
                agent,
                is_for: influence > 0,
                contribution: influence.abs(),
                liability,
            })
        }
    };
    mind.roster.agents().filter_map(backer).collect()
}

/// As much of a `change` as does not carry an agent past its bounds.
fn bounded(mind: &Mind, agent: &Agent, change: i32) -> i32 {
    let ((least, most), standing) = (mind.standing_bounds(agent), agent.state.standing);
    change.clamp((least - standing).min(0), (most - standing).max(0))
}
