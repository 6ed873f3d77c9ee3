//! `spritefx export`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::problem::CommandProblem;
use super::{Failure, Force};
use crate::check::runtime::{Finding, Search};
use crate::document::Overrides;
use crate::export::component;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, paths};
use crate::trace::TraceProblem;
use crate::words::{text, tr};

/// A heavy effect on a software renderer takes minutes to search, and saving must not.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// A driver can take minutes to compile the variants of a longer program, and cannot be stopped.
const MAX_SEARCHED_TOKENS: usize = 12_000;

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(cli_option_path))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT", help = tr!(cli_option_export_output))]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let extension = paths::extension(&arguments.output);
    if !matches!(extension.as_str(), "json" | "mtl" | "effect" | "ts") {
        return Err(Failure::Usage(text!(cli_export_extension)));
    }
    let workspace = arguments.overrides.workspace();
    let (mut document, loaded) = super::open(&arguments.path, &arguments.overrides, &workspace)?;
    let consent = arguments.force.consent();
    if extension == "effect" {
        super::report(&document.export_effect(&paths::absolute(&arguments.output), &consent, &workspace)?);
        return Ok(());
    }
    if extension == "ts" {
        super::report(&component::write(loaded.shot(0.0)?.scene, &document.preset, &arguments.output, &consent)?);
        return Ok(());
    }
    if extension == "mtl" {
        super::report(&document.material_cannot_hold(&workspace));
    }
    document.save_as(&arguments.output, &consent, &workspace)?;
    super::report(document.save_notes());
    if extension == "mtl" {
        // A merged effect is cured in its layers.
        let curable = if document.preset.is_stack() { &arguments.path } else { &arguments.output };
        let found = hazards(&loaded.shot(0.0)?, &arguments.output, curable);
        super::report(&found.unwrap_or_else(|fault| vec![unchecked(&fault, &arguments.output)]));
    }
    Ok(())
}

/// A warning for each hazard of a material that has been saved.
fn hazards(shot: &Shot<'_>, material: &Path, curable: &Path) -> Result<Vec<Diagnostic>, Diagnostic> {
    if shot.scene.stages().any(|stage| stage.source.len() > MAX_SEARCHED_TOKENS) {
        return Err(CommandProblem::SlowSearch.note());
    }
    let start = Instant::now();
    let in_time = move || if start.elapsed() < SEARCH_TIME { Ok(()) } else { Err(CommandProblem::SlowSearch.note()) };
    let Search { found, fault } = Search::run(&Gpu::new()?.heeding(in_time), shot);
    let mut warnings = Vec::new();
    for mut warning in found {
        if Finding::of(&warning).is_some() {
            warning = warning.with_help(text!(cli_material_hazard_help, material = paths::shown(curable)));
        }
        // An undefined result is of no use without its line.
        if warning.problem::<TraceProblem>().is_none() {
            (warning.path, warning.span) = (Some(material.to_owned()), None);
        }
        warnings.push(warning);
    }
    warnings.extend(fault.map(|fault| unchecked(&fault, material)));
    Ok(warnings)
}

fn unchecked(fault: &Diagnostic, material: &Path) -> Diagnostic {
    CommandProblem::HazardsUnchecked { reason: fault.message() }.note().in_file(material)
}
