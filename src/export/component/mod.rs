//! A TypeScript component that gives a Sprite's material the preset's values, and plays its drivers on the game's time.

mod class;
mod engine;
mod motion;
mod script;
mod settings;

use std::path::Path;

use self::engine::Engine;
use self::script::Script;
use super::Sources;
use crate::effect::Dialect;
use crate::material::Preset;
use crate::render::Scene;
use crate::source::{Diagnostic, builtin, paths, save};

/// The version of Creator that a component for this dialect runs in, if there is one.
pub fn creator_version(dialect: Dialect) -> Option<&'static str> {
    Engine::of(dialect).map(|engine| engine.name)
}

/// The class is named after the file. Returns what the component cannot do as the preview does.
pub fn write(scene: &Scene, preset: &Preset, path: &Path) -> Result<Vec<Diagnostic>, Diagnostic> {
    let dialect = scene.effect.dialect;
    let engine = Engine::of(dialect).ok_or_else(|| {
        Diagnostic::error("export", format!("components are for Creator 3.x and 2.4, and this is a {dialect} effect"))
            .in_file(&preset.effect)
            .with_help("rewrite it with `spritefx convert` first")
    })?;
    Sources::of(scene, preset).spare(path)?;
    save::write(path, class::text(Script::new(engine), scene, &preset.material, path).as_bytes())?;
    let note = |message: String| Diagnostic::note("component", message).in_file(path);
    Ok(shortfalls(engine, scene, preset).into_iter().map(note).collect())
}

fn shortfalls(engine: &Engine, scene: &Scene, Preset { material, stage, .. }: &Preset) -> Vec<String> {
    let uniforms = scene.programs.iter().flat_map(|(_, program)| program.stages()).flat_map(|stage| &stage.uniforms);
    let mut notes = Vec::new();
    for uniform in uniforms.filter(|uniform| uniform.slot.is_some()) {
        let name = &uniform.name;
        if name == "cc_time" {
            notes.push(
                "the effect reads cc_time, the engine's own clock, which a component cannot slow down or start again; \
                 a property with a clock driver follows the game's time"
                    .into(),
            );
        } else if uniform.is_attribute {
            notes.push(format!("\"{name}\" is a vertex attribute, which a material cannot set"));
        }
    }
    notes.extend(scene.textures.keys().map(|path| match builtin::name(path) {
        Some(name) => {
            format!("\"{name}\" is built into spritefx: save a .mtl into your project to get the picture too")
        }
        None => format!("assign \"{}\" in the component or in the Sprite's material", paths::file_name(path)),
    }));
    if stage.blend.is_some() {
        notes.push("the stage's blend mode is for the preview only; set the effect's blendState to match".into());
    }
    if !engine.makes_material && scene.technique > 0 {
        notes.push(format!("choose technique {} in the Sprite's material", scene.technique));
    }
    if !engine.makes_material && material.passes.iter().any(|pass| pass.states.is_some()) {
        notes.push("the preset's pass states are left out; set them in the effect".into());
    }
    notes.sort();
    notes.dedup();
    notes
}
