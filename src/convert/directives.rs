//! Macros and pragmas, which each generation of Creator reads in its own way.

use std::collections::{HashMap, HashSet};

use super::code::{Code, end, start};
use crate::effect::{Dialect, Macro};
use crate::glsl::macros::Definition;
use crate::glsl::{Kind, closing, functions};

pub fn rewrite(code: &Code, dialect: Dialect, switches: &[&Macro]) -> String {
    let rules = dialect.rules();
    let mut edits = code.edits();
    let switches: HashSet<&str> = switches.iter().map(|switch| switch.name.as_str()).collect();
    let compile_time = compile_time_macros(code, dialect);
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
            "pragma" if first == rules.macro_annotation && dialect != Dialect::V3 => {
                edits.replace(directive.arguments[0].span.range(), Dialect::V3.rules().macro_annotation);
                // An unset macro was 0, and is now the low end of its range.
                let low_end =
                    directive.arguments.windows(4).find(|run| run[0].is("range") && run[3].kind == Kind::Number);
                low_end.into_iter().for_each(|run| edits.replace(run[3].span.range(), "0"));
            }
            // The prelude asks for these two where they are needed; WebGL 2 has them built in.
            "extension" if matches!(first, "GL_OES_standard_derivatives" | "GL_EXT_shader_texture_lod") => {
                edits.remove(range);
            }
            "version" => edits.remove(range),
            _ => {}
        }
    }
    edits.apply()
}

/// The `#define`s that must become `#pragma define`, which the effect compiler expands itself.
///
/// Creator 2.4 treats every `#define` so: it holds everywhere, and the last of a name wins. Most mean the same
/// either way, and are left alone.
fn compile_time_macros(code: &Code, dialect: Dialect) -> HashSet<String> {
    let items = code.items();
    let own_functions: HashSet<&str> = functions::defined(&items).iter().map(|name| name.text.as_str()).collect();
    let mut first_mention: HashMap<&str, usize> = HashMap::new();
    for token in &code.all {
        first_mention.entry(&token.text).or_insert(start(token));
    }
    let block_lengths: HashSet<&str> = crate::glsl::declarations::uniforms(&items)
        .iter()
        .flat_map(|uniform| uniform.length.unwrap_or_default())
        .map(|token| token.text.as_str())
        .collect();
    let mut definitions: HashMap<String, Vec<Definition>> = HashMap::new();
    for (directive, _) in code.directives().filter(|(directive, _)| directive.name == "define") {
        if let Some(definition) = Definition::parse(directive.arguments).filter(|own| !own.body.is_empty()) {
            definitions.entry(definition.name.text.to_string()).or_default().push(definition);
        }
    }
    let needs_it = |(name, definitions): &(String, Vec<Definition>)| {
        let at = start(&definitions[0].name);
        let is_plain = definitions.len() == 1 && code.guard(at).is_empty() && first_mention[name.as_str()] == at;
        // WebGL 1 has no continued lines or pasting, and Creator looks for calls and samplers before macros expand.
        let hides_something = definitions[0].body.iter().any(|token| {
            token.kind == Kind::Continuation
                || token.is("##")
                || token.text.starts_with("texture")
                || own_functions.contains(token.text.as_str())
        }) || block_lengths.contains(name.as_str());
        if is_plain { hides_something } else { dialect.rules().expands_plain_defines }
    };
    definitions.into_iter().filter(needs_it).map(|(name, _)| name).collect()
}
