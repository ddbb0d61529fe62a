//! What the owner is told of a thought.

use std::{cmp::Reverse, path::PathBuf};

use human42_engine::{Dossier, Folder};
use human42_mind::{
    Class, Mind,
    ballot::{self, Committee, SealedBallot, Tally},
    merit::Sequel,
    roster::AgentId,
    thought::{Scores, Status},
};
use human42_server::views::explain;
use human42_wit::Digest;
use serde::Serialize;

#[derive(Serialize)]
pub struct Verdict {
    pub id: String,
    pub text: Option<String>,
    pub status: Status,
    pub verdict: Leaning,
    pub explanation: String,
    /// Whether it comes from natural scores alone.
    pub degraded: bool,
    /// Whether a vote is still to come.
    pub retrying: bool,
    pub total: i32,
    pub needed: Option<i32>,
    pub spread: Spread,
    /// From the most in favour to the most against, and then those that cast nothing.
    pub seats: Vec<Seat>,
    pub dissent: Option<Seat>,
    pub stakes: Vec<Stake>,
    #[serde(flatten)]
    pub sequel: Sequel,
    #[serde(flatten)]
    pub session: Option<Session>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaning {
    Yes,
    No,
    Split,
}

#[derive(Serialize)]
pub struct Spread {
    pub r#for: usize,
    pub undecided: usize,
    pub against: usize,
}

#[derive(Clone, Serialize)]
pub struct Seat {
    pub agent: AgentId,
    pub name: String,
    /// None if it declined or was blocked.
    pub stance: Option<i8>,
    pub natural: i8,
    pub anchor: i8,
    pub projection: Option<i8>,
    pub rationale: Option<String>,
    /// Why it cast nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absence: Option<String>,
}

#[derive(Serialize)]
pub struct Stake {
    pub agent: AgentId,
    pub name: String,
    pub why: String,
}

/// Where a private session is kept.
#[derive(Serialize)]
pub struct Session {
    pub data: PathBuf,
    pub log_digest: Digest,
}

impl Verdict {
    pub fn voted(mind: &Mind, dossier: &Dossier, ballot: &SealedBallot, tally: &Tally) -> Self {
        let seat = |&ballot::Seat { ref agent, natural, anchor, projection, .. }: &ballot::Seat| {
            let stance = tally.stances.get(agent).copied().flatten().map(|stance| stance.get());
            let blocked =
                ballot.blocked().iter().find(|(id, _)| id == agent).map(|(_, why)| format!("blocked: {why}"));
            Seat {
                stance,
                anchor,
                projection,
                rationale: dossier.reasons.get(agent).cloned(),
                absence: stance.is_none().then(|| blocked.unwrap_or_else(|| "declined".to_owned())),
                ..Seat::of_instinct(mind, agent, natural)
            }
        };
        let mut verdict = Self::new(mind, dossier, ballot.seats().iter().map(seat).collect());
        verdict.needed = ballot.needed();
        verdict.verdict = match verdict.status {
            Status::Graduated => Leaning::Yes,
            Status::Abandoned => Leaning::No,
            _ => verdict.verdict,
        };
        verdict.dissent =
            tally.strongest_dissent().and_then(|id| verdict.seats.iter().find(|it| it.agent == *id)).cloned();
        verdict
    }

    /// What the agents that care most would say on instinct, held to the threshold that a vote would be.
    pub fn degraded(
        mind: &Mind,
        dossier: &Dossier,
        class: Class,
        scores: &Scores,
        trouble: Option<String>,
    ) -> Self {
        let mut keenest = Vec::from_iter(scores.iter());
        if !class.is_constitutional() {
            keenest.retain(|(_, natural)| **natural != 0);
            keenest.sort_by_key(|(_, natural)| Reverse(natural.abs()));
            keenest.truncate(Committee::LARGEST);
        }
        let seats = keenest.iter().map(|(id, natural)| Seat::of_instinct(mind, id, **natural));
        let mut verdict = Self::new(mind, dossier, seats.collect());
        verdict.needed =
            class.threshold(&mind.world().parameters).map(|it| ballot::needed(keenest.len().max(1), it));
        if let Some(needed) = verdict.needed {
            verdict.verdict = if verdict.total >= needed { Leaning::Yes } else { Leaning::No };
        }
        let dissent = match verdict.verdict {
            Leaning::Yes => verdict.seats.last().filter(|seat| seat.natural < 0),
            Leaning::No => verdict.seats.first().filter(|seat| seat.natural > 0),
            Leaning::Split => None,
        };
        verdict.dissent = dissent.cloned();
        (verdict.degraded, verdict.retrying) = (true, dossier.thought.ended_at().is_none());
        verdict.explanation = trouble.unwrap_or(verdict.explanation);
        verdict
    }

    /// No engine runs a private world again, so nothing is retried.
    pub fn keep_private(&mut self, folder: &Folder, log_digest: Digest) {
        (self.retrying, self.session) = (false, Some(Session { data: folder.path().to_owned(), log_digest }));
    }

    fn new(mind: &Mind, Dossier { thought, text, .. }: &Dossier, mut seats: Vec<Seat>) -> Self {
        seats.sort_by_key(|seat| Reverse(seat.stance));
        let stances = || seats.iter().filter_map(|seat| seat.stance);
        let on_side = |side| stances().filter(|stance| stance.signum() == side).count();
        let total: i32 = stances().map(i32::from).sum();
        let stakes =
            thought.stakes(seats.iter().map(|seat| &seat.agent)).into_iter().map(|(agent, why)| Stake {
                agent: agent.clone(),
                name: mind.roster().name_of(agent).to_owned(),
                why: why.to_string(),
            });
        Self {
            id: thought.id.to_string(),
            text: text.clone(),
            status: thought.status(),
            verdict: match total {
                1.. => Leaning::Yes,
                0 => Leaning::Split,
                ..0 => Leaning::No,
            },
            explanation: explain(thought),
            degraded: false,
            retrying: false,
            total,
            needed: None,
            spread: Spread { r#for: on_side(1), undecided: on_side(0), against: on_side(-1) },
            dissent: None,
            stakes: stakes.collect(),
            sequel: mind.merit().sequel(thought.id),
            session: None,
            seats,
        }
    }
}

impl Seat {
    fn of_instinct(mind: &Mind, agent: &AgentId, natural: i8) -> Self {
        let (agent, name) = (agent.clone(), mind.roster().name_of(agent).to_owned());
        Self {
            agent,
            name,
            stance: Some(natural),
            natural,
            anchor: natural,
            projection: None,
            rationale: None,
            absence: None,
        }
    }
}
