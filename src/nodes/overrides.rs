//! Changes one instance's node or component, which until then it shares with all the instances of its prefab.

use std::sync::Arc;

use serde_json::Value;

use super::entries::{is_script, list};

/// Overrides that some versions of Creator write under the public name.
const PUBLIC_NAMES: [(&str, &str); 3] = [("position", "_lpos"), ("rotation", "_lrot"), ("scale", "_lscale")];
/// What a synchronised 2.x instance keeps of its own, besides its position.
const KEPT_IN_SYNC: [&str; 5] = ["_name", "_active", "_eulerAngles", "_rotationX", "_position"];
/// Whether it runs, and whether it draws.
const READ_OF_SCRIPT: [&str; 5] = ["__type__", "_enabled", "enabled", "_customMaterial", "_materials"];
/// About what a number and its punctuation take in a file.
const BYTES_OF_SCALAR: u64 = 8;

/// Gives the bytes that it copied.
pub(super) fn apply(shared: &mut Arc<Value>, path: &[Value], value: &Value) -> u64 {
    if !path.first().and_then(Value::as_str).is_some_and(|name| is_read(shared, name, value)) {
        return 0;
    }
    let bytes = unshare(shared) + path.iter().map(bytes_of).sum::<u64>() + bytes_of(value);
    set(Arc::make_mut(shared), path, value);
    bytes
}

/// A script's data and a component's lists can be huge, and the picture does not depend on them.
fn is_read(object: &Value, key: &str, value: &Value) -> bool {
    if is_script(object) { READ_OF_SCRIPT.contains(&key) } else { !value.is_array() || key == "_materials" }
}

/// Copies the fields that are read, unless that is done. Gives their bytes.
fn unshare(shared: &mut Arc<Value>) -> u64 {
    let Some(fields) = shared.as_object().filter(|_| Arc::strong_count(shared) > 1) else { return 0 };
    let read = fields.iter().filter(|(key, value)| is_read(shared, key, value));
    *shared = Arc::new(Value::Object(read.map(|(key, value)| (key.clone(), value.clone())).collect()));
    bytes_of(shared)
}

/// About its length in a file.
fn bytes_of(value: &Value) -> u64 {
    BYTES_OF_SCALAR
        + match value {
            Value::String(text) => text.len() as u64,
            Value::Array(items) => items.iter().map(bytes_of).sum(),
            Value::Object(fields) => fields.iter().map(|(key, value)| key.len() as u64 + bytes_of(value)).sum(),
            _ => 0,
        }
}

/// No list is drawn from, so a path into one changes nothing.
fn set(object: &mut Value, path: &[Value], value: &Value) {
    let (Some(fields), Some((step, rest))) = (object.as_object_mut(), path.split_first()) else { return };
    let Some(name) = step.as_str() else { return };
    let key = match PUBLIC_NAMES.iter().find(|(public, _)| *public == name) {
        Some((_, saved)) => (*saved).to_owned(),
        None if name.starts_with('_') || fields.contains_key(name) => name.to_owned(),
        None => format!("_{name}"),
    };
    if rest.is_empty() {
        fields.insert(key, value.clone());
    } else if let Some(inner) = fields.get_mut(&key) {
        set(inner, rest, value);
    }
}

/// Gives the bytes that it copied.
pub(super) fn keep_in_sync(shared: &mut Arc<Value>, own: &Value) -> u64 {
    let mut bytes = unshare(shared);
    let copy = Arc::make_mut(shared);
    for key in KEPT_IN_SYNC {
        if let Some(value) = own.get(key) {
            copy[key] = value.clone();
            bytes += bytes_of(value);
        }
    }
    if let Some(Value::Array(numbers)) = copy.pointer_mut("/_trs/array") {
        for (number, own) in numbers.iter_mut().zip(list(&own["_trs"]["array"])).take(3) {
            number.clone_from(own);
            bytes += bytes_of(own);
        }
    }
    bytes
}
