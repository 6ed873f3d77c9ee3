//! A checked conversion: rewrites an effect for Creator 3.8, then draws old and new to see whether they match.

mod comparison;
mod lowering;
mod original;
pub mod project;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::comparison::Comparison;
use self::comparison::Judge;
use self::lowering::{Lowered, NewEffect};
use self::original::{Original, release_of};
use super::ExportProblem;
use crate::check::Verdict;
use crate::convert::{self, ConvertProblem, Values};
use crate::document::Loaded;
use crate::effect::{Dialect, Effect, is_shadertoy_path};
use crate::game::{Lack, ScriptSearch};
use crate::lower;
use crate::material::{Control, Motion};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::save::{self, Comment, Consent, Kind};
use crate::source::{Diagnostic, SourceFile, Workspace, paths};
use crate::words::text;

#[derive(Clone, Debug)]
pub struct Conversion {
    /// The new effect.
    pub text: String,
    /// What could not be carried over, and what changed, pointed out in the original.
    pub notes: Vec<Diagnostic>,
    /// What Creator 3.8 would say of the new effect, and the limits of its rewrites for WebGL 1.
    pub remarks: Vec<Diagnostic>,
    /// What that comes to.
    pub verdict: Verdict,
    /// The first pair of pictures that differ or, if none does, the first pair. Without one, the reason.
    pub comparison: Result<Comparison, Diagnostic>,
    /// The files that the original was read from.
    originals: Vec<Arc<SourceFile>>,
    /// Whether the conversion made it ask for its frame.
    needs_script: bool,
}

impl Conversion {
    /// Converts what is loaded. Nothing is written: `output` is only the name that messages give the new effect.
    pub fn new(
        old: &Loaded,
        workspace: &Workspace,
        gpu: Result<&Gpu, Diagnostic>,
        output: &Path,
    ) -> Result<Self, Vec<Diagnostic>> {
        let originals = old.effect.as_deref().map(originals).unwrap_or_default();
        let original = Original::of(old, workspace);
        let (old, effect, output) = (&original.loaded, original.effect()?, paths::absolute(output));
        let is_upgrade = effect.dialect == Dialect::V3 && paths::extension(&effect.file.path) == "effect";
        let mut values = match old.shot(0.0) {
            Ok(shot) => previewed_values(old, &shot),
            // What keeps it from drawing may be the very thing that an upgrade mends.
            Err(_) if is_upgrade => Values::default(),
            Err(faults) => return Err(faults),
        };
        values.release = release_of(&effect.file.path, &original.files);
        let is_current = |file: &Arc<SourceFile>| {
            convert::upgrade_chunk(&file.text, values.release).is_ok_and(|new| new == file.text)
        };
        let has_current_chunks = is_upgrade && originals.iter().skip(1).all(is_current);
        if has_current_chunks && convert::convert(effect, &values)?.text == effect.file.text {
            let fault = ConvertProblem::AlreadyCurrent.error().in_file(&effect.file.path);
            return Err(fault.with_help(text!(convert_already_current_help)).into());
        }
        let converted =
            original.convert(&values, has_current_chunks && output.parent() == effect.file.path.parent())?;
        let (new, is_foreign) = (NewEffect { path: &output, workspace }, is_shadertoy_path(&effect.file.path));
        let sizes = old.shot(0.0).map(|shot| shot.texture_sizes()).unwrap_or_default();
        let Lowered { text, report, remarks: limits } = new.lowered(converted.text.clone(), &sizes, is_foreign)?;
        let (verdict, mut remarks) = (report.verdict(), report.diagnostics);
        if limits.iter().any(Diagnostic::is_error) {
            // The compiler's own errors are echoes of what has no equal.
            remarks.retain(|remark| !lower::may_cure(remark));
        }
        remarks.extend(limits);
        let judge =
            |gpu, text: &str| Judge { gpu, old_files: &original.files, files: new.files(text), output: output.clone() };
        let comparison = gpu.and_then(|gpu| {
            let comparison = judge(gpu, &text).compare(old)?;
            match lower::as_on_webgl1(&text) {
                Some(older) if text != converted.text && !remarks.iter().any(Diagnostic::is_error) => {
                    judge(gpu, &older).add_pair(comparison, old, "__VERSION__ = 100")
                }
                _ => Ok(comparison),
            }
        });
        let mut notes = converted.notes;
        notes.extend(driven_by_script(old, effect, &values));
        notes.extend(originals.iter().filter_map(|file| file.check_copied_into(&text).err()));
        Ok(Self { text, notes, remarks, verdict, comparison, originals, needs_script: is_foreign })
    }

    /// Whether the new effect has to be mended by hand. That it draws alike here then promises nothing.
    pub fn has_errors(&self) -> bool {
        self.remarks.iter().any(Diagnostic::is_error)
    }

    /// The notes, then the remarks, then what kept the pictures from being compared.
    pub fn findings(&self) -> Vec<&Diagnostic> {
        let mut findings: Vec<&Diagnostic> = self.notes.iter().chain(&self.remarks).collect();
        if let Err(reason) = &self.comparison
            && (reason.span.is_none() || self.remarks.iter().all(|remark| remark.span != reason.span))
        {
            findings.push(reason);
        }
        findings
    }

    /// Refuses to write over the original, by whatever path or link it is named.
    pub fn save(&self, path: &Path, consent: &Consent) -> Result<(), Diagnostic> {
        if self.originals.iter().any(|original| is_same_file(&original.path, &paths::absolute(path))) {
            let fault = ExportProblem::OverOriginal.error();
            return Err(fault.in_file(path).with_help(text!(export_over_original_help)));
        }
        for original in &self.originals {
            original.check_copied_into(&self.text)?;
        }
        save::write(path, Kind::Generated(Comment::Slashes), self.text.as_bytes(), consent)
    }

    /// Once it is saved: adds the game's script to its project, if it needs that. Says what was done, or why it was not.
    pub fn supply_script(&self, path: &Path, workspace: &Workspace) -> Option<Diagnostic> {
        if !self.needs_script || misplaced(path, workspace).is_some() {
            return None;
        }
        let path = paths::absolute(path);
        Some(match ScriptSearch::default().lack(&path, Dialect::V3, workspace)? {
            Lack::Missing(script) => match script.write() {
                Ok(()) => ExportProblem::AddedScript.note().in_file(&script.path),
                Err(fault) => fault.into_warning(),
            },
            lack => lack.diagnostic(&path),
        })
    }
}

/// A name for the new effect, beside the original.
pub fn suggested_path(effect: &Effect) -> PathBuf {
    let name = effect.shader.clone().unwrap_or_else(|| paths::stem(&effect.file.path));
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter), "-");
    effect.file.path.with_file_name(format!("{name}-3.8.effect"))
}

/// Says so if `path` lies in a Creator 2.x project, as it does beside the original.
pub fn misplaced(path: &Path, workspace: &Workspace) -> Option<Diagnostic> {
    let path = paths::absolute(path);
    let version = release_of(&path, &workspace.files())?;
    if version.major >= 3 {
        return None;
    }
    Some(ExportProblem::InOldProject.warning().in_file(&path).with_help(text!(export_in_old_project_help)))
}

fn originals(effect: &Effect) -> Vec<Arc<SourceFile>> {
    let mut files = vec![effect.file.clone()];
    for unit in effect.units() {
        for chunk in unit.includes.iter().filter_map(|include| include.own.as_ref()) {
            if !files.iter().any(|known| known.path == chunk.file.path) {
                files.push(chunk.file.clone());
            }
        }
    }
    files
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|metadata| (metadata.dev(), metadata.ino())).ok()
    };
    // Saving replaces a name and not the file behind it, so a hard link that this misses is still safe.
    #[cfg(not(unix))]
    let identity = |path: &Path| dunce::canonicalize(path).ok();
    first == second || matches!((identity(first), identity(second)), (Some(first), Some(second)) if first == second)
}

/// The values that the preview shows in a shot.
fn previewed_values(old: &Loaded, shot: &Shot<'_>) -> Values {
    let inputs = shot.driver_inputs();
    let value = |control: &Control| {
        let count = control.numbers()?.ty.components();
        let numbers = match shot.material.drivers.get(&control.name) {
            // The rest of a size are reciprocals, which a script's own value would not have.
            Some(driver) if matches!(driver.motion, Motion::Size { .. }) => {
                driver.motion.numbers(&inputs, count.min(2))
            }
            Some(driver) => driver.motion.numbers(&inputs, count),
            None => shot.material.value(*control.passes.first()?, &control.name)?.numbers()?,
        };
        if numbers.iter().all(|number| *number == 0.0) { None } else { Some((control.name.clone(), numbers)) }
    };
    // In 2.0 no name is the engine's: whichever sampler the script gave the picture to is the sprite's.
    let rules = shot.scene.effect.dialect.rules();
    let mut samplers = shot.scene.stages().flat_map(|stage| &stage.samplers);
    let is_open = !rules.has_header && !samplers.any(|sampler| sampler.name == rules.sprite_sampler);
    let sprite = shot.material.drivers.iter().find(|(_, driver)| is_open && driver.motion == Motion::Sprite);
    Values {
        defaults: old.controls.properties.values().filter_map(value).collect(),
        sprite_sampler: sprite.map(|(name, _)| name.clone()),
        release: None,
    }
}

fn driven_by_script(old: &Loaded, effect: &Effect, values: &Values) -> Option<Diagnostic> {
    let driven = old.request.preset.material.drivers.keys().filter(|name| values.sprite_sampler.as_ref() != Some(name));
    let names: Vec<String> = driven.cloned().collect();
    if names.is_empty() || effect.dialect == Dialect::V3 {
        return None;
    }
    let note = ExportProblem::SetByScript { names }.note().in_file(&effect.file.path);
    Some(note.with_help(text!(export_set_by_script_help)))
}
