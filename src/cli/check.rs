//! `spritefx check`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rayon::prelude::*;
use serde_json::json;

use super::inputs::inputs;
use super::problem::CommandProblem;
use super::{Failure, print, show};
use crate::check::runtime::{Cost, RuntimeProblem};
use crate::check::{self, FrameReader, Report};
use crate::document::{Document, Origin, Overrides};
use crate::effect::LoadOptions;
use crate::game::{Lack, ScriptSearch};
use crate::project;
use crate::render::Gpu;
use crate::source::{Diagnostic, Severity, Workspace, paths};
use crate::words::{text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = tr!(cli_option_check_paths))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!(cli_option_runtime))]
    runtime: bool,
    #[arg(long, value_enum, default_value_t = Format::Text, help = tr!(cli_option_format))]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let gpu = if arguments.runtime { Some(Gpu::new()?) } else { None };
    let mut output = Output { format: arguments.format, files: 0, errors: 0, warnings: 0 };
    let (inputs, faults) = inputs(&arguments.paths);
    for fault in &faults {
        output.diagnostic(fault, None);
    }
    let workspace = arguments.overrides.workspace();
    let reports: Vec<_> = inputs.par_iter().map(|input| judge(&input.path, &arguments.overrides, &workspace)).collect();
    let readers: Vec<_> =
        reports.par_iter().map(|(document, _)| frame_readers(document.as_ref(), &workspace)).collect();
    let mut search = ScriptSearch::default();
    for ((input, (document, mut report)), readers) in inputs.iter().zip(reports).zip(readers) {
        if input.is_stray(&report.diagnostics) {
            continue;
        }
        for FrameReader { path, dialect } in readers {
            match search.lack(&path, dialect, &workspace) {
                None | Some(Lack::NoProject) => {}
                Some(lack) => report.diagnostics.push(lack.diagnostic(&path)),
            }
        }
        if let Some((gpu, document)) = gpu.as_ref().zip(document) {
            let is_refused = report.diagnostics.iter().any(Diagnostic::is_error);
            report.diagnostics.extend(hazards(gpu, document, &arguments.overrides, &workspace, is_refused));
        }
        output.report(&input.path, &report);
    }
    output.finish()
}

/// A preset or a material stands for its effect.
fn judge(path: &Path, overrides: &Overrides, workspace: &Workspace) -> (Option<Document>, Report) {
    let mut document = match Document::open(path, workspace) {
        Ok(document) => document,
        Err(fault) => return (None, Report { judge: None, diagnostics: vec![fault] }),
    };
    // The plain sprite effect stands in for a material's missing one, and a verdict on that would mislead.
    if let Some(missing) = document.missing_effect() {
        return (None, Report { judge: None, diagnostics: vec![missing.clone()] });
    }
    let preset = &mut document.preset;
    overrides.apply(preset);
    let options = LoadOptions { dialect: preset.dialect, shader: preset.shader.clone() };
    let files = workspace.files();
    let mut report = if preset.is_stack() {
        check::report_of_stack(&document.request().load(&files), &files)
    } else {
        check::report(&preset.effect, &options, &files)
    };
    if matches!(document.origin, Origin::Preset { .. }) {
        report.diagnostics.extend_from_slice(document.remarks());
    }
    (Some(document), report)
}

/// Outside a project no script is missed, so the effects are not loaded again.
fn frame_readers(document: Option<&Document>, workspace: &Workspace) -> Vec<FrameReader> {
    match document {
        Some(Document { preset, .. })
            if preset.all_layers().iter().any(|layer| project::root_of(&layer.effect).is_some()) =>
        {
            check::frame_readers(preset, &workspace.files())
        }
        _ => Vec::new(),
    }
}

fn hazards(
    gpu: &Gpu,
    mut document: Document,
    overrides: &Overrides,
    workspace: &Workspace,
    is_refused: bool,
) -> Vec<Diagnostic> {
    let loaded = document.load(workspace);
    let misfits = overrides.misfits(&loaded);
    if !misfits.is_empty() {
        return misfits;
    }
    let outcome =
        loaded.faults.first().map_or_else(|| check::runtime::hazards(gpu, &loaded), |fault| Err(fault.clone()));
    match outcome {
        Ok(hazards) => hazards,
        Err(_) if is_refused => Vec::new(),
        // Creator imports the file, so this is no error.
        Err(fault) => {
            let problem = CommandProblem::NoHazardSearch { code: fault.code(), reason: fault.message() };
            vec![fault.restated(problem).in_file(document.path()).into_warning()]
        }
    }
}

struct Output {
    format: Format,
    files: usize,
    errors: usize,
    warnings: usize,
}

impl Output {
    fn report(&mut self, path: &Path, report: &Report) {
        self.files += 1;

        for diagnostic in &report.diagnostics {
            self.diagnostic(diagnostic, report.judge);
        }
        if self.format == Format::Text {
            let outcome = text!(cli_verdict, path = paths::shown(path), verdict = report.verdict().text());
            print(&format!("{outcome}{}", if report.diagnostics.is_empty() { "" } else { "\n" }));
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic, judge: Option<&str>) {
        self.errors += usize::from(diagnostic.is_error());
        self.warnings += usize::from(diagnostic.severity == Severity::Warning);
        if self.format == Format::Text {
            return show(anstream::stdout(), diagnostic);
        }
        let mut object = json!({
            "file": diagnostic.path.as_deref().map(paths::shown),
            "line": diagnostic.line(),
            "column": diagnostic.span.as_ref().map(|span| span.column()),
            "severity": diagnostic.severity,
            "code": diagnostic.code(),
            "message": diagnostic.message().to_string(),
            "help": diagnostic.help().map(|help| help.to_string()),
            "judge": judge,
        });
        if let Some(RuntimeProblem::Cost { cost: Cost { work, timing } }) = diagnostic.problem() {
            object["cost"] = json!({
                "texture_reads": work.texture_reads,
                "transcendentals": work.transcendentals,
                "arithmetic": work.arithmetic,
                "open_ended": work.is_open_ended,
                "ms_per_megapixel": timing.ms_per_megapixel,
            });
        }
        print(&object.to_string());
    }

    fn finish(self) -> Result<(), Failure> {
        let Self { files, errors, warnings, .. } = self;
        if self.format == Format::Text {
            print(&tr!(cli_checked, files, errors, warnings));
        }
        if self.errors == 0 { Ok(()) } else { Err(Failure::Input(Vec::new())) }
    }
}
