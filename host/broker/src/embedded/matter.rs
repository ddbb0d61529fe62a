//! How a thought is put to the model. "It would" suits a proposal, and is absurd after a death in the family.

use human42_policy::{
    Feature,
    prompts::{self, EMBEDDED, Frame},
};

use super::character::excerpt;
use crate::{Ballot, CallError, Corpus, Senses};

/// As much of a thought as each seat hears for itself.
const QUOTED_BYTES: usize = 200;
/// As much as is read at all, which bounds the time that a thought can take.
const READ_BYTES: usize = 1200;

/// The readings, in thousandths, at which a thought changes sort.
const PROPOSES: i16 = 500;
const MUDDLED: i16 = 400;
const UNHAPPY: i16 = -250;
const ABOUT_THE_MIND: i16 = 300;

const CHATTY: f32 = 0.07;
const TO_THE_POINT: f32 = 0.24;
/// Someone else's trouble is no time for an agent to talk about itself.
pub(super) const SILENT: f32 = f32::INFINITY;

/// A question with none of these words can be answered yes or no.
const OPEN_WORDS: [&str; 8] = ["what", "why", "how", "who", "where", "which", "whose", "or"];

pub(super) struct Matter {
    pub frame: &'static Frame,
    /// What the whole committee is told first. Mostly nothing.
    pub briefing: String,
    /// What each seat hears.
    pub quote: String,
    /// Whether a reason should sound as pleased or displeased as its stance.
    pub moody: bool,
    /// How much a line of an agent's own must bear on the thought for it to be said.
    pub least_bearing: f32,
}

impl Matter {
    pub fn new(senses: &Senses, ballot: &Ballot) -> Result<Self, CallError> {
        let vector = senses.embed(std::slice::from_ref(&ballot.thought))?.remove(0);
        let readings = senses.assess(&ballot.thought, &vector, &Corpus::default()).readings;
        let thought = prompts::inert(&ballot.thought);
        let (frame, moody, least_bearing) = match ballot.is_question {
            true if is_open(&thought) => (&EMBEDDED.open_question, false, TO_THE_POINT),
            true => (&EMBEDDED.closed_question, false, TO_THE_POINT),
            false if readings[Feature::Actionability] >= PROPOSES => (&EMBEDDED.proposal, true, CHATTY),
            false if readings[Feature::Confidence] < MUDDLED => (&EMBEDDED.nonsense, true, CHATTY),
            false if readings[Feature::Valence] <= UNHAPPY => (&EMBEDDED.trouble, false, SILENT),
            false => (&EMBEDDED.remark, true, CHATTY),
        };
        let mut briefing = String::new();
        if readings[Feature::SelfReference] >= ABOUT_THE_MIND {
            briefing += &EMBEDDED.about;
        }
        if thought.len() > QUOTED_BYTES {
            let whole = prompts::fenced(excerpt(&thought, READ_BYTES));
            briefing += &prompts::fill(&EMBEDDED.long_thought, &[("thought", &whole)]);
        }
        Ok(Self {
            frame,
            briefing,
            quote: frame.quote(excerpt(&thought, QUOTED_BYTES)),
            moody,
            least_bearing,
        })
    }
}

fn is_open(question: &str) -> bool {
    let question = question.to_lowercase();
    question.starts_with("when")
        || question.split(|c: char| !c.is_alphabetic()).any(|word| OPEN_WORDS.contains(&word))
}
