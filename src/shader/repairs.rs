//! Code that Creator refuses, or imports and cannot draw, but whose meaning is plain: we draw it, and say so.

use std::collections::HashSet;

use super::ShaderProblem;
use crate::effect::Rules;
use crate::glsl::tree::{Block, ExpressionKind, Item, Storage, Symbol, SymbolKind};
use crate::glsl::{Base, Kind, Origin, Token, Tree, tokens_at, words};
use crate::source::Diagnostic;
use crate::words::{Text, text};

#[rustfmt::skip]
const RESERVED_ON_WEBGL_2: &[&str] = &[
    "active", "coherent", "common", "filter", "noperspective", "partition", "patch", "readonly", "resource", "restrict",
    "sample", "subroutine", "writeonly", "smooth", "centroid",
];

pub fn apply(tree: &Tree<'_>, rules: &Rules, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    let blocks = tree.items.iter().filter_map(Item::block);
    diagnostics.extend(blocks.filter(|block| !block.has_semicolon).map(unended_block));
    if rules.prefers_webgl2() {
        diagnostics.extend(webgl1_only_names(tree.tokens.iter(), tree));
    }
    let sampler = rules.sprite_sampler;
    let mut tokens = Vec::with_capacity(tree.tokens.len());
    if !rules.marks_sprite_sampler
        && let Some(read) = undeclared_read(tree, sampler)
    {
        let fault = ShaderProblem::UndeclaredSampler { name: sampler.to_string() }.error().at(&read.span);
        let line = format!("uniform sampler2D {sampler};");
        diagnostics.push(fault.with_help(text!(shader_add_line_help, line)));
        tokens = tokens_at(&line, &read.span);
    }
    tokens.extend_from_slice(tree.tokens);
    tokens
}

/// The first place where a texture function reads a sampler, if nothing declares it.
fn undeclared_read<'a>(tree: &Tree<'a>, sampler: &str) -> Option<&'a Token> {
    if tree.symbols.iter().any(|symbol| symbol.name.is(sampler) && symbol.ty.base == Base::Sampler("sampler2D")) {
        return None;
    }
    tree.expressions.iter().find_map(|call| {
        let ExpressionKind::Call { name, arguments } = &call.kind else { return None };
        let [first] = tree.tokens_of(*arguments.first()?) else { return None };
        (name.text.starts_with("texture") && first.is(sampler)).then_some(first)
    })
}

/// The tokens with a semicolon after each of those at the indices, which are in order.
pub fn with_semicolons(tokens: &[Token], after: &[usize]) -> Vec<Token> {
    let mut mended = Vec::with_capacity(tokens.len() + after.len());
    for (at, token) in tokens.iter().enumerate() {
        mended.push(token.clone());
        if after.binary_search(&at).is_ok() {
            mended.push(Token { kind: Kind::Symbol, origin: Origin::Generated, ..token.renamed(";") });
        }
    }
    mended
}

pub fn unended_block(block: &Block<'_>) -> Diagnostic {
    let brace = &block.closing_brace.span;
    ShaderProblem::UnendedBlock { name: block.name.text.to_string() }
        .error()
        .at(brace)
        .with_help(text!(shader_unended_block_help))
        .with_fix(text!(shader_add_semicolon), vec![(brace.after(), ";".into())])
}

/// One warning for each name that compiles on WebGL 1, which is all that Creator tries, and not on WebGL 2.
pub fn webgl1_only_names<'a>(tokens: impl Iterator<Item = &'a Token> + Clone, tree: &Tree<'_>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for name in tree.function_names().filter(|name| !name.from_engine && words::is_builtin_function(&name.text)) {
        found.push(
            ShaderProblem::BuiltInOnWebgl2 { name: name.text.to_string() }
                .warning()
                .at(&name.span)
                .with_help(text!(shader_other_name_help)),
        );
    }
    let is_variable =
        |symbol: &Symbol<'_>| matches!(symbol.kind, SymbolKind::Variable(Storage::Plain | Storage::Uniform));
    for variable in tree.globals().filter(|variable| is_variable(&tree[variable.symbol])) {
        let Some(value) = variable.initializer else { continue };
        if tree[value].range.clone().filter_map(|at| tree.symbol_at(at)).any(is_variable) {
            let problem = ShaderProblem::NotConstantOnWebgl2 { name: variable.name.text.to_string() };
            found.push(problem.warning().at(&variable.name.span).with_help(text!(shader_assign_in_function_help)));
        }
    }
    let mut seen = HashSet::new();
    let authors = || tokens.clone().filter(|token| token.is_word() && !token.from_engine);
    for token in authors().filter(|token| seen.insert(&token.text)) {
        found.extend(old_name(token, authors().filter(|other| other.text == token.text)));
    }
    found
}

fn old_name<'a>(token: &Token, mentions: impl Iterator<Item = &'a Token>) -> Option<Diagnostic> {
    let absent = |cure: Text| {
        ShaderProblem::AbsentOnWebgl2 { name: token.text.to_string() }.warning().at(&token.span).with_help(cure)
    };
    match (token.text.as_str(), words::modern_texture_function(&token.text)) {
        (_, Some(modern)) => {
            let fault = absent(text!(shader_call_instead_help, modern));
            let written = mentions.filter(|mention| mention.span.text() == mention.text);
            let edits: Vec<_> = written.map(|mention| (mention.span.clone(), modern.clone())).collect();
            Some(if edits.is_empty() { fault } else { fault.with_fix(text!(shader_change_each_to, modern), edits) })
        }
        ("gl_FragColor" | "gl_FragData", _) => Some(absent(text!(shader_return_colour_help))),
        ("attribute" | "varying", _) => Some(absent(text!(shader_in_or_out_help))),
        (word, _) if RESERVED_ON_WEBGL_2.contains(&word) => {
            let problem = ShaderProblem::ReservedOnWebgl2 { name: token.text.to_string() };
            Some(problem.warning().at(&token.span).with_help(text!(shader_other_name_help)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::Dialect;
    use crate::glsl::{assert_code, lex_str};

    #[test]
    fn the_old_sprite_sampler_is_declared_if_it_is_read() {
        let code = "vec4 f () { return texture2D(texture, uv); }";
        let mut said = Vec::new();
        let repaired = apply(&Tree::parse(&lex_str(code)), Dialect::V2.rules(), &mut said);
        assert_code(&repaired, &format!("uniform sampler2D texture; {code}"));
        assert_eq!(apply(&Tree::parse(&repaired), Dialect::V2.rules(), &mut said), repaired);
        assert_eq!(said.iter().map(Diagnostic::code).collect::<Vec<_>>(), ["EFX2300"]);
    }

    #[test]
    fn semicolons_go_where_the_tree_misses_them() {
        let tokens = lex_str("in vec2 uv\nvoid f () { g(uv) }");
        let missing: Vec<usize> = Tree::parse(&tokens).missing_semicolons().collect();
        assert_code(&with_semicolons(&tokens, &missing), "in vec2 uv; void f () { g(uv); }");
    }
}
