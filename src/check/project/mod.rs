//! Checks many files at once. An effect is judged once and a variant compiled once, however many materials use them.

mod scripts;
mod set_calls;
mod settable;
mod stale;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
pub use scripts::stale_names_in_scripts;
pub use set_calls::names_set_by;
pub use summary::{Summary, Variant};

use self::summary::Summaries;
use super::runtime::FlawProblem;
use super::sprite::Setters;
use super::{
    CheckProblem, FrameReader, Report, SpriteProblem, Verdict, allowed, frame_readers, missed_scripts, of_lone_chunk,
    on_sprite, report, report_of_stack,
};
use crate::document::{Document, DocumentProblem, Missing, Origin, Overrides};
use crate::effect::{self, Dialect, Effect, EffectProblem, LoadOptions};
use crate::game::ScriptSearch;
use crate::material::{MaterialProblem, Preset};
use crate::project::{self, AssetKind, Scope, Uuids};
use crate::source::{Diagnostic, Files, SourceFile, SourceProblem, Workspace, on_large_stack, paths};
use crate::words::text;

/// All that there is to say of one file.
pub struct Checked {
    pub path: PathBuf,
    /// Nothing if it cannot be opened, or has no effect that we can read.
    pub document: Option<Document>,
    /// For a preset or a material, with the findings of its effect.
    pub report: Report,
    /// Only a material has one.
    pub summary: Option<Summary>,
    /// The effects whose comments allow codes for it.
    effects: Vec<Arc<SourceFile>>,
    frame_readers: Vec<FrameReader>,
    /// By identity, the chunks that were judged with its effect. Of the users of one effect, the first has them.
    pub chunks: Vec<PathBuf>,
}

/// What is judged once.
#[derive(PartialEq, Eq, Hash)]
enum Subject<'a> {
    Effect { path: PathBuf, dialect: Option<Dialect>, shader: Option<String> },
    Stack(&'a Path),
}

/// One result for each path, in their order.
pub fn check_files(paths: &[&Path], overrides: &Overrides, workspace: &Workspace) -> Vec<Checked> {
    let mut all = open_all(paths, overrides, workspace);
    let mut groups: IndexMap<Subject<'_>, Vec<&mut Checked>> = IndexMap::new();
    for (path, checked) in paths.iter().zip(&mut all) {
        let subject = match &checked.document {
            None => continue,
            Some(Document { preset, .. }) if preset.is_stack() => Subject::Stack(path),
            Some(Document { preset: Preset { effect, dialect, shader, .. }, .. }) => {
                Subject::Effect { path: effect.clone(), dialect: *dialect, shader: shader.clone() }
            }
        };
        groups.entry(subject).or_default().push(checked);
    }
    check_groups(groups.into_values().collect(), workspace);

    let mut search = ScriptSearch::default();
    for checked in &mut all {
        checked.report.diagnostics.extend(missed_scripts(&checked.frame_readers, &mut search, workspace));
        checked.report.diagnostics.sort_by_key(|fault| fault.severity);
    }
    all
}

/// On threads of their own: each waits for a larger stack, whose work may need the usual pool.
fn check_groups(groups: Vec<Vec<&mut Checked>>, workspace: &Workspace) {
    let check = |mut users: Vec<&mut Checked>| {
        if let Err(bug) = on_large_stack(|| check_users(&mut users, &workspace.files())) {
            let Checked { path, report, .. } = &mut *users[0];
            report.diagnostics.push(bug.in_file(path));
        }
    };
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| groups.into_par_iter().with_max_len(1).for_each(check)),
        Err(_) => {
            for users in groups {
                check(users);
            }
        }
    }
}

/// Project by project, so that the `.meta` files of each are read once.
fn open_all(paths: &[&Path], overrides: &Overrides, workspace: &Workspace) -> Vec<Checked> {
    let mut by_scope: IndexMap<Option<Scope>, Vec<usize>> = IndexMap::new();
    for (index, path) in paths.iter().enumerate() {
        let scope = (AssetKind::of(path) == Some(AssetKind::Material)).then(|| Scope::around(path));
        by_scope.entry(scope).or_default().push(index);
    }
    let mut opened = Vec::new();
    for (scope, indices) in by_scope {
        if let Some(scope) = scope {
            Uuids::new(scope, workspace).prepare_for_good();
        }
        opened.par_extend(indices.into_par_iter().map(|index| (index, open(paths[index], overrides, workspace))));
    }
    opened.sort_by_key(|(index, _)| *index);
    opened.into_iter().map(|(_, checked)| checked).collect()
}

/// With what is amiss in the file itself.
fn open(path: &Path, overrides: &Overrides, workspace: &Workspace) -> Checked {
    let opened = effect::chunk_dialect(path).is_none().then(|| Document::open(path, workspace));
    let (document, diagnostics) = match opened {
        None => {
            let note = CheckProblem::SyntaxOnly.note().in_file(path);
            (None, [of_lone_chunk(path, &workspace.files()), vec![note]].concat())
        }
        Some(Err(fault)) => (None, vec![fault]),
        Some(Ok(mut document)) => {
            let remarks = document.remarks().iter().filter_map(as_finding).collect();
            // The plain sprite effect stands in for one that we lack, and a verdict on that would mislead.
            let has_effect = document.missing_effect().is_none();
            overrides.apply(&mut document.preset);
            (has_effect.then_some(document), remarks)
        }
    };
    let report = Report { judge: None, diagnostics };
    Checked {
        path: path.to_owned(),
        document,
        report,
        summary: None,
        effects: Vec::new(),
        frame_readers: Vec::new(),
        chunks: Vec::new(),
    }
}

/// What only spritefx lacks is no fault of a material's.
fn as_finding(remark: &Diagnostic) -> Option<Diagnostic> {
    match remark.problem() {
        Some(DocumentProblem::MissingAsset { missing: Missing::EngineEffect { name, .. } }) => {
            Some(CheckProblem::EngineEffect { name }.note().in_file(remark.path.as_ref()?))
        }
        Some(DocumentProblem::MissingAsset { missing }) if missing.is_in_game() => None,
        _ => Some(remark.clone()),
    }
}

/// The verdict that [`check_files`] gives a document, from the report on the effect that is drawn for it.
pub fn verdict_on(document: &Document, effect: &Effect, of_effect: &Report) -> Verdict {
    let mut diagnostics: Vec<_> = document.remarks().iter().filter_map(as_finding).collect();
    for fault in &mut diagnostics {
        stale::restate_lost_technique(fault, effect);
    }
    diagnostics.extend_from_slice(&of_effect.diagnostics);
    Report { judge: of_effect.judge, diagnostics }.verdict()
}

/// `users` are an effect, its materials and its presets; or one stack.
fn check_users(users: &mut [&mut Checked], files: &Files) {
    let Some(first) = users[0].document.clone() else { return };
    let (preset, layers) = (&first.preset, first.preset.all_layers());
    let options = LoadOptions { dialect: preset.dialect, shader: preset.shader.clone() };
    let shared = match preset.is_stack() {
        true => report_of_stack(&first.request().load(files), files),
        false => report(&preset.effect, &options, files),
    };
    let read = files.wanted();
    users[0].chunks =
        read.iter().filter(|path| effect::chunk_dialect(path).is_some()).map(|path| paths::identity(path)).collect();
    let effects: Vec<_> = layers.iter().filter_map(|layer| files.text(&layer.effect).ok()).collect();
    // Outside a project no script is missed.
    if layers.iter().any(|layer| project::root_of(&layer.effect).is_some()) {
        users[0].frame_readers = frame_readers(preset, files);
    }
    let is_material = |document: &Document| matches!(document.origin, Origin::Material { .. });
    let has_names = |document: &Document| !matches!(document.origin, Origin::Effect);
    let needs_effect = !preset.is_stack() && users.iter().flat_map(|user| &user.document).any(has_names);
    let effect = if needs_effect { effect::load(&preset.effect, &options, files).ok() } else { None };
    let mut summaries = Summaries::default();
    for user in users {
        let Checked { document: Some(document), report, .. } = user else { continue };
        report.judge = shared.judge;
        report.diagnostics.splice(0..0, shared.diagnostics.iter().cloned());
        // A file that Creator refuses is never on a Sprite.
        if !shared.diagnostics.iter().any(Diagnostic::is_error) {
            report.diagnostics.extend(on_sprite(document, files));
        }
        if let Some(effect) = &effect {
            report.diagnostics.extend(stale::lost_motion(document, effect));
            report.diagnostics.extend(stale::check(document, effect));
        }
        if let Some(effect) = &effect
            && is_material(document)
        {
            for fault in &mut report.diagnostics {
                stale::restate_lost_technique(fault, effect);
            }
            user.summary = Some(summaries.of(effect, &document.preset.material, files));
        }
        user.effects.clone_from(&effects);
    }
}

impl Checked {
    /// Drops the findings that have one of these codes, or one that its effect allows.
    pub fn silence(&mut self, codes: &[&str]) {
        allowed::silence(&mut self.report.diagnostics, &Vec::from_iter(&self.effects), codes);
    }

    /// For an effect that was only found in a folder. Its materials are judged too, with their own macros and art.
    pub fn leave_to_materials(&mut self, workspace: &Workspace) {
        let is_theirs = |fault: &Diagnostic| {
            matches!(fault.problem(), Some(SpriteProblem::FreshVariant { .. }))
                || matches!(fault.problem(), Some(FlawProblem::Wrap { .. } | FlawProblem::Clipped))
        };
        if self.report.diagnostics.iter().any(is_theirs) && Setters::of(&self.path, workspace).has_material() {
            self.report.diagnostics.retain(|fault| !is_theirs(fault));
        }
    }

    /// For a file that was only found in a folder. If it is not what its name promised, it is unchecked, and no error.
    pub fn pass_over_if_foreign(&mut self) {
        let [fault] = &self.report.diagnostics[..] else { return };
        let reason = match fault.problem() {
            Some(EffectProblem::NoShader) => text!(check_glsl_out_of_reach),
            // Libraries come as huge scripts, and some hold GLSL of their own.
            Some(EffectProblem::ScriptTooLarge { .. }) => fault.message(),
            Some(problem) if problem.is_shaderless_script() => fault.message(),
            None if effect::is_script_path(&self.path) && fault.problem::<SourceProblem>().is_some() => fault.message(),
            _ if fault.is(&MaterialProblem::Wavefront) => fault.message(),
            _ => return,
        };
        self.report.diagnostics = vec![CheckProblem::PassedOver { reason }.note().in_file(&self.path)];
        self.document = None;
    }
}
