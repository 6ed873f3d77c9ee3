//! What a preset can hold and a material cannot.

use super::Shape;
use crate::material::{Controls, Motion, Preset};
use crate::source::Diagnostic;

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
    for control in controls.properties.values() {
        let (name, mut values) =
            (&control.name, control.passes.iter().map(|pass| material.value(*pass, &control.name)));
        if control.is_attribute && values.clone().any(|value| value.is_some()) {
            found.push(lost(format!("\"{name}\", which is a vertex attribute"), "a custom assembler has to supply it"));
        } else if shape == Shape::Flat && values.next().is_some_and(|first| values.any(|other| other != first)) {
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
