//! The library in the window's language. Its files are in English, since Creator shows one label for each property.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use crate::document::Loaded;
use crate::document::library::{Heading, original_of};
use crate::material::Controls;
use crate::source::{builtin, paths};
use crate::words::{Language, Text};

/// Found by their English, so that whatever the user rewords in a copy of an effect is shown as they wrote it.
static MESSAGES: LazyLock<HashMap<String, Text>> =
    LazyLock::new(|| Text::of_library().map(|message| (message.in_language(Language::English), message)).collect());

/// A title, description, category, label or tooltip from a library effect's file.
pub fn translated(written: &str) -> &str {
    MESSAGES.get(written).map_or(written, |message| message.clone().plain())
}

/// The same in Chinese, whatever the window's language.
pub fn in_chinese(written: &str) -> String {
    MESSAGES.get(written).map(|message| message.in_language(Language::Chinese)).unwrap_or_default()
}

/// A library effect's title, or else the file's name.
pub fn title_of(effect: &Path) -> String {
    match builtin::name(effect) {
        Some(name) if builtin::effects().any(|known| known == name) => {
            translated(Heading::of_builtin(name).title).into()
        }
        Some(name) => name.into(),
        None => paths::stem(effect),
    }
}

/// An effect's controls, with translated labels and tooltips if it came from the library.
pub fn controls_of(loaded: &Loaded) -> Cow<'_, Controls> {
    if loaded.own_effects().iter().all(|effect| original_of(&effect.file.text).is_none()) {
        return Cow::Borrowed(&loaded.controls);
    }
    let mut controls = Controls::clone(&loaded.controls);
    for control in controls.properties.values_mut() {
        for words in [&mut control.editor.display_name, &mut control.editor.tooltip].into_iter().flatten() {
            *words = translated(words).to_owned();
        }
    }
    Cow::Owned(controls)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::document::Document;
    use crate::document::library;
    use crate::source::Workspace;

    #[test]
    fn the_catalogue_has_exactly_the_librarys_words() {
        let mut written = BTreeSet::new();
        for entry in library::entries() {
            written.extend([entry.title, entry.description, entry.category.to_owned()]);
        }
        for name in builtin::effects() {
            let loaded = Document::of_effect(&builtin::path(name)).load(&Workspace::default());
            assert!(!loaded.controls.properties.is_empty(), "{name}");
            for control in loaded.controls.properties.values().filter(|control| !control.editor.hidden) {
                for words in [&control.editor.display_name, &control.editor.tooltip] {
                    written.insert(words.clone().unwrap_or_else(|| panic!("{name}: {} lacks words", control.name)));
                }
            }
        }
        let known: BTreeSet<String> = MESSAGES.keys().cloned().collect();
        assert_eq!(Vec::from_iter(written.symmetric_difference(&known)), Vec::<&String>::new());
        assert_eq!(known.len(), Text::of_library().count(), "two messages have the same English");
        Language::Chinese.apply();
        for words in &written {
            assert!(!translated(words).is_ascii(), "{words}");
        }
        assert_eq!(translated("My own words"), "My own words");
    }
}
