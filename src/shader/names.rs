//! Gives the author's names a prefix, and ES 1.00's names their newer spelling.
//!
//! Effects call things `texture`, `sample` or `round`, which later GLSL took for itself. With a prefix on every
//! name there is no list of such words to keep, and our own names, which start with `_`, cannot clash.

use std::collections::HashSet;

use compact_str::{CompactString, format_compact};

use crate::effect::Rules;
use crate::glsl::tree::SymbolKind;
use crate::glsl::{Token, Tree, words};

const PREFIX: &str = "Zq";

/// `tree` is of the same code before its repairs, and tells which functions are the author's.
pub fn rename(mut tokens: Vec<Token>, tree: &Tree<'_>, rules: &Rules) -> Vec<Token> {
    let own_functions: HashSet<&str> = tree.function_names().map(|name| name.text.as_str()).collect();
    let overloads = own_overloads(&tokens, &own_functions);
    for index in 0..tokens.len() {
        let is_called = tokens.get(index + 1).is_some_and(|next| next.is("("));
        let token = &mut tokens[index];
        let word = token.text.as_str();
        if !token.is_word() || words::is_keyword(word, rules.es300_syntax) {
            continue;
        }
        let is_own = if words::ES100_FUNCTIONS.contains(&word) {
            overloads.contains(&index)
        } else {
            own_functions.contains(word)
        };
        if is_called && words::is_builtin_function(word) && !is_own {
            token.text = words::modern_texture_function(word).map_or_else(|| token.text.clone(), Into::into);
        } else {
            token.text = of(word);
        }
    }
    tokens
}

/// ES 1.00 lets an author add an overload to one of its functions, and 3.00 does not. These tokens mean such an overload.
fn own_overloads(tokens: &[Token], own_functions: &HashSet<&str>) -> HashSet<usize> {
    if !words::ES100_FUNCTIONS.iter().any(|name| own_functions.contains(name)) {
        return HashSet::new();
    }
    let tree = Tree::parse(tokens);
    let is_own = |at: &usize| tree.symbol_at(*at).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Function(_)));
    (0..tokens.len()).filter(is_own).collect()
}

/// What the author's `name` is called after renaming.
pub fn of(name: &str) -> CompactString {
    let could_be_swizzle = name.len() <= 4 && name.chars().all(|letter| "xyzwrgbastpq".contains(letter));
    match name {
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
            &rename(tokens.clone(), &Tree::parse(&tokens), Dialect::V20.rules()),
            "float Zqround (float Zqflat) { return texture(Zqtexture, sin(Zqgl_FragColor.xy)).x; }",
        );
    }

    #[test]
    fn an_overload_of_a_built_in_is_told_from_it_by_its_arguments() {
        let tokens =
            lex_str("int mod (int a, int b) { return int(mod(float(a), 2.)); } int g () { return mod(1, 2); }");
        assert_code(
            &rename(tokens.clone(), &Tree::parse(&tokens), Dialect::V20.rules()),
            "int Zqmod (int a, int b) { return int(mod(float(a), 2.)); } int g () { return Zqmod(1, 2); }",
        );
    }
}
