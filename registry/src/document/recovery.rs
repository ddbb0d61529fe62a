//! Carries on past faults of syntax. A YAML parser stops at its first, so each is noted, its line is blanked,
//! and the rest is parsed again.

use serde_saphyr::granit_parser::{ErrorKind, ScanError};

use super::{Node, blank, filled_lines, quote_it, yaml};
use crate::{
    fault::{Fault, Report, Span},
    limits,
};

/// Parses all that can be parsed, and names the keys on the lines that could not.
pub fn parse(text: &str, report: &mut Report) -> Option<(Node, Vec<String>)> {
    let (mut text, reindented) = indent_with_spaces(text, report);
    let original = |at: usize| {
        at - reindented.iter().filter(|it| it.start < at).map(|it| it.added.min(at - it.start)).sum::<usize>()
    };
    let original = |span: Span| original(span.start)..original(span.end);
    let mut unparsed = Vec::new();
    for _ in 0..=limits::FAULTS {
        let error = match yaml::parse(&text) {
            Ok(mut node) => {
                node.translate(&original);
                return Some((node, unparsed));
            }
            Err(error) => error,
        };
        let at = yaml::offset(error.marker());
        let line = filled_lines(&text).take_while(|line| line.start <= at).last().unwrap_or(0..0);
        if reindented.iter().all(|it| it.start != line.start) {
            report.add(explain(&error, &text, &line).moved(original));
        }
        for line in block(&text, line) {
            let mut words = text[line.clone()].split(|c: char| c.is_whitespace() || ":=".contains(c));
            unparsed.extend(words.find(|word| !word.is_empty()).map(str::to_owned));
            blank(&mut text, line);
        }
    }
    None
}

/// A line of the mended text: where it starts, and how many bytes it has gained.
struct Reindented {
    start: usize,
    added: usize,
}

/// Refuses any other indentation, and mends it so that the line can still be checked.
fn indent_with_spaces(text: &str, report: &mut Report) -> (String, Vec<Reindented>) {
    let indents: Vec<_> =
        filled_lines(text).map(|line| line.start..line.start + indentation(text, &line)).collect();
    let foreign = |indent: &Span| text[indent.clone()].chars().find(|&character| character != ' ');
    let spaced = indents.iter().find(|indent| !indent.is_empty() && foreign(indent).is_none());
    let tab_width = spaced.map_or(2, |indent| indent.len().min(8));

    let (mut mended, mut reindented) = (text.to_owned(), Vec::new());
    for indent in &indents {
        let what = match foreign(indent) {
            None => continue,
            Some('\t') => "a tab".to_owned(),
            Some(other) => format!("U+{:04X}, which only looks like a space", u32::from(other)),
        };
        report.add(Fault::new(
            indent,
            format!("this line is indented with {what}"),
            "indent with two spaces",
        ));
        let start = indent.start + mended.len() - text.len();
        let added = text[indent.clone()].matches('\t').count() * (tab_width - 1);
        mended.replace_range(start..start + indent.len(), &" ".repeat(indent.len() + added));
        reindented.push(Reindented { start, added });
    }
    (mended, reindented)
}

fn indentation(text: &str, line: &Span) -> usize {
    line.len() - text[line.clone()].trim_start().len()
}

/// A line, and those that are indented under it.
fn block(text: &str, first: Span) -> Vec<Span> {
    let after = filled_lines(text).skip_while(|line| line.start <= first.start);
    let under = after.take_while(|line| indentation(text, line) > indentation(text, &first));
    [first.clone()].into_iter().chain(under).collect()
}

fn explain(error: &ScanError, text: &str, line: &Span) -> Fault {
    let start = line.start + indentation(text, line);
    let at = yaml::offset(error.marker()).clamp(start, line.end);
    let content = &text[start..line.end];
    let value = text[start..at].find(": ").map(|colon| &content[colon + 2..]).or(content.strip_prefix("- "));
    let (message, help) = match (error.kind(), value) {
        (ErrorKind::MappingValueNotAllowed, Some(value)) => {
            ("this unquoted `: ` would start a new key".to_owned(), quote_it(value))
        }
        (ErrorKind::MappingValueNotAllowed, None) => (
            "this key runs on from the line above".to_owned(),
            "line it up with the keys beside it, and give each a `: `; if it is part of a sentence, use quotes".into(),
        ),
        (_, Some(value)) => (format!("this cannot be read as YAML: {}", error.info()), quote_it(value)),
        (_, None) => (
            format!("this cannot be read as YAML: {}", error.info()),
            "write `key: value`, with a space after the colon, in line with the keys beside it".into(),
        ),
    };
    Fault::new(&(at..at), message, help)
}
