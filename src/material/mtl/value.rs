//! Values as Creator's serialiser writes them.

use serde_json::{Value as Json, json};

use super::Shape;
use crate::effect::MacroValue;
use crate::material::{Control, Value};
use crate::project::json_number;

/// Below this, a float holds every whole number exactly.
const MAX_PLAIN_INTEGER: f64 = 1e15;
const COLOR: &str = "cc.Color";
const MATRIX_FIELDS: [&str; 16] =
    ["m00", "m01", "m02", "m03", "m04", "m05", "m06", "m07", "m08", "m09", "m10", "m11", "m12", "m13", "m14", "m15"];

/// The engine's types that a uniform takes, with their fields in the uniform's order.
const TYPES: [(&str, &[&str]); 7] = [
    ("cc.Vec2", &["x", "y"]),
    ("cc.Vec3", &["x", "y", "z"]),
    ("cc.Vec4", &["x", "y", "z", "w"]),
    (COLOR, &["r", "g", "b", "a"]),
    ("cc.Quat", &["x", "y", "z", "w"]),
    ("cc.Mat3", MATRIX_FIELDS.split_at(9).0),
    ("cc.Mat4", &MATRIX_FIELDS),
];

pub(super) fn uuid(json: &Json) -> Option<&str> {
    json["__uuid__"].as_str()
}

/// The elements of an array of samplers, each a link or a null.
pub(super) fn links(json: &Json) -> Option<&[Json]> {
    let items = json.as_array()?;
    (!items.is_empty() && items.iter().all(|item| item.is_null() || uuid(item).is_some())).then_some(items)
}

pub(super) fn is_matrix(json: &Json) -> bool {
    type_of(json).is_some_and(|(name, _)| name.starts_with("cc.Mat"))
}

/// Nothing for a texture, a null, or a type that no uniform takes.
pub(super) fn read(json: &Json) -> Option<Value> {
    match json {
        Json::Bool(on) => Some(Value::Bool(*on)),
        Json::Number(_) | Json::String(_) => json_number(json).map(Value::Number),
        Json::Array(items) => {
            Some(Value::List(items.iter().map(|item| read(item)?.numbers()).collect::<Option<Vec<_>>>()?.concat()))
        }
        _ => {
            let (name, fields) = type_of(json)?;
            let field = |field: &&str| match json_number(&json[*field]) {
                Some(level) if name == COLOR => level / 255.0,
                number => number.unwrap_or(f64::from(u8::from(*field == "a"))),
            };
            Some(Value::List(fields.iter().map(field).collect()))
        }
    }
}

pub(super) fn read_macro(json: &Json) -> Option<MacroValue> {
    let flag = json.as_bool().map(MacroValue::Bool);
    flag.or(json.as_f64().map(|number| MacroValue::Number(number as i64)))
        .or(json.as_str().map(|text| MacroValue::Text(text.into())))
}

/// Keeps the type and unknown fields of `old` where they can hold the numbers.
pub(super) fn write(numbers: &[f64], old: &Json, control: Option<&Control>, shape: Shape) -> Json {
    // Creator's inspector shows a colour only where the header says so, whatever the name suggests.
    let is_color =
        control.and_then(|control| control.editor.kind.as_ref()).is_some_and(|kind| kind.starts_with("color"));
    match control.and_then(Control::numbers) {
        Some(kind) if kind.count > 1 => {
            let elements =
                numbers.chunks(if shape.traits().groups_array_elements { kind.ty.components() } else { 1 }).enumerate();
            elements.map(|(index, element)| write_element(element, &old[index], is_color)).collect()
        }
        // 2.4 loses the first ten fields of a `cc.Mat4`, but reads a plain list.
        _ if shape == Shape::Keyed && numbers.len() > 4 => numbers.iter().copied().map(number).collect(),
        _ => write_element(numbers, old, is_color),
    }
}

pub(super) fn write_element(numbers: &[f64], old: &Json, is_color: bool) -> Json {
    match numbers {
        [level] if old.is_boolean() && [0.0, 1.0].contains(level) => return (*level == 1.0).into(),
        [single] => return number(*single),
        _ => {}
    }
    // A cc.Color cannot be brighter than white.
    let holds = |name: &str| name != COLOR || numbers.iter().all(|level| (0.0..=1.0).contains(level));
    let kept = type_of(old).filter(|(name, fields)| fields.len() >= numbers.len() && holds(name));
    let fitting = || TYPES.into_iter().filter(|(name, fields)| fields.len() == numbers.len() && holds(name));
    let fresh = || fitting().find(|(name, _)| is_color && *name == COLOR).or_else(|| fitting().next());
    let (name, fields) = match kept.or_else(fresh) {
        Some(ty) if !old.is_array() => ty,
        _ => return numbers.iter().copied().map(number).collect(),
    };
    let mut json = if kept.is_some() { old.clone() } else { json!({"__type__": name}) };
    for (field, level) in fields.iter().zip(numbers) {
        // An untouched channel keeps its spelling even if it is not whole.
        let is_same = name == COLOR && json_number(&json[*field]).is_some_and(|byte| byte / 255.0 == *level);
        if !is_same {
            json[*field] = number(if name == COLOR { (level * 255.0).round() } else { *level });
        }
    }
    json
}

/// A link to an asset of a class.
pub(super) fn link(uuid: &str, old: &Json, class: &str, shape: Shape) -> Json {
    let class = shape.traits().links_state_class.then_some(class);
    let mut json = match (self::uuid(old), class) {
        (Some(stored), _) if stored.eq_ignore_ascii_case(uuid) => return old.clone(),
        (Some(_), _) => old.clone(),
        (None, Some(class)) => json!({"__uuid__": uuid, "__expectedType__": class}),
        (None, None) => json!({}),
    };
    json["__uuid__"] = uuid.into();
    if let Some((stated, class)) = json.get_mut("__expectedType__").zip(class) {
        *stated = class.into();
    }
    json
}

/// Whether pass-state overrides hold anything but empty groups.
pub(super) fn overrides_anything(states: &Json) -> bool {
    match states {
        Json::Object(groups) => groups.values().any(overrides_anything),
        Json::Array(targets) => targets.iter().any(overrides_anything),
        other => !other.is_null(),
    }
}

fn type_of(json: &Json) -> Option<(&'static str, &'static [&'static str])> {
    TYPES.into_iter().find(|(name, _)| json["__type__"] == *name)
}

/// As JavaScript prints it: 1, not 1.0.
fn number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < MAX_PLAIN_INTEGER { (number as i64).into() } else { number.into() }
}
