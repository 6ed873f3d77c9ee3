//! What a preset can hold and a material cannot.

use super::Shape;
use crate::glsl::{Scalar, ValueType};
use crate::material::{Control, ControlKind, Controls, Motion, Preset, split_element};
use crate::source::Diagnostic;

/// Why the engine does not take a value from a material, and what to do instead.
pub(super) struct Refusal {
    reason: String,
    help: &'static str,
}

/// The engine throws on such a value as the material loads, or turns it down, so none is ever written.
pub(super) fn refusal(control: &Control, shape: Shape) -> Option<Refusal> {
    let refused = |reason: String, help: &'static str| Some(Refusal { reason, help });
    let set_in_game = "export a component (.ts), which sets it in the game";
    match (&control.kind, shape) {
        (ControlKind::Texture { .. }, Shape::Lists) | (ControlKind::Numbers(_), Shape::Flat) => None,
        (ControlKind::Texture { is_cube: true, .. }, _) => {
            refused("Creator 2.x has no cube textures".into(), "use a sampler2D")
        }
        (ControlKind::Texture { .. }, _) => {
            split_element(&control.name)?;
            refused("Creator 2.x cannot set an array of samplers".into(), "declare a sampler for each picture")
        }
        (ControlKind::Numbers(kind), Shape::Lists) if matches!(kind.ty.scalar, Scalar::Bool | Scalar::Uint) => refused(
            format!("Creator 3.x cannot load a value for a {}", kind.ty),
            "declare it with floats, or export a component (.ts), which sets it in the game",
        ),
        (ControlKind::Numbers(kind), Shape::Keyed) if kind.count > 1 => {
            refused("Creator 2.4 cannot load a value for an array".into(), set_in_game)
        }
        (ControlKind::Numbers(kind), Shape::Keyed) if kind.ty.columns > 1 && !has_room_in_2_4(control, kind.ty) => {
            refused(NO_DEFAULT.into(), GIVE_DEFAULT)
        }
        (ControlKind::Numbers(_), _) => None,
    }
}

const NO_DEFAULT: &str = "Creator 2.4 can only change the numbers of a default, and the header gives it none";
const GIVE_DEFAULT: &str = "give the property a `value` in the effect's header";

/// 2.4 copies a value into the list that the default left. Of the uniforms that are no property, it makes one for
/// vectors and for `mat4`.
fn has_room_in_2_4(control: &Control, ty: ValueType) -> bool {
    control.has_default || ty.components() == 1 || (!control.is_in_header && matches!(ty.columns, 1 | 4))
}

pub fn cannot_hold(preset: &Preset, controls: &Controls, shape: Shape) -> Vec<Diagnostic> {
    let material = &preset.material;
    let lost = |what: String, help: &str| {
        Diagnostic::warning("not-in-material", format!("a material cannot hold {what}"))
            .in_file(&preset.effect)
            .with_help(help)
    };
    let mut found = Vec::new();
    for (name, driver) in material.drivers.iter().filter(|(name, _)| controls.properties.contains_key(*name)) {
        let help = match driver.motion {
            Motion::Sprite => "export a component (.ts), which assigns the sprite's texture in the game",
            _ => "it gets a still value; export a component (.ts) to drive it in the game",
        };
        found.push(lost(format!("the driver of \"{name}\""), help));
    }
    for (name, control) in &controls.properties {
        let values: Vec<_> = control.passes.iter().map(|pass| material.value(*pass, name)).collect();
        if values.iter().all(Option::is_none) {
            continue;
        }
        if control.is_attribute {
            found.push(lost(format!("\"{name}\", which is a vertex attribute"), "a custom assembler has to supply it"));
        } else if let Some(Refusal { reason, help }) = refusal(control, shape) {
            found.push(lost(format!("\"{name}\": {reason}"), help));
        } else if shape == Shape::Keyed && control.numbers().is_some_and(|kind| !has_room_in_2_4(control, kind.ty)) {
            found.push(lost(format!("\"{name}\" for the game: {NO_DEFAULT}"), GIVE_DEFAULT));
        } else if shape == Shape::Flat && values.iter().any(|value| *value != values[0]) {
            found.push(lost(
                format!("a different \"{name}\" for each pass before Creator 2.3"),
                "it gets the first pass's",
            ));
        }
    }
    if shape == Shape::Flat && material.technique != 0 {
        found.push(lost(
            "a choice of technique before Creator 2.3".into(),
            "move the technique to the top of the effect",
        ));
    }
    if !shape.is_3x() && material.passes.iter().any(|pass| pass.states.is_some()) {
        found.push(lost("pass states in Creator 2.x".into(), "write them in the effect's header"));
    }
    if preset.stage.blend.is_some() {
        found.push(lost("the stage's blend mode".into(), "write the blend factors in the effect's header"));
    }
    found
}
