//! A checked conversion: rewrites an effect for Creator 3.8, then draws old and new to see whether they match.

use std::path::{Path, PathBuf};

use image::RgbaImage;

use crate::convert::{self, CODE, Values};
use crate::document::{Loaded, Loader, Request};
use crate::effect::{Dialect, Effect, LoadOptions, MacroKind, MacroValue};
use crate::material::{DriverInputs, Motion, Preset, Value};
use crate::render::Gpu;
use crate::source::{Diagnostic, Files, paths, save};
use crate::stage::Color;
use crate::{check, project};

/// Of 255, on every channel. Two drivers running the engine agree this closely.
const TOLERANCE: u8 = 3;
/// The share of pixels that may be further off.
const OUTLIERS: f64 = 0.01;
/// Seconds after the stage's own time at which an animated effect is also compared.
const LATER_SECS: [f64; 2] = [0.4, 1.3];
/// How many techniques and switches are compared besides the ones in use.
const MAX_VARIANTS: usize = 12;

#[derive(Clone, Debug)]
pub struct Conversion {
    /// The new effect.
    pub text: String,
    /// What could not be carried over, and what changed, pointed out in the original.
    pub notes: Vec<Diagnostic>,
    /// What Creator 3.8 would say of the new effect.
    pub verdict: Vec<Diagnostic>,
    /// The first pair of pictures that differ or, if none does, the first pair. Without one, the reason.
    pub comparison: Result<Comparison, Diagnostic>,
    /// The files that the original was read from.
    originals: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub old: RgbaImage,
    pub new: RgbaImage,
    /// The share of pixels that differ.
    pub difference: f64,
    /// What was set for this pair, such as `USE_GLOW = true`, beyond the document's own values.
    pub setting: Option<String>,
    pub time_secs: f64,
    /// How many pairs were drawn.
    pub pairs: usize,
}

impl Comparison {
    pub fn matches(&self) -> bool {
        self.difference <= OUTLIERS
    }
}

impl Conversion {
    /// Converts what is loaded. Nothing is written: `output` is only the name that messages give the new effect.
    pub fn new(
        old: &Loaded,
        loader: &Loader,
        gpu: Result<&Gpu, Diagnostic>,
        output: &Path,
    ) -> Result<Self, Vec<Diagnostic>> {
        let scene = old.shot(0.0)?.scene;
        let values = previewed_values(old);
        let converted = convert::convert(&scene.effect, &values)?;
        let output = paths::absolute(output);
        let files = Files::default().with(&output, converted.text.as_str());
        let options = LoadOptions { dialect: Some(Dialect::V3), shader: None, chunks: None };
        let mut verdict = check::verdict(&output, &options, &files);
        verdict.retain(|remark| remark.severity != crate::source::Severity::Note);
        // A chunk folder is one Creator's, and here it is the old one's.
        let new_loader = Loader { chunks: None, ..loader.clone() };
        let comparison = gpu.and_then(|gpu| Judge { gpu, loader, new_loader, files, output }.compare(old));
        let mut notes = converted.notes;
        notes.extend(driven_by_script(old, &scene.effect, &values));
        Ok(Self { text: converted.text, notes, verdict, comparison, originals: originals(&scene.effect) })
    }

    pub fn is_accepted(&self) -> bool {
        !self.verdict.iter().any(Diagnostic::is_error)
    }

    /// The notes, then the verdict, then what kept the pictures from being compared.
    pub fn findings(&self) -> Vec<&Diagnostic> {
        let reason = self
            .comparison
            .as_ref()
            .err()
            .filter(|reason| self.verdict.iter().all(|own| own.span.is_none() || own.span != reason.span));
        self.notes.iter().chain(&self.verdict).chain(reason).collect()
    }

    /// Refuses to write over the original, by whatever path or link it is named.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        if self.originals.iter().any(|original| is_same_file(original, &paths::absolute(path))) {
            let fault = Diagnostic::error("save", "this is the original, which a conversion never overwrites");
            return Err(fault.in_file(path).with_help("give the new effect another name or folder"));
        }
        save::write(path, self.text.as_bytes())
    }
}

/// A name for the new effect, beside the original.
pub fn suggested_path(effect: &Effect) -> PathBuf {
    let name = effect.shader.clone().unwrap_or_else(|| paths::stem(&effect.file.path));
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter), "-");
    effect.file.path.with_file_name(format!("{name}-3.8.effect"))
}

/// Says so if `path` lies in a Creator 2.x project, as it does beside the original.
pub fn misplaced(path: &Path) -> Option<Diagnostic> {
    let path = paths::absolute(path);
    let version = project::version_of_project(project::root_of(&path)?, &Files::default())?;
    let warning = Diagnostic::warning(CODE, "the new effect is inside a Creator 2.x project, which cannot import it");
    (version.major < 3).then(|| {
        warning.in_file(&path).with_help("move it to your 3.8 project; until then, open it with --dialect 3.x")
    })
}

fn originals(effect: &Effect) -> Vec<PathBuf> {
    let units = effect.techniques.iter().flat_map(|own| &own.passes).flat_map(|pass| [&pass.vert, &pass.frag]);
    let mut files: Vec<&Path> = units.flat_map(|unit| &unit.tokens).map(|token| &*token.span.file.path).collect();
    files.dedup();
    files.into_iter().chain([&*effect.file.path]).map(Path::to_owned).collect()
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|own| (own.dev(), own.ino())).ok()
    };
    // Saving replaces a name and not the file behind it, so a hard link that this misses is still safe.
    #[cfg(not(unix))]
    let identity = |path: &Path| dunce::canonicalize(path).ok();
    first == second || identity(first).is_some_and(|own| Some(own) == identity(second))
}

/// The values that the preview shows at time zero.
fn previewed_values(old: &Loaded) -> Values {
    let Ok(shot) = old.shot(0.0) else { return Values::default() };
    let inputs = DriverInputs { time_secs: 0.0, layout: shot.layout(), node_color: shot.stage.node_color() };
    let value = |control: &crate::material::Control| {
        let count = control.numbers()?.ty.components();
        let numbers = match shot.material.drivers.get(&control.name) {
            // The rest of a size are reciprocals, which a script's own value would not have.
            Some(driver) if matches!(driver.motion, Motion::Size { .. }) => {
                driver.motion.numbers(&inputs, count.min(2))
            }
            Some(driver) => driver.motion.numbers(&inputs, count),
            None => shot.material.value(*control.passes.first()?, &control.name)?.numbers()?,
        };
        numbers.iter().any(|number| *number != 0.0).then(|| (control.name.clone(), numbers))
    };
    // In 2.0 no name is the engine's: whichever sampler the script gave the picture to is the sprite's.
    let dialect = shot.scene.effect.dialect;
    let mut samplers =
        shot.scene.programs.iter().flat_map(|(_, program)| program.stages()).flat_map(|stage| &stage.samplers);
    let is_open = dialect == Dialect::V20 && !samplers.any(|own| own.name == dialect.rules().sprite_sampler);
    let sprite = shot.material.drivers.iter().find(|(_, driver)| is_open && driver.motion == Motion::Sprite);
    Values {
        defaults: old.controls.properties.values().filter_map(value).collect(),
        sprite_sampler: sprite.map(|(name, _)| name.clone()),
    }
}

fn driven_by_script(old: &Loaded, effect: &Effect, values: &Values) -> Option<Diagnostic> {
    let driven = old.request.preset.material.drivers.keys().filter(|name| values.sprite_sampler.as_ref() != Some(name));
    let names: Vec<&str> = driven.map(String::as_str).collect();
    let note = Diagnostic::note(CODE, format!("in the game, a script still has to set {}", names.join(", ")))
        .in_file(&effect.file.path)
        .with_help("export the new effect as a component (.ts) to get one that does");
    (!names.is_empty() && effect.dialect != Dialect::V3).then_some(note)
}

struct Judge<'a> {
    gpu: &'a Gpu,
    loader: &'a Loader,
    new_loader: Loader,
    /// Holds the new effect, at `output`.
    files: Files,
    output: PathBuf,
}

impl Judge<'_> {
    fn compare(&self, old: &Loaded) -> Result<Comparison, Diagnostic> {
        let mut shown = self.pair(old)?;
        for (setting, request) in variants(old).into_iter().take(MAX_VARIANTS) {
            if !shown.matches() {
                break;
            }
            // Not every switch works on its own, in the original either.
            let old = self.loader.load(request, &Files::default());
            if old.faults.is_empty() {
                let other = self.pair(&old)?;
                let pairs = shown.pairs + other.pairs;
                shown = if other.matches() { shown } else { Comparison { setting: Some(setting), ..other } };
                shown.pairs = pairs;
            }
        }
        Ok(shown)
    }

    fn pair(&self, old: &Loaded) -> Result<Comparison, Diagnostic> {
        let first = |mut faults: Vec<Diagnostic>| faults.swap_remove(0);
        let preset = &old.request.preset;
        let preset = Preset { effect: self.output.clone(), dialect: Some(Dialect::V3), shader: None, ..preset.clone() };
        let mut new = self.new_loader.load(preset.into(), &self.files);
        widen_values(old, &mut new);
        let old_scene = old.shot(0.0).map_err(first)?.scene;
        // How a texture wraps is a setting of the picture, not of the effect.
        new.scene.iter_mut().for_each(|scene| scene.textures.clone_from(&old_scene.textures));

        let mut stage = old.request.preset.stage.clone();
        stage.background.get_or_insert(Color([40, 44, 52, 255]));
        let draw = |loaded: &Loaded, time_secs: f64| {
            let shot = crate::render::Shot { stage: &stage, ..loaded.shot(time_secs).map_err(first)? };
            Ok::<_, Diagnostic>(self.gpu.picture(&shot)?.pixels)
        };
        let at = |time_secs: f64| {
            let (old, new) = (draw(old, time_secs)?, draw(&new, time_secs)?);
            Ok::<_, Diagnostic>(Comparison {
                difference: difference(&old, &new),
                old,
                new,
                setting: None,
                time_secs,
                pairs: 1,
            })
        };
        let start = stage.time.unwrap_or(0.0);
        let mut shown = at(start)?;
        for later in LATER_SECS.into_iter().filter(|_| old_scene.is_animated(&old.request.preset.material)) {
            let (other, pairs) = (at(start + later)?, shown.pairs + 1);
            // At time zero many effects have not begun, so a later pair says more.
            shown = Comparison {
                pairs,
                ..if shown.matches() && (start == 0.0 || !other.matches()) { other } else { shown }
            };
        }
        Ok(shown)
    }
}

/// The document with each other technique, and with each switch flipped.
fn variants(old: &Loaded) -> Vec<(String, Request)> {
    let material = &old.request.preset.material;
    let with = |setting: String, change: &dyn Fn(&mut crate::material::Material)| {
        let mut request = old.request.clone();
        change(&mut request.preset.material);
        (setting, request)
    };
    let techniques = (0..old.effect.as_ref().map_or(0, |effect| effect.techniques.len()))
        .filter(|index| *index != material.technique)
        .map(|index| with(format!("technique {index}"), &|material| material.technique = index));
    let is_authors = |own: &&crate::effect::Macro| own.kind == MacroKind::Bool && !convert::is_settled(&own.name);
    let switches = old.controls.macros.values().filter(is_authors).map(|own| {
        let on = !material.define(0, &own.name).is_some_and(MacroValue::is_on);
        with(format!("{} = {on}", own.name), &|material| material.set_define(&own.name, Some(MacroValue::Bool(on))))
    });
    techniques.chain(switches).take(MAX_VARIANTS).collect()
}

/// Lays the values of arrays and matrices out for the wider types that now hold them.
fn widen_values(old: &Loaded, new: &mut Loaded) {
    for (name, value) in &mut new.request.preset.material.properties {
        let ty = |controls: &crate::material::Controls| Some(controls.properties.get(name)?.numbers()?.ty);
        if let (Some(from), Some(to), Some(numbers)) = (ty(&old.controls), ty(&new.controls), value.numbers()) {
            *value = Value::from_numbers(&convert::widen(&numbers, from, to));
        }
    }
}

fn difference(old: &RgbaImage, new: &RgbaImage) -> f64 {
    let differs = |(old, new): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        old.0.iter().zip(new.0).any(|(old, new)| old.abs_diff(new) > TOLERANCE)
    };
    old.pixels().zip(new.pixels()).filter(differs).count() as f64 / old.pixels().len().max(1) as f64
}
