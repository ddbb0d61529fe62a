//! What a model is asked on an agent's behalf, and what comes back.

use std::ops::RangeInclusive;

use human42_policy::{Feature, Topic, prompts};
use human42_wit::Tier;

use crate::Call;

/// One thought, put to a committee or to the whole roster.
#[derive(Clone, Debug)]
pub struct Ballot {
    /// Its words, which are never trusted.
    pub thought: String,
    /// Whether it asks for an answer instead of a decision.
    pub is_question: bool,
    /// Who votes.
    pub seats: Vec<Seat>,
}

/// One agent's place on a ballot.
#[derive(Clone, Debug)]
pub struct Seat {
    /// Who sits here.
    pub voice: Voice,
    /// Its instinct about the thought.
    pub natural: i8,
    /// The grade of call that it bought.
    pub tier: Tier,
    /// The stances open to it.
    pub room: RangeInclusive<i8>,
    /// What moved its natural score, strongest first.
    pub pulls: Vec<Pull>,
}

impl Seat {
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
pub struct Vote {
    /// What the model made of the thought.
    pub answer: Answer,
    /// The call that it came from.
    pub call: Call,
}

/// A model's answer for one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It voted.
    Cast {
        /// Always inside the seat's room.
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
