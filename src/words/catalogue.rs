//! One language's messages.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};

use super::{Argument, Text, messages, text};

static CATALOGUES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/words");

pub struct Catalogue {
    locale: &'static str,
    /// One for each file, parsed when it is first needed: all of them take megabytes, and most runs use a few.
    bundles: Vec<OnceLock<FluentBundle<FluentResource>>>,
    /// The messages with no arguments, which the window asks for on every frame.
    plain: Vec<OnceLock<String>>,
}

impl Catalogue {
    pub fn new(locale: &'static str) -> Self {
        let bundles = messages::FILES.iter().map(|_| OnceLock::new()).collect();
        Self { locale, bundles, plain: vec![OnceLock::new(); messages::ALL.len()] }
    }

    pub fn plain(&self, text: &Text) -> &str {
        self.plain[text.message].get_or_init(|| self.format(text))
    }

    pub fn format(&self, text: &Text) -> String {
        let (id, names, file) = messages::ALL[text.message];
        let bundle = self.bundles[file].get_or_init(|| self.load(messages::FILES[file]));
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else { return id.into() };
        let arguments: FluentArgs<'_> =
            names.iter().copied().zip(text.arguments.iter().map(|argument| self.value(argument))).collect();
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    fn load(&self, file: &str) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.locale.parse().ok()));
        // The marks that isolate right-to-left text would show in terminals, and neither language has any.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource(self.locale, file));
        bundle
    }

    fn value(&self, argument: &Argument) -> FluentValue<'static> {
        match argument {
            Argument::Number(number) => (*number).into(),
            _ => self.words(argument).into(),
        }
    }

    fn words(&self, argument: &Argument) -> String {
        match argument {
            Argument::Verbatim(words) => words.clone(),
            Argument::Number(number) => number.to_string(),
            Argument::Text(text) => self.format(text),
            Argument::List(items) => {
                items.iter().map(|item| self.words(item)).collect::<Vec<_>>().join(self.plain(&text!(list_comma)))
            }
        }
    }
}

/// An entry that does not parse is left out, which the tests notice.
fn resource(locale: &str, file: &str) -> FluentResource {
    let source = CATALOGUES.get_file(format!("{locale}/{file}")).and_then(File::contents_utf8);
    FluentResource::try_new(source.unwrap_or_default().into()).unwrap_or_else(|(rest, _)| rest)
}

#[cfg(test)]
mod tests {
    use fluent_syntax::ast::Entry;

    use super::*;
    use crate::words::Language;

    #[test]
    fn both_languages_have_the_same_entries() {
        let ids = |locale| {
            let mut ids = Vec::new();
            for file in CATALOGUES.get_dir(locale).unwrap().files() {
                let name = file.path().file_name().unwrap().to_str().unwrap();
                for entry in resource(locale, name).entries() {
                    match entry {
                        Entry::Message(message) => ids.push(format!("{name}: {}", message.id.name)),
                        Entry::Junk { content } => panic!("{locale}: {content}"),
                        _ => {}
                    }
                }
            }
            ids.sort();
            ids
        };
        let (english, chinese) = (ids("en"), ids("zh-CN"));
        let lacking = |all: &[String], others: &[String]| {
            all.iter().filter(|id| !others.contains(id)).cloned().collect::<Vec<_>>()
        };
        assert_eq!((lacking(&english, &chinese), lacking(&chinese, &english)), (vec![], vec![]));
        let distinct = std::collections::HashSet::<&str>::from_iter(messages::ALL.iter().map(|(id, ..)| *id));
        assert_eq!([english.len(), chinese.len()], [distinct.len(); 2], "an id is used twice");
    }

    #[test]
    fn the_chinese_has_every_argument_and_is_not_the_english_sentence() {
        for (message, (id, names, _)) in messages::ALL.iter().enumerate() {
            let markers: Vec<i64> = (70_001..).take(names.len()).collect();
            let text = Text::new(message, markers.iter().map(|marker| Argument::Number(*marker)).collect());
            let [english, chinese] = [Language::English, Language::Chinese].map(|language| text.in_language(language));
            for marker in markers.iter().map(i64::to_string) {
                assert!(!english.contains(&marker) || chinese.contains(&marker), "{id}: {chinese}");
            }
            assert!(!chinese.contains("{$"), "{id} has a variable that the English lacks: {chinese}");
            let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase());
            assert!(english.split(' ').filter(is_word).count() < 2 || !chinese.is_ascii(), "{id} is not translated");
        }
    }

    #[test]
    fn nested_messages_and_lists_follow_the_language() {
        let text = text!(did_you_mean, name = vec!["a", "{b}"]);
        assert_eq!(text.in_language(Language::English), "did you mean \"a, {b}\"?");
        assert_eq!(text.in_language(Language::Chinese), "是否想写“a、{b}”？");
    }
}
