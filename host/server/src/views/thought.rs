//! Thoughts and their ballots.

use std::collections::BTreeMap;

use human42_engine::Dossier;
use human42_mind::{
    Class, Mind,
    ballot::{Cast, SealedBallot, Tally},
    roster::AgentId,
    thought::{Stage, Status},
    triage::Matrix,
};
use human42_policy::{Feature, Readings, Source};
use human42_wit::{MAX_SCORE, Outcome, Tier};
use serde::Serialize;
use utoipa::ToSchema;

use super::{debate::Debate, explanation::explain, from_thousandths};

/// A thought, and what has become of it. Times are in milliseconds since the Unix epoch.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Thought {
    /// Its id.
    pub id: String,
    /// `queued`, `held`, `scored`, `deliberating`, `graduated`, `abandoned`, `answered`, `unseated`,
    /// `parked`, `expired`, `shed` or `moderated`.
    #[schema(value_type = String)]
    pub status: Status,
    /// Null until moderation passes it, except to its sender.
    pub text: Option<String>,
    /// The name that its sender put to it, on the same terms.
    pub name: Option<String>,
    /// Where it stands or why it ended, in a sentence.
    pub explanation: String,
    /// `visitor`, `owner` or `default_mode`.
    #[schema(value_type = String)]
    pub(crate) source: Source,
    /// The agent that dreamt it, which has no seat.
    pub(crate) author: Option<String>,
    pub(crate) received_at: u64,
    pub(crate) ended_at: Option<u64>,
    /// `ordinary`, `question`, `revenue_channel`, `roster`, `threshold` or `cage`, once it is assessed.
    #[schema(value_type = Option<String>)]
    pub(crate) class: Option<Class>,
    /// What was read from it, by feature.
    #[schema(value_type = Option<BTreeMap<String, f64>>)]
    pub(crate) readings: Option<BTreeMap<Feature, f64>>,
    /// Each agent's natural score.
    #[schema(value_type = Option<BTreeMap<String, i8>>)]
    pub(crate) scores: Option<BTreeMap<AgentId, i8>>,
    /// The sum of those.
    pub(crate) total: Option<i32>,
    /// How many waiting ideas are ahead of it in line. It is given only when a thought is read by itself.
    pub ahead: Option<usize>,
    /// The threshold that it would set.
    pub(crate) amendment: Option<Amendment>,
    /// The agents that are not disinterested. Empty unless it concerns the mind itself.
    pub(crate) stakes: Vec<Stake>,
    /// The influence links that acted on its seats.
    pub(crate) sway: Vec<Sway>,
    pub(crate) debate: Option<Debate>,
    pub(crate) ballot: Option<Ballot>,
    /// `good` or `bad`, once the owner has said how it turned out.
    #[schema(value_type = Option<String>)]
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Amendment {
    pub(crate) parameter: &'static str,
    pub(crate) value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Stake {
    pub(crate) agent: String,
    pub(crate) why: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Sway {
    /// The agent whose trigger fired.
    pub(crate) agent: String,
    /// The seat.
    pub(crate) on: String,
    /// What that added to the seat's activation.
    pub(crate) by: f64,
}

/// A committee's blind vote.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub(crate) struct Ballot {
    pub(crate) open: bool,
    /// The agents seated, most interested first.
    pub(crate) seats: Vec<String>,
    /// The stance that each seat and the author claim to hold, where they show one. A claim binds nothing.
    pub(crate) projections: BTreeMap<String, i8>,
    /// The seats that have answered, in the order that they did.
    pub(crate) cast: Vec<String>,
    /// The seats that left the ballot because their call failed.
    pub(crate) blocked: Vec<Blocked>,
    /// The seats that would not vote, and count as nought. Empty while the ballot is open.
    pub(crate) declined: Vec<String>,
    /// Empty while the ballot is open.
    pub(crate) votes: Vec<Vote>,
    /// The sum of the stances, once it has closed.
    pub(crate) total: Option<i32>,
    /// The least total that passes. A question has none.
    pub(crate) needed: Option<i32>,
    /// The highest total that it could reach.
    pub(crate) maximum: u32,
    /// The seat that went furthest against the outcome.
    pub(crate) dissent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Blocked {
    pub(crate) agent: String,
    pub(crate) why: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Vote {
    pub(crate) agent: String,
    /// From -10 to 10.
    pub(crate) stance: i8,
    /// The agent's instinct.
    pub(crate) natural: i8,
    /// Where the vote's room was measured from.
    pub(crate) anchor: i8,
    /// What it had claimed that it would cast.
    pub(crate) projection: Option<i8>,
    /// `cheap`, `mid` or `large`, which set the size of that room.
    #[schema(value_type = String)]
    pub(crate) tier: Tier,
    /// The reason, as the agent gave it.
    pub(crate) rationale: Option<String>,
    pub(crate) cast_at: u64,
}

impl Thought {
    /// The same without its bulkiest parts.
    pub(crate) fn abridged(self) -> Self {
        Self { debate: None, sway: Vec::new(), ..self }
    }

    /// Shows `dossier`. While its thought is in the pool, the scores are those of the `last_tick`.
    pub fn new(dossier: &Dossier, mind: &Mind, last_tick: &Matrix) -> Self {
        let thought = &dossier.thought;
        let live = (thought.stage == Stage::Waiting).then(|| last_tick.scores_for(thought.id)).flatten();
        let judges =
            thought.debate.iter().flat_map(|debate| &debate.assembly().seats).map(|seat| &seat.agent);
        let readings = |readings: &Readings| {
            Feature::ALL.iter().map(|&each| (each, from_thousandths(readings[each]))).collect()
        };
        Self {
            id: thought.id.to_string(),
            status: thought.status(),
            text: dossier.text.clone(),
            name: dossier.name.clone(),
            explanation: explain(thought),
            source: thought.arrival.source,
            author: thought.arrival.author.as_ref().map(AgentId::to_string),
            received_at: thought.received_at.0,
            ended_at: thought.ended_at().map(|at| at.0),
            class: thought.class,
            readings: thought.sensed.as_ref().map(|sensed| readings(&sensed.readings)),
            scores: live.or_else(|| thought.scores.as_deref().cloned()),
            total: thought.total,
            ahead: None,
            amendment: (thought.amendment)
                .map(|it| Amendment { parameter: it.parameter(), value: from_thousandths(it.value) }),
            stakes: (thought.stakes(judges).into_iter())
                .map(|(agent, why)| Stake { agent: agent.to_string(), why: why.to_string() })
                .collect(),
            sway: (thought.sway.iter())
                .map(|it| Sway {
                    agent: it.agent.to_string(),
                    on: it.on.to_string(),
                    by: from_thousandths(it.by),
                })
                .collect(),
            debate: (thought.debate.as_ref())
                .map(|debate| Debate::new(debate, thought.arguing().is_some(), &dossier.speeches)),
            ballot: Ballot::of(dossier),
            outcome: mind.merit().sequel(thought.id).outcome,
        }
    }
}

impl Ballot {
    fn of(Dossier { thought, reasons, .. }: &Dossier) -> Option<Self> {
        let mut ballot = match &thought.stage {
            Stage::Seated(committee) => Self::gathering(committee.members().iter().map(|(agent, _)| agent)),
            Stage::Arguing => {
                Self::gathering(thought.arguing()?.assembly().seats.iter().map(|seat| &seat.agent))
            }
            Stage::Voting(ballot) => Self::sealed(ballot),
            Stage::Closed { ballot, tally, .. } => Self::revealed(ballot, tally, reasons),
            _ => return None,
        };
        let projections = thought.debate.iter().flat_map(|debate| debate.projections());
        ballot.projections.extend(projections.map(|(agent, stance)| (agent.to_string(), stance)));
        Some(ballot)
    }

    fn gathering<'a>(seats: impl Iterator<Item = &'a AgentId>) -> Self {
        let seats = Vec::from_iter(seats.map(AgentId::to_string));
        Self { open: true, maximum: seats.len() as u32 * MAX_SCORE as u32, seats, ..Self::default() }
    }

    fn sealed(ballot: &SealedBallot) -> Self {
        let blocked =
            |(agent, why): &(AgentId, String)| Blocked { agent: agent.to_string(), why: why.clone() };
        Self {
            open: true,
            seats: ballot.seats().iter().map(|seat| seat.agent.to_string()).collect(),
            projections: (ballot.seats().iter())
                .filter_map(|seat| Some((seat.agent.to_string(), seat.projection?)))
                .collect(),
            cast: ballot.casts().iter().map(|cast| cast.agent.to_string()).collect(),
            blocked: ballot.blocked().iter().map(blocked).collect(),
            needed: ballot.needed(),
            maximum: ballot.maximum(),
            ..Self::default()
        }
    }

    fn revealed(ballot: &SealedBallot, tally: &Tally, reasons: &BTreeMap<AgentId, String>) -> Self {
        let vote = |Cast { agent, at, .. }: &Cast| {
            let seat = ballot.seat(agent)?;
            Some(Vote {
                agent: agent.to_string(),
                stance: tally.stances.get(agent)?.as_ref()?.get(),
                natural: seat.natural,
                anchor: seat.anchor,
                projection: seat.projection,
                tier: seat.tier,
                rationale: reasons.get(agent).cloned(),
                cast_at: at.0,
            })
        };
        let declined = tally.stances.iter().filter(|(_, stance)| stance.is_none());
        Self {
            open: false,
            declined: declined.map(|(agent, _)| agent.to_string()).collect(),
            votes: ballot.casts().iter().filter_map(vote).collect(),
            total: Some(tally.total),
            dissent: tally.strongest_dissent().map(AgentId::to_string),
            ..Self::sealed(ballot)
        }
    }
}
