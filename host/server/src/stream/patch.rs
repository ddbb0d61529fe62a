//! The JSON Patch between two snapshots. A general differ compares lists by position, and so would send
//! every thought again when the oldest leaves. This one follows each item by its `id`.

use serde_json::{Map, Value, json};

pub fn between(old: &Value, new: &Value) -> Vec<Value> {
    let mut operations = Vec::new();
    differ("", old, new, &mut operations);
    operations
}

fn differ(path: &str, old: &Value, new: &Value, operations: &mut Vec<Value>) {
    if old == new {
        return;
    }
    let (mut parts, whole) = (Vec::new(), || json!({ "op": "replace", "path": path, "value": new }));
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => objects(path, old, new, &mut parts),
        (Value::Array(old), Value::Array(new)) => lists(path, old, new, &mut parts),
        _ => return operations.push(whole()),
    }
    let length = |operations: &[Value]| operations.iter().map(|it| it.to_string().len()).sum::<usize>();
    if parts.len() > 1 && !path.is_empty() {
        parts = std::cmp::min_by_key(parts, vec![whole()], |choice| length(choice));
    }
    operations.append(&mut parts);
}

fn objects(path: &str, old: &Map<String, Value>, new: &Map<String, Value>, operations: &mut Vec<Value>) {
    let path = |key: &str| format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"));
    operations.extend(old.keys().filter(|key| !new.contains_key(*key)).map(|key| remove(&path(key))));
    for (key, value) in new {
        match old.get(key) {
            Some(was) if was == value => {}
            Some(was) => differ(&path(key), was, value, operations),
            None => operations.push(add(&path(key), value)),
        }
    }
}

/// Items that have no `id` all have the same one, so they are compared by position.
fn lists(path: &str, old: &[Value], new: &[Value], operations: &mut Vec<Value>) {
    let mut old = old;
    for (at, item) in new.iter().enumerate() {
        let path = format!("{path}/{at}");
        match old.iter().position(|was| was["id"] == item["id"]) {
            Some(skipped) => {
                operations.extend((0..skipped).map(|_| remove(&path)));
                differ(&path, &old[skipped], item, operations);
                old = &old[skipped + 1..];
            }
            None => operations.push(add(&path, item)),
        }
    }
    operations.extend(old.iter().map(|_| remove(&format!("{path}/{}", new.len()))));
}

fn add(path: &str, value: &Value) -> Value {
    json!({ "op": "add", "path": path, "value": value })
}

fn remove(path: &str) -> Value {
    json!({ "op": "remove", "path": path })
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        let leaves =
            prop_oneof![Just(Value::Null), (0..3).prop_map(Value::from), Just("long ".repeat(40).into())];
        leaves.prop_recursive(4, 60, 6, |inner| {
            let fields = prop::collection::btree_map("id|a|~/", inner.clone(), 0..4);
            prop_oneof![
                prop::collection::vec(inner, 0..6).prop_map(Value::from),
                fields.prop_map(|it| json!(it))
            ]
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() })]

        #[test]
        fn another_implementation_gets_the_new_value_from_the_patch(mut old in values(), new in values()) {
            let patch: json_patch::Patch = serde_json::from_value(between(&old, &new).into()).unwrap();
            json_patch::patch(&mut old, &patch).unwrap();
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn an_item_that_only_changes_place_is_not_sent_again() {
        let thought = |id, status| json!({ "id": id, "status": status, "text": "long ".repeat(40) });
        let old = json!([thought(1, "graduated"), thought(2, "queued"), thought(3, "queued")]);
        let new = json!([thought(2, "queued"), thought(3, "scored")]);
        assert_eq!(
            between(&old, &new),
            [remove("/0"), json!({ "op": "replace", "path": "/1/status", "value": "scored" })]
        );
    }
}
