//! Where a material's text names a property or a macro.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::MaterialFile;
use crate::source::Span;

/// In any [`Shape`](super::Shape), the keys of a pass's values or of a list of them.
const SECTIONS: [&str; 4] = ["_props", "_defines", "props", "defines"];

impl MaterialFile {
    /// Each key that sets this name in a pass, without its quotes.
    pub fn keys_named(&self, name: &str) -> Vec<Span> {
        let parsed = parse_to_ast(&self.file.text, &CollectOptions::default(), &ParseOptions::default());
        let Some(root) = parsed.ok().and_then(|parsed| parsed.value) else { return Vec::new() };
        let (mut found, mut unvisited) = (Vec::new(), vec![(&root, false)]);
        while let Some((value, is_section)) = unvisited.pop() {
            match value {
                Value::Array(list) => unvisited.extend(list.elements.iter().map(|item| (item, is_section))),
                Value::Object(map) if is_section => {
                    let keys = map.properties.iter().map(|entry| &entry.name).filter(|key| key.as_str() == name);
                    found.extend(keys.map(|key| self.file.span(key.start() + 1..key.end() - 1)));
                }
                Value::Object(map) => {
                    unvisited.extend(
                        map.properties.iter().map(|entry| (&entry.value, SECTIONS.contains(&entry.name.as_str()))),
                    );
                }
                _ => {}
            }
        }
        found
    }
}
