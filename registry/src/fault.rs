//! What is wrong with a file: where, why, and what to do about it.

use std::{fmt, ops::Range, path::Path};

use codespan_reporting::{
    diagnostic::{Diagnostic, Label},
    files::{Files, Location, SimpleFile},
    term::{self, termcolor::Buffer},
};
use serde::{Serialize, Serializer};

use crate::limits;

/// Everything that is wrong with one file, in the file's order.
///
/// It displays as a plain report, and serializes as `{file, faults: [{line, column, length, message, help}]}`.
#[derive(Clone, Debug)]
pub struct Faults {
    file: Box<SimpleFile<String, String>>,
    faults: Vec<Fault>,
}

/// One fault. It has no place when the file as a whole is at fault.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct FaultRow<'a> {
    /// From 1.
    pub line: Option<usize>,
    /// From 1, in characters.
    pub column: Option<usize>,
    /// How many characters it covers.
    pub length: Option<usize>,
    /// What is wrong.
    pub message: &'a str,
    /// What to do about it.
    pub help: &'a str,
}

impl Faults {
    /// The report that a person reads, with or without a terminal's colours.
    pub fn render(&self, colour: bool) -> String {
        let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
        let config = term::Config::default();
        for Fault { span, message, help } in &self.faults {
            let diagnostic = Diagnostic::error()
                .with_message(message)
                .with_labels_iter(span.clone().map(|span| Label::primary((), span)))
                .with_note(help);
            term::emit_to_write_style(&mut buffer, &config, &*self.file, &diagnostic)
                .expect("every span is inside the file");
        }
        String::from_utf8_lossy(buffer.as_slice()).trim_end().to_owned()
    }

    pub(crate) fn new(path: &Path, source: &str, Report(mut faults): Report) -> Self {
        faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.start));
        if faults.len() > limits::FAULTS {
            let message = format!("and {} more faults", faults.drain(limits::FAULTS..).count());
            faults.push(Fault { span: None, message, help: "mend those above, and check again".into() });
        }
        for fault in &mut faults {
            (fault.message, fault.help) = (printable(&fault.message), printable(&fault.help));
        }
        Self {
            file: Box::new(SimpleFile::new(printable(&path.to_string_lossy()), printable(source))),
            faults,
        }
    }

    /// A fault of the path itself, which has no line to show.
    pub(crate) fn of_path(path: &Path, predicate: impl fmt::Display, help: impl Into<String>) -> Self {
        let fault =
            Fault { span: None, message: format!("`{}` {predicate}", path.display()), help: help.into() };
        Self::new(path, "", fault.into())
    }

    fn location(&self, fault: &Fault) -> Option<Location> {
        self.file.location((), fault.span.as_ref()?.start).ok()
    }

    /// Each fault, with its place.
    pub fn rows(&self) -> impl Iterator<Item = FaultRow<'_>> {
        self.faults.iter().map(|fault| {
            let (line, column) = self.location(fault).map(|at| (at.line_number, at.column_number)).unzip();
            let marked = fault.span.clone().and_then(|span| self.file.source().get(span));
            let length = marked.map(|marked| marked.chars().count());
            FaultRow { line, column, length, message: &fault.message, help: &fault.help }
        })
    }

    /// The file or folder that is at fault.
    pub fn path(&self) -> &Path {
        Path::new(self.file.name())
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Faults {}

impl Serialize for Faults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            file: &'a str,
            faults: Vec<FaultRow<'a>>,
        }
        File { file: self.file.name(), faults: self.rows().collect() }.serialize(serializer)
    }
}

/// A range of bytes in a file or an expression.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Fault {
    span: Option<Span>,
    message: String,
    help: String,
}

impl Fault {
    pub fn new(span: &Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span: Some(span.clone()), message: message.into(), help: help.into() }
    }

    /// The same fault, with its span translated.
    pub fn moved(self, translate: impl FnOnce(Span) -> Span) -> Self {
        Self { span: self.span.map(translate), ..self }
    }
}

/// The faults found so far.
#[derive(Default)]
pub struct Report(Vec<Fault>);

impl Report {
    pub fn add(&mut self, fault: Fault) {
        self.0.push(fault);
    }

    /// Notes a fault and carries on.
    pub fn take<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_faults(self) -> impl Iterator<Item = Fault> {
        self.0.into_iter()
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

/// Help that opens with the likeliest correction, if there is one.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>, help: &str) -> String {
    match human42_policy::nearest(name, candidates) {
        Some(nearest) => format!("did you mean `{nearest}`? {help}"),
        None => help.to_owned(),
    }
}

/// Words as a list in a sentence.
pub fn listed(words: impl IntoIterator<Item = impl fmt::Display>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

/// Whether a character could steer the terminal that shows it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

/// Text that is safe to show, with every byte offset kept.
pub fn printable(text: &str) -> String {
    let mut text = text.to_owned();
    while let Some(character) = text.chars().find(|&character| is_unprintable(character)) {
        text = text.replace(character, &"?".repeat(character.len_utf8()));
    }
    text
}
