//! `--lang`. It is read before the other arguments, since it chooses the words of their help and their errors.

use std::ffi::OsString;

use clap::Arg;

use crate::words::{Language, tr};

const LANGUAGES: [(&str, Language); 2] = [("en", Language::English), ("zh-CN", Language::Chinese)];

/// For the help and the completions, and to refuse a value that [`take`] left.
pub fn option() -> Arg {
    Arg::new("lang")
        .long("lang")
        .value_name("LANGUAGE")
        .value_parser(LANGUAGES.map(|(name, _)| name))
        .global(true)
        .help(tr!(cli_option_lang))
}

/// Takes each `--lang` that names a language out of the arguments. The last one wins.
pub fn take(arguments: &mut Vec<OsString>) -> Option<Language> {
    let mut chosen = None;
    let mut at = 1;
    while at < arguments.len() && arguments[at] != "--" {
        let word = |at: usize| arguments.get(at).and_then(|argument| argument.to_str()).unwrap_or_default();
        let (name, length) = match word(at) {
            "--lang" => (word(at + 1), 2),
            other => (other.strip_prefix("--lang=").unwrap_or_default(), 1),
        };
        match LANGUAGES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, language)) => {
                chosen = Some(*language);
                arguments.drain(at..at + length);
            }
            None => at += 1,
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_language_wins_and_all_else_stays() {
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        let mut arguments = words("spritefx --lang en check --lang=zh-cn --lang fr en -- --lang en");
        assert_eq!(take(&mut arguments), Some(Language::Chinese));
        assert_eq!(arguments, words("spritefx check --lang fr en -- --lang en"));
    }
}
