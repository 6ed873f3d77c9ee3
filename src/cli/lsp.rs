//! `spritefx lsp`.

use std::path::PathBuf;

use clap::Args;
use lsp_server::Connection;

use super::Failure;
use crate::document::overrides::folder;
use crate::lsp::{self, Options, ServerProblem};
use crate::source::paths;
use crate::words::{Language, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(long, value_name = "DIR", value_parser = folder, help = tr!(cli_option_chunks))]
    chunks: Option<PathBuf>,
    /// Clients pass it by custom, and there is no other way to talk.
    #[arg(long, hide = true)]
    stdio: bool,
}

/// `language` is that of `--lang`.
pub fn run(arguments: &Arguments, language: Option<Language>) -> Result<(), Failure> {
    let options = Options {
        language,
        chunks: arguments.chunks.as_deref().map(paths::absolute),
        chunk_copies: dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("spritefx").join("chunks"),
        program: std::env::current_exe().unwrap_or_else(|_| "spritefx".into()),
    };
    paths::leave_current_folder();
    let (connection, threads) = Connection::stdio();
    let outcome = lsp::serve(&connection, options);
    drop(connection);
    // Input that is not the protocol ends the reading, and only its thread knows why.
    if outcome.as_ref().is_err_and(|fault| fault.is(&ServerProblem::NoShutdown))
        && let Err(error) = threads.join()
    {
        return Err(ServerProblem::Protocol { reason: error.to_string() }.error().into());
    }
    Ok(outcome?)
}
