//! How a thought is put to the model. "It would" suits a proposal, and is absurd after a death in the family.

use human42_policy::{
    Feature,
    prompts::{self, EMBEDDED, Fact, Frame},
};

use super::character::excerpt;
use crate::{Act, CallError, Corpus, Occasion, Senses};

/// As much of a thought as each seat hears for itself.
const QUOTED_BYTES: usize = 200;
/// As much as is read at all, which bounds the time that a thought can take.
const READ_BYTES: usize = 1200;

/// The readings, in thousandths, at which a thought changes sort.
const PROPOSES: i16 = 500;
const MUDDLED: i16 = 400;
const UNHAPPY: i16 = -250;
const ABOUT_THE_MIND: i16 = 300;

/// The likeness from which a fact answers a question that speaks of the mind, and one that does not.
const ANSWERS: f32 = 0.6;
const ANSWERS_UNPROMPTED: f32 = 0.75;

/// A question with none of these words can be answered yes or no.
const OPEN_WORDS: [&str; 8] = ["what", "why", "how", "who", "where", "which", "whose", "or"];

pub(super) struct Matter {
    pub frame: &'static Frame,
    /// What the whole committee is told first. Mostly nothing.
    pub briefing: String,
    /// The answer to retell, when the thought asks something that is known about the mind.
    pub fact: Option<&'static str>,
    /// What each seat hears.
    pub quote: String,
    /// Whether a reason should sound as pleased or displeased as its stance.
    pub moody: bool,
    /// Whether an agent may begin by speaking of itself. Someone else's trouble is no time for that.
    pub may_digress: bool,
}

impl Matter {
    pub fn new(senses: &Senses, occasion: &Occasion) -> Result<Self, CallError> {
        let vector = senses.embed(std::slice::from_ref(&occasion.thought))?.remove(0);
        let readings = senses.assess(&occasion.thought, &vector, &Corpus::default()).readings;
        let thought = prompts::inert(&occasion.thought);
        let about_the_mind = readings[Feature::SelfReference] >= ABOUT_THE_MIND;
        let least = if about_the_mind { ANSWERS } else { ANSWERS_UNPROMPTED };
        let fact = if occasion.is_question { nearest_fact(senses, &thought, least)? } else { None };
        let is_debate = !matches!(occasion.act, Act::State | Act::Vote);
        let (frame, moody, may_digress) = match occasion.is_question {
            true if fact.is_some() && is_debate => (&EMBEDDED.settled, false, false),
            true if fact.is_some() => (&EMBEDDED.known, false, false),
            true if about_the_mind => (&EMBEDDED.unknown, false, false),
            true if is_open(&thought) => (&EMBEDDED.open_question, false, true),
            true => (&EMBEDDED.closed_question, false, true),
            false if readings[Feature::Actionability] >= PROPOSES => (&EMBEDDED.proposal, true, true),
            false if readings[Feature::Confidence] < MUDDLED => (&EMBEDDED.nonsense, true, true),
            false if readings[Feature::Valence] <= UNHAPPY => (&EMBEDDED.trouble, false, false),
            false => (&EMBEDDED.remark, true, true),
        };
        let mut briefing = String::new();
        if let Some(fact) = fact {
            briefing += &prompts::fill(&EMBEDDED.fact, &[("fact", fact)]);
        } else if about_the_mind {
            briefing += &EMBEDDED.about;
        }
        if thought.len() > QUOTED_BYTES {
            let whole = prompts::fenced(excerpt(&thought, READ_BYTES));
            briefing += &prompts::fill(&EMBEDDED.long_thought, &[("thought", &whole)]);
        }
        Ok(Self {
            frame,
            briefing,
            fact: fact.filter(|_| !is_debate),
            quote: frame.quote(excerpt(&thought, QUOTED_BYTES)),
            moody,
            may_digress,
        })
    }

    /// Whether two sides could make sense. Arguing over someone's grief is cruel, and over noise is more noise.
    pub fn is_arguable(&self) -> bool {
        ![&EMBEDDED.trouble, &EMBEDDED.nonsense].into_iter().any(|frame| std::ptr::eq(frame, self.frame))
    }

    /// Whether the briefing says nothing of this thought in particular.
    pub fn briefing_is_general(&self) -> bool {
        self.briefing.is_empty() || self.briefing == EMBEDDED.about
    }
}

fn nearest_fact(senses: &Senses, question: &str, least: f32) -> Result<Option<&'static str>, CallError> {
    let pairs =
        Fact::all().iter().flat_map(|fact| fact.asked.iter().map(|asked| (asked.clone(), &fact.answer)));
    let (asked, answers): (Vec<_>, Vec<_>) = pairs.unzip();
    // A rare name makes any two sentences that share it look alike.
    let question = senses.embed(&[question.to_lowercase().replace("human42", "this site")])?.remove(0);
    let likenesses = senses.embed(&asked)?.into_iter().map(|asked| asked.cosine(&question));
    let nearest = likenesses.zip(answers).max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(nearest.filter(|(likeness, _)| *likeness >= least).map(|(_, answer)| answer.as_str()))
}

fn is_open(question: &str) -> bool {
    let question = question.to_lowercase();
    question.starts_with("when")
        || question.split(|c: char| !c.is_alphabetic()).any(|word| OPEN_WORDS.contains(&word))
}
