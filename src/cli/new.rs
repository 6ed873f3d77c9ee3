//! `spritefx new`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, Force};
use crate::document::new_effect;
use crate::effect::Dialect;
use crate::source::{Workspace, paths};
use crate::words::{text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(value_name = "OUT.effect", help = tr!(new_option_output))]
    output: PathBuf,
    #[arg(long, value_name = "D", help = tr!(new_option_dialect))]
    #[arg(value_parser = PossibleValuesParser::new(["3.x", "2.x"]).try_map(|name| name.parse::<Dialect>()))]
    dialect: Option<Dialect>,
    #[command(flatten)]
    force: Force,
}

pub fn run(Arguments { output, dialect, force }: &Arguments) -> Result<(), Failure> {
    if paths::extension(output) != "effect" {
        return Err(Failure::Usage(text!(cli_effect_extension)));
    }
    let note = new_effect::write(output, *dialect, &force.consent(), &Workspace::default())?;
    super::report(note.as_slice());
    super::print(&tr!(new_wrote, path = paths::shown(output)));
    Ok(())
}
