//! A material's drivers and clips, as the small script that carries them. Creator would drop them from the `.mtl`.

use serde_json::{Map, Value as Json, json};

use crate::material::{Controls, Key, Material, Motion};
use crate::project::Generation;

/// The global table that every such script adds to.
const TABLE: &str = "spriteFxMaterials";
const INDENT: &str = "    ";

/// The `MotionData` of `script/motion.ts`. Nothing if there is none that a game could play.
pub(super) fn carried(material: &Material, controls: &Controls) -> Option<Json> {
    let moves =
        |name: &str| controls.properties.get(name).is_some_and(|control| control.active && control.can_move_in_game());
    let mut drivers = Map::new();
    for (name, driver) in material.drivers.iter().filter(|(name, _)| moves(name)) {
        let data = match &driver.motion {
            Motion::Sprite => continue,
            Motion::Keyframes { keys, .. } if keys.is_empty() => continue,
            Motion::Keyframes { keys, repeat } => json!({"kind": "keyframes", "keys": keys_of(keys), "repeat": repeat}),
            motion => json!(motion),
        };
        drivers.insert(name.clone(), data);
    }
    let mut clips = Map::new();
    for (name, clip) in &material.clips {
        let curves = clip.keys.iter().filter(|(property, keys)| moves(property) && !keys.is_empty());
        let keys: Map<_, _> = curves.map(|(property, keys)| (property.clone(), keys_of(keys))).collect();
        clips.insert(name.clone(), json!({"keys": keys, "end": clip.end}));
    }
    if drivers.is_empty() && clips.is_empty() { None } else { Some(json!({"drivers": drivers, "clips": clips})) }
}

fn keys_of(keys: &[Key]) -> Json {
    keys.iter().map(|key| json!({"time": key.time, "value": key.value.numbers(), "ease": key.ease})).collect()
}

/// It imports nothing, so it can be moved anywhere.
pub(super) fn script(motion: &Json, uuid: &str, generation: Generation) -> String {
    let global = if generation == Generation::Three { "globalThis" } else { "window" };
    format!(
        "// The drivers and clips of one material, for the SpriteFx script. Edit them in spritefx.\n\
         const globals = {global} as {{ {TABLE}?: Record<string, unknown> }};\n\
         globals.{TABLE} = globals.{TABLE} || {{}};\n\
         globals.{TABLE}[{}] = {};\n\n\
         export {{}};\n",
        json!(uuid),
        literal(motion, "")
    )
}

pub(super) fn is_script_of(text: &str, uuid: &str) -> bool {
    text.contains(TABLE) && text.contains(uuid)
}

/// A key, or a driver without keys, takes one line.
fn literal(value: &Json, indent: &str) -> String {
    let is_nested = |inner: &Json| inner.is_object() || inner.get(0).is_some_and(Json::is_object);
    let inside = format!("{indent}{INDENT}");
    let (open, lines, close): (_, Vec<String>, _) = match value {
        Json::Object(fields) if fields.values().any(is_nested) => {
            let field = |(name, inner)| format!("{inside}{}: {},\n", json!(name), literal(inner, &inside));
            ('{', fields.iter().map(field).collect(), '}')
        }
        Json::Array(items) if is_nested(value) => {
            ('[', items.iter().map(|item| format!("{inside}{},\n", literal(item, &inside))).collect(), ']')
        }
        _ => return value.to_string(),
    };
    // Creator 2.4 takes these two for the end of a line, even in a string.
    format!("{open}\n{}{indent}{close}", lines.concat()).replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}
