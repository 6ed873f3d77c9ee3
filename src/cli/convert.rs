//! `spritefx convert`.

use std::path::PathBuf;

use clap::Args;

use super::problem::CommandProblem;
use super::{Failure, Force};
use crate::check::{Doubt, Verdict};
use crate::document::{Document, Overrides};
use crate::export::conversion::{Comparison, Conversion, misplaced};
use crate::render::Gpu;
use crate::source::paths;
use crate::words::{Text, text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(cli_option_convert_path))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT.effect", help = tr!(cli_option_convert_output))]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(Arguments { path, output, force, overrides }: &Arguments) -> Result<(), Failure> {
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
    super::report(&conversion.findings().into_iter().cloned().chain(misplaced(output, &workspace)).collect::<Vec<_>>());
    super::print(&outcome(&conversion, &paths::shown(output)).to_string());
    let problem = match conversion.verdict {
        Verdict::Refuses { .. } => CommandProblem::ConversionRefused,
        Verdict::Unchecked(Doubt::Stopped) => CommandProblem::ConversionUnchecked,
        _ if conversion.comparison.as_ref().is_ok_and(|comparison| !comparison.matches()) => {
            CommandProblem::ConversionDiffers
        }
        Verdict::Accepts { .. } | Verdict::Unchecked(_) => return Ok(()),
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
