//! What counts as a thought, a name, a daydream and a speech. Words are checked here before they are filed, since
//! the mind itself only ever sees their digests.

/// The length of the longest name that can be put to a thought.
pub const MAX_NAME_CHARACTERS: usize = 40;

const MAX_DAYDREAM_WORDS: usize = 60;

/// What a word of a speech may take on average, so that one endless word cannot pass for brevity.
const BYTES_A_WORD: usize = 12;

/// Why some words were not taken. Each message is written for the person who sent them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Unfit {
    #[error("A thought needs some words.")]
    Empty,
    #[error("A {what} can be at most {limit} characters long, and this one has {length}.")]
    TooLong { what: &'static str, length: usize, limit: usize },
    #[error("A {what} cannot hold the control character U+{code:04X}.")]
    Control { what: &'static str, code: u32 },
    #[error("A daydream can be at most {MAX_DAYDREAM_WORDS} words long.")]
    Rambling,
    #[error("A daydream cannot leave a placeholder in brackets.")]
    Placeholder,
}

/// A person's thought and name, known to be fit.
#[derive(Clone, Debug)]
pub struct Draft {
    text: String,
    name: Option<String>,
}

impl Draft {
    /// Checks and tidies what was typed. A blank name is no name.
    pub fn new(text: &str, signed: Option<&str>, max_characters: u32) -> Result<Self, Unfit> {
        Ok(Self { text: thought(text, max_characters)?, name: name(signed.unwrap_or_default())? })
    }

    /// The text, and the name if there is one.
    pub fn into_parts(self) -> (String, Option<String>) {
        (self.text, self.name)
    }
}

/// A thought's text, trimmed and with plain line ends.
pub fn thought(typed: &str, max_characters: u32) -> Result<String, Unfit> {
    let text = typed.replace("\r\n", "\n").replace('\r', "\n");
    checked("thought", &text, max_characters as usize, &['\n', '\t'])?.ok_or(Unfit::Empty)
}

fn name(typed: &str) -> Result<Option<String>, Unfit> {
    checked("name", typed, MAX_NAME_CHARACTERS, &[])
}

/// A daydream's text. One that does not fit is refused whole, because a shortened idea is another idea.
pub fn daydream(dreamt: &str, max_characters: u32) -> Result<String, Unfit> {
    let text = thought(dreamt, max_characters)?;
    let brackets = |open, close| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close));
    if text.split_whitespace().count() > MAX_DAYDREAM_WORDS {
        Err(Unfit::Rambling)
    } else if brackets('[', ']') || brackets('<', '>') {
        Err(Unfit::Placeholder)
    } else {
        Ok(text)
    }
}

/// What a model said, as one line of at most `max_words`. None if it holds no word.
pub fn speech(said: &str, max_words: u32) -> Option<String> {
    let mut words = said.split(|c: char| is_blank(c) || c.is_control()).filter(|word| !word.is_empty());
    let mut line = Vec::from_iter(words.by_ref().take(max_words as usize)).join(" ");
    let end = line.floor_char_boundary(max_words as usize * BYTES_A_WORD);
    if end < line.len() || words.next().is_some() {
        line.replace_range(end.., "…");
    }
    line.contains(char::is_alphanumeric).then_some(line)
}

fn checked(what: &'static str, typed: &str, limit: usize, allowed: &[char]) -> Result<Option<String>, Unfit> {
    let text = typed.trim_matches(is_blank);
    let length = text.chars().count();
    if length > limit {
        return Err(Unfit::TooLong { what, length, limit });
    }
    match text.chars().find(|c| c.is_control() && !allowed.contains(c)) {
        Some(control) => Err(Unfit::Control { what, code: control.into() }),
        None => Ok((length > 0).then(|| text.to_owned())),
    }
}

/// White space, and the zero-width characters that pasting brings along.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_thought_is_the_same_as_a_typed_one() {
        assert_eq!(thought("\u{FEFF} one\r\ntwo\u{A0}\n", 7).unwrap(), "one\ntwo");
    }

    #[test]
    fn a_speech_is_one_short_line() {
        assert_eq!(speech(" One,\n\u{1B}two. ", 2).unwrap(), "One, two.");
        assert_eq!(speech("One two three.", 2).unwrap(), "One two…");
        assert_eq!(speech(&"é".repeat(99), 1).unwrap(), "éééééé…");
        assert_eq!(speech("\0 ...", 9), None);
    }

    #[test]
    fn length_counts_characters_and_not_bytes() {
        assert_eq!(thought("ééé", 3).unwrap(), "ééé");
        assert_eq!(thought("éééé", 3), Err(Unfit::TooLong { what: "thought", length: 4, limit: 3 }));
    }

    #[test]
    fn unfit_words_are_refused_with_their_cause() {
        assert_eq!(thought(" \u{200B}\n", 9), Err(Unfit::Empty));
        assert_eq!(thought("a\u{1B}[2J", 9), Err(Unfit::Control { what: "thought", code: 0x1B }));
        assert_eq!(name("a\nb"), Err(Unfit::Control { what: "name", code: 0x0A }));
        assert_eq!(name("  "), Ok(None));
        assert_eq!(daydream(&"so ".repeat(61), 999), Err(Unfit::Rambling));
        assert_eq!(daydream("Say it failed because [reason].", 999), Err(Unfit::Placeholder));
    }
}
