//! As much of a persona as a small model can use: its outlook, and its want.

use human42_policy::prompts::{self, EMBEDDED};

use crate::Voice;

/// A persona opens by saying what the agent likes and dislikes. What follows is colour.
const OUTLOOK_SENTENCES: usize = 2;
const OUTLOOK_BYTES: usize = 240;
const WANT_BYTES: usize = 120;

/// What the model is told of the agent.
pub(super) fn speaker(voice: &Voice) -> String {
    let (name, outlook) = (prompts::inert(&voice.name), prompts::fenced(&outlook(voice)));
    prompts::fill(&EMBEDDED.speaker, &[("name", &name), ("outlook", &outlook)])
}

/// What the agent likes and dislikes.
pub(super) fn outlook(voice: &Voice) -> String {
    let outlook: String = sentences(&prompts::inert(&voice.persona)).take(OUTLOOK_SENTENCES).collect();
    excerpt(&outlook, OUTLOOK_BYTES).to_owned()
}

/// The whole words at the start of `text` that fit in `bytes`.
pub(super) fn excerpt(text: &str, bytes: usize) -> &str {
    let head = &text[..text.floor_char_boundary(bytes)];
    if head == text { text } else { head.rsplit_once(' ').map_or(head, |(words, _)| words) }
}

/// The agent's want as it would say it, if that is one short sentence.
pub(super) fn want(voice: &Voice, dice: &mut fastrand::Rng) -> Option<String> {
    let want =
        Some(prompts::inert(&voice.want)).filter(|want| want.len() <= WANT_BYTES && want.ends_with('.'))?;
    Some(prompts::fill(dice.choice(&EMBEDDED.wants)?, &[("want", &continuing(&want))]))
}

/// The start of a sentence, as it reads in the middle of another.
pub(super) fn continuing(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_lowercase() + rest
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '?', '!'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_ends_at_a_word_or_else_at_a_letter() {
        assert_eq!(
            [excerpt("one two", 7), excerpt("one two", 6), excerpt("ééé", 3)],
            ["one two", "one", "é"]
        );
    }
}
