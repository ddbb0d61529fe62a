//! Results, on standard output: as text for people, or as one JSON value a line.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use anstream::AutoStream;
use anyhow::Result;
use serde::Serialize;

pub struct Output {
    json: bool,
    /// Drops colours, unless it is a terminal that wants them.
    stdout: BufWriter<AutoStream<Stdout>>,
}

/// Whatever was reading the output has had enough, as `head` does. That is no failure.
#[derive(Debug)]
pub struct ReaderLeft;

impl Display for ReaderLeft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard output was closed")
    }
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self {
            json,
            stdout: BufWriter::new(if json {
                AutoStream::always_ansi(io::stdout())
            } else {
                anstream::stdout()
            }),
        }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Prints one result.
    pub fn row<T: Display>(&mut self, value: &impl Serialize, text: impl FnOnce() -> T) -> Result<()> {
        let line = if self.json { serde_json::to_string(value)? } else { text().to_string() };
        written(writeln!(self.stdout, "{line}"))
    }

    /// Prints a heading or a remark, which only people need.
    pub fn note(&mut self, text: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { written(writeln!(self.stdout, "{text}")) }
    }

    pub fn flush(&mut self) -> Result<()> {
        written(self.stdout.flush())
    }
}

fn written(result: io::Result<()>) -> Result<()> {
    result.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow::Error::msg(ReaderLeft),
        _ => error.into(),
    })
}
