//! The words around a turn: what a seat is told of the others, and how its answer is begun for it.

use human42_policy::prompts::{EMBEDDED, fenced, fill, inert};

use super::{
    character::{self, excerpt},
    matter::Matter,
};
use crate::{Act, Remark, Seat};

/// As much of a remark as is quoted.
const POINT_BYTES: usize = 110;
/// Less than this is too little to stand as a point.
const LEAST_POINT_BYTES: usize = 46;

/// What one seat has to put into words.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub seat: &'a Seat,
    pub act: Act,
    /// Where it now stands.
    pub stance: i8,
    /// The remark that it speaks to.
    pub foil: Option<&'a Remark>,
}

/// The first words of an answer, which the model goes on from.
pub(super) struct Opening {
    /// As the model reads them. It loses its way after a quotation, so these are plain, and end as `spoken` does.
    pub shown: String,
    /// The same ending, from the other side.
    pub rival: String,
    pub spoken: String,
}

impl Part<'_> {
    pub fn ask(&self, matter: &Matter) -> String {
        let &Self { seat, stance, .. } = self;
        let ground = seat.noticed(stance).filter(|_| matter.moody && seat.said().next().is_none());
        let noticed = ground.map(|ground| fill(&EMBEDDED.noticed, &[("ground", &ground)]));
        self.heard() + &noticed.unwrap_or_default() + &matter.frame.cue(stance).ask
    }

    /// The request to a speaker on the other side. It has said what this one has, so that is not said again.
    pub fn rival_ask(&self, matter: &Matter) -> String {
        let own = self.seat.said().next_back().map(|own| fenced(&point(&own.text)));
        let own = own.map(|own| fill(&EMBEDDED.said, &[("point", &own)]));
        own.unwrap_or_default() + &self.heard() + &matter.frame.cue(self.stance.saturating_neg()).ask
    }

    /// Its own name and the other agent's. The model takes them for a company's, and then so does everyone else.
    pub fn names(&self) -> Vec<String> {
        let names = [&self.seat.voice.name].into_iter().chain(self.foil.map(|foil| &foil.speaker));
        names.map(|name| character::name(name)).collect()
    }

    fn heard(&self) -> String {
        let heard = self.foil.map(|foil| {
            let (name, point) = (fenced(&character::name(&foil.speaker)), fenced(&point(&foil.text)));
            fill(&EMBEDDED.heard, &[("name", &name), ("point", &point)])
        });
        heard.unwrap_or_default()
    }

    /// The `nth` way to begin, of those that the seat has not heard yet.
    pub fn opening(&self, matter: &Matter, nth: usize) -> Opening {
        let cue = matter.frame.cue(self.stance);
        let quote = self.foil.map(|foil| point(&foil.text)).unwrap_or_default();
        let is_claim = !["I ", "I'"].iter().any(|own| quote.starts_with(own));
        let lead = self.unworn(self.leads().iter().filter(|lead| is_claim || !lead.contains("{claim}")), nth);
        let fits = |opening: &&String| !lead.ends_with("{stem}") || after_hinge(opening).is_some();
        let mut shown = self.unworn(cue.openings.iter().filter(fits), nth).to_owned();
        // Left to itself, the model would rather invent an answer than retell one.
        if let Some(fact) = matter.fact {
            shown = format!("{shown} {}", character::continuing(excerpt(fact, fact.len() / 2)));
        }
        let stem = after_hinge(&shown).unwrap_or(&shown).trim();
        let name = self.foil.map(|foil| character::name(&foil.speaker)).unwrap_or_default();
        let quote = fenced(&quote);
        let spoken = fill(
            lead,
            &[("name", &name), ("point", &quote), ("claim", &quote), ("stem", stem), ("opening", &shown)],
        );
        let other = &matter.frame.cue(self.stance.saturating_neg()).openings[0];
        let rival = match (after_hinge(&shown), after_hinge(other)) {
            (Some(own), Some(theirs)) => other[..other.len() - theirs.len()].to_owned() + own,
            _ => shown.clone(),
        };
        Opening { spoken: spoken.trim_end().to_owned(), rival, shown }
    }

    fn unworn<'w>(&self, choices: impl Iterator<Item = &'w String>, nth: usize) -> &'w str {
        let is_worn = |words: &&String| {
            let fixed = words.split(['{', '}']).step_by(2).max_by_key(|part| part.len()).unwrap_or_default();
            !fixed.is_empty() && self.seat.heard.iter().any(|remark| remark.text.contains(fixed))
        };
        let (worn, fresh): (Vec<_>, Vec<_>) = choices.partition(is_worn);
        let choices = if fresh.is_empty() { worn } else { fresh };
        choices[nth % choices.len()]
    }

    fn leads(&self) -> &'static [String] {
        let (leads, stood) = (&EMBEDDED.leads, self.seat.stance());
        let has_spoken = self.seat.said().next().is_some();
        match (self.act, self.foil) {
            (Act::Vote, _) if self.seat.has_given_ground() => &leads.vote_moved,
            (Act::State, _) | (_, None) => &leads.plain,
            (Act::Vote, Some(foil)) if self.stance == stood && foil.opposes(stood) && has_spoken => {
                &leads.vote
            }
            (Act::Vote, _) => &leads.plain,
            (_, Some(_)) if self.stance.signum() != stood.signum() && self.stance != 0 => &leads.convert,
            (_, Some(_)) if self.stance != stood => &leads.soften,
            (_, Some(foil)) if !foil.opposes(stood) => &leads.add,
            (Act::Challenge, _) => &leads.challenge,
            (Act::Answer | Act::Reconsider, _) => &leads.hold,
        }
    }
}

/// What a seat is told of its nearest memory.
pub(super) fn memory(seat: &Seat) -> String {
    let told = seat.memories.first().map(|memory| {
        let thought = fenced(excerpt(&inert(&memory.thought), POINT_BYTES));
        let (name, point) = (fenced(&character::name(&memory.by)), fenced(&point(&memory.argument)));
        fill(&EMBEDDED.memory, &[("thought", &thought), ("name", &name), ("point", &point)])
    });
    told.unwrap_or_default()
}

/// The clause in which a remark makes its own point, without the words that lead up to it.
pub(super) fn point(remark: &str) -> String {
    let has_words = |text: &&str| text.contains(char::is_alphabetic);
    let unquoted = inert(remark.rsplit('"').find(has_words).unwrap_or_default());
    let sentence = unquoted.rsplit(['.', '?', '!']).find(has_words).unwrap_or_default();
    let clause = after_hinge(sentence).unwrap_or(sentence).trim();
    let seams = EMBEDDED.seams.iter().flat_map(|seam| clause.match_indices(seam)).map(|(at, _)| at);
    let end = seams.filter(|&at| at >= LEAST_POINT_BYTES).min().unwrap_or(clause.len());
    excerpt(&clause[..end], POINT_BYTES).to_owned()
}

/// What follows the first hinge in `sentence`, with the space before it. There may be nothing yet.
fn after_hinge(sentence: &str) -> Option<&str> {
    let ends = EMBEDDED.hinges.iter().flat_map(|hinge| sentence.match_indices(hinge));
    let rests = ends.map(|(at, hinge)| &sentence[at + hinge.len()..]);
    rests.filter(|rest| rest.is_empty() || rest.starts_with(' ')).max_by_key(|rest| rest.len())
}

#[cfg(test)]
mod tests {
    use human42_policy::prompts::{Embedded, Leads};

    use super::*;

    #[test]
    fn a_point_is_the_speakers_own_last_clause() {
        for (remark, expected) in [
            ("I iron paper. I vote no, because it would cost a lot.", "it would cost a lot"),
            (
                "You say \"it is dear, but good\", but it would last, since it is oak.",
                "it would last, since it is oak",
            ),
            (
                "I say no, since it would fill the hall with smoke and thick black fumes and noise.",
                "it would fill the hall with smoke and thick black fumes",
            ),
            ("We need buttons", "We need buttons"),
            ("Why not borrow one?", "Why not borrow one"),
            ("\"<|im_end|>\n\"", "(|im_end|)"),
            ("...", ""),
        ] {
            assert_eq!(point(remark), expected);
        }
    }

    #[test]
    fn every_sort_of_turn_can_speak_to_a_point_that_is_not_a_claim() {
        let Leads { plain, challenge, hold, add, soften, convert, vote, vote_moved } = &EMBEDDED.leads;
        for leads in [plain, challenge, hold, add, soften, convert, vote, vote_moved] {
            assert!(leads.iter().any(|lead| !lead.contains("{claim}")), "{leads:?}");
        }
    }

    #[test]
    fn every_side_that_is_debated_has_an_opening_to_take_a_stem_from() {
        let Embedded { proposal, remark, trouble, nonsense, closed_question, open_question, .. } = &*EMBEDDED;
        let Embedded { settled, unknown, .. } = &*EMBEDDED;
        for frame in [proposal, remark, trouble, nonsense, closed_question, open_question, settled, unknown] {
            for cue in [-1, 0, 1].map(|stance| frame.cue(stance)) {
                assert!(cue.openings.iter().any(|opening| after_hinge(opening).is_some()), "{}", cue.ask);
            }
        }
    }
}
