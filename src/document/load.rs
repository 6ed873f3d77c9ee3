//! From a preset to something that can be drawn: reads the effect, compiles its passes, decodes its pictures.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::misfits::misfits;
use crate::effect::{self, Effect, LoadOptions, MacroKind, MacroValue};
use crate::material::{
    CompiledPass, Controls, Material, Passes, Preset, Value, follow_starters, starter_macros, starter_values,
};
use crate::project::Treatment;
use crate::scene::{Scene, Shot};
use crate::shader::{self, Program};
use crate::source::{Diagnostic, Files, Severity, on_large_stack, sort_and_dedup};
use crate::stage::{ImageCache, Sprite, Stage, Texture, Wrap};

/// How many switches are tried, one at a time, on an effect that does not compile with all of them off.
const MAX_SWITCHES_TRIED: usize = 24;
/// The tokens that the passes of a technique may expand to, in all.
const MAX_TOKENS: usize = 2_000_000;
/// Of each kind, faults and remarks.
const MAX_DIAGNOSTICS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub preset: Preset,
    /// The starter values given so far; nothing for a saved material, which gets none.
    pub starters: Option<Material>,
    /// Whether the values are a `.mtl`'s, which often have another length than their uniform, to no harm.
    pub is_material: bool,
}

/// As much as could be made of a request.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The request, with its starter values brought up to date.
    pub request: Request,
    pub effect: Option<Arc<Effect>>,
    pub controls: Controls,
    /// The starter values that the effect would get if it were opened alone.
    pub suggested: Material,
    /// Present when the effect compiled. A picture that could not be read has a stand-in here, and a fault.
    pub scene: Option<Scene>,
    /// Whether the stage's sprite could not be read.
    pub lacks_sprite: bool,
    /// What keeps the true picture from being drawn.
    pub faults: Vec<Diagnostic>,
    /// Everything else worth saying, what Creator would refuse included.
    pub remarks: Vec<Diagnostic>,
}

type Programs = Vec<(usize, Arc<Program>)>;

impl From<Preset> for Request {
    fn from(preset: Preset) -> Self {
        Self { preset, starters: None, is_material: false }
    }
}

impl Request {
    /// Whether a scene loaded for this request also draws `other`: only numbers differ, or the stage's plain settings.
    pub fn serves(&self, other: &Preset) -> bool {
        fn needs(preset: &Preset) -> impl PartialEq {
            let Preset { effect, dialect, shader, material, stage, .. } = preset;
            let by_pass: Vec<_> = material
                .passes
                .iter()
                .map(|pass| (&pass.defines, &pass.states))
                .enumerate()
                .filter(|(_, (defines, states))| !defines.is_empty() || states.is_some())
                .collect();
            let plain = Stage {
                time: None,
                color: None,
                size: None,
                position: None,
                canvas: None,
                margin: None,
                loop_secs: None,
                background: None,
                sprite_type: None,
                fill: None,
                trim: None,
                ..stage.clone()
            };
            (
                effect,
                dialect,
                shader,
                material.technique,
                &material.defines,
                by_pass,
                material.textures().collect::<Vec<_>>(),
                plain,
            )
        }
        needs(&self.preset) == needs(other)
    }

    fn set_starters(&mut self, new: Material) {
        if let Some(old) = &mut self.starters {
            follow_starters(&mut self.preset.material, old, &new);
            *old = new;
        }
    }
}

impl Loaded {
    /// The frame at a time, or what stops it from being drawn.
    pub fn shot(&self, time_secs: f64) -> Result<Shot<'_>, Vec<Diagnostic>> {
        let Preset { material, stage, .. } = &self.request.preset;
        let scene = self.scene.as_ref().filter(|_| self.faults.is_empty()).ok_or_else(|| self.faults.clone())?;
        Ok(Shot { scene, material, stage, time_secs })
    }
}

impl Request {
    pub fn load(self, files: &Files) -> Loaded {
        let mut loaded = Loaded {
            request: self,
            effect: None,
            controls: Controls::default(),
            suggested: Material::default(),
            scene: None,
            lacks_sprite: false,
            faults: Vec::new(),
            remarks: Vec::new(),
        };
        let outcome = on_large_stack(|| fill(&mut loaded, files));
        loaded.faults.extend(
            outcome
                .unwrap_or_else(|bug| Err(bug.in_file(&loaded.request.preset.effect).into()))
                .err()
                .into_iter()
                .flatten(),
        );
        for diagnostics in [&mut loaded.faults, &mut loaded.remarks] {
            sort_and_dedup(diagnostics);
            diagnostics.truncate(MAX_DIAGNOSTICS);
        }
        loaded.remarks.retain(|remark| {
            !loaded.faults.iter().any(|fault| (&fault.span, &fault.message) == (&remark.span, &remark.message))
        });
        loaded
    }
}

fn fill(loaded: &mut Loaded, files: &Files) -> Result<(), Vec<Diagnostic>> {
    let preset = &loaded.request.preset;
    let options = LoadOptions { dialect: preset.dialect, shader: preset.shader.clone() };
    let effect = loaded.effect.insert(Arc::new(effect::load(&preset.effect, &options, files)?)).clone();
    loaded.remarks.extend(effect.diagnostics.iter().cloned());
    let technique = preset.material.technique;
    let Some(passes) = effect.techniques.get(technique).map(|technique| &technique.passes) else {
        let message =
            format!("there is no technique {technique}: this effect has {}, counted from 0", effect.techniques.len());
        return Err(Diagnostic::error("technique", message).in_file(&preset.effect).into());
    };
    // A chunk that we lack matters only if the code needs it, and then the compiler's errors name it.
    loaded.remarks.retain(|remark| remark.code != "unsupported");
    let scope = passes.iter().filter(|pass| pass.in_default_phase).find_map(effect::out_of_scope);
    loaded.remarks.extend(scope.clone());
    let programs = compile_with_starters(&effect, &mut loaded.request, &files.cache()).map_err(|errors| {
        loaded.controls = Controls::new(Passes::of(&effect, technique), &[]);
        let lacks_chunk = errors.iter().any(|error| error.code == "unsupported");
        let Some(mut scope) = scope.filter(|_| lacks_chunk) else { return errors };
        loaded.remarks.clear();
        scope.severity = Severity::Error;
        scope.with_help("to draw it on a quad all the same, give spritefx your Creator's chunks: --chunks DIR").into()
    })?;
    loaded.remarks.extend(programs.iter().flat_map(|(_, program)| program.diagnostics.iter().cloned()));
    if programs.is_empty() {
        let note = Diagnostic::note("no-pass", "a Sprite draws no pass of this technique").at(&passes[0].span);
        loaded.remarks.push(note.with_help("each pass has another `phase`, or a `switch` that is off"));
    }

    let compiled: Vec<_> = programs
        .iter()
        .map(|(index, program)| CompiledPass { index: *index, pass: &passes[*index], program })
        .collect();
    loaded.controls = Controls::new(Passes::of(&effect, technique), &compiled);
    let defines = loaded
        .request
        .starters
        .as_ref()
        .map_or_else(|| starter_macros(passes, effect.dialect).0, |starters| starters.defines.clone());
    loaded.suggested = Material { defines, ..starter_values(&loaded.controls, &compiled, effect.dialect) };
    loaded.request.set_starters(loaded.suggested.clone());
    loaded.remarks.extend(stale_names(&loaded.request.preset, &loaded.controls, &effect));
    if !loaded.request.is_material {
        for misfit in misfits(&loaded.request.preset.material, &loaded.controls) {
            let list = if misfit.is_error() { &mut loaded.faults } else { &mut loaded.remarks };
            list.push(misfit.in_file(&effect.file.path));
        }
    }

    let (stage, images) = (&loaded.request.preset.stage, files.cache::<ImageCache>());
    let sprite = Sprite::load(stage, &images, files).or_else(|fault| {
        loaded.faults.push(fault);
        loaded.lacks_sprite = true;
        Sprite::load(&Stage::default(), &images, files)
    })?;
    let backdrop = stage.backdrop.as_ref().and_then(|path| {
        images.load(path, Treatment::default(), files).map_err(|fault| loaded.faults.push(fault)).ok()
    });
    let textures = textures(loaded, &effect, files);
    loaded.scene =
        Some(Scene { effect, technique, programs, sprite, backdrop, textures, workspace: files.workspace().clone() });
    Ok(())
}

fn textures(loaded: &mut Loaded, effect: &Effect, files: &Files) -> HashMap<PathBuf, Texture> {
    let wrap = if effect.dialect.rules().textures_repeat { Wrap::Repeat } else { Wrap::Clamp };
    let material = &loaded.request.preset.material;
    let active = loaded.controls.properties.values().filter(|control| control.active && control.numbers().is_none());
    let mut textures = HashMap::new();
    for value in
        active.flat_map(|control| control.passes.iter().filter_map(|pass| material.value(*pass, &control.name)))
    {
        let Value::Texture(path) = value else { continue };
        match Texture::load(path, wrap, &files.cache(), files) {
            Ok(texture) => drop(textures.insert(path.clone(), texture)),
            Err(fault) => loaded.faults.push(fault),
        }
    }
    textures
}

/// Compiles each pass of the material's technique that a Sprite draws.
pub fn compile(
    effect: &Effect,
    material: &Material,
    options: shader::Options,
    cache: &shader::Cache,
) -> Result<Programs, Vec<Diagnostic>> {
    let (mut programs, mut errors, mut tokens) = (Vec::new(), Vec::new(), 0);
    for (index, pass) in
        effect.techniques.get(material.technique).into_iter().flat_map(|technique| &technique.passes).enumerate()
    {
        match material
            .defines_of(Passes::of(effect, material.technique), index)
            .map(|defines| shader::compile(pass, effect.dialect, &defines, options, cache))
        {
            Some(Ok(program)) => {
                tokens += program.vertex.source.len() + program.fragment.source.len();
                programs.push((index, Arc::new(program)));
            }
            Some(Err(found)) => errors.extend(found),
            None => {}
        }
        if tokens > MAX_TOKENS {
            errors.push(Diagnostic::limit(
                format!("the passes expand past the limit of {MAX_TOKENS} tokens"),
                &pass.span,
            ));
        }
        if errors.iter().any(|error| error.code == "limit") {
            break;
        }
    }
    if errors.is_empty() { Ok(programs) } else { Err(errors) }
}

/// Gives a bare effect its starter macros first, and then any switch that it cannot compile without.
fn compile_with_starters(
    effect: &Effect,
    request: &mut Request,
    cache: &shader::Cache,
) -> Result<Programs, Vec<Diagnostic>> {
    let compile = |request: &Request| compile(effect, &request.preset.material, shader::Options::default(), cache);
    let Some(old) = request.starters.clone() else { return compile(request) };
    let passes = &effect.techniques[request.preset.material.technique].passes;
    let macros = Controls::new(Passes::of(effect, request.preset.material.technique), &[]).macros;
    let mut defines: IndexMap<_, _> = old
        .defines
        .iter()
        .filter(|(name, _)| macros.contains_key(*name))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    let (usual, main_switch) = starter_macros(passes, effect.dialect);
    defines.extend(usual);
    request.set_starters(Material { defines: defines.clone(), ..old.clone() });
    let try_with = |names: &[&str], request: &mut Request| {
        let mut trial = request.clone();
        let turned_on = names.iter().map(|name| ((*name).to_owned(), MacroValue::Bool(true)));
        trial.set_starters(Material { defines: defines.clone().into_iter().chain(turned_on).collect(), ..old.clone() });
        compile(&trial).ok().inspect(|_| *request = trial)
    };
    let main_switch = main_switch.filter(|name| macros.contains_key(*name) && !defines.contains_key(*name));
    if let Some(programs) = main_switch.and_then(|name| try_with(&[name], request)) {
        return Ok(programs);
    }
    let errors = match compile(request) {
        Err(errors) if errors.iter().any(|error| is_declared_in_a_branch(error, effect)) => errors,
        outcome => return outcome,
    };
    let switches: Vec<&str> = macros
        .iter()
        .filter(|(name, own)| own.kind == MacroKind::Bool && !request.preset.material.defines.contains_key(*name))
        .map(|(name, _)| name.as_str())
        .collect();
    let mut trials = switches.chunks(1).take(MAX_SWITCHES_TRIED).chain([&switches[..]]);
    trials.find_map(|names| try_with(names, request)).ok_or(errors)
}

/// Whether an error is about a name that the effect does declare, in code that the macros left out.
fn is_declared_in_a_branch(error: &Diagnostic, effect: &Effect) -> bool {
    let Some(span) = &error.span else { return false };

    let name = error.message.split('"').nth(1).unwrap_or(span.text());
    let declares = |pair: &[crate::glsl::Token]| {
        pair[1].is(name) && pair[1].span != *span && pair[0].is_word() && !pair[0].is("return")
    };
    effect.units().flat_map(|unit| unit.tokens.windows(2)).any(declares)
}

/// A name that the effect no longer has is kept, and gets a note.
fn stale_names(preset: &Preset, controls: &Controls, effect: &Effect) -> Vec<Diagnostic> {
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
    let names = material.properties.keys().chain(material.drivers.keys()).chain(material.defines.keys()).chain(by_pass);
    let note = |name: &String| {
        let note = Diagnostic::note(
            "unused-value",
            format!("the effect has no \"{name}\", so its value is kept but not used"),
        )
        .in_file(&preset.effect);
        note.suggesting(name, controls.properties.keys().chain(controls.macros.keys()).map(String::as_str))
    };
    names.filter(is_stale).take(MAX_DIAGNOSTICS).map(note).collect()
}
