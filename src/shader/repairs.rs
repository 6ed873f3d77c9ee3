//! Code that Creator refuses, or imports and cannot draw, but whose meaning is plain: we draw it, and say so.

use std::collections::HashSet;

use crate::effect::Dialect;
use crate::glsl::declarations::{self, Block, Item, ItemKind, Storage, Variable};
use crate::glsl::{Token, functions, tokens_at, words};
use crate::source::Diagnostic;

#[rustfmt::skip]
const RESERVED_ON_WEBGL_2: &[&str] = &[
    "active", "coherent", "common", "filter", "noperspective", "partition", "patch", "readonly", "resource", "restrict",
    "sample", "subroutine", "writeonly", "smooth", "centroid",
];

pub fn apply(mut tokens: Vec<Token>, dialect: Dialect, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    let items = declarations::parse(&tokens);
    for item in &items {
        if let ItemKind::Block(block) = &item.kind
            && !block.has_semicolon
        {
            diagnostics.push(unended_block(block));
        }
    }
    if dialect == Dialect::V3 {
        diagnostics.extend(webgl1_only_names(&tokens, &items));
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

pub fn unended_block(block: &Block<'_>) -> Diagnostic {
    let brace = &block.closing_brace.span;
    Diagnostic::error("EFX2209", format!("the uniform block \"{}\" needs a semicolon after it", block.name.text))
        .at(brace)
        .with_help("end it with `};`")
        .with_fix("Add the semicolon", vec![(brace.after(), ";".into())])
}

/// One warning for each name that compiles on WebGL 1, which is all that Creator tries, and not on WebGL 2.
pub fn webgl1_only_names(tokens: &[Token], items: &[Item<'_>]) -> Vec<Diagnostic> {
    let declared = functions::defined(items).into_iter().filter(|name| !name.from_engine);
    let clashes = declared.filter(|name| words::is_builtin_function(&name.text));
    let mut found: Vec<_> =
        clashes.map(|name| webgl1_only(name, "is a built-in function on WebGL 2", "give it another name")).collect();
    let globals = || {
        items
            .iter()
            .flat_map(Item::variables)
            .filter(|own| matches!(own.qualifiers.storage, Storage::Plain | Storage::Uniform))
    };
    let variables: HashSet<&str> = globals().map(|own| own.name.text.as_str()).collect();
    for Variable { name, initializer, .. } in globals() {
        let reads_variable = |pair: &[Token]| !pair[0].is(".") && variables.contains(pair[1].text.as_str());
        let value = initializer.unwrap_or_default();
        if value.first().is_some_and(|first| variables.contains(first.text.as_str()))
            || value.windows(2).any(reads_variable)
        {
            found.push(webgl1_only(name, "must start from a constant on WebGL 2", "assign it inside a function"));
        }
    }
    let mut seen = HashSet::new();
    let own = || tokens.iter().filter(|token| token.is_word() && !token.from_engine);
    for token in own().filter(|token| seen.insert(&token.text)) {
        found.extend(old_name(token, own().filter(|other| other.text == token.text)));
    }
    found
}

fn old_name<'a>(token: &Token, mentions: impl Iterator<Item = &'a Token>) -> Option<Diagnostic> {
    let reason = "does not exist on WebGL 2";
    match (token.text.as_str(), words::modern_texture_function(&token.text)) {
        (_, Some(modern)) => {
            let fault = webgl1_only(token, reason, &format!("call `{modern}` instead"));
            let written = mentions.filter(|own| own.span.text() == own.text);
            let edits: Vec<_> = written.map(|own| (own.span.clone(), modern.clone())).collect();
            Some(if edits.is_empty() { fault } else { fault.with_fix(format!("Change each to \"{modern}\""), edits) })
        }
        ("gl_FragColor" | "gl_FragData", _) => Some(webgl1_only(
            token,
            reason,
            "return the colour from an entry function, named in the header as `program:entry`",
        )),
        ("attribute" | "varying", _) => Some(webgl1_only(token, reason, "write `in` or `out` instead")),
        (word, _) if RESERVED_ON_WEBGL_2.contains(&word) => {
            Some(webgl1_only(token, "is a reserved word on WebGL 2", "give it another name"))
        }
        _ => None,
    }
}

fn webgl1_only(token: &Token, reason: &str, cure: &str) -> Diagnostic {
    let message = format!("\"{}\" {reason}: Creator imports this effect, but it draws only on WebGL 1", token.text);
    Diagnostic::warning("webgl2", message).at(&token.span).with_help(cure)
}
