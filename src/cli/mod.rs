//! The command line. It holds no logic that the window needs.

mod check;
mod convert;
mod export;
mod inspect;
mod language;
mod render;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::document::{Document, Loaded, Overrides};
use crate::source::save::Consent;
use crate::source::{Diagnostic, Workspace, builtin, on_large_stack};

/// Previews Cocos Creator shader effects live on a sprite.
#[derive(Parser)]
#[command(name = "spritefx", version, args_conflicts_with_subcommands = true, arg = language::option())]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// What to open in the window: an effect, a Creator 2.0 script, a preset, a material or a project folder
    path: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a picture or an animation, with no display
    Render(render::Arguments),
    /// Write the values as a preset, a material, or a component that applies them
    Export(export::Arguments),
    /// Print an effect's dialect, techniques and controls as JSON
    Inspect(inspect::Arguments),
    /// Report what Creator would refuse, and what would break in the game
    Check(check::Arguments),
    /// Rewrite an older effect, or Shadertoy code, for Creator 3.8
    Convert(convert::Arguments),
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

/// The option of every command that writes.
#[derive(Args)]
struct Force {
    /// Replace any file, and not only a picture, a preset, a material or spritefx's own unedited output
    #[arg(long)]
    force: bool,
}

impl Force {
    fn consent(&self) -> Consent {
        if self.force { Consent::Force } else { Consent::Renew }
    }
}

/// What stopped a command.
enum Failure {
    /// The input has a fault: exit status 1. The diagnostics are still to be printed.
    Input(Vec<Diagnostic>),
    /// Exit status 2.
    Usage(String),
}

impl<T: Into<Vec<Diagnostic>>> From<T> for Failure {
    fn from(diagnostics: T) -> Self {
        Self::Input(diagnostics.into())
    }
}

pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let chosen = language::take(&mut words);
    let language = chosen.unwrap_or_default();
    language.apply();
    let arguments = Arguments::try_parse_from(&words).unwrap_or_else(|error| explain_usage(error, &words).exit());
    if let Some(path) = &arguments.path
        && is_bare_word(path)
    {
        unknown_command(&path.to_string_lossy()).exit();
    }
    let outcome = match arguments.command {
        // Some platforms allow a window only on the main thread.
        None => crate::ui::run(arguments.path.as_deref(), Overrides { language: chosen, ..arguments.overrides })
            .map_err(Failure::from),
        Some(command) => {
            let work = || {
                language.apply();
                run(command)
            };
            on_large_stack(work).unwrap_or_else(|bug| Err(bug.into()))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Input(diagnostics)) => {
            report(&diagnostics);
            ExitCode::from(1)
        }
        Err(Failure::Usage(message)) => {
            Arguments::command().error(clap::error::ErrorKind::InvalidValue, message).exit()
        }
    }
}

/// Whether a path names nothing, and does not look like the name of a file that is still to be written.
fn is_bare_word(path: &Path) -> bool {
    path.extension().is_none() && builtin::name(path).is_none() && !path.exists()
}

/// A misspelt command is taken for a path, and clap then blames the real path.
fn explain_usage(error: clap::Error, words: &[OsString]) -> clap::Error {
    let first = words.get(1).map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
    let is_known = first.starts_with('-') || first == "help" || Arguments::command().find_subcommand(&first).is_some();
    if error.use_stderr() && !is_known && is_bare_word(first.as_ref()) { unknown_command(&first) } else { error }
}

fn unknown_command(word: &str) -> clap::Error {
    let mut command = Arguments::command();
    let message = match crate::source::nearest_name(word, command.get_subcommands().map(clap::Command::get_name)) {
        Some(near) => format!("there is no command \"{word}\"; did you mean \"{near}\"?"),
        None => format!("there is no command, file or folder \"{word}\""),
    };
    command.error(clap::error::ErrorKind::InvalidSubcommand, message)
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Render(arguments) => render::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "spritefx", &mut script);
            print(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

/// Opens and loads a path with the options applied, and prints the remarks. Fails unless it can be drawn.
fn open(path: &Path, overrides: &Overrides, workspace: &Workspace) -> Result<(Document, Loaded), Failure> {
    let mut document = Document::open(path, workspace)?;
    overrides.apply(&mut document.preset);
    let mut loaded = document.load(workspace);
    let misfits = overrides.misfits(&loaded);
    if !misfits.is_empty() {
        return Err(misfits.into());
    }
    report(&loaded.remarks);
    if loaded.faults.is_empty() { Ok((document, loaded)) } else { Err(std::mem::take(&mut loaded.faults).into()) }
}

/// A line on standard output. A reader that has gone away, as `head` does, is not our failure.
fn print(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

fn report(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| show(anstream::stderr(), diagnostic));
}

/// `stream` is one of anstream's, which keeps colour only where it can be shown and is wanted.
fn show(mut stream: impl Write, diagnostic: &Diagnostic) {
    writeln!(stream, "{}\n", diagnostic.render(true)).ok();
}
