//! The API's reference, read from its OpenAPI description.

use std::sync::LazyLock;

use askama::{Template, filters::HtmlSafe};
use axum::response::Response;
use serde_json::Value;

use super::{frame::Frame, table};

static DESCRIPTION: LazyLock<Value> =
    LazyLock::new(|| serde_json::to_value(crate::openapi()).expect("the description is JSON"));

#[derive(Template)]
#[template(path = "reference.html")]
struct Reference<'a> {
    frame: &'a Frame,
    operations: Vec<Operation>,
    schemas: Vec<Schema>,
}

struct Operation {
    id: &'static str,
    method: &'static str,
    path: &'static str,
    summary: &'static str,
    description: Prose,
    parameters: Vec<Field>,
    body: Option<Shape>,
    responses: Vec<Field>,
}

struct Schema {
    name: &'static str,
    description: Prose,
    /// The schemas whose fields it also has.
    extends: Vec<Shape>,
    values: Vec<&'static str>,
    fields: Vec<Field>,
}

struct Field {
    name: &'static str,
    shape: Shape,
    description: Prose,
}

/// A description, in which backticks mark code.
#[derive(Template)]
#[template(path = "parts/prose.html")]
struct Prose(&'static str);

/// The type that a schema describes, with links to the named schemas in it.
#[derive(Template)]
#[template(path = "parts/shape.html")]
struct Shape(Vec<Word>);

enum Word {
    Plain(&'static str),
    Link(&'static str),
}

impl HtmlSafe for Prose {}
impl HtmlSafe for Shape {}

pub async fn page(frame: Frame) -> Response {
    let operations = members(&DESCRIPTION["paths"]).flat_map(|(path, methods)| {
        members(methods).map(move |(method, it)| Operation::new(method, path, it))
    });
    let schemas = members(&DESCRIPTION["components"]["schemas"]).map(|(name, it)| Schema::new(name, it));
    frame.send(&Reference { frame: &frame, operations: operations.collect(), schemas: schemas.collect() })
}

impl Operation {
    fn new(method: &'static str, path: &'static str, operation: &'static Value) -> Self {
        let content = |of: &'static Value| members(&of["content"]).next().map(|(_, it)| &it["schema"]);
        Self {
            id: text(&operation["operationId"]),
            method,
            path,
            summary: text(&operation["summary"]),
            description: Prose::of(operation),
            parameters: (items(&operation["parameters"]))
                .map(|it| Field::new(text(&it["name"]), &it["schema"], it))
                .collect(),
            body: content(&operation["requestBody"]).map(Shape::of),
            responses: (members(&operation["responses"]))
                .map(|(status, it)| Field::new(status, content(it).unwrap_or(&Value::Null), it))
                .collect(),
        }
    }
}

impl Schema {
    fn new(name: &'static str, schema: &'static Value) -> Self {
        let parts = || [schema].into_iter().chain(items(&schema["allOf"])).chain(items(&schema["oneOf"]));
        let fields = parts().flat_map(|part| members(&part["properties"]));
        Self {
            name,
            description: Prose::of(schema),
            extends: parts().filter(|part| part["$ref"].is_string()).map(Shape::of).collect(),
            values: items(&schema["enum"]).map(text).collect(),
            fields: fields.map(|(name, it)| Field::new(name, it, it)).collect(),
        }
    }
}

impl Field {
    fn new(name: &'static str, schema: &'static Value, described: &'static Value) -> Self {
        Self { name, shape: Shape::of(schema), description: Prose::of(described) }
    }
}

impl Prose {
    /// A nullable reference keeps its description on one of its choices.
    fn of(described: &'static Value) -> Self {
        let mut places = [described].into_iter().chain(items(&described["oneOf"]));
        Self(places.find_map(|place| place["description"].as_str()).unwrap_or_default())
    }
}

impl Shape {
    fn of(schema: &'static Value) -> Self {
        let mut shape = Self(Vec::new());
        shape.add(schema);
        shape
    }

    fn add(&mut self, schema: &'static Value) {
        if let Some((_, name)) = text(&schema["$ref"]).rsplit_once('/') {
            return self.0.push(Word::Link(name));
        }
        self.join(items(&schema["oneOf"]), " or ", Self::add);
        let kinds = items(&schema["type"]).map(text).chain(schema["type"].as_str());
        self.join(kinds, " or ", |shape, kind| match kind {
            "array" if schema["prefixItems"].is_array() => {
                shape.0.push(Word::Plain("["));
                shape.join(items(&schema["prefixItems"]), ", ", Self::add);
                shape.0.push(Word::Plain("]"));
            }
            "array" => {
                shape.0.push(Word::Plain("list of "));
                shape.add(&schema["items"]);
            }
            "object" if schema["additionalProperties"].is_object() => {
                shape.0.push(Word::Plain("map to "));
                shape.add(&schema["additionalProperties"]);
            }
            kind => shape.0.push(Word::Plain(kind)),
        });
    }

    fn join<T>(&mut self, parts: impl Iterator<Item = T>, between: &'static str, add: impl Fn(&mut Self, T)) {
        for (index, part) in parts.enumerate() {
            self.0.extend((index > 0).then_some(Word::Plain(between)));
            add(self, part);
        }
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}
