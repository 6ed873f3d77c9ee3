//! `spritefx export`.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Force};
use crate::document::Overrides;
use crate::export::component;
use crate::source::paths;

#[derive(Args)]
pub struct Arguments {
    /// An effect, a Creator 2.0 script, a preset or a material
    path: PathBuf,
    /// What to write: a preset (.json), a material (.mtl) or a component (.ts)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let extension = paths::extension(&arguments.output);
    if !matches!(extension.as_str(), "json" | "mtl" | "ts") {
        return Err(Failure::Usage("the output must end in .json, .mtl or .ts".into()));
    }
    let workspace = arguments.overrides.workspace();
    let (mut document, loaded) = super::open(&arguments.path, &arguments.overrides, &workspace)?;
    let consent = arguments.force.consent();
    if extension == "ts" {
        super::report(&component::write(loaded.shot(0.0)?.scene, &document.preset, &arguments.output, &consent)?);
        return Ok(());
    }
    if extension == "mtl" {
        super::report(&document.material_cannot_hold(&workspace));
    }
    document.save_as(&arguments.output, &consent, &workspace)?;
    super::report(document.save_notes());
    Ok(())
}
