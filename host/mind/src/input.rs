//! The one door: everything that can be asked of the mind, and why it may say no.

use std::{collections::BTreeMap, sync::Arc};

use human42_policy::Actor;
use human42_wit::Digest;
use strum::IntoStaticStr;

use crate::{
    ballot::{self, BallotId, Choice},
    daydream,
    debate::{self, Step, Utterance},
    hooks::{self, Doings},
    intake::{self, Submission},
    labels,
    memory::Nearness,
    merit::{self, Rating},
    reception::Signals,
    roster::{self, AgentId, Charter, Lineup},
    thought::{Assessed, Ruling, Thought, ThoughtId, Words},
    triage::{self, Matrix, SyncReport},
    turn::Turn,
    world::{self, Staff, Start},
};

/// A request, or the result of [`Work`](crate::Work). The policy's table says who may send which.
#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Input {
    /// An engine has opened the world.
    Start(Arc<Start>),
    /// No engine is running, so nothing is being waited for.
    Stop,
    /// The agents' files have changed.
    Reload(Arc<Lineup>),
    /// The owner takes an agent out.
    Archive(AgentId),
    /// The owner brings back an agent, whose charter has just passed admission again.
    Revive(Arc<Charter>),
    /// The owner says what came of a verdict.
    Rate { thought: Arc<Thought>, rating: Rating },
    /// The owner undoes every amendment.
    Repeal,
    /// The owner gives a label new text, or its default again.
    Reword { key: String, text: Option<String> },
    /// What visitors have done since the last count.
    Counted(Signals),
    /// The models can be called.
    ModelsReady(Staff),
    /// Nothing happened, but it is later.
    TimePassed,
    /// A new thought.
    Submit(Submission),
    /// The moderator's opinion of a thought.
    Moderated { thought: ThoughtId, ruling: Ruling },
    /// The owner passes or drops a held thought.
    Review { thought: ThoughtId, pass: bool },
    /// What the assessor read in a thought, or why it could not.
    Assessed { thought: ThoughtId, result: Result<Assessed, String> },
    /// A thought's readings on every topic, taken again because the roster has new ones.
    TopicsRead { thought: ThoughtId, topics: Vec<i16> },
    /// Every agent has scored a tick's pool.
    Triaged { tick: u64, matrix: Arc<Matrix>, doings: BTreeMap<AgentId, Doings>, sync: SyncReport },
    /// Agents' files have been saved, but for those that failed for these reasons.
    FilesSaved(BTreeMap<AgentId, String>),
    /// The tiers and projections that seats chose, and how near the idea is to those that they remember. A
    /// seat whose guest failed is absent.
    TiersChosen {
        ballot: BallotId,
        revision: u64,
        choices: BTreeMap<AgentId, Choice>,
        nearness: Nearness,
        sync: SyncReport,
    },
    /// What a speaker's model said, or why it failed.
    Spoke { ballot: BallotId, step: Step, agent: AgentId, said: Result<Utterance, String> },
    /// A seat has answered, and its answer is under seal.
    Voted { ballot: BallotId, agent: AgentId, commitment: Digest },
    /// A seat's model call failed.
    SeatBlocked { ballot: BallotId, agent: AgentId, why: String },
    /// The stance behind each commitment; none where the seat declined.
    Unsealed { ballot: BallotId, stances: BTreeMap<Digest, Option<i8>> },
    /// A daydream's text and the record of its call, or why there is none.
    Daydreamt { turn: u64, result: Result<(Words, Words), String> },
}

impl Input {
    /// What the policy's table and the log call it.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    pub(crate) fn decide(self, turn: &mut Turn, actor: Actor) -> Result<(), Refusal> {
        match self {
            Self::Start(start) => world::start(turn, &start)?,
            Self::Stop => world::stop(turn),
            Self::Reload(lineup) => roster::replace(turn, &lineup)?,
            Self::Archive(agent) => roster::archive(turn, agent)?,
            Self::Revive(charter) => roster::revive(turn, &charter)?,
            Self::Rate { thought, rating } => merit::rate(turn, &thought, rating)?,
            Self::Repeal => world::repeal(turn)?,
            Self::Reword { key, text } => labels::reword(turn, key, text)?,
            Self::Counted(signals) => turn.emit(crate::Event::Reception(signals)),
            Self::ModelsReady(staff) => world::models_ready(turn, staff),
            Self::TimePassed => {}
            Self::Submit(submission) => intake::submit(turn, actor, submission)?,
            Self::Moderated { thought, ruling } => intake::moderated(turn, thought, ruling),
            Self::Review { thought, pass } => intake::review(turn, thought, pass)?,
            Self::Assessed { thought, result } => intake::assessed(turn, thought, result),
            Self::TopicsRead { thought, topics } => intake::topics_read(turn, thought, topics),
            Self::Triaged { tick, matrix, doings, sync } => {
                triage::triaged(turn, tick, &matrix, doings, sync)
            }
            Self::FilesSaved(failures) => hooks::saved(turn, failures),
            Self::TiersChosen { revision, .. } if revision != turn.mind().roster.revision() => {}
            Self::TiersChosen { ballot, choices, nearness, sync, .. } => {
                debate::convene(turn, ballot, &choices, &nearness, sync)
            }
            Self::Spoke { ballot, step, agent, said } => debate::spoke(turn, ballot, step, agent, said),
            Self::Voted { ballot, agent, commitment } => ballot::cast(turn, ballot, agent, commitment),
            Self::SeatBlocked { ballot, agent, why } => ballot::block(turn, ballot, agent, why),
            Self::Unsealed { ballot, stances } => ballot::close(turn, ballot, &stances),
            Self::Daydreamt { turn: number, result } => daydream::dreamt(turn, number, result),
        }
        Ok(())
    }
}

/// Why an input changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Refusal {
    #[error("the policy does not let the {actor} send `{input}`")]
    Unauthorized { actor: Actor, input: &'static str },
    #[error("The mind has more thoughts than it can take in. Please send yours again in a minute.")]
    Crowded,
    #[error("thought {0} is not held; `human42 held list` shows those that are")]
    NotHeld(ThoughtId),
    #[error("this world was born scripted and stays so; give real models another `--data` folder")]
    BornScripted,
    #[error("this world runs on real models; give `--models scripted` another `--data` folder")]
    BornReal,
    #[error("a roster holds at most {} agents, and this one has {}", roster::CEILING, .0)]
    RosterTooLarge(usize),
    #[error("the roster needs at least one default-mode agent")]
    NoDaydreamer,
    #[error("this world has no agent `{0}`")]
    NoSuchAgent(AgentId),
    #[error("`{0}` is {1} already")]
    AlreadySo(AgentId, String),
    #[error("`{0}` has no admitted file; it returns by itself once `run --agents` loads one")]
    NeedsFile(AgentId),
    #[error(
        "the roster cannot fall below {0} scorers, or one vote would be over a tenth of what passing takes"
    )]
    RosterTooSmall(usize),
    #[error("`roster.protected` names `{0}`, and this world has no such agent")]
    ProtectsNobody(String),
    #[error("there is no label `{0}`; `human42 label list` shows them all")]
    NoSuchLabel(String),
    #[error("a label is one line of 1 to {} characters, with the same placeholders as its default: {:?}", labels::MAX_CHARACTERS, .0)]
    UnfitLabel(String),
    #[error("no amendment is in force")]
    NothingToRepeal,
    #[error("thought {0} has no verdict")]
    NoVerdict(ThoughtId),
    #[error("thought {0} has not graduated, so it has no outcome until `human42 link {0} done|not-done`")]
    NotGraduated(ThoughtId),
    #[error("thought {0} has been rated, and agents have been told")]
    AlreadyRated(ThoughtId),
}
