//! The rules of the contract: which keys a file needs, and how they must agree.

use std::{
    collections::BTreeMap,
    fmt::Display,
    path::{Path, PathBuf},
};

use human42_policy::{Category, Kind, Topic};
use human42_wit::{CONTRACT, Interface};

use super::{
    Manifest,
    fields::{Field, check_length, check_name, check_unique},
    keys::Key,
    tools,
};
use crate::{
    contributed::Contributed,
    decimal::decimal_comma,
    document::{Document, Value},
    expression::{Rule, Type},
    fault::{Fault, Report, Span},
    features::Features,
    limits,
};

const ID_JOINERS: &[char] = &['-', '_'];

/// What is around a file.
pub struct Setting<'a> {
    /// Where to look for its component.
    pub folder: Option<&'a Path>,
    /// The ids of the files that were loaded with it.
    pub taken: &'a BTreeMap<String, PathBuf>,
}

/// The parts of a file that become code.
pub struct Behaviour {
    pub trigger: Option<Rule>,
    pub tier: Option<Rule>,
    pub contributed: Option<Contributed>,
}

/// Reads every key. The result stands only if nothing was reported.
pub fn read(document: &Document, setting: &Setting, report: &mut Report) -> Option<(Manifest, Behaviour)> {
    let mut reader = Reader::new(document, report)?;
    let contract = reader.required(Key::Contract, contract);
    let id = reader.required(Key::Id, |field| id(field, setting));
    let name = reader.required(Key::Name, |field| field.sentence(limits::NAME_CHARS));
    let category = reader.required(Key::Category, Field::word::<Category>);
    let want = reader.required(Key::Want, |field| field.sentence(limits::SENTENCE_CHARS));
    let hue = reader.required(Key::Hue, Field::word);
    let kind = category.map(Category::kind);
    reader.optional(Key::Kind, |field| check_kind(field, category));
    reader.optional(Key::Generates, |field| check_generates(field, category));
    let tools = reader.fields.get(&Key::Tools).map(|&field| tools::read(field, reader.report));

    let topics = reader.topics();
    let features = Features::with_topics(topics.keys().chain(&document.unparsed));
    let values = reader.weights(Key::Values, |field| {
        (features.check(field.name, field.name_span, &[]), field.number(2, 20))
    });
    let influence = reader.weights(Key::Influence, |field| (check_link(field, id), field.number(3, 1)));
    reader.optional(Key::Influence, |field| field.check_count(influence.len(), limits::LINKS));
    let behaviour = Behaviour {
        trigger: reader.rule(Key::Trigger, Type::Truth, &features),
        tier: reader.rule(Key::Tier, Type::Tier, &features),
        contributed: reader.optional(Key::Component, |field| component(field, setting, kind)),
    };
    reader.check_shape(category, behaviour.contributed.as_ref());
    let persona = reader.report.take(persona(document, kind));

    let written = |key| Some(reader.fields.get(&key)?.text().ok()?.to_owned());
    let manifest = Manifest {
        contract: contract?,
        id: id?.to_owned(),
        name: name?,
        category: category?,
        want: want?,
        hue: hue?,
        generates: category == Some(Category::DefaultMode),
        topics,
        values,
        influence,
        trigger: written(Key::Trigger),
        tier: written(Key::Tier),
        component: written(Key::Component),
        tools: tools.unwrap_or_default(),
        persona: persona?,
    };
    Some((manifest, behaviour))
}

struct Reader<'a> {
    document: &'a Document<'a>,
    fields: BTreeMap<Key, Field<'a>>,
    report: &'a mut Report,
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document, report: &'a mut Report) -> Option<Self> {
        let Value::Map(entries) = &document.front.value else {
            let help = "write one `key: value` a line, starting with `contract: 1`";
            report.add(Fault::new(&document.fence, "there are no keys between the fences", help));
            return None;
        };
        check_unique(document.source, entries, report);
        let mut fields = BTreeMap::new();
        for entry in entries {
            if let Some(key) = report.take(Key::of(entry)) {
                fields.entry(key).or_insert(Field::new(document.source, key, entry));
            }
        }
        Some(Self { document, fields, report })
    }

    fn optional<T>(&mut self, key: Key, read: impl FnOnce(Field<'a>) -> Result<T, Fault>) -> Option<T> {
        self.report.take(read(*self.fields.get(&key)?))
    }

    fn required<T>(&mut self, key: Key, read: impl FnOnce(Field<'a>) -> Result<T, Fault>) -> Option<T> {
        self.require(key, "every agent");
        self.optional(key, read)
    }

    fn require(&mut self, key: Key, who: &str) {
        let unparsed = &self.document.unparsed;
        let span = match self.fields.get(&key) {
            None if !unparsed.contains(&key.to_string()) => &self.document.fence,
            // Lines that could not be parsed may have been its entries.
            Some(field)
                if matches!(key, Key::Values | Key::Influence) && field.is_empty() && unparsed.is_empty() =>
            {
                field.name_span
            }
            _ => return,
        };
        self.report.add(Fault::new(span, format!("{who} needs `{key}`"), key.example()));
    }

    /// Holds the file to the keys that its category calls for.
    fn check_shape(&mut self, category: Option<Category>, contributed: Option<&Contributed>) {
        // A component that was refused may have been meant to supply anything.
        let named_one = self.fields.contains_key(&Key::Component);
        let supplied = |interface| contributed.map_or(named_one, |component| component.exports(interface));
        if !supplied(Interface::Trigger) {
            self.require(Key::Trigger, "every agent");
        }
        for (key, interface) in [(Key::Values, Interface::ValueRules), (Key::Tier, Interface::TierPolicy)] {
            match (category.map(Category::kind), self.fields.get(&key)) {
                (Some(Kind::Scorer), _) if !supplied(interface) => self.require(key, "a scorer"),
                (Some(Kind::Modulator), Some(field)) => {
                    self.report.add(not_for_modulators(field.name_span, key))
                }
                _ => {}
            }
        }
        match category {
            Some(Category::Region) => self.require(Key::Influence, "a modulator"),
            Some(Category::DefaultMode) => self.require(Key::Generates, "a default-mode agent"),
            _ => {}
        }
    }

    fn entries(&mut self, key: Key) -> Vec<Field<'a>> {
        self.fields.get(&key).map(|field| field.entries(self.report)).unwrap_or_default()
    }

    fn topics(&mut self) -> BTreeMap<String, Topic> {
        let mut topics = BTreeMap::new();
        for field in self.entries(Key::Topics) {
            // A hyphen would read as a minus in an expression.
            self.report.take(check_name("topic", field.name, &['_'], field.name_span));
            let items = field.items();
            self.report.take(field.check_count(items.len(), limits::PHRASES));
            let phrases =
                items.iter().filter_map(|item| self.report.take(item.sentence(limits::SENTENCE_CHARS)));
            topics.insert(field.name.to_owned(), Topic(phrases.collect()));
        }
        self.optional(Key::Topics, |field| field.check_count(topics.len(), limits::TOPICS));
        topics
    }

    /// A map of numbers. `read` judges an entry's name and its number apart, since both may be at fault.
    fn weights(
        &mut self,
        key: Key,
        read: impl Fn(Field) -> (Result<(), Fault>, Result<i16, Fault>),
    ) -> BTreeMap<String, i16> {
        let mut weights = BTreeMap::new();
        let mut previous: Option<Field> = None;
        for field in self.entries(key) {
            // Between braces, `effort: 2,5` parses as `effort: 2` and a key `5`.
            let joined =
                previous.replace(field).map(|previous| previous.node.span.start..field.name_span.end);
            if let Some(span) = joined.filter(|_| field.is_empty() && field.name.parse::<u32>().is_ok()) {
                self.report.add(decimal_comma(&field.source[span.clone()], &span));
                continue;
            }
            let (name, number) = read(field);
            self.report.take(name);
            weights.extend(self.report.take(number).map(|number| (field.name.to_owned(), number)));
        }
        weights
    }

    fn rule(&mut self, key: Key, result: Type, features: &Features) -> Option<Rule> {
        let (field, text) = self.optional(key, |field| Ok((field, field.text()?)))?;
        let faults = match Rule::compile(text, result, features) {
            Ok(rule) => return Some(rule),
            Err(report) => report.into_faults(),
        };
        faults.for_each(|fault| self.report.add(fault.moved(|part| field.locate(text, part))));
        None
    }
}

fn contract(field: Field) -> Result<u32, Fault> {
    let text = field.text()?;
    let unknown = || {
        field
            .fault(format!("unknown contract `{text}`"), format!("this release reads `contract: {CONTRACT}`"))
    };
    text.parse().ok().filter(|&contract| contract == CONTRACT).ok_or_else(unknown)
}

fn id<'a>(field: Field<'a>, setting: &Setting) -> Result<&'a str, Fault> {
    let id = field.text()?;
    check_name("id", id, ID_JOINERS, &field.node.span)?;
    match setting.taken.get(id) {
        None => Ok(id),
        Some(other) => Err(field.fault(
            format!("duplicate id `{id}`"),
            format!("`{}` has it already; give this agent another", other.display()),
        )),
    }
}

fn check_kind(field: Field, category: Option<Category>) -> Result<(), Fault> {
    let kind: Kind = field.word()?;
    match category {
        Some(category) if category.kind() != kind => Err(field.fault(
            format!("category `{category}` makes a {}, not a {kind}", category.kind()),
            "a region is a modulator and the rest are scorers; change `category`, or leave `kind` out",
        )),
        _ => Ok(()),
    }
}

fn check_generates(field: Field, category: Option<Category>) -> Result<(), Fault> {
    let generates = field.flag()?;
    if category.is_none_or(|category| generates == (category == Category::DefaultMode)) {
        return Ok(());
    }
    let help = format!("write `generates: {}`, or change `category`", !generates);
    Err(field.fault("default-mode agents generate thoughts, and no others do", help))
}

fn check_link(field: Field, id: Option<&str>) -> Result<(), Fault> {
    if id == Some(field.name) {
        return Err(field.name_fault("an agent cannot influence itself", "link to another agent's id"));
    }
    check_name("id", field.name, ID_JOINERS, field.name_span)
}

fn component(field: Field, setting: &Setting, kind: Option<Kind>) -> Result<Contributed, Fault> {
    let span = &field.node.span;
    let contributed = Contributed::read(field.text()?, setting.folder, span)?;
    let opinion =
        [Interface::ValueRules, Interface::TierPolicy].into_iter().find(|&it| contributed.exports(it));
    match (kind, opinion) {
        (Some(Kind::Modulator), Some(interface)) => Err(not_for_modulators(span, interface)),
        _ => Ok(contributed),
    }
}

fn not_for_modulators(span: &Span, what: impl Display) -> Fault {
    let help = "a region never scores or votes; remove it, or choose another category";
    Fault::new(span, format!("a modulator cannot have `{what}`"), help)
}

fn persona(document: &Document, kind: Option<Kind>) -> Result<String, Fault> {
    let lines = document.source[document.body.clone()].trim().lines();
    let persona = lines.map(str::trim_end).collect::<Vec<_>>().join("\n");
    let after_fence = document.body.start..document.body.start;
    if persona.is_empty() && kind == Some(Kind::Scorer) {
        let help = "below this line, tell the agent who it is and how it speaks";
        return Err(Fault::new(&after_fence, "a scorer needs a persona", help));
    }
    check_length("persona", &persona, limits::PERSONA_CHARS, &after_fence)?;
    Ok(persona)
}
