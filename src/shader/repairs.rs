//! Code that Creator refuses, or imports and cannot draw, but whose meaning is plain: we draw it, and say so.

use crate::effect::Dialect;
use crate::glsl::declarations::{self, ItemKind};
use crate::glsl::{Token, functions, tokens_at, words};
use crate::source::Diagnostic;

pub fn apply(mut tokens: Vec<Token>, dialect: Dialect, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    let items = declarations::parse(&tokens);
    for item in &items {
        if let ItemKind::Block(block) = &item.kind
            && !block.has_semicolon
        {
            let brace = &block.closing_brace.span;
            let fault = Diagnostic::error(
                "EFX2209",
                format!("the uniform block \"{}\" needs a semicolon after it", block.name.text),
            )
            .at(brace);
            diagnostics.push(
                fault
                    .with_help("Creator 2.2 let this pass; later versions refuse it")
                    .with_fix("Add the semicolon", vec![(brace.after(), ";".into())]),
            );
        }
    }
    if dialect == Dialect::V3 {
        let own_functions = functions::defined(&items);
        let globals = items.iter().flat_map(|item| item.variables()).map(|variable| variable.name);
        let clashes = own_functions
            .into_iter()
            .chain(globals)
            .filter(|name| words::ES300_FUNCTIONS.contains(&name.text.as_str()) && !name.is("texture"));
        diagnostics
            .extend(clashes.map(|name| webgl1_only(name, "is a built-in name on WebGL 2", "give it another name")));
        diagnostics.extend(tokens.iter().filter(|token| !token.from_engine).filter_map(old_name));
    }
    let sampler = dialect.rules().sprite_sampler;
    let is_declared = tokens.windows(2).any(|pair| pair[0].is("sampler2D") && pair[1].is(sampler));
    let first_read = tokens
        .windows(4)
        .find(|call| call[0].text.starts_with("texture") && call[1].is("(") && call[2].is(sampler) && call[3].is(","));
    if let Some(span) = first_read.map(|call| call[2].span.clone()).filter(|_| !is_declared && dialect != Dialect::V3) {
        let fault = Diagnostic::error("EFX2300", format!("the sampler \"{sampler}\" is never declared")).at(&span);
        diagnostics.push(fault.with_help(format!("add `uniform sampler2D {sampler};` to this program")));
        tokens.splice(0..0, tokens_at(&format!("uniform sampler2D {sampler};"), &span));
    }
    tokens
}

fn old_name(token: &Token) -> Option<Diagnostic> {
    let reason = "does not exist on WebGL 2";
    match (token.text.as_str(), words::modern_texture_function(&token.text)) {
        (_, Some(modern)) => {
            let fault = webgl1_only(token, reason, &format!("call `{modern}` instead"));
            Some(if token.span.text() == token.text {
                fault.with_fix(format!("Change to \"{modern}\""), vec![(token.span.clone(), modern)])
            } else {
                fault
            })
        }
        ("gl_FragColor" | "gl_FragData", _) => Some(webgl1_only(
            token,
            reason,
            "return the colour from an entry function, named in the header as `program:entry`",
        )),
        ("attribute" | "varying", _) => Some(webgl1_only(token, reason, "write `in` or `out` instead")),
        _ => None,
    }
}

fn webgl1_only(token: &Token, reason: &str, cure: &str) -> Diagnostic {
    let message = format!("\"{}\" {reason}: Creator imports this effect, but it draws only on WebGL 1", token.text);
    Diagnostic::warning("webgl2", message).at(&token.span).with_help(cure)
}
