//! `spritefx export`.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::document::Overrides;
use crate::source::paths;

#[derive(Args)]
pub struct Arguments {
    /// An effect, a Creator 2.0 script, a preset or a material
    path: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if !matches!(paths::extension(&arguments.output).as_str(), "json" | "mtl") {
        return Err(Failure::Usage("the output must end in .json or .mtl".into()));
    }
    let (mut document, _) = super::open(&arguments.path, &arguments.overrides)?;
    Ok(document.save_as(&arguments.output)?)
}
