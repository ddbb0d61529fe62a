//! A text as sentences, clauses and words, and the search for phrases in it.

use std::{collections::HashSet, sync::LazyLock};

use human42_policy::assessor::{Phrase, WORDING};

/// The most words that `_` skips in a phrase.
const GAP: usize = 3;

static OPENERS: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDING.openers.split_whitespace().collect());
static VERBS: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDING.verbs.split_whitespace().collect());

/// A text, ready to be searched.
pub(super) struct Prose<'a> {
    pub text: &'a str,
    pub sentences: Vec<Sentence<'a>>,
}

/// One sentence, with the marks that end it.
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub clauses: Vec<Clause>,
}

/// The words between two marks, in lower case and without apostrophes.
pub(super) struct Clause {
    words: Vec<String>,
    /// How many of them only clear the throat.
    openers: usize,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str) -> Self {
        let sentence = |text: &'a str| Sentence {
            text,
            clauses: text.split([',', ';', ':', '(', '—', '–']).map(Clause::new).collect(),
        };
        Self { text, sentences: sentences(text).map(sentence).collect() }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.clauses().flat_map(|clause| &clause.words).map(String::as_str)
    }

    /// At how many places one of `phrases` starts.
    pub fn count(&self, phrases: &[Phrase]) -> usize {
        self.clauses().map(|clause| clause.count(phrases)).sum()
    }

    fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.sentences.iter().flat_map(|sentence| &sentence.clauses)
    }
}

impl Sentence<'_> {
    pub fn has(&self, phrases: &[Phrase]) -> bool {
        self.clauses.iter().any(|clause| clause.has(phrases))
    }

    /// The first clause that says anything.
    pub fn lead(&self) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.words[clause.openers..].iter().any(|word| word != "!"))
    }
}

impl Clause {
    fn new(text: &str) -> Self {
        let plain = text.to_lowercase().replace(['\'', '’'], "").replace('!', " ! ");
        let words = plain.split(|c: char| !c.is_alphanumeric() && c != '!').filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(str::to_owned).collect();
        Self { openers: words.iter().take_while(|word| OPENERS.contains(word.as_str())).count(), words }
    }

    pub fn has(&self, phrases: &[Phrase]) -> bool {
        self.count(phrases) > 0
    }

    fn count(&self, phrases: &[Phrase]) -> usize {
        let starts_at = |at: usize, phrase: &Phrase| {
            (!phrase.opens || at == self.openers) && begins(&self.words[at..], &phrase.words)
        };
        (0..self.words.len()).filter(|&at| phrases.iter().any(|phrase| starts_at(at, phrase))).count()
    }
}

/// Splits `text` at line breaks, and at spaces that follow a full stop, question mark or exclamation mark.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    let ends_one = move |c: char| {
        let follows_stop = matches!(std::mem::replace(&mut previous, c), '.' | '?' | '!');
        c == '\n' || (follows_stop && c.is_whitespace())
    };
    text.split(ends_one).map(str::trim).filter(|sentence| !sentence.is_empty())
}

fn begins(words: &[String], phrase: &[Vec<String>]) -> bool {
    match phrase {
        [] => true,
        [forms, rest @ ..] if forms == &["_"] => {
            (0..=GAP.min(words.len())).any(|skipped| begins(&words[skipped..], rest))
        }
        [forms, rest @ ..] => words
            .split_first()
            .is_some_and(|(word, after)| forms.iter().any(|form| fits(word, form)) && begins(after, rest)),
    }
}

fn fits(word: &str, form: &str) -> bool {
    match form.split_once('*') {
        Some((start, end)) => word.starts_with(start) && word.ends_with(end),
        None if form == "@" => VERBS.contains(word),
        None => word == form,
    }
}
