//! GLSL ES 1.00's words in their newer spelling, and new names for the author's that later GLSL took for itself.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::code::{Code, FreeNames, start};
use crate::effect::Dialect;
use crate::glsl::words;
use crate::shader::ShaderStage;
use crate::source::edit::Edits;

/// Reserved in GLSL ES 3.00 and free in 1.00, and the desktop functions that native builds meet.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "active", "atomic_uint", "coherent", "common", "filter", "noperspective", "partition", "patch", "readonly",
    "resource", "restrict", "sample", "subroutine", "writeonly", "buffer", "shared", "precise", "sampler",
];

/// Old name to new.
pub type Renames = IndexMap<String, String>;

/// The author's names that cannot stay, across all programs, so that varyings still meet.
pub fn clashes(programs: &[Code<'_>], dialect: Dialect, free: &mut FreeNames) -> Renames {
    let mut renames = Renames::new();
    for code in programs {
        let globals = code.tree.function_names().chain(code.tree.globals().map(|variable| variable.name));
        let built_in =
            globals.filter(|name| words::ES300_FUNCTIONS.contains(&name.text.as_str()) && !name.is("texture"));
        let is_new_keyword = |word: &str| {
            !dialect.rules().es300_syntax && words::is_keyword(word, true) && !words::is_keyword(word, false)
        };
        let reserved = code
            .tree
            .outline
            .code()
            .map(|(_, token)| token)
            .filter(|token| TAKEN.contains(&token.text.as_str()) || is_new_keyword(&token.text));
        for name in built_in.chain(reserved) {
            renames.entry(name.text.to_string()).or_insert_with_key(|name| own_name(name, free));
        }
    }
    renames
}

/// `myRound` for `round`, and `MY_HALF_PI` for `HALF_PI`.
pub fn own_name(name: &str, free: &mut FreeNames) -> String {
    if name.starts_with(char::is_uppercase) {
        return free.take(&format!("MY_{name}"));
    }
    free.take(&format!("my{}{}", name[..1].to_uppercase(), &name[1..]))
}

/// `own_texture` is the name for a parameter or local called `texture`, which would hide the function.
pub fn rewrite(
    code: &Code<'_>,
    edits: &mut Edits<'_>,
    stage: Option<ShaderStage>,
    renames: &Renames,
    own_texture: &str,
) {
    let includes: HashSet<usize> = code
        .directives()
        .filter(|(directive, _)| directive.name == "include")
        .flat_map(|(directive, _)| directive.arguments)
        .map(start)
        .collect();
    for (at, token) in
        code.tokens.iter().enumerate().filter(|(_, token)| token.is_word() && !includes.contains(&start(token)))
    {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn old_words_and_taken_names_change() {
        let before = "varying float flat; float round (float texture) { return texture2DLodEXT(map, uv, texture).x; }";
        let text = crate::convert::code::Text::new(before.into());
        let renames = clashes(&[text.code()], Dialect::V20, &mut FreeNames(["myRound".into()].into()));
        assert_rewrites(
            |code, edits| rewrite(code, edits, Some(ShaderStage::Fragment), &renames, "tex"),
            before,
            "in float myFlat; float myRound2 (float tex) { return fragTextureLod(map, uv, tex).x; }",
        );
    }
}
