//! The command line. It holds no logic that the window needs.

mod check;
mod convert;
mod export;
mod fix;
mod grid;
mod inputs;
mod inspect;
mod language;
mod lsp;
mod new;
mod probe;
mod problem;
mod render;
mod scene;
mod usage;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::document::{Document, Loaded, Overrides};
use crate::render::Gpu;
use crate::source::save::Consent;
use crate::source::{Diagnostic, Workspace, builtin, nearest_name, on_large_stack};
use crate::words::{Language, Text, text, tr};

#[derive(Parser)]
#[command(name = "spritefx", about = tr!(cli_about), version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(help = tr!(cli_option_window_path))]
    path: Option<PathBuf>,
    /// For the language server, which then sends unsaved text to the standard input.
    #[arg(long, hide = true)]
    follow_editor: bool,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = tr!(cli_about_render))]
    Render(render::Arguments),
    #[command(about = tr!(grid_about))]
    Grid(grid::Arguments),
    #[command(about = tr!(cli_about_export))]
    Export(export::Arguments),
    #[command(about = tr!(cli_about_inspect))]
    Inspect(inspect::Arguments),
    #[command(about = tr!(cli_about_check))]
    Check(check::Arguments),
    #[command(about = tr!(probe_about))]
    Probe(probe::Arguments),
    #[command(about = tr!(cli_about_fix))]
    Fix(fix::Arguments),
    #[command(about = tr!(cli_about_convert))]
    Convert(convert::Arguments),
    #[command(about = tr!(new_about))]
    New(new::Arguments),
    #[command(about = tr!(lsp_about))]
    Lsp(lsp::Arguments),
    #[command(about = tr!(cli_about_completions))]
    Completions { shell: clap_complete::Shell },
}

/// The option of every command that writes.
#[derive(Args)]
struct Force {
    #[arg(long, help = tr!(cli_option_force))]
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
    Usage(Text),
}

impl<T: Into<Vec<Diagnostic>>> From<T> for Failure {
    fn from(diagnostics: T) -> Self {
        Self::Input(diagnostics.into())
    }
}

fn command() -> clap::Command {
    usage::translated(Arguments::command().next_help_heading(None).arg(language::option()))
}

pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let chosen = language::take(&mut words);
    let language = chosen.unwrap_or_default();
    language.apply();
    let arguments = match command().try_get_matches_from(&words).and_then(|found| Arguments::from_arg_matches(&found)) {
        Ok(arguments) => arguments,
        // A misspelt command is taken for a path, and clap then blames the real path.
        Err(error) if error.use_stderr() && words.get(1).is_some_and(|first| is_unknown_command(first.as_ref())) => {
            return refuse_command(words[1].as_ref());
        }
        Err(error) => return usage::show(&error),
    };
    if let Some(path) = &arguments.path
        && is_bare_word(path)
    {
        return refuse_command(path);
    }
    let outcome = match arguments.command {
        // Some platforms allow a window only on the main thread.
        None => crate::ui::run(
            arguments.path.as_deref(),
            Overrides { language: chosen, ..arguments.overrides },
            arguments.follow_editor,
        )
        .map_err(Failure::from),
        Some(command) => {
            let work = || {
                language.apply();
                run(command, chosen)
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
        Err(Failure::Usage(message)) => usage::refuse(command(), &message),
    }
}

/// Whether a path names nothing, and does not look like the name of a file that is still to be written.
fn is_bare_word(path: &Path) -> bool {
    path.extension().is_none() && builtin::name(path).is_none() && !path.exists()
}

fn is_unknown_command(first: &Path) -> bool {
    let word = first.to_string_lossy();
    let is_known = word.starts_with('-') || word == "help" || Arguments::command().find_subcommand(&*word).is_some();
    !is_known && is_bare_word(first)
}

fn refuse_command(word: &Path) -> ExitCode {
    let word = word.to_string_lossy();
    let message = match nearest_name(&word, Arguments::command().get_subcommands().map(clap::Command::get_name)) {
        Some(near) => text!(cli_misspelt_command, word, near),
        None => text!(cli_unknown_command, word),
    };
    usage::refuse(command(), &message)
}

fn run(chosen: Command, language: Option<Language>) -> Result<(), Failure> {
    match chosen {
        Command::Render(arguments) => render::run(&arguments),
        Command::Grid(arguments) => grid::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Probe(arguments) => probe::run(&arguments),
        Command::Fix(arguments) => fix::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments, language),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "spritefx", &mut script);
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

/// The device starts while the file opens.
fn with_device<T>(open: impl FnOnce() -> Result<T, Failure>) -> Result<(T, Gpu), Failure> {
    let gpu = std::thread::spawn(Gpu::new);
    let opened = open();
    let gpu = gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok((opened?, gpu?))
}

/// A line on standard output. A reader that has gone away, as `head` does, is not our failure.
fn print(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

fn report(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        show(anstream::stderr(), diagnostic);
    }
}

/// `stream` is one of anstream's, which keeps colour only where it can be shown and is wanted.
fn show(mut stream: impl Write, diagnostic: &Diagnostic) {
    writeln!(stream, "{}\n", diagnostic.render(true)).ok();
}
