//! Gives the author's names a prefix, and ES 1.00's names their newer spelling.
//!
//! Effects call things `texture`, `sample` or `round`, which later GLSL took for itself. With a prefix on every
//! name there is no list of such words to keep, and our own names, which start with `_`, cannot clash.

use std::collections::HashSet;

use compact_str::{CompactString, format_compact};

use crate::effect::Rules;
use crate::glsl::{Token, Tree, words};

const PREFIX: &str = "Zq";

pub struct Renamed {
    pub tokens: Vec<Token>,
    /// Whether the author added an overload to a function of ES 1.00, so that both go by one name.
    pub overloads_builtins: bool,
}

/// `tree` is of the same code, and tells which functions are the author's.
pub fn rename(mut tokens: Vec<Token>, tree: &Tree<'_>, rules: &Rules) -> Renamed {
    let own_functions: HashSet<CompactString> = tree.function_names().map(|name| name.text.clone()).collect();
    for index in 0..tokens.len() {
        let is_called = tokens.get(index + 1).is_some_and(|next| next.is("("));
        let token = &mut tokens[index];
        if !token.is_word() || words::is_keyword(&token.text, rules.es300_syntax) {
            continue;
        }
        let is_builtin = is_called && words::is_builtin_function(&token.text);
        if is_builtin && (!own_functions.contains(&token.text) || words::ES100_FUNCTIONS.contains(&token.text.as_str()))
        {
            token.text = words::modern_texture_function(&token.text).map_or_else(|| token.text.clone(), Into::into);
        } else {
            token.text = of(&token.text);
        }
    }
    Renamed { tokens, overloads_builtins: words::ES100_FUNCTIONS.iter().any(|name| own_functions.contains(*name)) }
}

/// What the author's `name` is called after renaming.
pub fn of(name: &str) -> CompactString {
    let could_be_swizzle = name.len() <= 4 && name.chars().all(|letter| "xyzwrgbastpq".contains(letter));
    match name {
        "gl_VertexID" => "gl_VertexIndex".into(),
        "gl_InstanceID" => "gl_InstanceIndex".into(),
        "gl_FragColor" | "gl_FragData" | "gl_FragDepth" | "gl_PointSize" | "gl_PointCoord" => {
            format_compact!("{PREFIX}{name}")
        }
        _ if could_be_swizzle || name.starts_with("gl_") => name.into(),
        _ => format_compact!("{PREFIX}{name}"),
    }
}

/// The name as the author wrote it.
pub fn original(name: &str) -> &str {
    name.strip_prefix(PREFIX).unwrap_or(name)
}

/// A message with each name as the author wrote it.
pub fn restore(message: &str) -> String {
    message.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_').map(original).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::Dialect;
    use crate::glsl::{assert_code, lex_str};

    #[test]
    fn the_authors_names_get_the_prefix_and_old_calls_their_new_names() {
        let tokens = lex_str("float round (float flat) { return texture2D(texture, sin(gl_FragColor.xy)).x; }");
        assert_code(
            &rename(tokens.clone(), &Tree::parse(&tokens), Dialect::V20.rules()).tokens,
            "float Zqround (float Zqflat) { return texture(Zqtexture, sin(Zqgl_FragColor.xy)).x; }",
        );
    }
}
