//! Resolves the `#if`s on macros that the old engine set by itself, keeping the branch that a Sprite took.

use std::ops::Range;

use super::code::{Code, range};
use crate::glsl::Directive;
use crate::source::edit::{Edits, indent_of};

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

/// Keeps only the branch that is taken.
pub fn choose_branches(code: &Code<'_>, edits: &mut Edits<'_>) {
    let outline = &code.tree.outline;
    for conditional in &outline.conditionals {
        let directive =
            |index: usize| conditional.branches.get(index).map(|branch| outline.branches[*branch].directive);
        let (Some(opening), Some(endif)) = (directive(0), conditional.endif) else { continue };
        let Some(is_taken) = outcome(&opening) else { continue };
        let lines = |directive: Directive<'_>| edits.lines(&range(directive.tokens));
        let (first, last) = (lines(opening), lines(endif));
        let kept = match (is_taken, directive(1)) {
            (true, next) => first.end..next.map_or(last.start, |next| lines(next).start),
            (false, None) => last.start..last.start,
            (false, Some(next)) if next.name == "else" => lines(next).end..last.start,
            (false, Some(elif)) => {
                edits.cut(first.start..lines(elif).start);
                edits.touch_up(elif.tokens[1].span.range(), "if");
                continue;
            }
        };
        edits.cut(first.start..kept.start);
        edits.cut(kept.end..last.end);
        outdent(code.text, kept, indent_of(&code.text[first]).len(), edits);
    }
}

/// Moves lines left, to where their directive stood. One in the first column says nothing of where they belong.
fn outdent(text: &str, kept: Range<usize>, column: usize, edits: &mut Edits<'_>) {
    let lines = text[kept.clone()].split_inclusive('\n');
    let inner =
        lines.clone().filter(|line| !line.trim().is_empty()).map(|line| indent_of(line).len()).min().unwrap_or(0);
    if column == 0 || inner <= column {
        return;
    }
    let mut at = kept.start;
    for line in lines {
        if !line.trim().is_empty() {
            edits.cut(at..at + inner - column);
        }
        at += line.len();
    }
}

/// Writes the value of each such macro that is left, as in a longer condition.
pub fn write_values(code: &Code<'_>, edits: &mut Edits<'_>) {
    for (at, token) in code.tokens.iter().enumerate().filter(|(_, token)| !token.text.starts_with("GL_")) {
        let Some(on) = settled(&token.text) else { continue };
        let previous = code.tokens[..at].iter().rfind(|token| !token.is("(")).map_or("", |token| &token.text);
        if !matches!(previous, "defined" | "ifdef" | "ifndef" | "define" | "extension") {
            edits.replace(token.span.range(), u8::from(on).to_string());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn only_the_branch_that_a_sprite_took_stays() {
        assert_rewrites(
            choose_branches,
            "  #if USE_TEXTURE\n    a; // kept\n  #else\n    #if CC_USE_MODEL\n    b;\n    #elif X\n    #endif\n  #endif\n#if CC_USE_MODEL\nc;\n#elif Y\nd;\n#endif\n",
            "  a; // kept\n#if Y\nd;\n#endif\n",
        );
    }

    #[test]
    fn a_longer_condition_gets_the_value() {
        assert_rewrites(write_values, "#if USE_TEXTURE && defined(CC_USE_MODEL)", "#if 1 && defined(CC_USE_MODEL)");
    }
}
