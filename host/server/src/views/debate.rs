//! Deliberations.

use human42_mind::{
    debate::{self, Form, Step},
    roster::AgentId,
};
use human42_wit::Tier;
use serde::Serialize;
use utoipa::ToSchema;

use super::from_thousandths;

/// What has been said about a thought. All of it is public from the moment that it is said.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Debate {
    pub(crate) phase: Phase,
    /// The round of the paired debate, or 0 before it.
    pub(crate) round: u32,
    /// The agents whose turns are awaited.
    pub(crate) speaking: Vec<String>,
    /// When it goes on, during a pause or the quiet before the vote.
    pub(crate) resumes_at: Option<u64>,
    /// The points that its author and onlookers could spend.
    pub(crate) allowance: u32,
    pub(crate) allowance_left: u32,
    /// Where each seat is, in seating order.
    pub(crate) positions: Vec<Position>,
    pub(crate) turns: Vec<Turn>,
    /// The earlier arguments that seats remembered.
    pub(crate) recalled: Vec<Recalled>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Statements,
    Conversation,
    Debate,
    Reconsidering,
    Pause,
    Quiet,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Position {
    pub(crate) agent: String,
    /// Its instinct.
    pub(crate) natural: i8,
    /// `cheap`, `mid` or `large`.
    #[schema(value_type = String)]
    pub(crate) tier: Tier,
    /// Where its room is measured from, after its memories and the debate.
    pub(crate) anchor: i8,
    /// Where it last said that it stands.
    pub(crate) stands: i8,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Turn {
    /// Turns count up from 1.
    pub(crate) number: usize,
    pub(crate) at: u64,
    pub(crate) speaker: String,
    /// `statement`, `blurb`, `question`, `reply`, `thumb`, `argument`, `answer` or `reconsideration`.
    #[schema(value_type = String)]
    pub(crate) form: Form,
    pub(crate) round: u32,
    /// The agent that it was put to.
    pub(crate) to: Option<String>,
    /// A model wrote it. A thumb has none.
    pub(crate) text: Option<String>,
    /// What it took from the allowance.
    pub(crate) cost: u32,
    /// Where its speaker stood once it was said.
    pub(crate) stance: i8,
    /// Where its speaker had stood, if it moved.
    pub(crate) moved_from: Option<i8>,
    /// The turns that it was weighing when it moved.
    pub(crate) moved_by: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Recalled {
    pub(crate) agent: String,
    /// The thought on which it was moved.
    pub(crate) thought: String,
    /// The agent that moved it.
    pub(crate) by: String,
    /// How near that thought is to this one, from 0 to 1.
    pub(crate) nearness: f64,
    /// How far it moved then.
    pub(crate) shift: i8,
}

impl Debate {
    /// Shows `debate`, whose turns have these `texts`.
    pub fn new(debate: &debate::Debate, is_under_way: bool, texts: &[Option<String>]) -> Self {
        let assembly = debate.assembly();
        let positions = assembly.seats.iter().map(|seat| Position {
            agent: seat.agent.to_string(),
            natural: seat.natural,
            tier: seat.tier,
            anchor: seat.anchor,
            stands: debate.stands(&seat.agent),
        });
        let turns = (1..).zip(debate.speeches()).zip(texts).map(|((number, (at, speech)), text)| Turn {
            number,
            at: at.0,
            speaker: speech.speaker.to_string(),
            form: speech.form,
            round: speech.round,
            to: speech.to.as_ref().map(AgentId::to_string),
            text: text.clone(),
            cost: speech.cost,
            stance: speech.stance,
            moved_from: speech.moved.as_ref().map(|moved| moved.from),
            moved_by: speech.moved.iter().flat_map(|moved| moved.by.clone()).collect(),
        });
        let recalled =
            assembly.recalled.iter().flat_map(|(agent, all)| all.iter().map(move |it| (agent, it)));
        let recalled = recalled.map(|(agent, recalled)| Recalled {
            agent: agent.to_string(),
            thought: recalled.memory.thought.to_string(),
            by: recalled.memory.by.to_string(),
            nearness: from_thousandths(recalled.nearness),
            shift: recalled.memory.shift,
        });
        Self {
            phase: if is_under_way { Phase::of(debate) } else { Phase::Over },
            round: debate.step().map_or(0, |step| step.round),
            speaking: debate.floor().iter().map(|cue| cue.speaker.to_string()).collect(),
            resumes_at: debate.paused_until().filter(|_| is_under_way).map(|at| at.0),
            allowance: assembly.allowance,
            allowance_left: debate.allowance_left(),
            positions: positions.collect(),
            turns: turns.collect(),
            recalled: recalled.collect(),
        }
    }
}

impl Phase {
    fn of(debate: &debate::Debate) -> Self {
        match debate.step().map(|Step { form, .. }| form) {
            _ if debate.is_adjourned() => Self::Quiet,
            _ if debate.paused_until().is_some() => Self::Pause,
            None | Some(Form::Statement) => Self::Statements,
            Some(Form::Blurb | Form::Question | Form::Reply | Form::Thumb) => Self::Conversation,
            Some(Form::Argument | Form::Answer) => Self::Debate,
            Some(Form::Reconsideration) => Self::Reconsidering,
        }
    }
}
