//! What must hold, whatever happens. The rules are stated again here, and not borrowed from the mind.

use std::collections::BTreeSet;

use human42_engine::{Archive, Error};
use human42_mind::{
    Event, Mind,
    ballot::{Committee, Seat},
    debate::Form,
    merit::{self, Judgement},
    thought::{self, Stage, Thought},
};
use human42_wit::{State, Tier};

/// One thing that is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Invariant {
    /// No agent has more attention committed than it has standing.
    Attention,
    /// Standing is only ever moved, inside its bounds.
    Standing,
    /// No reader can get at a vote before its ballot closes, or ever if it is void.
    Seal,
    /// Every committee is of a lawful size, and holds only scorers other than the author.
    Committee,
    /// Every stance is inside its room, and no conversation overspends.
    Room,
    /// Every thought ends.
    Ending,
    /// The log gives the same state, scores, tiers and votes again.
    Replay,
}

/// An invariant that did not hold.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the {invariant} invariant is broken at event {seq}: {what}")]
pub struct Violation {
    /// Which.
    pub invariant: Invariant,
    /// The last event that had been written.
    pub seq: u64,
    /// What was found.
    pub what: String,
}

/// An invariant, and what was found against it.
pub type Finding = (Invariant, String);

type Holds = Result<(), Finding>;

/// Checks one commit, which took the state from `before` to `after`.
pub async fn check(before: &Mind, events: &[Event], after: &Mind, archive: &Archive) -> Result<Holds, Error> {
    for event in events {
        // A void forgets the ballot, so it is the state before that knows its commitments.
        let sealed = match event {
            Event::Thought(id, thought::Event::Cast { .. }) => {
                after.thoughts().get(*id).filter(|it| is_complete(it))
            }
            Event::Thought(id, thought::Event::Voided { .. }) => before.thoughts().get(*id),
            _ => None,
        };
        if let Some(Thought { id, stage: Stage::Voting(ballot), .. }) = sealed.map(|thought| &**thought)
            && archive
                .reveals(*id, &Vec::from_iter(ballot.casts().iter().map(|cast| cast.commitment)))
                .await?
        {
            return Ok(Err((Invariant::Seal, format!("a sealed vote on thought {id} can be read"))));
        }
    }
    Ok(events.iter().try_for_each(|event| check_event(before, event, after)))
}

fn is_complete(thought: &Thought) -> bool {
    matches!(&thought.stage, Stage::Voting(ballot) if ballot.outstanding().next().is_none())
}

fn check_event(before: &Mind, event: &Event, after: &Mind) -> Holds {
    match (event, event.thought().and_then(|id| after.thoughts().get(id))) {
        (Event::Merit(merit::Event::Judged(judgement)), _) => {
            transfer(before, judgement, after).and_then(|()| attention(after))
        }
        (Event::Tick(_) | Event::Roster(_), _) => attention(after).and_then(|()| total_standing(after)),
        (Event::Thought(_, thought::Event::Seated { committee, .. }), Some(thought)) => {
            seating(before, thought, committee)
        }
        (Event::Thought(_, thought::Event::Closed(_)), Some(thought)) => {
            electorate(thought).and_then(|()| rooms(before, thought))
        }
        _ => Ok(()),
    }
}

fn require(holds: bool, invariant: Invariant, otherwise: impl FnOnce() -> String) -> Holds {
    if holds { Ok(()) } else { Err((invariant, otherwise())) }
}

fn attention(mind: &Mind) -> Holds {
    mind.roster().everyone().try_for_each(|agent| {
        let committed = mind.triage().attention().committed_by(agent.id());
        let most = if agent.life.takes_part() { agent.state.standing } else { 0 };
        require(committed <= most, Invariant::Attention, || {
            format!("`{}` has committed {committed} thousandths of the {most} that it has", agent.id())
        })
    })
}

fn total_standing(mind: &Mind) -> Holds {
    let gained: i32 = mind.roster().everyone().map(|it| it.state.standing - State::NEWCOMER.standing).sum();
    let (pool, reserve) = (mind.merit().pool(), Mind::default().merit().pool());
    require(pool >= 0 && gained + pool == reserve, Invariant::Standing, || {
        format!("agents have gained {gained} thousandths, and the pool has gone from {reserve} to {pool}")
    })
}

fn transfer(before: &Mind, judgement: &Judgement, after: &Mind) -> Holds {
    let standing = |mind: &Mind, id: &str| mind.roster().find(id).map_or(0, |agent| agent.state.standing);
    let mean = before.roster().mean_standing();
    for (id, _) in judgement.moves() {
        let (was, is) = (standing(before, id.as_str()), standing(after, id.as_str()));
        require(((mean / 4).min(was)..=(mean * 4).max(was)).contains(&is), Invariant::Standing, || {
            format!("`{id}` went from {was} to {is} thousandths, where the mean is {mean}")
        })?;
    }
    let (paid, received) =
        (judgement.refuted.values().sum::<i32>(), judgement.vindicated.values().sum::<i32>());
    let is_capped = judgement.vindicated.keys().any(|id| standing(after, id.as_str()) >= mean * 4);
    require(received == paid || (received < paid && is_capped), Invariant::Standing, || {
        format!("the refuted paid {paid} thousandths and the vindicated received {received}")
    })?;
    total_standing(after)
}

fn seating(mind: &Mind, thought: &Thought, committee: &Committee) -> Holds {
    let members = BTreeSet::from_iter(committee.members().iter().map(|(agent, _)| agent));
    let scorers = mind.roster().scorers().map(|agent| agent.id());
    let eligible = BTreeSet::from_iter(scorers.filter(|id| thought.arrival.author.as_ref() != Some(id)));
    let size = committee.members().len();
    let is_lawful = match thought.class {
        Some(class) if class.is_constitutional() => members == eligible,
        _ => [7, 9, 11, 13, 15].contains(&size) && members.is_subset(&eligible),
    };
    require(is_lawful && members.len() == size, Invariant::Committee, || {
        format!(
            "thought {} seated {size}, of whom {} were eligible",
            thought.id,
            members.intersection(&eligible).count()
        )
    })
}

fn electorate(thought: &Thought) -> Holds {
    let (Stage::Closed { ballot, tally, .. }, Some(class)) = (&thought.stage, thought.class) else {
        return Ok(());
    };
    require(ballot.outstanding().next().is_none(), Invariant::Seal, || {
        format!("the ballot on thought {} was opened before every seat had answered", thought.id)
    })?;
    let voters = tally.stances.len() as i32;
    // A vote is at most 10, so a total of 100 is what keeps each to a tenth of it.
    let is_enough = if class.is_constitutional() { ballot.needed() >= Some(100) } else { voters >= 7 };
    require(is_enough, Invariant::Committee, || {
        format!("thought {} was decided by {voters} voters", thought.id)
    })
}

fn rooms(mind: &Mind, thought: &Thought) -> Holds {
    let (Stage::Closed { ballot, tally, .. }, Some(debate)) = (&thought.stage, &thought.debate) else {
        return Ok(());
    };
    let parameters = &mind.world().parameters;
    let spent: u32 = debate.said().map(|speech| speech.cost).sum();
    require(spent <= parameters.conversation_allowance, Invariant::Room, || {
        format!("the conversation on thought {} spent {spent}", thought.id)
    })?;
    ballot.seats().iter().try_for_each(|Seat { agent, natural, tier, anchor, .. }| {
        let reach = match tier {
            Tier::Cheap => parameters.cheap_room,
            Tier::Mid => parameters.mid_room,
            Tier::Large => 20,
        };
        let argued = debate.said().filter(|speech| speech.speaker == *agent && speech.moved.is_some());
        let landed = argued.filter(|speech| matches!(speech.form, Form::Answer | Form::Reconsideration)).last();
        let remembered = if debate.recalled_by(agent).is_empty() { 0 } else { parameters.memory_shift };
        let is_anchored = landed.map_or(u32::from(anchor.abs_diff(*natural)) <= remembered, |it| it.stance == *anchor);
        let stance = tally.stances.get(agent).copied().flatten().map_or(*anchor, |stance| stance.get());
        require(is_anchored && u32::from(stance.abs_diff(*anchor)) <= reach && (-10..=10).contains(&stance), Invariant::Room, || {
            format!("on thought {}, `{agent}` cast {stance} from {anchor}, with an instinct of {natural} and a reach of {reach}", thought.id)
        })
    })
}
