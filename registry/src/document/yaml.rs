//! YAML as a tree that remembers where everything was written.
//!
//! Every scalar stays text, and each key decides what to make of it. So `No` can be a name, and `0.1` is never
//! a float.

use serde_saphyr::granit_parser::{self as granit, Event, Marker, Parser, ScalarStyle, ScanError};

use crate::fault::Span;

pub struct Node {
    pub span: Span,
    pub value: Value,
}

pub enum Value {
    Empty,
    Text {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// Anything with an anchor, an alias or a tag. In an agent file, that is a sentence whose first word would
    /// be lost.
    Marked,
}

pub struct Entry {
    pub key: String,
    pub span: Span,
    pub node: Node,
}

impl Node {
    /// Moves every span in the tree.
    pub fn translate(&mut self, moved: &impl Fn(Span) -> Span) {
        self.span = moved(self.span.clone());
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.translate(moved)),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| {
                entry.span = moved(entry.span.clone());
                entry.node.translate(moved);
            }),
            Value::Empty | Value::Text { .. } | Value::Marked => {}
        }
    }
}

pub fn parse(text: &str) -> Result<Node, ScanError> {
    let mut events = Vec::new();
    let mut documents = 0;
    for event in Parser::new_from_str(text) {
        let (event, span) = event?;
        match event {
            Event::DocumentStart { .. } if documents > 0 => {
                return Err(ScanError::new(span.start, "the keys have already ended"));
            }
            Event::DocumentStart { .. } => documents += 1,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => events.push((event, span)),
            _ if event.is_node() => events.push((event, span)),
            _ => {}
        }
    }
    Ok(node(text, &mut events.into_iter()).unwrap_or(Node { span: 0..0, value: Value::Empty }))
}

pub fn offset(marker: &Marker) -> usize {
    marker.byte_offset().expect("a parser over a string knows its offsets")
}

/// The next node, or none at the end of a collection. The parser bounds the depth.
fn node<'a>(text: &str, events: &mut impl Iterator<Item = (Event<'a>, granit::Span)>) -> Option<Node> {
    let (event, span) = events.next()?;
    let span = offset(&span.start)..offset(&span.end);
    let value = match &event {
        Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } if value == "~" || value.is_empty() => {
            Value::Empty
        }
        Event::Scalar { value, style, .. } => {
            Value::Text { text: value.trim().to_owned(), quoted: !matches!(style, ScalarStyle::Plain { .. }) }
        }
        Event::SequenceStart { .. } => Value::List(std::iter::from_fn(|| node(text, events)).collect()),
        Event::MappingStart { .. } => Value::Map(std::iter::from_fn(|| entry(text, events)).collect()),
        Event::Alias { .. } => Value::Marked,
        _ => return None,
    };
    let marked = event.anchor_id().is_some() || event.tag().is_some();
    Some(Node { span, value: if marked { Value::Marked } else { value } })
}

fn entry<'a>(text: &str, events: &mut impl Iterator<Item = (Event<'a>, granit::Span)>) -> Option<Entry> {
    let (Node { span, value }, mut node) = (node(text, events)?, node(text, events)?);
    if matches!(node.value, Value::Empty) {
        node.span = span.clone();
    }
    let key = match value {
        Value::Text { text, .. } => text,
        _ => text[span.clone()].to_owned(),
    };
    Some(Entry { key, span, node })
}
