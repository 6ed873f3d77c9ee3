//! `spritefx convert`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::problem::CommandProblem;
use super::{Failure, Force};
use crate::check::{Doubt, Verdict};
use crate::document::{Document, Overrides};
use crate::export::conversion::project::{Migration, Options, Outcome, Report};
use crate::export::conversion::{Comparison, Conversion, misplaced};
use crate::export::pictures::Progress;
use crate::material::Preset;
use crate::render::Gpu;
use crate::source::{Severity, paths};
use crate::words::{Language, Text, text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(cli_option_convert_path))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT", help = tr!(cli_option_convert_output))]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(Arguments { path, output, force, overrides }: &Arguments) -> Result<(), Failure> {
    if path.is_dir() {
        return project(path, output, force, overrides);
    }
    if paths::extension(output) != "effect" {
        return Err(Failure::Usage(text!(cli_effect_extension)));
    }
    // The device starts while the effect compiles.
    let gpu = std::thread::spawn(Gpu::new);
    let workspace = overrides.workspace();
    // What an older Creator thinks of the original is beside the point, so the effect's remarks are not printed.
    let mut document = Document::open(path, &workspace)?;
    super::report(&Vec::from_iter(document.remarks().iter().filter(|remark| !remark.is_error()).cloned()));
    overrides.apply(&mut document.preset);
    if document.preset.is_stack() {
        return Err(Failure::Usage(text!(stack_not_converted)));
    }

    let old = document.load(&workspace);
    let misfits = overrides.misfits(&old);
    let gpu = gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    if !misfits.is_empty() {
        return Err(misfits.into());
    }
    let conversion = Conversion::new(&old, &workspace, gpu.as_ref().map_err(Clone::clone), output)?;
    conversion.save(output, &force.consent())?;
    let of_its_place = [misplaced(output, &workspace), conversion.supply_script(output, &workspace)];
    super::report(&Vec::from_iter(conversion.findings().into_iter().chain(of_its_place.iter().flatten()).cloned()));
    super::print(&outcome(&conversion, &paths::shown(output)).to_string());
    let problem = match conversion.verdict {
        Verdict::Refuses { .. } => CommandProblem::ConversionRefused,
        Verdict::Unchecked(Doubt::Stopped) => CommandProblem::ConversionUnchecked,
        _ if conversion.comparison.as_ref().is_ok_and(|comparison| !comparison.matches()) => {
            CommandProblem::ConversionDiffers
        }
        _ => return Ok(()),
    };
    Err(problem.error().in_file(output).into())
}

fn outcome(conversion: &Conversion, path: &str) -> Text {
    if conversion.has_errors() {
        return text!(cli_wrote_with_errors, path);
    }
    let Ok(comparison) = &conversion.comparison else { return text!(cli_wrote_uncompared, path) };
    let Comparison { difference, setting, time_secs: time, pairs, .. } = comparison;
    let percent = format!("{:.1}", difference * 100.0);
    match setting {
        _ if comparison.matches() => text!(cli_wrote_matching, path, pairs),
        Some(setting) => text!(cli_wrote_differing_with, path, percent, time, setting),
        None => text!(cli_wrote_differing, path, percent, time),
    }
}

fn project(path: &Path, output: &Path, force: &Force, overrides: &Overrides) -> Result<(), Failure> {
    if paths::extension(output) == "effect" {
        return Err(Failure::Usage(text!(migrate_needs_folder)));
    }
    let mut preset = Preset::default();
    overrides.apply(&mut preset);
    let stage = std::mem::take(&mut preset.stage);
    if preset != Preset::default() {
        return Err(Failure::Usage(text!(migrate_only_stage_options)));
    }
    let migration = Migration::plan(path, output, &overrides.workspace())?;
    let (gpu, progress) = (Gpu::new(), Progress::default());
    let options = Options { stage, consent: force.consent(), language: Language::present() };
    let status = text!(migrate_progress, done = "{pos}", all = "{len}", time = "{eta}");
    let run = || migration.run(gpu.as_ref().map_err(Clone::clone), &options, &progress);
    let report = super::render::with_progress_bar(&progress, migration.steps(), &status, run)?;
    print_report(&report);
    if let Some(fault) = report.page_fault {
        return Err(fault.into());
    }
    super::print(&tr!(migrate_wrote_page, path = paths::shown(&report.page)));
    if report.is_faithful() { Ok(()) } else { Err(Failure::Input(Vec::new())) }
}

/// The notes are left to the page.
fn print_report(report: &Report) {
    let findings = report.entries.iter().flat_map(|entry| &entry.findings);
    let no_device = report.no_device.clone().map(|fault| fault.into_warning());
    super::report(&Vec::from_iter(
        findings.filter(|finding| finding.severity != Severity::Note).cloned().chain(no_device),
    ));
    for (outcome, entries) in report.groups() {
        super::print(&outcome.heading(entries.len()).to_string());
        for entry in entries.iter().filter(|entry| entry.outcome() < Outcome::Matches) {
            match entry.pair.as_ref().and_then(|pair| pair.mismatch.as_ref()) {
                Some(mismatch) => super::print(&format!("  {}  {mismatch}", entry.label)),
                None => super::print(&format!("  {}", entry.label)),
            }
        }
    }
    super::print(&tr!(migrate_others, count = report.others));
}
