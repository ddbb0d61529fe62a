//! The mind as a whole.

use human42_broker::Status as Models;
use human42_engine::{Dossier, View};
use human42_mind::{thought::Status, triage};
use human42_policy::{Feature, copy};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Agent, Thought, from_thousandths};

/// Everything on show at one moment.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Snapshot {
    /// The server's clock, in milliseconds since the Unix epoch.
    pub now: u64,
    /// Whether the stream has no room for another watcher. It is never true in the stream itself.
    pub crowded: bool,
    /// What the mind is doing.
    pub mind: Mind,
    /// Every agent.
    pub roster: Vec<Agent>,
    /// The best of the waiting ideas, best first.
    pub leaderboard: Vec<Place>,
    /// The public thoughts being voted on, the newest that wait and the last that ended, in order of id.
    /// Of those that have ended, only the last two have their `debate` and `sway`.
    pub thoughts: Vec<Thought>,
}

/// What the mind is doing.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Mind {
    tick: u64,
    /// Whether its models are scripted stand-ins.
    scripted: bool,
    /// Thoughts that have not been scored yet.
    queued: usize,
    /// Scored thoughts that wait for a committee.
    waiting: usize,
    /// The length of the longest thought that it takes.
    max_characters: u32,
    models: Readiness,
    /// Why it cannot write its log, while it cannot.
    trouble: Option<String>,
    /// When it will have an idea of its own, unless a thought comes first.
    next_daydream_at: Option<u64>,
    /// The agent that is having one now.
    daydreaming: Option<String>,
    /// When it will next do something, while it has declared rest.
    resting_until: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
struct Readiness {
    /// `loading`, `ready` or `failed`.
    state: &'static str,
    message: String,
    done_bytes: u64,
    /// 0 when there is no download to measure.
    total_bytes: u64,
}

/// A waiting idea.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Place {
    id: String,
    text: Option<String>,
    name: Option<String>,
    /// The sum of its natural scores.
    total: i32,
    /// The points committed for it, less those against.
    attention: f64,
    /// Whether its total is enough for agents to spend attention on it.
    above_threshold: bool,
}

/// What the mind runs on.
#[derive(Debug, Serialize, ToSchema)]
pub struct About {
    pub(crate) version: &'static str,
    /// Who runs it, if they have said.
    pub owner: Option<String>,
    /// Where reports and takedown requests go, on the same terms.
    pub contact: Option<String>,
    /// What a person must be told where they type a thought.
    pub(crate) intake_notice: &'static str,
    /// The model in each role, once they are ready.
    pub(crate) staff: Option<Staff>,
    pub(crate) features: Vec<Scale>,
    /// The rules of the society. The machine's own settings are left out.
    pub(crate) parameters: Vec<Setting>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Staff {
    pub(crate) voter: String,
    pub(crate) assessor: String,
    pub(crate) moderator: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Scale {
    pub(crate) name: &'static str,
    pub(crate) meaning: &'static str,
    pub(crate) typical: f64,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    pub(crate) meaning: &'static str,
}

/// How long the mind's money will last.
#[derive(Debug, Serialize, ToSchema)]
pub struct Runway {
    /// The most that it may spend in a month. Only free models are called, so it spends none of it.
    cap_usd: u32,
    /// How short of money its agents are told that it is, from 0 to 1.
    hunger: f64,
}

impl Mind {
    pub(crate) fn new(view: &View) -> Self {
        let mind = &view.mind;
        let count = |status| mind.thoughts().live().filter(|thought| thought.status() == status).count();
        let (state, message, done_bytes, total_bytes) = match &view.models {
            Models::Loading { doing, done_bytes, total_bytes } => {
                ("loading", doing.as_str(), *done_bytes, *total_bytes)
            }
            Models::Failed { message } => ("failed", message.as_str(), 0, 0),
            Models::Ready(_) => ("ready", "", 0, 0),
        };
        // The cause of a failure may name the owner's files, which are not for strangers.
        let discreet = state == "failed" && mind.world().is_public();
        let message = if discreet { "The models could not be loaded." } else { message }.to_owned();
        Self {
            tick: mind.triage().ticks(),
            scripted: mind.world().scripted == Some(true),
            queued: count(Status::Queued),
            waiting: count(Status::Scored),
            max_characters: mind.world().parameters.max_characters,
            models: Readiness { state, message, done_bytes, total_bytes },
            trouble: view.trouble.clone(),
            next_daydream_at: mind.next_daydream().map(|at| at.0),
            resting_until: mind.resting_until().map(|at| at.0),
            daydreaming: mind.daydreams().asked().map(|asked| asked.agent.to_string()),
        }
    }
}

impl Place {
    pub(crate) fn new(place: triage::Place, dossier: &Dossier) -> Self {
        Self {
            id: place.thought.to_string(),
            text: dossier.text.clone(),
            name: dossier.name.clone(),
            total: place.total,
            attention: from_thousandths(place.attention),
            above_threshold: place.above_threshold,
        }
    }
}

impl About {
    pub(crate) fn new(mind: &human42_mind::Mind) -> Self {
        let world = mind.world();
        let scale = |&feature: &Feature| Scale {
            name: feature.name(),
            meaning: feature.meaning(),
            typical: from_thousandths(world.typical[feature]),
        };
        let of_the_machine = |name: &str| name.starts_with("models.") || name.starts_with("server.");
        Self {
            version: env!("CARGO_PKG_VERSION"),
            owner: world.parameters.owner_name.clone(),
            contact: world.parameters.owner_contact.clone(),
            intake_notice: copy::INTAKE_NOTICE,
            staff: (world.staff().cloned()).map(|staff| Staff {
                voter: staff.voter,
                assessor: staff.assessor,
                moderator: staff.moderator,
            }),
            features: Feature::ALL.iter().map(scale).collect(),
            parameters: (world.parameters.describe().into_iter())
                .filter(|parameter| !of_the_machine(parameter.name))
                .map(|parameter| Setting {
                    name: parameter.name,
                    value: parameter.value,
                    meaning: parameter.meaning,
                })
                .collect(),
        }
    }
}

impl Runway {
    pub(crate) fn new(mind: &human42_mind::Mind) -> Self {
        let hunger = mind.roster().agents().map(|agent| agent.state.hunger).max().unwrap_or_default();
        Self { cap_usd: mind.world().parameters.monthly_cap_usd, hunger: from_thousandths(hunger) }
    }
}
