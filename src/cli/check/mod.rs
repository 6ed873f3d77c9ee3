//! `spritefx check`.

mod output;
mod rows;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use self::output::{Format, Output};
use super::Failure;
use super::inputs::{inputs, known_code};
use super::problem::CommandProblem;
use crate::check;
use crate::document::{Document, Overrides};
use crate::render::Gpu;
use crate::source::{Diagnostic, Workspace, paths};
use crate::words::tr;

#[derive(Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = tr!(cli_option_check_paths))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!(cli_option_runtime))]
    runtime: bool,
    #[arg(long, value_enum, value_name = "LEVEL", help = tr!(cli_option_deny))]
    deny: Option<Denied>,
    #[arg(long, value_name = "CODE", value_delimiter = ',', help = tr!(cli_option_allow))]
    allow: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Text, help = tr!(cli_option_format))]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Denied {
    Warnings,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let allowed: Vec<&str> = arguments.allow.iter().map(|code| known_code(code, &[])).collect::<Result<_, _>>()?;
    let gpu = if arguments.runtime { Some(Gpu::new()?) } else { None };
    let mut output = Output::new(arguments.format);
    let (inputs, mut faults) = inputs(&arguments.paths);
    check::silence(&mut faults, &[], &allowed);
    output.findings(&faults, None);
    let (overrides, workspace) = (&arguments.overrides, arguments.overrides.workspace());
    let files: Vec<&Path> = inputs.iter().map(|input| input.path.as_path()).collect();
    check::read_projects_once(&workspace);
    let all = check::check_files(&files, overrides, &workspace);
    output.variants(&all);
    let included: HashSet<PathBuf> = all.iter().flat_map(|checked| checked.chunks.clone()).collect();
    for (input, mut checked) in inputs.iter().zip(all) {
        if input.is_found_chunk() && included.contains(&paths::identity(&input.path)) {
            continue;
        }
        if !input.is_named {
            checked.pass_over_if_foreign();
        }
        if let Some((gpu, document)) = gpu.as_ref().zip(checked.document.take()) {
            let is_refused = checked.report.diagnostics.iter().any(Diagnostic::is_error);
            checked.report.diagnostics.extend(hazards(gpu, document, overrides, &workspace, is_refused));
        }
        if !input.is_named {
            checked.leave_to_materials(&workspace);
        }
        checked.silence(&allowed);
        output.file(&checked, input.is_named);
    }
    for folder in arguments.paths.iter().filter(|path| path.is_dir()) {
        let mut found = check::stale_names_in_scripts(&paths::absolute(folder), &workspace);
        check::silence(&mut found, &[], &allowed);
        output.findings(&found, None);
    }
    if output.finish(arguments.deny == Some(Denied::Warnings)) { Ok(()) } else { Err(Failure::Input(Vec::new())) }
}

fn hazards(
    gpu: &Gpu,
    mut document: Document,
    overrides: &Overrides,
    workspace: &Workspace,
    is_refused: bool,
) -> Vec<Diagnostic> {
    document.borrow_first_user(workspace);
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
