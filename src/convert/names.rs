//! GLSL ES 1.00's words in their newer spelling, and new names for the author's that later GLSL took for itself.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::code::{Code, FreeNames, start};
use crate::effect::Dialect;
use crate::glsl::{functions, words};
use crate::shader::ShaderStage;

/// Reserved in GLSL ES 3.00 and free in 1.00, and the desktop functions that native builds meet.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "active", "atomic_uint", "coherent", "common", "filter", "noperspective", "partition", "patch", "readonly",
    "resource", "restrict", "sample", "subroutine", "writeonly", "buffer", "shared", "precise", "sampler",
];

/// Old name to new.
pub type Renames = IndexMap<String, String>;

/// The author's names that cannot stay, across all programs, so that varyings still meet.
pub fn clashes(programs: &[Code], dialect: Dialect, free: &mut FreeNames) -> Renames {
    let mut renames = Renames::new();
    for code in programs {
        let items = code.items();
        let variables = items.iter().flat_map(|item| item.variables()).map(|variable| variable.name);
        let globals = functions::defined(&items).into_iter().chain(variables);
        let built_in =
            globals.filter(|name| words::ES300_FUNCTIONS.contains(&name.text.as_str()) && !name.is("texture"));
        let is_new_keyword = |word: &str| {
            !dialect.rules().es300_syntax && words::is_keyword(word, true) && !words::is_keyword(word, false)
        };
        let reserved = code.tokens.iter().filter(|own| TAKEN.contains(&own.text.as_str()) || is_new_keyword(&own.text));
        for name in built_in.chain(reserved) {
            renames
                .entry(name.text.to_string())
                .or_insert_with_key(|name| free.take(&format!("my{}{}", name[..1].to_uppercase(), &name[1..])));
        }
    }
    renames
}

/// `own_texture` is the name for a parameter or local called `texture`, which would hide the function.
pub fn rewrite(code: &Code, stage: Option<ShaderStage>, renames: &Renames, own_texture: &str) -> String {
    let mut edits = code.edits();
    let includes: HashSet<usize> = code
        .directives()
        .filter(|(own, _)| own.name == "include")
        .flat_map(|(own, _)| own.arguments)
        .map(start)
        .collect();
    for (at, token) in code.all.iter().enumerate().filter(|(_, own)| own.is_word() && !includes.contains(&start(own))) {
        let modern = words::modern_texture_function(&token.text);
        let is_called = code.is_followed_by(at, "(");
        let new = match (modern.as_deref().unwrap_or(&token.text), stage) {
            _ if renames.contains_key(token.text.as_str()) => &renames[token.text.as_str()],
            ("texture", _) if !is_called && modern.is_none() => own_texture,
            // WebGL 1 has these two only as an extension, which one of the engine's chunks hides.
            ("textureLod", Some(ShaderStage::Fragment)) if is_called => "fragTextureLod",
            ("textureGrad", Some(ShaderStage::Fragment)) if is_called => "fragTextureGrad",
            ("attribute", _) | ("varying", Some(ShaderStage::Fragment)) => "in",
            ("varying", Some(ShaderStage::Vertex)) => "out",
            (word, _) => word,
        };
        if new != token.text {
            edits.replace(token.span.range(), new);
        }
    }
    edits.apply()
}
