//! A TypeScript component that gives a Sprite's material the preset's values, and plays its drivers on the game's time.

mod class;
mod engine;
mod lifecycle;
mod motion;
mod script;
mod settings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::engine::Engine;
use self::script::{Script, pascal_case};
use super::{ExportProblem, Sources};
use crate::effect::{Effect, is_shadertoy_path};
use crate::glsl::Scalar;
use crate::material::mtl::Shape;
use crate::material::{Material, Preset, Value};
use crate::recipe::Baking;
use crate::scene::Scene;
use crate::source::save::{Consent, Planned};
use crate::source::{Diagnostic, Problem, builtin, disk, paths};
use crate::words::{Language, text};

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
    if preset.is_stack() {
        return Err(crate::stack::StackProblem::NoComponent.error().in_file(path));
    }
    let engine = engine_of(&scene.effect)?;
    let mut material = preset.material.clone();
    let (pictures, files) = bake(&mut material, scene, path)?;
    let text = class::text(Script::new(engine), scene, &material, path);
    Sources::of(scene, preset).write_script(path, &text, files, consent)?;
    let assign = pictures.iter().map(|picture| ExportProblem::AssignPicture { name: paths::file_name(picture) });
    Ok(shortfalls(engine, scene, preset)
        .into_iter()
        .chain(assign)
        .map(|problem| problem.note().in_file(path))
        .collect())
}

/// Puts a picture beside the script in place of each recipe. Returns the pictures, and the files to write.
fn bake(
    material: &mut Material,
    scene: &Scene,
    script: &Path,
) -> Result<(BTreeSet<PathBuf>, Vec<Planned>), Diagnostic> {
    // The script that is being replaced names its pictures in its fields' tooltips.
    let (old_script, mut earlier) = (disk::text(script).ok(), Vec::new());
    let is_named = |path: &PathBuf| old_script.as_ref().is_some_and(|old| old.text.contains(&paths::file_name(path)));
    for (name, _) in material.values_mut().filter(|(_, value)| matches!(value, Value::Recipe(_))) {
        let usual = Baking::usual_path(script, name);
        earlier.extend(paths::numbered(&usual).take_while(|path| path.exists()).filter(is_named));
    }
    let generation = Shape::of_dialect(scene.effect.dialect).traits().generation;
    let mut baking = Baking::new(script, generation, earlier, material.textures(), &Vec::from_iter(material.recipes()));
    let mut pictures = BTreeSet::new();
    for (name, value) in material.values_mut() {
        if let Value::Recipe(recipe) = value {
            let (picture, _) = baking.picture(name, recipe)?;
            pictures.insert(picture.clone());
            *value = Value::Texture(picture);
        }
    }
    Ok((pictures, baking.files))
}

fn engine_of(Effect { dialect, file, .. }: &Effect) -> Result<&'static Engine, Diagnostic> {
    match Engine::of(*dialect) {
        Some(engine) if !is_shadertoy_path(&file.path) => Ok(engine),
        _ => Err(ExportProblem::NoEngine.error().in_file(&file.path).with_help(text!(export_no_engine_help))),
    }
}

fn shortfalls(engine: &Engine, scene: &Scene, Preset { material, stage, .. }: &Preset) -> Vec<ExportProblem> {
    let uniforms = scene.stages().flat_map(|stage| &stage.uniforms);
    let mut notes = Vec::new();
    for uniform in uniforms.filter(|uniform| uniform.slot.is_some()) {
        let name = uniform.name.clone();
        if name == "cc_time" {
            notes.push(ExportProblem::EngineClock);
        } else if uniform.is_attribute {
            notes.push(ExportProblem::Attribute { name });
        } else if engine.makes_material && uniform.ty.scalar != Scalar::Float {
            notes.push(ExportProblem::ZeroInWebgl1 { name });
        }
    }
    for sampler in scene.stages().flat_map(|stage| &stage.samplers) {
        let name = &sampler.name;
        let is_set = material.drivers.contains_key(name)
            || scene.passes().iter().any(|pass| material.value(pass.index, name).is_some());
        if is_set && !engine.can_set(sampler) {
            notes.push(ExportProblem::SamplerLeftOut { name: name.clone() });
        }
    }
    for path in scene.textures.keys() {
        notes.push(match builtin::name(path) {
            Some(name) => ExportProblem::BuiltinPicture { name: name.into() },
            None => ExportProblem::AssignPicture { name: paths::file_name(path) },
        });
    }
    if stage.blend.is_some() {
        notes.push(ExportProblem::BlendLeftOut);
    }
    if !engine.makes_material && scene.technique > 0 {
        notes.push(ExportProblem::ChooseTechnique { technique: scene.technique });
    }
    if !engine.makes_material && material.passes.iter().any(|pass| pass.states.is_some()) {
        notes.push(ExportProblem::StatesLeftOut);
    }
    // The order is the same in every language.
    notes.sort_by_cached_key(|note| note.text().in_language(Language::English));
    notes.dedup();
    notes
}
