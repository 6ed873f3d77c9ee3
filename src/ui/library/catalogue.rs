//! What the library holds, and finding things in it by words of either language.

use std::path::PathBuf;

use super::words::{in_chinese, translated};
use crate::document::library::{self, Entry};
use crate::source::builtin;

pub struct Catalogue {
    items: Vec<Item>,
}

pub struct Item {
    pub path: PathBuf,
    entry: Entry,
    /// All that it can be found by, in lower case.
    words: String,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { items: library::entries().into_iter().map(Item::new).collect() }
    }
}

impl Catalogue {
    /// Those that have every word of the query, by category.
    pub fn find(&self, query: &str) -> Vec<&Item> {
        // The library's English is American, as Creator's is.
        let query = query.to_lowercase().replace("colour", "color").replace("gray", "grey").replace("erise", "erize");
        self.items.iter().filter(|item| query.split_whitespace().all(|word| item.words.contains(word))).collect()
    }
}

impl Item {
    fn new(entry: Entry) -> Self {
        let mut words = entry.name.to_owned();
        for english in [&entry.title, &entry.description, entry.category] {
            words += &format!(" {english} {}", in_chinese(english));
        }
        Self { path: builtin::path(entry.name), words: words.to_lowercase(), entry }
    }

    pub fn title(&self) -> &str {
        translated(&self.entry.title)
    }

    pub fn description(&self) -> &str {
        translated(&self.entry.description)
    }

    /// In English.
    pub fn category(&self) -> &'static str {
        self.entry.category
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(query: &str) -> Vec<&'static str> {
        Catalogue::default().find(query).iter().map(|item| item.entry.name).collect()
    }

    #[test]
    fn words_of_either_language_find_titles_descriptions_and_categories() {
        assert_eq!(found("PIXEL  line grid"), ["pixel-outline"]);
        assert_eq!(found("像素描边"), ["pixel-outline"]);
        assert_eq!(found("team colours"), ["color-replace"]);
        assert_eq!(found("阵营\u{3000}shading"), ["color-replace"]);
        assert_eq!(found("hit-flash"), ["hit-flash"]);
        assert!(found("transition").contains(&"dissolve") && found("转场").contains(&"dissolve"));
        assert_eq!(found("no such thing"), [""; 0]);
        assert_eq!(found(" ").len(), library::entries().len());
    }
}
