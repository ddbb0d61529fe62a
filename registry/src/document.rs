//! An agent file's two parts: YAML between fences, then the persona.

mod recovery;
mod yaml;

use std::ops::Range;

pub use self::yaml::{Entry, Node, Value};
use crate::fault::{Fault, Report, Span, is_unprintable, printable};

const FENCE: &str = "---";

pub struct Document<'a> {
    pub source: &'a str,
    /// The opening fence, which takes the blame for whatever is missing.
    pub fence: Span,
    pub front: Node,
    /// The keys on lines that could not be parsed. They are at fault already, so they are not also missing.
    pub unparsed: Vec<String>,
    /// From the closing fence's end to the file's.
    pub body: Span,
}

impl<'a> Document<'a> {
    /// Splits and parses a normalised file.
    pub fn read(source: &'a str, report: &mut Report) -> Option<Self> {
        if let Some((at, character)) = source.char_indices().find(|&(_, character)| is_unprintable(character))
        {
            let message = format!("the file holds the control character U+{:04X}", u32::from(character));
            report.add(Fault::new(&(at..at + character.len_utf8()), message, "remove it"));
        }
        let (fence, closing) = report.take(fences(source))?;
        // Blanking the fence, instead of cutting it off, leaves the parser's offsets those of the file.
        let mut front = printable(&source[..closing.start]);
        blank(&mut front, 0..fence.end);
        let (front, unparsed) = recovery::parse(&front, report)?;
        Some(Self { source, fence, front, unparsed, body: closing.end..source.len() })
    }
}

/// The same text, whichever editor saved it.
pub fn normalise(source: &str) -> String {
    source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn fences(source: &str) -> Result<(Span, Span), Fault> {
    let is_fence = |line: &Span| source[line.clone()].trim_end() == FENCE;
    let mut lines = filled_lines(source);
    let opening = lines.next().unwrap_or(0..0);
    if !is_fence(&opening) {
        let help = "begin with a line of `---`, then the keys, another `---`, and the persona";
        return Err(Fault::new(&opening, "an agent file opens with `---`", help));
    }
    let help = "put a line of `---` between the last key and the persona";
    let closing =
        lines.find(is_fence).ok_or_else(|| Fault::new(&opening, "this `---` is never closed", help))?;
    Ok((opening, closing))
}

/// Each line that is not blank, without its line break.
fn filled_lines(text: &str) -> impl Iterator<Item = Span> {
    let spans = text.split('\n').scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end + 1;
        Some(span)
    });
    spans.filter(|span| !text[span.clone()].trim().is_empty())
}

/// Overwrites part of a text with spaces, so that nothing after it moves.
fn blank(text: &mut String, span: Range<usize>) {
    text.replace_range(span.clone(), &" ".repeat(span.len()));
}

/// Help for text that YAML would take for syntax.
pub fn quote_it(text: &str) -> String {
    format!("put the text in quotes: \"{}\"", text.trim().replace('\\', "\\\\").replace('"', "\\\""))
}
