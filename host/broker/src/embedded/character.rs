//! As much of a persona as a small model can use: its outlook, and a line of its own to speak first.

use human42_policy::prompts::{self, EMBEDDED};

use crate::Voice;

/// A persona opens by saying what the agent likes and dislikes. What follows is colour.
const OUTLOOK_SENTENCES: usize = 2;
const OUTLOOK_BYTES: usize = 240;
const LINE_WORDS: std::ops::RangeInclusive<usize> = 4..=22;

/// After one of these, "you" is the subject of a new clause.
const JOINERS: [&str; 16] = [
    "and", "but", "so", "or", "if", "when", "because", "that", "until", "while", "as", "what", "where",
    "before", "than", "then",
];
/// Before one of these, it is a subject too.
const AUXILIARIES: [&str; 10] = ["are", "were", "have", "had", "do", "did", "can", "could", "will", "would"];
/// Before one of these, "you" is an object.
const AFTER_OBJECT: [&str; 12] =
    ["a", "an", "the", "to", "in", "on", "up", "up.", "down", "down.", "with", "for"];
/// A line that leans on one of these makes no sense without the line before it.
const POINTERS: [&str; 18] = [
    "each", "here", "why", "anyway", "it", "them", "they", "their", "both", "too", "also", "either", "ones",
    "there", "this", "those", "he", "she",
];

/// Later in a line than this, a pointer mostly points inside the line.
const POINTING_WORDS: usize = 8;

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

/// Sentences from the agent's own file that can stand alone, turned into the first person.
pub(super) fn lines(voice: &Voice, dice: &mut fastrand::Rng) -> Vec<String> {
    let (persona, want) = (prompts::inert(&voice.persona), prompts::inert(&voice.want));
    let colour = sentences(&persona)
        .skip(OUTLOOK_SENTENCES)
        .map(str::trim)
        .filter(|line| line.starts_with("You ") && stands_alone(line));
    // A want is plainer than the other lines, and it would win too often if it always took part.
    let want = want.split_at_checked(1).zip(dice.choice(&EMBEDDED.wants)).filter(|_| dice.bool());
    let want =
        want.map(|((first, rest), form)| prompts::fill(form, &[("want", &(first.to_lowercase() + rest))]));
    let lines = colour.map(str::to_owned).chain(want).filter_map(|line| first_person(&line));
    lines.filter(|line| line.ends_with('.') && LINE_WORDS.contains(&line.split(' ').count())).collect()
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '?', '!'])
}

fn stands_alone(line: &str) -> bool {
    let first_clause = line.split(',').next().unwrap_or(line).split(|c: char| !c.is_alphabetic());
    !line.contains(" '") && !first_clause.take(POINTING_WORDS).any(|word| POINTERS.contains(&word))
}

/// `None` when it cannot tell whether a "you" is "I" or "me".
fn first_person(line: &str) -> Option<String> {
    let pieces: Vec<_> = line.split(' ').collect();
    let mut words: Vec<String> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let word = piece.trim_end_matches(|c: char| c.is_ascii_punctuation());
        let before = words.last().map(String::as_str);
        let after = pieces.get(at + 1).filter(|_| word == *piece).copied();
        let opens_clause =
            before.is_none_or(|before| before.ends_with([',', ':', ';']) || JOINERS.contains(&before));
        let turned = match (word, before, after) {
            ("you", Some("thank"), _) => "you",
            ("you", _, None) => "me",
            ("You", _, Some("and")) => return None,
            ("You" | "you", _, Some(after)) if opens_clause || AUXILIARIES.contains(&after) => "I",
            ("you", _, Some(after)) if AFTER_OBJECT.contains(&after) => "me",
            ("you", ..) => return None,
            ("your", ..) => "my",
            ("yours", ..) => "mine",
            ("yourself", ..) => "myself",
            ("are", Some("I"), _) => "am",
            ("were", Some("I"), _) => "was",
            ("are" | "were", Some("and" | "but"), _) => return None,
            _ => word,
        };
        words.push(format!("{turned}{}", &piece[word.len()..]));
    }
    Some(words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_turned_to_the_first_person_or_left_out() {
        for (line, turned) in [
            ("You are six, and you like your stick.", Some("I am six, and I like my stick.")),
            ("You lost, which means you are due.", Some("I lost, which means I am due.")),
            ("You let nobody rush you.", Some("I let nobody rush me.")),
            ("I want peace, thank you.", Some("I want peace, thank you.")),
            ("You like things that make you laugh.", None),
            ("You sing and are proud.", None),
        ] {
            assert_eq!(first_person(line).as_deref(), turned);
        }
    }

    #[test]
    fn an_excerpt_ends_at_a_word_or_else_at_a_letter() {
        assert_eq!(
            [excerpt("one two", 7), excerpt("one two", 6), excerpt("ééé", 3)],
            ["one two", "one", "é"]
        );
    }
}
