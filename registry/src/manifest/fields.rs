//! The kinds of value that a key can take. Each is read as its writer meant, or refused.

use std::{collections::HashMap, str::FromStr};

use strum::VariantNames;

use super::keys::Key;
use crate::{
    decimal::Decimal,
    document::{Entry, Node, Value, quote_it},
    fault::{Fault, Report, Span, listed, suggest},
    limits,
};

/// A value, with what is needed to complain about it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub source: &'a str,
    /// The top-level key that it is under.
    pub section: Key,
    /// The nearest key, and where that is.
    pub name: &'a str,
    pub name_span: &'a Span,
    pub node: &'a Node,
}

impl<'a> Field<'a> {
    pub fn new(source: &'a str, section: Key, Entry { key, span, node }: &'a Entry) -> Self {
        Self { source, section, name: key, name_span: span, node }
    }

    pub fn fault(self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault::new(&self.node.span, message, help)
    }

    pub fn name_fault(self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault::new(self.name_span, message, help)
    }

    pub fn is_empty(self) -> bool {
        match &self.node.value {
            Value::Empty => true,
            Value::Text { text, quoted } => text.is_empty() || (text == "null" && !quoted),
            Value::List(items) => items.is_empty(),
            Value::Map(entries) => entries.is_empty(),
            Value::Marked => false,
        }
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        let name = self.name;
        match &self.node.value {
            Value::Text { text, .. } if !text.is_empty() => Ok(text),
            Value::Text { .. } | Value::Empty => {
                Err(self.fault(format!("`{name}` is empty"), self.section.example()))
            }
            Value::Marked => Err(self.fault(
                "YAML takes a first word with `&`, `*` or `!` for syntax",
                "put the text in quotes; agent files have no anchors, aliases or tags",
            )),
            Value::List(_) | Value::Map(_) => {
                Err(self.name_fault(format!("`{name}` takes a single value"), self.section.example()))
            }
        }
    }

    /// Words for people, on one line.
    pub fn sentence(self, most_chars: usize) -> Result<String, Fault> {
        self.check_whole()?;
        let sentence = self.text()?.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if sentence.contains(char::is_control) {
            return Err(self.fault(format!("`{}` holds a control character", self.name), "remove the escape"));
        }
        check_length(self.name, &sentence, most_chars, &self.node.span)?;
        Ok(sentence)
    }

    /// Refuses a sentence that YAML has split at a `: ` or a ` #`.
    fn check_whole(self) -> Result<(), Fault> {
        let Span { start, end } = self.node.span;
        let rest_of_line = |from: usize| self.source[from..].lines().next().unwrap_or_default();
        let kept = match &self.node.value {
            Value::Map(entries) if !rest_of_line(start).starts_with('{') && entries.len() == 1 => {
                let (colon, help) = (entries[0].span.end, quote_it(rest_of_line(start)));
                return Err(Fault::new(&(colon..colon), "this unquoted `: ` would start a new key", help));
            }
            Value::Text { text, quoted: false } => text.as_str(),
            Value::Empty => "",
            _ => return Ok(()),
        };
        let next = self.source.len() - self.source[end..].trim_start_matches(':').trim_start().len();
        let lost = rest_of_line(next);
        let line_start = |at: usize| self.source[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let indent = |at: usize| rest_of_line(line_start(at)).find(|character| character != ' ');
        // A line that hangs under the sentence looks like more of it.
        let runs_on = line_start(next) < end || indent(next) > indent(start);
        let follows_a_full_sentence = kept.ends_with(['.', '!', '?']) && lost.starts_with("# ");
        if !lost.starts_with('#') || !runs_on || follows_a_full_sentence {
            return Ok(());
        }
        let help = format!("{}, or move the comment to the line above", quote_it(&format!("{kept} {lost}")));
        Err(Fault::new(&(next..next + lost.len()), "this ` #` would cut the text short", help))
    }

    /// One of a closed list of words, in any letter case.
    pub fn word<T: FromStr + VariantNames>(self) -> Result<T, Fault> {
        let text = self.text()?;
        text.parse().map_err(|_| {
            let help =
                suggest(text, T::VARIANTS.iter().copied(), &format!("choose from {}", listed(T::VARIANTS)));
            self.fault(format!("unknown {} `{text}`", self.name), help)
        })
    }

    pub fn flag(self) -> Result<bool, Fault> {
        match self.text()?.to_lowercase().as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            other => {
                Err(self.fault(format!("`{}` cannot be `{other}`", self.name), "write `true` or `false`"))
            }
        }
    }

    /// A number from `-most` to `most`, in units of its last allowed decimal place.
    pub fn number(self, places: u32, most: i16) -> Result<i16, Fault> {
        let text = self.text()?;
        let number = Decimal::parse(text, &self.node.span)?;
        let Some(spare_places) = places.checked_sub(number.places) else {
            return Err(
                self.fault(format!("`{text}` has too many decimal places"), format!("round it to {places}"))
            );
        };
        let units = number.units.saturating_mul(10_i64.pow(spare_places));
        let limit = i64::from(most) * 10_i64.pow(places);
        if !(-limit..=limit).contains(&units) {
            return Err(self.fault(
                format!("`{text}` is out of range"),
                format!("write a number from -{most} to {most}"),
            ));
        }
        Ok(units as i16)
    }

    /// The entries of a map.
    pub fn entries(self, report: &mut Report) -> Vec<Self> {
        if let Value::Map(entries) = &self.node.value {
            check_unique(self.source, entries, report);
            return entries.iter().map(|entry| Self::new(self.source, self.section, entry)).collect();
        }
        if !self.is_empty() {
            let message = format!("`{}` takes entries of the form `name: value`, with no dashes", self.name);
            report.add(self.fault(message, self.section.example()));
        }
        Vec::new()
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(self) -> Vec<Self> {
        match &self.node.value {
            Value::List(items) if !items.is_empty() => {
                items.iter().map(|node| Self { node, ..self }).collect()
            }
            _ => vec![self],
        }
    }

    pub fn check_count(self, count: usize, most: usize) -> Result<(), Fault> {
        if count <= most {
            return Ok(());
        }
        Err(self.name_fault(format!("`{}` has {count} entries", self.name), format!("keep at most {most}")))
    }

    /// Where a part of this value's `text` is in the file, though quotes and folded lines have moved it.
    pub fn locate(self, text: &str, part: Span) -> Span {
        let whole = &self.node.span;
        let mut written = self.source[whole.clone()].char_indices();
        let mut found: Option<Span> = None;
        for (index, character) in text[..part.end].char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let Some((at, _)) = written.find(|&(_, other)| other == character) else { return whole.clone() };
            let start = found.filter(|_| index > part.start).map_or(whole.start + at, |span| span.start);
            found = Some(start..whole.start + at + character.len_utf8());
        }
        found.unwrap_or(whole.clone())
    }
}

pub fn check_unique(source: &str, entries: &[Entry], report: &mut Report) {
    let mut seen = HashMap::new();
    for Entry { key, span, .. } in entries {
        let first = *seen.entry(key).or_insert(span.start);
        if first != span.start {
            let line = source[..first].matches('\n').count() + 1;
            let help = format!("it is also on line {line}; keep one of them");
            report.add(Fault::new(span, format!("duplicate key `{key}`"), help));
        }
    }
}

pub fn check_length(name: &str, text: &str, most_chars: usize, span: &Span) -> Result<(), Fault> {
    match text.chars().count() {
        chars if chars <= most_chars => Ok(()),
        chars => Err(Fault::new(
            span,
            format!("`{name}` has {chars} characters"),
            format!("shorten it to {most_chars}"),
        )),
    }
}

/// Refuses a name that is not lower-case letters and digits, joined by any of `joiners`.
pub fn check_name(what: &str, name: &str, joiners: &[char], span: &Span) -> Result<(), Fault> {
    check_length(what, name, limits::NAME_CHARS, span)?;
    let is_plain = |character: char| character.is_ascii_lowercase() || character.is_ascii_digit();
    if name.starts_with(is_plain) && name.chars().all(|c| is_plain(c) || joiners.contains(&c)) {
        return Ok(());
    }
    let lower = name.to_lowercase();
    let words: Vec<_> =
        lower.split(|character| !is_plain(character)).filter(|word| !word.is_empty()).collect();
    let example = if words.is_empty() { vec!["my", what] } else { words }.join(&joiners[0].to_string());
    let help = format!("use `a` to `z`, digits and {}, as in `{example}`", listed(joiners));
    Err(Fault::new(span, format!("`{name}` is not a valid {what}"), help))
}
