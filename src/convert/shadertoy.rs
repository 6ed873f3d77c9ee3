//! Shadertoy code or a plain fragment shader inside the effect that previews it, as one file. It is still to be lowered.

use super::code::{Code, FreeNames, Text};
use super::{ConvertProblem, Converted, names, prelude};
use crate::effect::shadertoy::Port;
use crate::effect::{Dialect, Effect, EffectProblem};
use crate::glsl::tree::SymbolKind;
use crate::glsl::{self, Tree, words};
use crate::source::Diagnostic;
use crate::source::edit::{Edits, indented};

pub fn convert(effect: &Effect) -> Result<Converted, Diagnostic> {
    let tokens = glsl::lex(&effect.file.span(0..effect.file.text.len()));
    let original = Code { text: &effect.file.text, tokens: &tokens, tree: Tree::parse(&tokens) };
    let port = Port::of(&original.tree).ok_or_else(|| EffectProblem::NoMainImage.error())?;
    let mut code: Text = original.rewritten(|code, edits| adapt(code, edits, &port))?;
    code.rewrite(rename_taken)?;

    let derives = words::DERIVATIVES.into_iter().any(|name| port.first_use(name).is_some());
    let top = if derives { format!("  {}\n", prelude::DERIVATIVES_PRAGMA) } else { String::new() };
    let text = port.effect(&top, &indented(code.as_str().trim_matches(['\r', '\n']), "  "));
    Ok(Converted { text, notes: effect.diagnostics.iter().cloned().chain(notes(&port)).collect() })
}

fn adapt(code: &Code<'_>, edits: &mut Edits<'_>, port: &Port<'_>) {
    for tokens in &port.superseded {
        edits.remove(code.bytes(tokens));
    }
    for (at, token) in code.tokens.iter().enumerate() {
        if let Some(name) = port.renamed(at) {
            edits.touch_up(token.span.range(), name);
        }
    }
    // This zero keeps a compiler from unrolling a loop, and on WebGL 1 would keep it from compiling one.
    for (at, run) in code.tokens.array_windows::<6>().enumerate() {
        let texts = run.each_ref().map(|token| token.text.as_str());
        if let ["min", "(", "iFrame", ",", "0", ")"] | ["min", "(", "0", ",", "iFrame", ")"] = texts {
            edits.touch_up(code.bytes(&(at..at + run.len())), "0");
        }
    }
}

/// The author's names that WebGL 2 or Creator keeps for itself.
fn rename_taken(code: &Code<'_>, edits: &mut Edits<'_>) {
    let tree = &code.tree;
    let mut free = FreeNames(code.tokens.iter().map(|token| token.text.to_string()).collect());
    let mut renames = names::clashes(std::slice::from_ref(code), Dialect::V3, &mut free);
    // Such a function stands in for the built-in one where that is missing.
    for name in tree.function_names() {
        if code.guard(tree.index_of(name)).concat().iter().any(|line| line.contains("__VERSION__")) {
            renames.shift_remove(name.text.as_str());
        }
    }
    // Creator takes any call whose name starts so for a read of a texture.
    for symbol in &tree.symbols {
        let name = symbol.name.text.as_str();
        let is_called = matches!(symbol.kind, SymbolKind::Function(_) | SymbolKind::Macro);
        if matches!(name, "texture" | "packed") || is_called && name.starts_with("texture") {
            renames.entry(name.to_owned()).or_insert_with(|| names::own_name(name, &mut free));
        }
    }
    for token in code.tokens {
        if let Some(new) = renames.get(token.text.as_str()) {
            edits.replace(token.span.range(), new);
        }
    }
}

fn notes(port: &Port<'_>) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for name in ["iMouse", "u_mouse"] {
        let problem = ConvertProblem::ShadertoyMouse { name: name.into() };
        notes.extend(port.first_use(name).map(|token| problem.note().at(&token.span)));
    }
    for name in ["iDate", "u_date"] {
        let problem = ConvertProblem::ShadertoyDate { name: name.into() };
        notes.extend(port.first_use(name).map(|token| problem.note().at(&token.span)));
    }
    for name in port.texture_properties() {
        notes.extend(port.first_use(name).map(|token| ConvertProblem::ShadertoyChannel.note().at(&token.span)));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn what_the_wrapper_supplies_goes() {
        assert_rewrites(
            |code, edits| adapt(code, edits, &Port::of(&code.tree).unwrap()),
            "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform sampler2D u_tex0;
void main () { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy); }\n",
            "void sprite_main () { sprite_fragColor = readChannel(u_tex0Id, sprite_fragCoord.xy); }\n",
        );
    }
}
