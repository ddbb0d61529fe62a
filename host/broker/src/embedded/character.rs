//! As much of a persona as a small model can use: its outlook, and a few things that it might say of itself.

use human42_policy::prompts::{self, EMBEDDED};

use crate::Voice;

/// A persona opens by saying what the agent likes and dislikes. What follows is colour.
const OUTLOOK_SENTENCES: usize = 2;
const OUTLOOK_BYTES: usize = 240;
const ASIDE_BYTES: usize = 90;
const MOST_ASIDES: usize = 6;
const NAME_BYTES: usize = 30;

/// What the model is told of the agent.
pub(super) fn speaker(voice: &Voice) -> String {
    let (name, outlook) = (prompts::fenced(&name(&voice.name)), prompts::fenced(&outlook(voice)));
    prompts::fill(&EMBEDDED.speaker, &[("name", &name), ("outlook", &outlook)])
}

/// As much of a name as is used.
pub(super) fn name(name: &str) -> String {
    excerpt(&prompts::inert(name), NAME_BYTES).to_owned()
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

/// Short sentences in which the agent speaks of itself: its want, put as `wanting`, and parts of its persona.
pub(super) fn asides(voice: &Voice, wanting: Option<&String>) -> Vec<String> {
    let want = continuing(&prompts::inert(&voice.want));
    let want = wanting.map(|wanting| prompts::fill(wanting, &[("want", &want)]));
    let persona = prompts::inert(&voice.persona);
    let asides = want.into_iter().chain(sentences(&persona).filter_map(first_person));
    // "I say yes to mending things" would be taken for a stance.
    let is_fit =
        |aside: &String| aside.len() <= ASIDE_BYTES && aside.ends_with('.') && !aside.starts_with("I say");
    asides.filter(is_fit).take(MOST_ASIDES).collect()
}

/// Whether `remark` has `aside` in it, however that was begun.
pub(super) fn is_repeated(aside: &str, remark: &str) -> bool {
    remark.contains(&aside[aside.floor_char_boundary(aside.len() / 2)..])
}

/// "You iron your socks." as "I iron my socks." A second "you" could be "I" or "me", so that gives nothing.
fn first_person(sentence: &str) -> Option<String> {
    let rest = sentence.trim().strip_prefix("You ")?;
    let words = Vec::from_iter(rest.split(|c: char| !c.is_alphabetic()));
    let is_unsafe = |word: &&str| ["you", "yours", "are", "were"].contains(word);
    // In a short sentence, these mean something in the one before.
    let looks_back =
        rest.split(' ').count() < 7 && words.iter().any(|word| ["it", "them", "this", "both"].contains(word));
    let rest = match words[0] {
        _ if words[1..].iter().any(is_unsafe) || looks_back => return None,
        "are" => rest.replacen("are", "am", 1),
        "were" => rest.replacen("were", "was", 1),
        _ => rest.to_owned(),
    };
    Some(format!("I {}", rest.replace(" your", " my")))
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
    fn a_persona_is_put_in_the_first_person_only_where_that_is_safe() {
        let turned = [
            " You iron your socks yourself.",
            "You are old.",
            "You run when they see you.",
            "Go away.",
            "You resent them.",
        ];
        let expected = [Some("I iron my socks myself."), Some("I am old."), None, None, None];
        assert_eq!(turned.map(first_person), expected.map(|it| it.map(str::to_owned)));
    }

    #[test]
    fn an_excerpt_ends_at_a_word_or_else_at_a_letter() {
        assert_eq!(
            [excerpt("one two", 7), excerpt("one two", 6), excerpt("ééé", 3)],
            ["one two", "one", "é"]
        );
    }
}
