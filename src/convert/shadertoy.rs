//! Shadertoy code inside the effect that previews it, as one file.

use super::code::{Code, Text};
use super::{ConvertProblem, Converted, directives, prelude};
use crate::effect::shadertoy::{self, Wrapper};
use crate::effect::{Dialect, Effect};
use crate::glsl::{self, Kind, words};
use crate::source::Diagnostic;
use crate::source::edit::{Edits, Overlap, indented};

/// Functions that WebGL 1 lacks. Creator refuses an effect that does not compile there.
const STAND_INS: [(&str, &str); 5] = [
    ("round", "floor((x) + 0.5)"),
    ("trunc", "(sign(x) * floor(abs(x)))"),
    ("sinh", "((exp(x) - exp(-(x))) * 0.5)"),
    ("cosh", "((exp(x) + exp(-(x))) * 0.5)"),
    ("tanh", "(1.0 - 2.0 / (exp(2.0 * min(x, 20.0)) + 1.0))"),
];

pub fn convert(effect: &Effect) -> Result<Converted, Overlap> {
    let text = Text::new(effect.file.text.replace("\r\n", "\n"));
    let original = text.code();
    let wrapper = Wrapper::around(&original.tree);
    let mut code = original.rewritten(adapt)?;
    code.rewrite(|code, edits| directives::rewrite(code, edits, Dialect::V3, &[]))?;

    let is_called = |name: &str| original.tokens.windows(2).any(|pair| pair[0].is(name) && pair[1].is("("));
    let stand_ins: String = STAND_INS
        .iter()
        .filter(|(name, _)| is_called(name) && !original.tree.function_names().any(|function| function.is(name)))
        .map(|(name, body)| format!("  #define {name}(x) {body}\n"))
        .collect();
    let stand_ins = if stand_ins.is_empty() {
        stand_ins
    } else {
        format!("// WebGL 1 lacks these functions.\n#if __VERSION__ < 300\n{stand_ins}#endif\n\n")
    };
    let derives = words::DERIVATIVES.into_iter().any(is_called);
    let top = if derives { format!("  {}\n", prelude::DERIVATIVES_PRAGMA) } else { String::new() };
    let text = wrapper.effect(&top, &indented(&(stand_ins + code.as_str().trim_matches('\n')), "  "));
    Ok(Converted { text, notes: notes(effect) })
}

fn adapt(code: &Code<'_>, edits: &mut Edits<'_>) {
    for range in shadertoy::superseded(&code.tree) {
        edits.remove(range);
    }
    for (at, token) in code.tokens.iter().enumerate() {
        if let Some(name) = shadertoy::renamed(code.tokens, at) {
            edits.touch_up(token.span.range(), name);
        } else if token.kind == Kind::Number && !token.text.starts_with("0x") && token.text.ends_with(['f', 'F']) {
            edits.touch_up(token.span.range(), token.text.trim_end_matches(['f', 'F']));
        }
    }
}

fn notes(effect: &Effect) -> Vec<Diagnostic> {
    let tokens = glsl::lex(&effect.file.span(0..effect.file.text.len()));
    let inputs: [(&[&str], ConvertProblem); 5] = [
        (&["iMouse"], ConvertProblem::ShadertoyMouse),
        (&["iDate"], ConvertProblem::ShadertoyDate),
        (&["iChannelResolution"], ConvertProblem::ShadertoyChannelSize),
        (&["iChannel1", "iChannel2", "iChannel3"], ConvertProblem::ShadertoyChannel),
        (&["mainImage"], ConvertProblem::ShadertoyUvs),
    ];
    let note = |(names, problem): (&[&str], ConvertProblem)| {
        let first = tokens.iter().find(|token| names.contains(&token.text.as_str()))?;
        Some(problem.note().at(&first.span))
    };
    inputs.into_iter().filter_map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn what_the_wrapper_supplies_goes() {
        assert_rewrites(
            adapt,
            "uniform sampler2D iChannel0;\nvec4 f () { return texture(iChannel0, vec2(0.5f)); }\nvoid main () { f(1.0f); }\n",
            "vec4 f () { return readChannel(cc_spriteTexture, vec2(0.5)); }\n",
        );
    }
}
