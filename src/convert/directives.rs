//! Macros and pragmas, which each generation of Creator reads in its own way.

use std::collections::{HashMap, HashSet};

use super::code::{Code, end, start};
use crate::effect::{Dialect, Macro};
use crate::glsl::macros::{Parts, split_definition};
use crate::glsl::tree::Storage;
use crate::glsl::{Kind, closing};
use crate::source::edit::Edits;

pub fn rewrite(code: &Code<'_>, edits: &mut Edits<'_>, dialect: Dialect, switches: &[&Macro]) {
    let rules = dialect.rules();
    let switches: HashSet<&str> = switches.iter().map(|switch| switch.name.as_str()).collect();
    let compile_time = compile_time_macros(code, rules.expands_plain_defines);
    for (directive, range) in code.directives() {
        let first = directive.arguments.first().map_or("", |token| token.text.as_str());
        // Creator 2.0 leaves a switch that is off undefined. Creator 3.8 defines it as 0.
        let is_switch = |name: &str| !rules.defines_false_macros && switches.contains(name);
        match directive.name {
            "ifdef" if is_switch(first) => edits.replace(range, format!("#if {first}")),
            "ifndef" if is_switch(first) => edits.replace(range, format!("#if !{first}")),
            "if" | "elif" => {
                let words = directive.arguments;
                for (at, word) in words.iter().enumerate().filter(|(_, word)| word.is("defined")) {
                    let last = closing(words, at + 1).unwrap_or(at);
                    if let Some(name) = words[at..=last].iter().find(|name| is_switch(&name.text)) {
                        edits.replace(start(word)..end(&words[last]), name.text.as_str());
                    }
                }
            }
            "define" if compile_time.contains(first) => {
                edits.replace(range.start..start(&directive.arguments[0]), "#pragma define ");
            }
            "pragma" if first == rules.macro_annotation && first != Dialect::V3.rules().macro_annotation => {
                edits.replace(directive.arguments[0].span.range(), Dialect::V3.rules().macro_annotation);
                // An unset macro was 0, and is now the low end of its range.
                let low_end =
                    directive.arguments.windows(4).find(|run| run[0].is("range") && run[3].kind == Kind::Number);
                if let Some(run) = low_end {
                    edits.replace(run[3].span.range(), "0");
                }
            }
            // The prelude asks for these two where they are needed; WebGL 2 has them built in.
            "extension" if matches!(first, "GL_OES_standard_derivatives" | "GL_EXT_shader_texture_lod") => {
                edits.remove(range);
            }
            "version" => edits.remove(range),
            _ => {}
        }
    }
}

/// The `#define`s that must become `#pragma define`, which the effect compiler expands itself.
///
/// Creator 2.4 treats every `#define` so: it holds everywhere, and the last of a name wins. Most mean the same
/// either way, and are left alone.
pub fn compile_time_macros(code: &Code<'_>, were_all_expanded: bool) -> HashSet<String> {
    let own_functions: HashSet<&str> = code.tree.function_names().map(|name| name.text.as_str()).collect();
    let mut first_mention: HashMap<&str, usize> = HashMap::new();
    for (at, token) in code.tokens.iter().enumerate() {
        first_mention.entry(&token.text).or_insert(at);
    }
    let lengths = code.tree.globals_with(Storage::Uniform).flat_map(|uniform| uniform.length.unwrap_or_default());
    let block_lengths: HashSet<&str> = lengths.map(|token| token.text.as_str()).collect();
    let mut definitions: HashMap<String, Vec<Parts<'_>>> = HashMap::new();
    for (directive, _) in code.directives().filter(|(directive, _)| directive.name == "define") {
        if let Some(parts @ (name, _, [_, ..])) = split_definition(directive.arguments) {
            definitions.entry(name.text.to_string()).or_default().push(parts);
        }
    }
    let needs_it = |(name, definitions): &(String, Vec<Parts<'_>>)| {
        let (first, _, body) = definitions[0];
        let at = code.tree.index_of(first);
        let is_plain = definitions.len() == 1 && code.branch(at).is_none() && first_mention[name.as_str()] == at;
        // WebGL 1 has no continued lines or pasting, and Creator looks for calls and samplers before macros expand.
        let hides_something = body.iter().any(|token| {
            token.kind == Kind::Continuation
                || token.is("##")
                || token.text.starts_with("texture")
                || own_functions.contains(token.text.as_str())
        }) || block_lengths.contains(name.as_str());
        if is_plain { hides_something } else { were_all_expanded }
    };
    definitions.into_iter().filter(needs_it).map(|(name, _)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn a_scripts_switch_is_tested_by_value() {
        let span = crate::source::SourceFile::new("", "").span(0..0);
        let grey = Macro::switch("GREY", &span);
        assert_rewrites(
            |code, edits| rewrite(code, edits, Dialect::V20, &[&grey]),
            "#version 100\n#ifndef GREY\n#elif defined(GREY) && defined(OWN)\n#endif",
            "#if !GREY\n#elif GREY && defined(OWN)\n#endif",
        );
    }

    #[test]
    fn what_only_the_old_compiler_expanded_becomes_a_pragma() {
        assert_rewrites(
            |code, edits| rewrite(code, edits, Dialect::V2, &[]),
            "#pragma define K range([2, 6])\n#define PI 3.1\n#define N 2\nuniform B { vec4 list[N]; };",
            "#pragma define-meta K range([0, 6])\n#define PI 3.1\n#pragma define N 2\nuniform B { vec4 list[N]; };",
        );
    }
}
