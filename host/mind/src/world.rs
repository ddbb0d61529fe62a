//! How the world is set up: its parameters, typical readings and models.

use std::{collections::BTreeMap, sync::Arc};

use human42_policy::{Parameters, Readings};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{
    Class, Refusal, Time,
    amendment::Amendment,
    labels::{self, Labels, Wording},
    merit,
    roster::{self, Lineup},
    turn::Turn,
};

/// The set-up that the log has recorded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Whether it was born with scripted models; none before its first start.
    pub scripted: Option<bool>,
    /// The parameters in force: the owner's, as the mind has amended them.
    pub parameters: Arc<Parameters>,
    /// The owner's.
    pub configured: Arc<Parameters>,
    amendments: BTreeMap<Class, u32>,
    /// What an ordinary thought reads.
    pub typical: Readings,
    pub(crate) labels: Labels,
    staffed: Option<(Time, Staff)>,
}

/// What an engine brings to the world when it starts.
#[derive(Clone, Debug)]
pub struct Start {
    /// Whether its models are scripted.
    pub scripted: bool,
    /// Its parameters.
    pub parameters: Arc<Parameters>,
    /// Its typical readings.
    pub typical: Readings,
    /// The default wording of its pages, if it has any.
    pub labels: Option<Arc<Wording>>,
    /// The whole roster, unless that stays as it is. Agents that it leaves out are archived.
    pub lineup: Option<Lineup>,
}

/// The model in each role, by name and version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Staff {
    /// Speaks for the agents.
    pub voter: String,
    /// Reads features and topics.
    pub assessor: String,
    /// Passes or holds thoughts.
    pub moderator: String,
    /// How many ballots the voter can serve at once.
    pub deliberations: u32,
}

/// A change to the set-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// An engine opened the world. Its models are not ready yet.
    Started {
        /// The same at every start.
        scripted: bool,
    },
    /// The engine stopped, or was found to have.
    Stopped,
    /// The parameters changed.
    Configured(Arc<Parameters>),
    /// An amendment passed. It holds until the owner repeals it, or changes that same threshold.
    Amended(Amendment),
    /// The owner put every threshold back.
    Repealed,
    /// The typical readings changed.
    Calibrated(Readings),
    /// The models became ready.
    Staffed {
        /// When. No ballot's ceiling counts the time before it.
        since: Time,
        /// Which models.
        staff: Staff,
    },
}

impl World {
    /// The models, once they can be called.
    pub fn staff(&self) -> Option<&Staff> {
        self.staffed.as_ref().map(|(_, staff)| staff)
    }

    /// What each of the site's labels reads.
    pub fn labels(&self) -> Wording {
        self.labels.current()
    }

    /// Whether strangers can reach it.
    pub fn is_public(&self) -> bool {
        self.parameters.public_url.is_some()
    }

    pub(crate) fn staffed_since(&self) -> Option<Time> {
        self.staffed.as_ref().map(|(since, _)| *since)
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Started { scripted } => (self.scripted, self.staffed) = (Some(*scripted), None),
            Event::Stopped => self.staffed = None,
            Event::Configured(parameters) => {
                self.amendments
                    .retain(|class, _| class.threshold(parameters) == class.threshold(&self.configured));
                self.configured = parameters.clone();
                self.amend();
            }
            Event::Amended(Amendment { class, value }) => {
                self.amendments.insert(*class, *value);
                self.amend();
            }
            Event::Repealed => {
                self.amendments.clear();
                self.amend();
            }
            Event::Calibrated(typical) => self.typical = *typical,
            Event::Staffed { since, staff } => self.staffed = Some((*since, staff.clone())),
        }
    }

    fn amend(&mut self) {
        self.parameters = self.configured.clone();
        for (class, value) in &self.amendments {
            class.set_threshold(Arc::make_mut(&mut self.parameters), *value);
        }
    }
}

pub(crate) fn start(turn: &mut Turn, start: &Start) -> Result<(), Refusal> {
    let before = turn.mind().world.clone();
    match (before.scripted, start.scripted) {
        (Some(true), false) => return Err(Refusal::BornScripted),
        (Some(false), true) => return Err(Refusal::BornReal),
        _ => {}
    }
    let mut emit = |event| turn.emit(crate::Event::World(event));
    emit(Event::Started { scripted: start.scripted });
    // A new world logs even the defaults, since a later release may have others.
    if before.scripted.is_none() || before.configured != start.parameters {
        emit(Event::Configured(start.parameters.clone()));
    }
    if before.typical != start.typical {
        emit(Event::Calibrated(start.typical));
    }
    start.lineup.iter().try_for_each(|lineup| roster::replace(turn, lineup))?;
    start.labels.iter().for_each(|defaults| labels::seed(turn, defaults));
    merit::guarantee(turn);
    let stranger = start.parameters.protected().find(|id| turn.mind().roster.find(id).is_none());
    stranger.map_or(Ok(()), |id| Err(Refusal::ProtectsNobody(id.to_owned())))
}

pub(crate) fn repeal(turn: &mut Turn) -> Result<(), Refusal> {
    if turn.mind().world.amendments.is_empty() {
        return Err(Refusal::NothingToRepeal);
    }
    turn.emit(crate::Event::World(Event::Repealed));
    Ok(())
}

pub(crate) fn stop(turn: &mut Turn) {
    if turn.mind().world.staffed.is_some() {
        turn.emit(crate::Event::World(Event::Stopped));
    }
}

pub(crate) fn models_ready(turn: &mut Turn, staff: Staff) {
    if turn.mind().world.staff() != Some(&staff) {
        turn.emit(crate::Event::World(Event::Staffed { since: turn.now(), staff }));
    }
}
