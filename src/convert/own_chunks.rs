//! Makes an effect whole by itself, so that the chunks it includes are converted with it and it can go anywhere.

use std::path::Path;

use indexmap::IndexMap;

use super::code::FreeNames;
use crate::effect::{Effect, Include};
use crate::source::edit::{Edits, indented};
use crate::source::{Diagnostic, Span, paths};

/// The effect's text with a program added for each of the project's chunks. Its own lines stay where they are.
/// Nothing if it includes none.
pub fn with_chunks_copied_in(effect: &Effect) -> Result<Option<String>, Diagnostic> {
    let mut free = FreeNames(effect.programs.iter().map(|program| program.name.clone()).collect());
    let includes: Vec<&Include> = effect.units().flat_map(|unit| &unit.includes).collect();
    let mut chunks: IndexMap<&Path, (String, &Span)> = IndexMap::new();
    for body in includes.iter().filter_map(|include| include.own.as_ref()) {
        if body.file.path != effect.file.path && !chunks.contains_key(&*body.file.path) {
            let stem = paths::stem(&body.file.path).replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
            // The prefix keeps it from hiding one of the engine's chunks.
            chunks.insert(&body.file.path, (free.take(&format!("own-{stem}")), body));
        }
    }
    if chunks.is_empty() {
        return Ok(None);
    }
    let relinked = |path: &Path, text: &str| {
        let mut edits = Edits::new(text);
        for include in includes.iter().filter(|include| include.span.file.path == path) {
            if let Some((name, _)) = include.own.as_ref().and_then(|own| chunks.get(&*own.file.path)) {
                edits.replace(include.span.range(), include.span.text().replacen(&include.name, name, 1));
            }
        }
        edits.apply()
    };
    let mut text = relinked(&effect.file.path, &effect.file.text)?.trim_end().to_owned() + "\n";
    for (path, (name, body)) in &chunks {
        let code = indented(&relinked(path, body.text())?, "  ");
        text += &format!("\nCCProgram {name} %{{\n{code}}}%\n");
    }
    Ok(Some(super::with_line_ends_of(&effect.file.text, &text)))
}
