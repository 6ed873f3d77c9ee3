//! Loads each layer of a stack alone, so that its faults point into its own file, and merges them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::compile::{Programs, compile, compiled_passes};
use super::{Loaded, LoadedLayer, Request};
use crate::effect::{Dialect, Effect};
use crate::material::{Controls, MAX_LAYERS, Material, Passes, Preset, layer_key};
use crate::scene::Shot;
use crate::shader::Options;
use crate::source::{Diagnostic, Files, Workspace, paths};
use crate::stack::{self, Defaults, Merged, StackProblem};
use crate::stage::Stage;
use crate::words::text;

impl Loaded {
    /// The layers as one effect, with these values of the stack.
    pub fn merged(&self, material: &Material, dialect: Dialect, defaults: Defaults) -> Result<Merged, Vec<Diagnostic>> {
        let materials: Vec<Material> = self.layers.iter().map(|layer| material.of_layer(layer.place)).collect();
        let mut layers = Vec::new();
        for (LoadedLayer { place, loaded }, material) in self.layers.iter().zip(&materials) {
            let Some(scene) = &loaded.scene else { return Err(loaded.faults.clone()) };
            let refusal = |problem: StackProblem| problem.error().in_file(&scene.effect.file.path);
            if !matches!(scene.effect.dialect, Dialect::V3 | Dialect::V2) {
                return Err(refusal(StackProblem::OldDialect).with_help(text!(document_convert_help)).into());
            }
            let [compiled] = scene.passes()[..] else {
                let fault = refusal(StackProblem::NotOnePass { count: scene.programs.len() });
                return Err(fault.with_help(text!(stack_not_one_pass_help)).into());
            };
            let own = &loaded.request.preset.material;
            let state = Shot { scene, material: own, stage: &Default::default(), time_secs: 0.0 }.states()[0];
            layers.push(stack::Layer { place: *place, effect: &scene.effect, compiled, state, material });
        }
        Ok(stack::merge(&layers, dialect, defaults)?)
    }

    /// A 2.x layer means a 2.x game.
    pub fn dialect_of_layers(&self) -> Dialect {
        let mut effects = self.layers.iter().filter_map(|layer| layer.loaded.effect.as_ref());
        if effects.any(|effect| effect.dialect == Dialect::V2) { Dialect::V2 } else { Dialect::V3 }
    }

    /// The effects that the user wrote or chose: a stack's layers, or else the one that is drawn.
    pub fn own_effects(&self) -> Vec<&Arc<Effect>> {
        if self.request.preset.is_stack() {
            self.layers.iter().filter_map(|layer| layer.loaded.effect.as_ref()).collect()
        } else {
            self.effect.iter().collect()
        }
    }
}

/// What the merged effect of a file is called.
pub fn stack_path(file: &Path) -> PathBuf {
    let name = format!("{}-stack.effect", paths::stem(file).trim_start_matches("builtin:"));
    paths::absolute(&file.with_file_name(name))
}

/// Fills in the layers, the merged effect, its controls and the starter values.
pub(super) fn compile_stack(loaded: &mut Loaded, files: &Files) -> Result<(Arc<Effect>, Programs), Vec<Diagnostic>> {
    load_layers(loaded, files)?;
    let preset = &loaded.request.preset;
    let merged = loaded.merged(&preset.material, loaded.dialect_of_layers(), Defaults::OfEffects)?;
    let path = stack_path(&preset.effect);
    let unmergeable = |faults: Vec<Diagnostic>| {
        let fault = StackProblem::Unmergeable.error().in_file(&preset.effect).with_help(text!(stack_unmergeable_help));
        [vec![fault], faults].concat()
    };
    let effect = Arc::new(merged.effect(&path, files).map_err(unmergeable)?);
    let mut programs =
        compile(&effect, &Material::default(), Options::default(), &files.cache()).map_err(unmergeable)?;
    for program in programs.iter_mut().filter_map(|(_, program)| Arc::get_mut(program)) {
        let scenes = loaded.layers.iter().filter_map(|layer| layer.loaded.scene.as_ref());
        program.merged_from = scenes.flat_map(|scene| &scene.programs).map(|(_, own)| own.clone()).collect();
    }

    let passes = Passes::of(&effect, 0);
    let mut controls = Controls::new(passes, &compiled_passes(passes.all, &programs));
    // The merged effect's own macros only turn layers off, which hiding does here.
    controls.macros.clear();
    for LoadedLayer { place, loaded } in &loaded.layers {
        for (name, declared) in &loaded.controls.macros {
            let mut keyed = declared.clone();
            keyed.name = layer_key(*place, name);
            keyed.editor.display_name.get_or_insert_with(|| name.clone());
            keyed.editor.parent = declared.editor.parent.as_ref().map(|parent| layer_key(*place, parent));
            controls.macros.insert(keyed.name.clone(), keyed);
        }
    }
    (loaded.controls, loaded.effect) = (controls, Some(effect.clone()));
    Ok((effect, programs))
}

fn load_layers(loaded: &mut Loaded, files: &Files) -> Result<(), Vec<Diagnostic>> {
    let layers = loaded.request.preset.all_layers();
    if layers.len() > MAX_LAYERS {
        return Err(StackProblem::TooManyLayers { limit: MAX_LAYERS }.error().in_file(&layers[0].effect).into());
    }
    let mut faults = Vec::new();
    for place in (0..layers.len()).filter(|place| !layers[*place].hidden) {
        let Request { preset, starters, is_material } = &loaded.request;
        let starters = if place == 0 { starters.clone() } else { None };
        let alone = Request { preset: preset.layer_alone(place), starters, is_material: *is_material }.load(files);
        if let Some(starters) = &alone.request.starters {
            loaded.request.set_starters(starters.clone());
        }
        loaded.suggested.add_layer(place, &alone.suggested);
        loaded.remarks.extend(alone.remarks.iter().cloned());
        if alone.scene.is_some() { &mut loaded.faults } else { &mut faults }.extend(alone.faults.iter().cloned());
        loaded.layers.push(LoadedLayer { place, loaded: Arc::new(alone) });
    }
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

/// What a file gives as layers to add: a preset or a material with its values, or an effect with its starter values.
pub fn layers_in(path: &Path, stage: &Stage, workspace: &Workspace) -> Result<Preset, Diagnostic> {
    let mut document = super::Document::open(path, workspace)?;
    if let Some(missing) = document.missing_effect() {
        return Err(missing.clone());
    }
    // Some starter values depend on the sprite.
    document.preset.stage = stage.clone();
    document.load(workspace);
    Ok(document.preset)
}
