//! `spritefx convert`.

use clap::Args;

use super::Failure;

#[derive(Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not available yet".into()))
}
