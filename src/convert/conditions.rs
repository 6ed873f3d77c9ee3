//! Resolves the `#if`s on macros that the old engine set by itself, keeping the branch that a Sprite took.

use std::ops::Range;

use super::code::Code;
use super::edits::{Edits, indent_of};
use crate::glsl::{Directive, Token};

/// A 2.x Sprite turns `USE_TEXTURE` on itself. A fresh 3.x material does not, and would show no picture.
fn settled(name: &str) -> Option<bool> {
    match name {
        "USE_TEXTURE" | "GL_ES" | "GL_OES_standard_derivatives" | "GL_EXT_shader_texture_lod" => Some(true),
        "CC_USE_MODEL" | "_USE_MODEL" => Some(false),
        _ => None,
    }
}

/// Whether a macro of the original is gone from the new effect. Only the old chunks knew the two for gamma.
pub fn is_settled(name: &str) -> bool {
    settled(name).is_some() || matches!(name, "INPUT_IS_GAMMA" | "OUTPUT_TO_GAMMA")
}

/// Whether the first branch of an `#if` is taken, if that is settled.
fn outcome(directive: &Directive<'_>) -> Option<bool> {
    let words: Vec<&str> = directive.arguments.iter().map(|token| token.text.as_str()).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !matches!(*word, "(" | ")")).collect();
    // A macro that is off may still be defined, as 0.
    let defined = |name: &str| settled(name).filter(|on| *on);
    match (directive.name, &words[..]) {
        ("if", [name]) => settled(name),
        ("if", ["!", name]) => settled(name).map(|on| !on),
        ("ifdef", [name]) | ("if", ["defined", name]) => defined(name),
        ("ifndef", [name]) | ("if", ["!", "defined", name]) => defined(name).map(|on| !on),
        _ => None,
    }
}

struct Conditional {
    outcome: Option<bool>,
    /// The `#if` and each `#elif` or `#else`, with whether it is an `#elif`.
    branches: Vec<(Range<usize>, bool)>,
}

pub fn settle(code: &Code) -> String {
    let mut edits = code.edits();
    let mut open: Vec<Conditional> = Vec::new();
    for (directive, range) in code.directives() {
        match (directive.name, open.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => {
                open.push(Conditional { outcome: outcome(&directive), branches: vec![(range, false)] });
            }
            (name @ ("elif" | "else"), Some(conditional)) => conditional.branches.push((range, name == "elif")),
            ("endif", _) => open.pop().into_iter().for_each(|own| resolve(&own, &range, code.text(), &mut edits)),
            _ => {}
        }
    }
    let code = Code::new(&edits.apply());
    let mut edits = code.edits();
    let is_only_named = |before: &[Token]| {
        let previous = before.iter().rfind(|token| !token.is("("));
        previous.is_some_and(|word| ["defined", "ifdef", "ifndef", "define", "extension"].contains(&&*word.text))
    };
    for (at, token) in code.all.iter().enumerate().filter(|(_, token)| !token.text.starts_with("GL_")) {
        if let Some(on) = settled(&token.text).filter(|_| !is_only_named(&code.all[..at])) {
            edits.replace(token.span.range(), u8::from(on).to_string());
        }
    }
    edits.apply()
}

fn resolve(conditional: &Conditional, endif: &Range<usize>, text: &str, edits: &mut Edits<'_>) {
    let Some(is_taken) = conditional.outcome else { return };
    let (first, last) = (edits.lines(&conditional.branches[0].0), edits.lines(endif));
    let kept = match (is_taken, conditional.branches.get(1)) {
        (true, next) => first.end..next.map_or(last.start, |(range, _)| edits.lines(range).start),
        (false, None) => last.start..last.start,
        (false, Some((range, false))) => edits.lines(range).end..last.start,
        (false, Some((range, true))) => {
            edits.replace(first.start..edits.lines(range).start, "");
            return edits.replace(range.clone(), text[range.clone()].replacen("elif", "if", 1));
        }
    };
    edits.replace(first.start..kept.start, "");
    edits.replace(kept.end..last.end, "");
    // A directive in the first column says nothing of how deep its code belongs.
    let own = indent_of(&text[first.clone()]).len();
    let lines = || text[kept.clone()].split_inclusive('\n');
    let inner = lines().filter(|line| !line.trim().is_empty()).map(|line| indent_of(line).len()).min().unwrap_or(0);
    let mut at = kept.start;
    for line in lines().filter(|_| own > 0 && inner > own) {
        if !line.trim().is_empty() {
            edits.replace(at..at + inner - own, "");
        }
        at += line.len();
    }
}
