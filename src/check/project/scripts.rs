//! Properties that a project's scripts set on a material, and that none of its effects has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::check::CheckProblem;
use crate::check::inputs::files_under;
use crate::effect::is_script_path;
use crate::glsl::{Kind, Token, lex};
use crate::project::{self, is_engine_property};
use crate::source::{Diagnostic, SourceFile, disk, nearest_name, paths};
use crate::words::text;

const SETTER: &str = "setProperty";
/// Other objects have that method too, so a word this near before it must speak of a material.
const TOKENS_OF_RECEIVER: usize = 12;
/// Each is compared with every word of the project's shaders.
const MAX_SUGGESTIONS: usize = 100;

/// For the scripts under a folder. Which material a script holds is not followed, so any effect of its project will do.
pub fn stale_names_in_scripts(folder: &Path) -> Vec<Diagnostic> {
    let scripts = texts_under(folder, |path| is_script_path(path) && holds(path, SETTER));
    let mut by_project: BTreeMap<&Path, Vec<Token>> = BTreeMap::new();
    for script in &scripts {
        if let Some(root) = project::root_of(&script.path) {
            by_project.entry(root).or_default().extend(names_set_by(script));
        }
    }
    let mut found = Vec::new();
    for (root, names) in by_project.into_iter().filter(|(_, names)| !names.is_empty()) {
        let shaders = texts_under(root, may_declare_uniforms);
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let words: BTreeSet<&str> = shaders.iter().flat_map(|file| file.text.split(|c| !is_in_name(c))).collect();
        for name in names.iter().filter(|name| !words.contains(name.text.as_str())) {
            let near =
                if found.len() < MAX_SUGGESTIONS { nearest_name(&name.text, words.iter().copied()) } else { None };
            let help = near.map_or(text!(check_set_in_vain_help), |name| text!(did_you_mean, name));
            found
                .push(CheckProblem::SetInVain { name: name.text.to_string() }.warning().at(&name.span).with_help(help));
        }
    }
    found
}

/// A file that cannot be read is reported by the search for effects.
fn texts_under(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<Arc<SourceFile>> {
    files_under(folder, is_wanted).into_iter().flatten().filter_map(|path| disk::text(&path).ok()).collect()
}

fn holds(path: &Path, word: &str) -> bool {
    disk::text(path).is_ok_and(|file| file.text.contains(word))
}

fn may_declare_uniforms(path: &Path) -> bool {
    matches!(paths::extension(path).as_str(), "effect" | "chunk" | "inc")
        || (is_script_path(path) && holds(path, "gl_"))
}

/// A script's comments, words and brackets are those of GLSL, which is all that this needs.
fn names_set_by(script: &Arc<SourceFile>) -> Vec<Token> {
    let mut tokens = lex(&script.span(0..script.text.len()));
    tokens.retain(|token| token.kind != Kind::Newline);
    let mut names = Vec::new();
    for (at, run) in tokens.windows(7).enumerate() {
        let [dot, method, open, quote, name, unquote, comma] = run else { continue };
        let is_quoted = ["'", "\"", "`"].iter().any(|mark| quote.is(mark) && unquote.is(mark));
        if !(dot.is(".") && method.is(SETTER) && open.is("(") && is_quoted && name.is_word() && comma.is(",")) {
            continue;
        }
        let statement = tokens[..at].iter().rev().take_while(|token| !token.is(";") && !token.is("{"));
        let is_of_material = statement.take(TOKENS_OF_RECEIVER).any(|token| token.text.to_lowercase().contains("mat"));
        if is_of_material && !is_engine_property(&name.text) {
            names.push(name.clone());
        }
    }
    names
}
