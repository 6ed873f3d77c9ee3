//! The lines that a program now needs at its top.

use super::code::{Code, end, start};
use super::edits::indented;
use crate::glsl::{join, words};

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
pub fn add(code: &Code, lacks_precision: bool, more: &[String]) -> String {
    let mut edits = code.edits();
    let Some(first) = code.all.iter().find(|token| !token.is("\n")) else { return code.text().into() };
    let includes: Vec<_> = code.directives().filter(|(directive, _)| directive.name == "include").collect();
    let is_declared = |at: usize| {
        at > 0 && code.all[at - 1].is_word() && !matches!(code.all[at - 1].text.as_str(), "return" | "else")
    };
    let own: Vec<&str> = (0..code.all.len()).filter(|at| is_declared(*at)).map(|at| &*code.all[at].text).collect();
    let mut chunks: Vec<&str> = code.all.iter().filter_map(|token| chunk_of(&token.text)).collect();
    chunks.sort_unstable();
    chunks.dedup();
    chunks.retain(|chunk| {
        !includes.iter().any(|(directive, _)| join(directive.arguments).contains(chunk))
            && !own.iter().any(|name| chunk_of(name) == Some(chunk) && !name.starts_with("cc_"))
    });

    let mut top = Vec::new();
    if words::DERIVATIVES.iter().any(|word| code.mentions(word)) {
        top.push(DERIVATIVES_PRAGMA.to_owned());
    }
    top.extend(lacks_precision.then(|| "precision highp float;".to_owned()));
    let mut rest: Vec<String> = chunks.iter().map(|chunk| format!("#include <{chunk}>")).collect();
    rest.extend_from_slice(more);
    let is_plain = |at: usize| code.guard(at).is_empty();
    let precision = code.tokens.first().filter(|token| token.is("precision") && is_plain(start(token)));
    let first_code = code.tokens.iter().find(|token| token.is("{")).map_or(usize::MAX, start);
    let include = includes.first().map(|(_, range)| range.end).filter(|at| is_plain(*at) && *at < first_code);
    let indent = edits.indent(start(first));
    match include.or(precision.map(end)) {
        Some(at) => edits.insert(edits.lines(&(at..at)).end, indented(&rest.join("\n"), edits.indent(at))),
        None => top.append(&mut rest),
    }
    if !top.is_empty() {
        let gap = if precision.is_some() { "" } else { "\n" };
        // A program's text starts on the line of its `%{`.
        let at = code.text().find('\n').filter(|at| code.text()[..*at].trim().is_empty()).map(|at| at + 1);
        let opening = if at.is_some() { "" } else { "\n" };
        edits.insert(at.unwrap_or(0), format!("{opening}{}{gap}", indented(&top.join("\n"), indent)));
    }
    edits.apply()
}
