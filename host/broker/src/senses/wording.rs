//! The features that are read from a thought's words alone.

use human42_policy::{Feature, Readings, assessor::WORDING};

use super::{
    prose::{Clause, Prose, Sentence},
    thousandths,
};

/// The actionability from which a thought proposes something.
pub(super) const PROPOSAL: i16 = 500;

/// Reads the deterministic features of the text. Every other feature is left at 0.
pub(super) fn read(prose: &Prose) -> Readings {
    let moods: Vec<_> = prose.sentences.iter().map(Mood::of).collect();
    let specificity = specificity(prose);
    let push = moods.iter().map(|mood| mood.push()).fold(0.0, f32::max);
    let about_itself = prose.count(&WORDING.itself) as f32 + 0.5 * prose.count(&WORDING.nearby) as f32;
    Readings::from_fn(|feature| {
        thousandths(match feature {
            Feature::Length => length(prose.text),
            Feature::Specificity => specificity,
            // Of two proposals, the more exact is the easier to act on.
            Feature::Actionability => push * (0.8 + 0.2 * specificity),
            Feature::IsQuestion => is_question(&moods),
            Feature::SelfReference => saturate(about_itself),
            _ => 0.0,
        })
    })
}

/// What a proposal would do with its subject.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Further,
    Remove,
}

/// The side that a text's first proposal takes, if it makes one.
pub(super) fn side(prose: &Prose) -> Option<Side> {
    let proposal =
        prose.sentences.iter().find(|sentence| thousandths(Mood::of(sentence).push()) >= PROPOSAL)?;
    Some(if proposal.lead()?.has(&WORDING.removal) { Side::Remove } else { Side::Further })
}

/// What a sentence is doing.
#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Order,
    Demand,
    Suggestion { asks: bool },
    Hint,
    Question { marked: bool },
    Remark,
}

impl Mood {
    fn of(sentence: &Sentence) -> Self {
        let Some(lead) = sentence.lead() else { return Self::Remark };
        let marked = sentence.text.chars().rev().take_while(|c| !c.is_alphanumeric()).any(|c| c == '?');
        let asks = marked || lead.has(&WORDING.asking);
        if lead.has(&WORDING.enquiry) {
            Self::Question { marked }
        } else if sentence.has(&WORDING.suggestion) || (marked && orders(lead)) {
            Self::Suggestion { asks }
        } else if asks {
            Self::Question { marked }
        } else if sentence.clauses.iter().any(orders)
            || (lead.has(&WORDING.order_shape) && !lead.has(&WORDING.no_verb))
        {
            Self::Order
        } else if sentence.has(&WORDING.demand) {
            Self::Demand
        } else if sentence.has(&WORDING.hint) {
            Self::Hint
        } else {
            Self::Remark
        }
    }

    /// How hard it pushes for a change.
    fn push(self) -> f32 {
        match self {
            Self::Order => 1.0,
            Self::Demand => 0.9,
            Self::Suggestion { .. } => 0.8,
            Self::Hint => 0.45,
            Self::Remark => 0.15,
            Self::Question { .. } => 0.1,
        }
    }

    /// How surely it asks.
    fn asking(self) -> f32 {
        match self {
            Self::Question { marked: true } => 1.0,
            Self::Question { marked: false } => 0.9,
            Self::Suggestion { asks: true } => 0.5,
            _ => 0.0,
        }
    }
}

fn orders(clause: &Clause) -> bool {
    clause.has(&WORDING.order) && !clause.has(&WORDING.statement)
}

/// A text asks when it opens or closes with a question. One in the middle is more often rhetorical.
fn is_question(moods: &[Mood]) -> f32 {
    let (Some(first), Some(last)) = (moods.first(), moods.last()) else { return 0.0 };
    let mean = moods.iter().map(|mood| mood.asking()).sum::<f32>() / moods.len() as f32;
    0.7 * first.asking().max(last.asking()) + 0.3 * mean
}

/// Logarithmic, so that a line reads about a third and 1,000 characters read 1.
fn length(text: &str) -> f32 {
    let size = |characters: usize| (characters as f32 / 20.0).ln_1p();
    size(text.chars().count()) / size(1000)
}

fn specificity(prose: &Prose) -> f32 {
    let is_name = |word: &&str| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
    };
    let after_first = prose.sentences.iter().flat_map(|sentence| sentence.text.split_whitespace().skip(1));
    let numbers = prose.words().filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).count();
    let exact = after_first.filter(is_name).count() + numbers + prose.count(&WORDING.exact);
    // Longer words are mostly the ones that name something.
    let weighty = prose.words().filter(|word| word.chars().count() >= 5).count();
    let detail = exact as f32 + 0.3 * weighty as f32 - 0.6 * prose.count(&WORDING.vague) as f32;
    saturate(1.3 * detail / (prose.words().count() as f32 + 4.0).sqrt())
}

/// Rises from 0 towards 1 with the evidence.
fn saturate(evidence: f32) -> f32 {
    1.0 - (-evidence.max(0.0)).exp()
}
