//! Shadertoy code inside the effect that previews it, as one file.

use super::code::Code;
use super::edits::indented;
use super::notes::CODE;
use super::{Converted, directives, prelude};
use crate::effect::shadertoy::{self, Wrapper};
use crate::effect::{Dialect, Effect};
use crate::glsl::{self, Kind, functions, words};
use crate::source::Diagnostic;

/// Functions that WebGL 1 lacks. Creator refuses an effect that does not compile there.
const STAND_INS: [(&str, &str); 5] = [
    ("round", "floor((x) + 0.5)"),
    ("trunc", "(sign(x) * floor(abs(x)))"),
    ("sinh", "((exp(x) - exp(-(x))) * 0.5)"),
    ("cosh", "((exp(x) + exp(-(x))) * 0.5)"),
    ("tanh", "(1.0 - 2.0 / (exp(2.0 * min(x, 20.0)) + 1.0))"),
];

pub fn convert(effect: &Effect) -> Converted {
    let original = Code::new(&effect.file.text.replace("\r\n", "\n"));
    let wrapper = Wrapper::around(&original.all);
    let mut edits = original.edits();
    shadertoy::superseded(&original.all).into_iter().for_each(|range| edits.remove(range));
    for (at, token) in original.all.iter().enumerate() {
        if let Some(name) = shadertoy::renamed(&original.all, at) {
            edits.replace(token.span.range(), name);
        } else if token.kind == Kind::Number && !token.text.starts_with("0x") && token.text.ends_with(['f', 'F']) {
            edits.replace(token.span.range(), token.text.trim_end_matches(['f', 'F']));
        }
    }
    let code = directives::rewrite(&Code::new(&edits.apply()), Dialect::V3, &[]);

    let own = functions::defined(&original.items());
    let is_called = |name: &str| original.all.windows(2).any(|pair| pair[0].is(name) && pair[1].is("("));
    let stand_ins: String = STAND_INS
        .iter()
        .filter(|(name, _)| is_called(name) && !own.iter().any(|own| own.is(name)))
        .map(|(name, body)| format!("  #define {name}(x) {body}\n"))
        .collect();
    let stand_ins = if stand_ins.is_empty() {
        stand_ins
    } else {
        format!("// WebGL 1 lacks these functions.\n#if __VERSION__ < 300\n{stand_ins}#endif\n\n")
    };
    let derives = words::DERIVATIVES.into_iter().any(is_called);
    let top = if derives { format!("  {}\n", prelude::DERIVATIVES_PRAGMA) } else { String::new() };
    let text = wrapper.effect(&top, &indented(&(stand_ins + code.trim_matches('\n')), "  "));
    Converted { text, notes: notes(effect) }
}

fn notes(effect: &Effect) -> Vec<Diagnostic> {
    let tokens = glsl::lex(&effect.file.span(0..effect.file.text.len()));
    let inputs: [(&[&str], &str); 5] = [
        (&["iMouse"], "iMouse is now a property; set it from a touch event, in pixels from the node's bottom-left"),
        (&["iDate"], "iDate has no calendar: its w counts the seconds since the game started"),
        (&["iChannelResolution"], "iChannelResolution gives the node's size for every channel"),
        (&["iChannel1", "iChannel2", "iChannel3"], "this channel is now a property; assign a texture to it"),
        (
            &["mainImage"],
            "the code needs UVs from 0 to 1: turn Packable off for the sprite, and set nodeSize unless it fills the screen",
        ),
    ];
    let note = |(names, message): (&[&str], &str)| {
        let first = tokens.iter().find(|token| names.contains(&token.text.as_str()))?;
        Some(Diagnostic::note(CODE, message).at(&first.span))
    };
    inputs.into_iter().filter_map(note).collect()
}
