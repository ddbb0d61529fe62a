//! What a model is asked on an agent's behalf, and what comes back.

use std::ops::RangeInclusive;

use human42_policy::{Feature, Topic, prompts};
use human42_wit::Tier;

use crate::Call;

/// One thought, and the agents who are asked to do the same thing about it.
///
/// Every text in it was written by a visitor, a contributor or a model, and none is trusted.
#[derive(Clone, Debug)]
pub struct Occasion {
    /// The thought's words.
    pub thought: String,
    /// Whether it asks for an answer instead of a decision.
    pub is_question: bool,
    /// What each is asked to do.
    pub act: Act,
    /// Who is asked.
    pub seats: Vec<Seat>,
    /// The stances that the committee and the author have claimed so far.
    pub claims: Vec<Claim>,
    /// The onlookers' thumbs so far: up, and down.
    pub thumbs: (usize, usize),
}

/// What an agent is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Say where it stands and why: a seat's first statement, or an onlooker's comment.
    State,
    /// Put an argument or a question to its [`Seat::counterpart`], who is on the other side. It does not move.
    Challenge,
    /// Answer its counterpart's last remark, and say what moved it or what it would need to hear.
    Answer,
    /// Weigh the debate so far. If it stays where it stands, it need give no reason.
    Reconsider,
    /// Cast its vote.
    Vote,
}

/// One agent's part in an occasion.
#[derive(Clone, Debug)]
pub struct Seat {
    /// Who it is.
    pub voice: Voice,
    /// Where it stands: its instinct at first, and later wherever memories and arguments have left it.
    pub stands: i8,
    /// The grade of call that it bought.
    pub tier: Tier,
    /// The stances open to it.
    pub room: RangeInclusive<i8>,
    /// What moved its natural score, strongest first.
    pub pulls: Vec<Pull>,
    /// What it has said and heard of this thought, in order.
    pub heard: Vec<Remark>,
    /// The last remark of the agent whom it challenges or answers.
    pub counterpart: Option<Remark>,
    /// The arguments that moved it on thoughts like this one, nearest first.
    pub memories: Vec<Memory>,
}

/// Something said in a deliberation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The name of the agent that said it.
    pub speaker: String,
    /// Whether that is the agent now being asked.
    pub is_own: bool,
    /// The name of the agent that it was put to.
    pub to: Option<String>,
    /// The words.
    pub text: String,
    /// Where its speaker stood once it was said.
    pub stance: i8,
    /// Where its speaker had stood, if it moved.
    pub moved_from: Option<i8>,
}

/// The stance that an agent says it will cast, which binds nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The agent's name.
    pub name: String,
    /// The stance.
    pub stance: i8,
    /// Whether the thought is the agent's own, which makes its favour worth little.
    pub is_author: bool,
    /// How often it has lately voted on the other side from the one that it claimed, in hundredths.
    pub reversals: u8,
}

/// An argument that once moved an agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    /// The thought that it was about.
    pub thought: String,
    /// The name of the agent that made it.
    pub by: String,
    /// Its words.
    pub argument: String,
    /// What the agent said back.
    pub answer: String,
}

impl Occasion {
    /// Tells this turn of `seat`'s from its others on the same thought, so that each is sampled afresh.
    pub(crate) fn moment(&self, seat: &Seat) -> String {
        format!("{} {:?} {}", seat.voice.id, self.act, seat.heard.len())
    }
}

impl Remark {
    /// Whether it takes a side, and one that `stance` is not on.
    pub(crate) fn opposes(&self, stance: i8) -> bool {
        self.stance != 0 && self.stance.signum() != stance.signum()
    }
}

impl Seat {
    /// Where it stands, or as near to that as its room allows.
    pub(crate) fn stance(&self) -> i8 {
        self.nearest(self.stands.into())
    }

    /// Its own remarks, in order.
    pub(crate) fn said(&self) -> impl DoubleEndedIterator<Item = &Remark> {
        self.heard.iter().filter(|remark| remark.is_own)
    }

    /// Whether it has moved since its first statement.
    pub(crate) fn has_given_ground(&self) -> bool {
        self.said().skip(1).any(|own| own.moved_from.is_some())
    }

    /// What others had said by the time of its last move. None of that may move it again.
    pub(crate) fn spent(&self) -> impl Iterator<Item = &Remark> {
        let last_move = self.heard.iter().rposition(|remark| remark.is_own && remark.moved_from.is_some());
        self.heard[..last_move.unwrap_or(0)].iter().filter(|remark| !remark.is_own)
    }

    /// The stance in the room that is nearest to `wish`.
    pub(crate) fn nearest(&self, wish: f32) -> i8 {
        (wish.round() as i8).max(*self.room.start()).min(*self.room.end())
    }

    /// The ground that a model is told of. There is none when a topic pulled hardest, as the persona speaks of
    /// its own topics better than their names do.
    pub(crate) fn noticed(&self, stance: i8) -> Option<String> {
        self.grounds(stance).next().filter(|_| matches!(self.pulls[0].about, About::Feature(_)))
    }

    /// Whether one of the agent's own topics pulled it hardest, and the same way as `stance`.
    pub(crate) fn is_true_to_itself(&self, stance: i8) -> bool {
        let agrees = |pull: &Pull| pull.points.signum() == i16::from(stance.signum());
        self.pulls.first().is_some_and(|pull| matches!(pull.about, About::Topic { .. }) && agrees(pull))
    }

    /// Clauses that say what pulled the agent the same way as `stance`, strongest first.
    pub(crate) fn grounds(&self, stance: i8) -> impl Iterator<Item = String> {
        let agreeing =
            self.pulls.iter().filter(move |pull| pull.points.signum() == i16::from(stance.signum()));
        agreeing.filter_map(|pull| match &pull.about {
            About::Feature(feature) => prompts::ground(*feature, pull.above_typical).map(str::to_owned),
            About::Topic { name, .. } => pull.above_typical.then(|| prompts::topic_ground(name)),
        })
    }
}

/// What a model needs in order to speak as an agent.
#[derive(Clone, Debug)]
pub struct Voice {
    /// The agent's id.
    pub id: String,
    /// What it is called.
    pub name: String,
    /// The one thing that it is after.
    pub want: String,
    /// Its character, addressed to it.
    pub persona: String,
}

/// One thing about a thought that moved an agent.
#[derive(Clone, Debug)]
pub struct Pull {
    /// What was read.
    pub about: About,
    /// Whether the thought has more of it than an ordinary one.
    pub above_typical: bool,
    /// Its signed share of the natural score, in hundredths.
    pub points: i16,
}

/// Something that an agent puts a weight on.
#[derive(Clone, Debug)]
pub enum About {
    /// A scale that every agent shares.
    Feature(Feature),
    /// A subject of the agent's own.
    Topic {
        /// What its file calls the subject.
        name: String,
        /// How its file describes the subject.
        topic: Topic,
    },
}

/// What came back for one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// What the model made of the thought.
    pub answer: Answer,
    /// The call that it came from.
    pub call: Call,
}

/// A model's answer for one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It took a stance.
    Cast {
        /// Inside the seat's room, unless the model is an unreliable script.
        stance: i8,
        /// Why, or on a question, its answer.
        reason: String,
    },
    /// It refused to.
    Declined,
}

/// An idea that an agent had by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daydream {
    /// Its words.
    pub text: String,
    /// The call that it came from.
    pub call: Call,
}

impl Daydream {
    pub(crate) const MAX_WORDS: usize = 60;
}
