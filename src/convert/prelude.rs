//! The lines that a program now needs at its top.

use super::code::{Code, end, start};
use crate::glsl::{Token, join, words};
use crate::source::edit::{Edits, indented};

pub const DERIVATIVES_PRAGMA: &str = "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])";

/// The chunk that declares a word.
fn chunk_of(word: &str) -> Option<&'static str> {
    match word {
        "cc_time" | "cc_cameraPos" | "cc_screenSize" | "cc_screenScale" => Some("builtin/uniforms/cc-global"),
        _ if word.starts_with("cc_mat") => Some("builtin/uniforms/cc-global"),
        "CCSampleWithAlphaSeparated" => Some("builtin/internal/embedded-alpha"),
        "SRGBToLinear" | "LinearToSRGB" => Some("common/color/gamma"),
        "fragTextureLod" | "fragTextureGrad" => Some("common/texture/texture-lod"),
        _ => None,
    }
}

/// `more` are lines to add after the includes.
pub fn add(code: &Code<'_>, edits: &mut Edits<'_>, lacks_precision: bool, more: &[String]) {
    let Some(first) = code.tokens.iter().find(|token| !token.is("\n")) else { return };
    let includes: Vec<_> = code.directives().filter(|(directive, _)| directive.name == "include").collect();
    let declared: Vec<&str> = code.tree.symbols.iter().map(|symbol| symbol.name.text.as_str()).collect();
    let mut chunks: Vec<&str> = code.tokens.iter().filter_map(|token| chunk_of(&token.text)).collect();
    chunks.sort_unstable();
    chunks.dedup();
    chunks.retain(|chunk| {
        !includes.iter().any(|(directive, _)| join(directive.arguments).contains(chunk))
            && !declared.iter().any(|name| chunk_of(name) == Some(chunk) && !name.starts_with("cc_"))
    });

    let mut top = Vec::new();
    if words::DERIVATIVES.iter().any(|word| code.mentions(word)) {
        top.push(DERIVATIVES_PRAGMA.to_owned());
    }
    top.extend(lacks_precision.then(|| "precision highp float;".to_owned()));
    let mut rest: Vec<String> = chunks.iter().map(|chunk| format!("#include <{chunk}>")).collect();
    rest.extend_from_slice(more);
    let is_plain = |token: &Token| code.branch(code.tree.index_of(token)).is_none();
    let precision = code
        .tree
        .outline
        .code()
        .next()
        .map(|(_, token)| token)
        .filter(|token| token.is("precision") && is_plain(token));
    let first_brace =
        code.tree.outline.code().find(|(_, token)| token.is("{")).map_or(usize::MAX, |(_, brace)| start(brace));
    let include = includes.first().filter(|(include, range)| is_plain(include.hash) && range.end < first_brace);
    let include = include.map(|(_, range)| range.end);
    let indent = edits.indent(start(first));
    match include.or(precision.map(end)) {
        Some(at) => edits.insert(edits.lines(&(at..at)).end, indented(&rest.join("\n"), edits.indent(at))),
        None => top.append(&mut rest),
    }
    if !top.is_empty() {
        let gap = if precision.is_some() { "" } else { "\n" };
        // A program's text starts on the line of its `%{`.
        let at = code.text.find('\n').filter(|at| code.text[..*at].trim().is_empty()).map(|at| at + 1);
        let opening = if at.is_some() { "" } else { "\n" };
        edits.insert(at.unwrap_or(0), format!("{opening}{}{gap}", indented(&top.join("\n"), indent)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn what_the_code_uses_and_lacks_is_included() {
        let code = "  vec3 SRGBToLinear (vec3 c) { return c * cc_time.x; }";
        assert_rewrites(
            |code, edits| add(code, edits, true, &[]),
            &format!("\n{code}"),
            &format!("\n  precision highp float;\n  #include <builtin/uniforms/cc-global>\n\n{code}"),
        );
    }
}
