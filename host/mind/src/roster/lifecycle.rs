//! How agents join the roster, leave it and come back. Nothing that an agent has earned or remembered is
//! lost by leaving.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::{Agent, AgentId, CEILING, Charter};
use crate::{Refusal, triage::SyncReport, turn::Turn};

/// Where an agent is in its life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Life {
    /// It was offered, and refused for this reason.
    #[strum(to_string = "proposed")]
    Proposed(String),
    /// It takes part.
    Active,
    /// Its guest misbehaved in this way.
    #[strum(to_string = "quarantined")]
    Quarantined(String),
    /// It was put away.
    #[strum(to_string = "archived")]
    Archived(Cause),
    /// It takes part again.
    Revived,
}

/// Why an agent was archived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Its file is gone, or is no longer admitted.
    NoFile,
    /// The owner chose to.
    Owner,
    /// Its notice ran out.
    Pruned,
    /// It was written for another version of the contract.
    Outdated,
}

/// The agents that a world is asked to have.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// The version of the contract that they were checked against.
    pub contract: u32,
    /// Those that passed.
    pub admitted: Vec<Arc<Charter>>,
    /// Those that did not, and why.
    pub refused: Vec<(Arc<Charter>, String)>,
}

/// A change to the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Event {
    /// A newcomer was offered and refused.
    Proposed { charter: Arc<Charter>, why: String },
    /// An agent joined, or replaced the one with its id and kept that one's state.
    Landed(Arc<Charter>),
    /// An agent's file left the lineup.
    Retired(AgentId),
    /// An agent's guest misbehaved.
    Quarantined { agent: AgentId, why: String },
    /// An agent was put away while it still had its file, or was found to be outdated.
    Archived { agent: AgentId, cause: Cause },
    /// An agent came back unchanged.
    Revived(AgentId),
}

impl Life {
    /// Whether it is asked about ideas.
    pub fn takes_part(&self) -> bool {
        matches!(self, Self::Active | Self::Revived)
    }

    /// Why it does not take part.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Active | Self::Revived => None,
            Self::Proposed(why) | Self::Quarantined(why) => Some(why),
            Self::Archived(Cause::NoFile) => Some("its file is gone, or is no longer admitted"),
            Self::Archived(Cause::Owner) => Some("the owner archived it"),
            Self::Archived(Cause::Pruned) => Some("it was pruned when its notice ran out"),
            Self::Archived(Cause::Outdated) => Some("it was written for another version of the contract"),
        }
    }
}

impl Event {
    /// The [`name`](crate::Event::name) of each kind.
    pub const NAMES: [&str; 6] = [
        "roster.proposed",
        "roster.landed",
        "roster.retired",
        "roster.quarantined",
        "roster.archived",
        "roster.revived",
    ];

    /// Whom it happened to.
    pub fn agent(&self) -> &AgentId {
        match self {
            Self::Proposed { charter, .. } | Self::Landed(charter) => &charter.id,
            Self::Retired(agent) | Self::Revived(agent) => agent,
            Self::Quarantined { agent, .. } | Self::Archived { agent, .. } => agent,
        }
    }

    /// Where it leaves them.
    pub fn life(&self) -> Life {
        match self {
            Self::Proposed { why, .. } => Life::Proposed(why.clone()),
            Self::Landed(_) => Life::Active,
            Self::Retired(_) => Life::Archived(Cause::NoFile),
            Self::Quarantined { why, .. } => Life::Quarantined(why.clone()),
            Self::Archived { cause, .. } => Life::Archived(*cause),
            Self::Revived(_) => Life::Revived,
        }
    }
}

/// Brings the roster into line with `lineup`. An agent that was quarantined, pruned or archived by the
/// owner stays out until another version of it is admitted.
pub(crate) fn replace(turn: &mut Turn, lineup: &Lineup) -> Result<(), Refusal> {
    if lineup.admitted.len() > CEILING {
        return Err(Refusal::RosterTooLarge(lineup.admitted.len()));
    }
    let before = turn.mind().roster.clone();
    let mut emit = |event| turn.emit(crate::Event::Roster(event));
    let is_admitted = |id: &AgentId| lineup.admitted.iter().any(|charter| charter.id == *id);
    for agent in before.everyone().filter(|agent| !is_admitted(agent.id())) {
        let (id, is_outdated) = (agent.id().clone(), agent.charter.contract != lineup.contract);
        match (&agent.life, lineup.refused.iter().find(|(charter, _)| charter.id == id)) {
            (Life::Archived(Cause::Outdated), _) | (Life::Proposed(_), Some(_)) => {}
            _ if is_outdated => emit(Event::Archived { agent: id, cause: Cause::Outdated }),
            (Life::Archived(_) | Life::Quarantined(_), _) => {}
            (_, Some((charter, why))) if *charter == agent.charter => {
                emit(Event::Quarantined { agent: id, why: why.clone() });
            }
            // The version that landed is not to blame for another that was refused.
            _ => emit(Event::Retired(id)),
        }
    }
    for (charter, why) in lineup.refused.iter().filter(|(charter, _)| !is_admitted(&charter.id)) {
        let is_news = |known: &Agent| matches!(&known.life, Life::Proposed(said) if said != why);
        if before.find(charter.id.as_str()).is_none_or(is_news) {
            emit(Event::Proposed { charter: charter.clone(), why: why.clone() });
        }
    }
    for charter in &lineup.admitted {
        match before.find(charter.id.as_str()).filter(|known| known.charter == *charter).map(|it| &it.life) {
            None | Some(Life::Proposed(_)) => emit(Event::Landed(charter.clone())),
            Some(Life::Archived(Cause::NoFile)) => emit(Event::Revived(charter.id.clone())),
            Some(_) => {}
        }
    }
    if lineup.admitted.iter().any(|charter| charter.daydreams()) {
        Ok(())
    } else {
        Err(Refusal::NoDaydreamer)
    }
}

/// Takes out each agent whose own guest failed in a round of calls.
pub(crate) fn quarantine(turn: &mut Turn, sync: &SyncReport) {
    for (agent, why) in sync.failures.iter().filter(|(agent, _)| sync.to_blame.contains(*agent)) {
        if turn.mind().roster.get(agent.as_str()).is_some() {
            turn.emit(crate::Event::Roster(Event::Quarantined { agent: agent.clone(), why: why.clone() }));
        }
    }
}

pub(crate) fn archive(turn: &mut Turn, id: AgentId) -> Result<(), Refusal> {
    let roster = &turn.mind().roster;
    let agent = roster.find(id.as_str()).ok_or_else(|| Refusal::NoSuchAgent(id.clone()))?;
    if matches!(agent.life, Life::Proposed(_) | Life::Archived(_)) {
        return Err(Refusal::AlreadySo(id, agent.life.to_string()));
    }
    if !roster.agents().any(|other| other.charter.daydreams() && *other.id() != id) {
        return Err(Refusal::NoDaydreamer);
    }
    // A threshold that the owner has already set too low for this roster has no floor left to keep.
    let scorers = roster.scorers().count();
    let floor = turn.mind().roster_floors().filter(|floor| *floor <= scorers).max().unwrap_or(scorers);
    if agent.life.takes_part() && agent.is_scorer() && scorers <= floor {
        return Err(Refusal::RosterTooSmall(floor));
    }
    turn.emit(crate::Event::Roster(Event::Archived { agent: id, cause: Cause::Owner }));
    Ok(())
}

/// Brings back the agent whose charter has just passed admission again.
pub(crate) fn revive(turn: &mut Turn, checked: &Charter) -> Result<(), Refusal> {
    let id = checked.id.clone();
    let agent = turn.mind().roster.find(id.as_str()).filter(|agent| *agent.charter == *checked);
    match &agent.ok_or_else(|| Refusal::NoSuchAgent(id.clone()))?.life {
        Life::Quarantined(_) | Life::Archived(Cause::Owner | Cause::Pruned) => {}
        life @ (Life::Active | Life::Revived) => return Err(Refusal::AlreadySo(id, life.to_string())),
        Life::Proposed(_) | Life::Archived(Cause::NoFile | Cause::Outdated) => {
            return Err(Refusal::NeedsFile(id));
        }
    }
    if turn.mind().roster.agents().len() >= CEILING {
        return Err(Refusal::RosterTooLarge(CEILING + 1));
    }
    turn.emit(crate::Event::Roster(Event::Revived(id)));
    Ok(())
}
