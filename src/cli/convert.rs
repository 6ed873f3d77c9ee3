//! `spritefx convert`.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Force};
use crate::convert::CODE;
use crate::document::{Document, Overrides};
use crate::export::conversion::{Comparison, Conversion, misplaced};
use crate::render::Gpu;
use crate::source::{Diagnostic, paths};

#[derive(Args)]
pub struct Arguments {
    /// A Creator 2.x effect, a 2.0 script or Shadertoy code, or a preset or material that uses one
    path: PathBuf,
    /// The effect to write
    #[arg(short, long, value_name = "OUT.effect")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(Arguments { path, output, force, overrides }: &Arguments) -> Result<(), Failure> {
    if paths::extension(output) != "effect" {
        return Err(Failure::Usage("the output must end in .effect".into()));
    }
    // The device starts while the effect compiles.
    let gpu = std::thread::spawn(Gpu::new);
    let workspace = overrides.workspace();
    // What an older Creator thinks of the original is beside the point, so the effect's remarks are not printed.
    let mut document = Document::open(path, &workspace)?;
    super::report(&Vec::from_iter(document.remarks().iter().filter(|remark| !remark.is_error()).cloned()));
    overrides.apply(&mut document.preset);

    let old = document.load(&workspace);
    let misfits = overrides.misfits(&old);
    let gpu = gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    if !misfits.is_empty() {
        return Err(misfits.into());
    }
    let conversion = Conversion::new(&old, &workspace, gpu.as_ref().map_err(Clone::clone), output)?;
    conversion.save(output, &force.consent())?;
    super::report(&conversion.findings().into_iter().cloned().chain(misplaced(output, &workspace)).collect::<Vec<_>>());
    let pictures = conversion.comparison.as_ref().map_or_else(|_| "Old and new could not be compared.".into(), outcome);
    super::print(&format!("Wrote {}. {pictures}", paths::shown(output)));
    if conversion.is_accepted() {
        return Ok(());
    }
    let fault = Diagnostic::error(CODE, "Creator 3.8 will refuse the new effect until the errors above are fixed");
    Err(fault.in_file(output).into())
}

fn outcome(comparison: &Comparison) -> String {
    let Comparison { difference, setting, time_secs, pairs, .. } = comparison;
    if comparison.matches() {
        return format!("Old and new match in {pairs} {}.", if *pairs == 1 { "picture" } else { "pictures" });
    }
    let setting = setting.as_ref().map(|setting| format!(" with {setting}")).unwrap_or_default();
    format!("Old and new differ in {:.1}% of their pixels, at {time_secs} s{setting}.", difference * 100.0)
}
