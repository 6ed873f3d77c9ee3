//! A TypeScript component that gives a Sprite's material the preset's values, and plays its drivers on the game's time.

mod class;
mod engine;
mod lifecycle;
mod motion;
mod script;
mod settings;

use std::path::Path;

use self::engine::Engine;
use self::script::{Script, pascal_case};
use super::Sources;
use crate::effect::{Effect, is_shadertoy_path};
use crate::glsl::Scalar;
use crate::material::Preset;
use crate::scene::Scene;
use crate::source::save::Consent;
use crate::source::{Diagnostic, builtin, paths};

/// Refuses an effect that neither Creator 3.x nor 2.4 loads.
pub fn accepts(effect: &Effect) -> Result<(), Diagnostic> {
    engine_of(effect).map(drop)
}

/// A name for the component of a document, in the style of Creator's scripts.
pub fn file_name(document_stem: &str) -> String {
    let class = Some(document_stem).filter(|stem| stem.is_ascii()).and_then(pascal_case);
    format!("{}.ts", class.as_deref().unwrap_or(document_stem))
}

/// The class is named after the file. Returns what the component cannot do as the preview does.
pub fn write(scene: &Scene, preset: &Preset, path: &Path, consent: &Consent) -> Result<Vec<Diagnostic>, Diagnostic> {
    let engine = engine_of(&scene.effect)?;
    let text = class::text(Script::new(engine), scene, &preset.material, path);
    Sources::of(scene, preset).write_script(path, &text, consent)?;
    let note = |message: String| Diagnostic::note("component", message).in_file(path);
    Ok(shortfalls(engine, scene, preset).into_iter().map(note).collect())
}

fn engine_of(Effect { dialect, file, .. }: &Effect) -> Result<&'static Engine, Diagnostic> {
    Engine::of(*dialect).filter(|_| !is_shadertoy_path(&file.path)).ok_or_else(|| {
        Diagnostic::error("export", "a component needs an effect that Creator 3.x or 2.4 loads")
            .in_file(&file.path)
            .with_help("convert it to a 3.8 effect first")
    })
}

fn shortfalls(engine: &Engine, scene: &Scene, Preset { material, stage, .. }: &Preset) -> Vec<String> {
    let uniforms = scene.stages().flat_map(|stage| &stage.uniforms);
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
        } else if engine.makes_material && uniform.ty.scalar != Scalar::Float {
            notes.push(format!("\"{name}\" reads 0 where the game falls back to WebGL 1; declare it with floats"));
        }
    }
    for sampler in scene.stages().flat_map(|stage| &stage.samplers) {
        let name = &sampler.name;
        let is_set = material.drivers.contains_key(name)
            || scene.passes().iter().any(|pass| material.value(pass.index, name).is_some());
        if is_set && !engine.can_set(sampler) {
            notes.push(format!(
                "\"{name}\" is left out: Creator 2.4 cannot set a cube sampler, or an array of samplers"
            ));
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
