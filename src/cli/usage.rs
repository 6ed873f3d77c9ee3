//! Help and usage errors in the present language. clap's own words are English, so they are replaced for any other.

use std::error::Error as _;
use std::io::Write;
use std::num::{ParseFloatError, ParseIntError};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::words::{Language, Text, text, tr};

const USAGE_STATUS: u8 = 2;

fn is_english() -> bool {
    Language::present() == Language::English
}

pub fn translated(mut command: Command) -> Command {
    if is_english() {
        return command;
    }
    // This adds `--help`, `--version` and `help`.
    command.build();
    translated_command(command)
}

fn translated_command(mut command: Command) -> Command {
    if command.get_name() == "help" {
        command = command.about(tr!(cli_help_help_command));
    }
    let (style, usage) = (*command.get_styles().get_usage(), tr!(cli_help_usage));
    command
        .help_template(format!("{{about-with-newline}}\n{style}{usage}{style:#} {{usage}}\n\n{{all-args}}"))
        .subcommand_help_heading(tr!(cli_help_commands))
        .mut_args(translated_argument)
        .mut_subcommands(translated_command)
}

fn translated_argument(mut argument: Arg) -> Arg {
    if argument.get_help_heading().is_none() {
        let heading = if argument.is_positional() { tr!(cli_help_arguments) } else { tr!(cli_help_options) };
        argument = argument.help_heading(heading);
    }
    match argument.get_action() {
        ArgAction::Help => return argument.help(tr!(cli_help_help)),
        ArgAction::Version => return argument.help(tr!(cli_help_version)),
        action if !action.takes_values() => return argument,
        _ => {}
    }
    let mut help = Vec::from_iter(argument.get_help().map(ToString::to_string));
    let defaults: Vec<_> = argument.get_default_values().iter().map(|value| value.to_string_lossy()).collect();
    if !defaults.is_empty() {
        help.push(tr!(cli_help_default, values = defaults));
    }
    let values: Vec<_> = argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    if !values.is_empty() {
        help.push(tr!(cli_help_values, values));
    }
    argument.help(help.join(" ")).hide_default_value(true).hide_possible_values(true)
}

/// Prints the help, the version or the error that clap stopped with.
pub fn show(error: &clap::Error) -> ExitCode {
    if is_english() || !error.use_stderr() {
        error.exit();
    }
    let mut message = message_of(error).to_string();
    if let Some(ContextValue::Strings(values)) = error.get(ContextKind::ValidValue)
        && !values.is_empty()
    {
        message = format!("{message}\n  {}", text!(cli_help_values, values));
    }
    for kind in [ContextKind::SuggestedArg, ContextKind::SuggestedValue, ContextKind::SuggestedSubcommand] {
        if let Some(near) = error.get(kind) {
            message = format!("{message}\n  {}", text!(did_you_mean, name = near.to_string()));
        }
    }
    print(&message)
}

/// Prints a usage error of our own.
pub fn refuse(mut command: Command, message: &Text) -> ExitCode {
    if is_english() {
        command.error(ErrorKind::InvalidValue, message).exit();
    }
    print(&message.to_string())
}

fn print(message: &str) -> ExitCode {
    writeln!(std::io::stderr(), "{}\n\n{}", text!(cli_usage_error, message), text!(cli_usage_more)).ok();
    ExitCode::from(USAGE_STATUS)
}

fn message_of(error: &clap::Error) -> Text {
    let context = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = context(ContextKind::InvalidArg) + &context(ContextKind::InvalidSubcommand);
    let (value, others) = (context(ContextKind::InvalidValue), context(ContextKind::PriorArg));
    match error.kind() {
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => text!(cli_usage_unexpected, argument),
        ErrorKind::MissingRequiredArgument => text!(cli_usage_required, arguments = argument),
        ErrorKind::InvalidValue if value.is_empty() => text!(cli_usage_no_value, argument),
        // Our own parsers give their reason in the present language.
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => match error.source() {
            Some(reason) if reason.is::<ParseIntError>() => {
                text!(cli_usage_bad_value_because, value, argument, reason = text!(cli_not_count))
            }
            Some(reason) if reason.is::<ParseFloatError>() => {
                text!(cli_usage_bad_value_because, value, argument, reason = text!(cli_not_number))
            }
            Some(reason) => text!(cli_usage_bad_value_because, value, argument, reason = reason.to_string()),
            None => text!(cli_usage_bad_value, value, argument),
        },
        ErrorKind::ArgumentConflict if argument == others => text!(cli_usage_repeated, argument),
        ErrorKind::ArgumentConflict => text!(cli_usage_conflict, argument, others),
        _ => text!(cli_usage_other),
    }
}
