//! From a preset to something that can be drawn: reads the effect, compiles its passes, decodes its pictures.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::compile::{Programs, compile_with_starters, compiled_passes};
use super::layers::compile_stack;
use super::misfits::misfits;
use super::worlds::whole_screen;
use super::{DocumentProblem, Loaded, Request};
use crate::effect::{self, Effect, EffectProblem, LoadOptions};
use crate::label::{self, LabelProblem};
use crate::material::{
    CompiledPass, Controls, Material, Passes, Preset, Value, fit_lengths, starter_macros, starter_values,
};
use crate::project::Treatment;
use crate::recipe::RecipePictures;
use crate::scene::Scene;
use crate::shader::ShaderProblem;
use crate::source::{Diagnostic, Files, Severity, builtin, on_large_stack, sort_and_dedup};
use crate::stage::{ImageCache, Sprite, Stage, StageText, Texture, Wrap};
use crate::words::text;

/// Of each kind, faults and remarks.
const MAX_DIAGNOSTICS: usize = 200;

impl Request {
    pub fn load(self, files: &Files) -> Loaded {
        let mut loaded = self.load_as_part(files);
        if let Some(scene) = &mut loaded.scene {
            scene.read = Arc::new(files.wanted());
        }
        loaded
    }

    /// For one of the many materials of a world, which lists the files of them all once.
    pub(super) fn load_as_part(self, files: &Files) -> Loaded {
        let mut loaded = Loaded {
            request: self,
            effect: None,
            layers: Vec::new(),
            controls: Controls::default(),
            suggested: Material::default(),
            scene: None,
            lacks_sprite: false,
            faults: Vec::new(),
            remarks: Vec::new(),
        };
        match on_large_stack(|| fill(&mut loaded, files)) {
            Ok(Ok(())) => {}
            Ok(Err(faults)) => loaded.faults.extend(faults),
            Err(bug) => loaded.faults.push(bug.in_file(&loaded.request.preset.effect)),
        }
        for diagnostics in [&mut loaded.faults, &mut loaded.remarks] {
            sort_and_dedup(diagnostics);
            diagnostics.truncate(MAX_DIAGNOSTICS);
        }
        loaded.remarks.retain(|remark| {
            !loaded.faults.iter().any(|fault| fault.span == remark.span && fault.message() == remark.message())
        });
        loaded
    }
}

fn fill(loaded: &mut Loaded, files: &Files) -> Result<(), Vec<Diagnostic>> {
    let images = files.cache::<ImageCache>();
    let stated = label::load_sprite(&loaded.request.preset.stage, &images, files);
    let chosen = if loaded.request.preset.stage.shows_test_texture() { None } else { stated.as_ref().ok() };
    let (technique, (effect, programs)) = if loaded.request.preset.is_stack() {
        (0, compile_stack(loaded, files)?)
    } else {
        (loaded.request.preset.material.technique, compile_effect(loaded, chosen, files)?)
    };
    let sprite = stated.or_else(|fault| {
        loaded.faults.push(fault);
        loaded.lacks_sprite = true;
        Sprite::load(&Stage::default(), &images, files)
    })?;
    if let (Some(lettering), Some(StageText { font: Some(font), .. })) =
        (&sprite.lettering, &loaded.request.preset.stage.text)
        && !lettering.lacked.is_empty()
    {
        loaded.remarks.push(LabelProblem::LackedLetters { letters: lettering.lacked.clone() }.warning().in_file(font));
    }
    let backdrop = loaded.request.preset.stage.backdrop.as_ref().and_then(|path| {
        images.load(path, Treatment::default(), files).map_err(|fault| loaded.faults.push(fault)).ok()
    });
    let screen = whole_screen(loaded, backdrop.as_ref(), files);
    let textures = textures(loaded, &effect, files);
    let is_merged = loaded.request.preset.is_stack();
    loaded.scene = Some(Scene {
        effect,
        is_merged,
        technique,
        programs,
        sprite,
        backdrop,
        screen,
        textures,
        read: Arc::default(),
        workspace: files.workspace().clone(),
    });
    Ok(())
}

/// Fills in the effect, its controls and the starter values. `chosen` is the sprite, if one was chosen and can be read.
fn compile_effect(
    loaded: &mut Loaded,
    chosen: Option<&Sprite>,
    files: &Files,
) -> Result<(Arc<Effect>, Programs), Vec<Diagnostic>> {
    let preset = &loaded.request.preset;
    let options = LoadOptions { dialect: preset.dialect, shader: preset.shader.clone() };
    let effect = loaded.effect.insert(Arc::new(effect::load(&preset.effect, &options, files)?)).clone();
    loaded.remarks.extend(effect.diagnostics.iter().cloned());
    let technique = preset.material.technique;
    let Some(passes) = effect.techniques.get(technique).map(|technique| &technique.passes) else {
        let problem = DocumentProblem::NoSuchTechnique { technique, count: effect.techniques.len() };
        return Err(problem.error().in_file(&preset.effect).into());
    };
    // A chunk that we lack matters only if the code needs it, and then the compiler's errors name it.
    loaded.remarks.retain(|remark| !is_lacked_chunk(remark));
    let scope = passes.iter().filter(|pass| pass.in_default_phase).find_map(effect::out_of_scope);
    loaded.remarks.extend(scope.clone());
    let programs = match compile_with_starters(&effect, &mut loaded.request, &files.cache()) {
        Ok(programs) => programs,
        Err(errors) => {
            loaded.controls = Controls::new(Passes::of(&effect, technique), &[]);
            if let Some(mut scope) = scope
                && errors.iter().any(is_beyond_us)
            {
                loaded.remarks.clear();
                scope.severity = Severity::Error;
                return Err(scope.with_help(text!(document_own_chunks_help)).into());
            }
            return Err(errors);
        }
    };
    loaded.remarks.extend(programs.iter().flat_map(|(_, program)| program.diagnostics.iter().cloned()));
    if programs.is_empty() {
        let note = DocumentProblem::NoPass.note().at(&passes[0].span);
        loaded.remarks.push(note.with_help(text!(document_no_pass_help)));
    }

    let compiled = compiled_passes(passes, &programs);
    loaded.controls = Controls::new(Passes::of(&effect, technique), &compiled);
    let defines = match &loaded.request.starters {
        Some(starters) => starters.defines.clone(),
        None => starter_macros(passes, effect.dialect).0,
    };
    let values = starter_values_on(&loaded.request.preset.stage, chosen, &loaded.controls, &compiled, &effect);
    loaded.suggested = Material { defines, ..values };
    loaded.request.set_starters(loaded.suggested.clone());
    loaded.remarks.extend(stale_names(&loaded.request.preset, &loaded.controls, &effect));
    if !loaded.request.is_material {
        for misfit in misfits(&loaded.request.preset.material, &loaded.controls) {
            let list = if misfit.is_error() { &mut loaded.faults } else { &mut loaded.remarks };
            list.push(misfit.in_file(&effect.file.path));
        }
    }

    Ok((effect, programs))
}

impl Loaded {
    /// For an effect opened alone, the values that it would start with on another stage's sprite.
    pub fn material_on(&self, stage: &Stage, sprite: &Sprite) -> Option<Material> {
        let (scene, starters) = (self.scene.as_ref()?, self.request.starters.as_ref()?);
        if self.request.preset.is_stack() {
            return None;
        }
        let values = starter_values_on(stage, Some(sprite), &self.controls, &scene.passes(), &scene.effect);
        let mut request = self.request.clone();
        request.set_starters(Material { defines: starters.defines.clone(), ..values });
        Some(request.preset.material)
    }
}

fn starter_values_on(
    stage: &Stage,
    chosen: Option<&Sprite>,
    controls: &Controls,
    passes: &[CompiledPass<'_>],
    effect: &Effect,
) -> Material {
    let is_sample = stage.text.is_none() && builtin::name(&stage.sprite_path()).is_some();
    let mut values = starter_values(controls, passes, effect.dialect, if is_sample { None } else { chosen });
    fit_lengths(&mut values, controls, || chosen.map(Sprite::untrimmed_size_px));
    values
}

fn is_lacked_chunk(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.problem(), Some(EffectProblem::LackedChunk { .. }))
}

/// Whether an error is about valid code that we cannot draw, as is usual in an effect that is not for sprites.
fn is_beyond_us(error: &Diagnostic) -> bool {
    is_lacked_chunk(error)
        || matches!(
            error.problem(),
            Some(ShaderProblem::SamplerType { .. } | ShaderProblem::SamplerInStruct | ShaderProblem::CannotRun { .. })
        )
}

fn textures(loaded: &mut Loaded, effect: &Effect, files: &Files) -> HashMap<PathBuf, Texture> {
    let wrap = if effect.dialect.rules().textures_repeat { Wrap::Repeat } else { Wrap::Clamp };
    let material = &loaded.request.preset.material;
    let active = loaded.controls.properties.values().filter(|control| control.active && control.numbers().is_none());
    let mut textures = HashMap::new();
    for value in
        active.flat_map(|control| control.passes.iter().filter_map(|pass| material.value(*pass, &control.name)))
    {
        if let Value::Recipe(recipe) = value {
            // Made here, so that the first frame finds it ready.
            files.cache::<RecipePictures>().texture(recipe);
        }
        let Value::Texture(path) = value else { continue };
        match Texture::load(path, wrap, &files.cache(), files) {
            Ok(texture) => drop(textures.insert(path.clone(), texture)),
            Err(fault) => loaded.faults.push(fault),
        }
    }
    textures
}

/// A name that the effect no longer has is kept, and gets a note.
pub fn stale_names(preset: &Preset, controls: &Controls, effect: &Effect) -> Vec<Diagnostic> {
    let material = &preset.material;

    let words = LazyCell::new(|| {
        effect.units().flat_map(|unit| &unit.tokens).map(|token| token.text.as_str()).collect::<HashSet<_>>()
    });
    let is_stale = |name: &&String| {
        !controls.properties.contains_key(*name)
            && !controls.macros.contains_key(*name)
            && !words.contains(name.as_str())
    };
    let by_pass = material.passes.iter().flat_map(|pass| pass.properties.keys().chain(pass.defines.keys()));
    let moved = material.drivers.keys().chain(material.clips.values().flat_map(|clip| clip.keys.keys()));
    let names = material.properties.keys().chain(moved).chain(material.defines.keys()).chain(by_pass);
    let note = |name: &String| {
        let note = DocumentProblem::UnusedValue { name: name.clone() }.note().in_file(&preset.effect);
        note.suggesting(name, controls.properties.keys().chain(controls.macros.keys()).map(String::as_str))
    };
    names.filter(is_stale).take(MAX_DIAGNOSTICS).map(note).collect()
}
