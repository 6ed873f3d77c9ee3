//! `spritefx render`.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::document::Overrides;
use crate::render::Gpu;
use crate::source::{paths, save};

#[derive(Args)]
pub struct Arguments {
    /// An effect, a Creator 2.0 script, a preset or a material
    path: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if paths::extension(&arguments.output) != "png" {
        return Err(Failure::Usage("the output must end in .png".into()));
    }
    // The device starts while the effect compiles.
    let gpu = std::thread::spawn(Gpu::new);
    let (document, loaded) = super::open(&arguments.path, &arguments.overrides)?;
    let gpu = gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let picture = gpu
        .picture(&loaded.shot(document.preset.stage.time.unwrap_or(0.0))?)
        .map_err(|fault| fault.in_file(&document.preset.effect))?;
    let mut file = save::PendingFile::create(&arguments.output)?;
    picture
        .pixels
        .write_to(file.file(), image::ImageFormat::Png)
        .map_err(|error| save::write_fault(&arguments.output, &error))?;
    Ok(file.commit()?)
}
