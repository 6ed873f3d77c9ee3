//! Turns a layer's reads of the sprite into calls of the layer below.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::names::Names;
use crate::effect::Dialect;
use crate::frame;
use crate::glsl::tree::{ExpressionId, ExpressionKind, Function, Item, Meaning, StatementKind, SymbolKind};
use crate::glsl::{Rewrite, Token, Tree, words};
use crate::source::Diagnostic;

/// How many calls deep the sprite's sampler is followed.
const MAX_CALL_DEPTH: usize = 32;

/// How code starts a call that reads what lies below it. The place and a parenthesis follow.
#[derive(Clone)]
pub struct Readers {
    pub image: String,
    /// With clear all round the image, or round what has grown from it.
    pub sprite: String,
    /// The function that `sprite` names, where it has to be written for the purpose.
    pub clearing_function: Option<String>,
    has_grown: bool,
}

impl Readers {
    pub fn of_sprite(dialect: Dialect) -> Self {
        let sampler = dialect.rules().sprite_sampler;
        Self {
            image: format!("fxReadImage({sampler}, "),
            sprite: format!("fxReadSprite({sampler}, "),
            clearing_function: None,
            has_grown: false,
        }
    }

    /// For the layer above the one that `function` draws.
    pub fn above(&self, function: &str, grows: bool, names: &mut Names) -> Self {
        let has_grown = self.has_grown || grows;
        let clearing_function = (!has_grown).then(|| names.invent(&format!("{function}Alone")));
        let sprite = format!("{}(", clearing_function.as_deref().unwrap_or(function));
        Self { image: format!("{function}("), sprite, clearing_function, has_grown }
    }
}

/// Whether an argument is just one of the samplers that hold the sprite.
fn is_sprite(tree: &Tree<'_>, argument: ExpressionId, samplers: &HashSet<String>) -> bool {
    let range = tree[argument].range.clone();
    range.len() == 1 && tree.is_global_word(range.start) && samplers.contains(tree.tokens[range.start].text.as_str())
}

/// Gives each function that is handed the sprite a copy without that parameter, so that every read names the sprite itself.
pub fn unpass_sprite(
    mut tokens: Vec<Token>,
    samplers: &HashSet<String>,
    names: &mut Names,
) -> Result<Vec<Token>, Diagnostic> {
    let mut copies: HashMap<(String, usize), String> = HashMap::new();
    for _ in 0..MAX_CALL_DEPTH {
        let tree = Tree::parse(&tokens);
        let (mut rewrite, mut is_changed) = (Rewrite::new(&tokens), false);
        for call in &tree.expressions {
            let ExpressionKind::Call { name, arguments } = &call.kind else { continue };
            let is_authors =
                tree.symbol_at(call.range.start).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Function(_)));
            let Some(position) = arguments.iter().position(|argument| is_sprite(&tree, *argument, samplers)) else {
                continue;
            };
            if !is_authors || frame::is_in_own_code(&name.text) {
                continue;
            }
            let sampler = tree[arguments[position]].range.clone();
            let copy = copies.entry((name.text.to_string(), position)).or_insert_with(|| {
                let copy = names.invent(&format!("{}Below", name.text));
                for item in &tree.items {
                    if let Some(function) = item.function().filter(|function| function.name.is(&name.text))
                        && let Some(code) =
                            without_parameter(&tree, item, function, position, &tokens[sampler.start].text, &copy)
                    {
                        rewrite.splice(item.range.end..item.range.end, code);
                    }
                }
                copy
            });
            rewrite.splice(call.range.start..call.range.start + 1, vec![name.renamed(copy.as_str())]);
            rewrite.splice(with_comma(&tokens, sampler), Vec::new());
            is_changed = true;
        }
        if !is_changed {
            break;
        }
        let mut changed = rewrite.finish()?;
        keep_spacing_after_parentheses(&mut changed);
        drop(tree);
        tokens = changed;
    }
    Ok(tokens)
}

/// Nothing for an overload that takes no sampler there.
fn without_parameter(
    tree: &Tree<'_>,
    item: &Item<'_>,
    function: &Function<'_>,
    position: usize,
    sampler: &str,
    new_name: &str,
) -> Option<Vec<Token>> {
    let list = crate::glsl::split_on(&tree.tokens[function.parameter_list.clone()], ",");
    let parameter = list.get(position).filter(|parameter| parameter.iter().any(|token| token.is("sampler2D")))?;
    let start = tree.index_of(&parameter[0]);
    let declared = start..start + parameter.len();
    let symbol =
        function.parameters.iter().find(|own| declared.contains(&tree.index_of(own.name))).map(|own| own.symbol);
    let dropped = with_comma(tree.tokens, declared);
    let mut code = Vec::new();
    for at in item.range.clone().filter(|at| !dropped.contains(at)) {
        code.push(match &tree.tokens[at] {
            token if at == tree.index_of(function.name) => token.renamed(new_name),
            token if symbol.is_some_and(|symbol| tree.meaning(at) == Meaning::Uses(symbol)) => token.renamed(sampler),
            token => token.clone(),
        });
    }
    Some(code)
}

/// One of a list's items, with the comma that parts it from the others.
fn with_comma(tokens: &[Token], item: Range<usize>) -> Range<usize> {
    if tokens[item.end].is(",") {
        item.start..item.end + 1
    } else {
        item.start - usize::from(tokens[item.start - 1].is(","))..item.end
    }
}

fn keep_spacing_after_parentheses(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        tokens[at].spaced &= !tokens[at - 1].is("(");
    }
}

/// Also makes each `discard` set the flag `discarded`, if there is one.
pub fn redirect(
    tokens: &[Token],
    samplers: &HashSet<String>,
    readers: &Readers,
    discarded: Option<&str>,
) -> Result<Vec<Token>, Diagnostic> {
    let tree = Tree::parse(tokens);
    let mut rewrite = Rewrite::new(tokens);
    let is_frame_code = |at: usize| {
        tree.item_at(at).and_then(Item::function).is_some_and(|function| frame::is_in_own_code(&function.name.text))
    };
    for call in &tree.expressions {
        let ExpressionKind::Call { name, arguments } = &call.kind else { continue };
        let (start, close) = (call.range.start, call.range.end - 1);
        let function = words::modern_texture_function(&name.text).unwrap_or_else(|| name.text.to_string());
        let mut replace = |range: Range<usize>, code: &str| {
            let first = &tokens[range.start];
            rewrite.splice(range, vec![first.renamed(code)]);
        };
        let (reader, place) = match (function.as_str(), &arguments[..]) {
            _ if is_frame_code(start) => continue,
            // A layer that took `fxReadImage` apart reads a place, and the layer below has done the covering.
            ("fxImageUv", _) => (None, "vec2"),
            ("fxImageCover", _) => {
                replace(start..start + 1, "vec3");
                replace(close..close + 1, ", 1.0).z");
                continue;
            }
            (_, [sampler, ..]) if !is_sprite(&tree, *sampler, samplers) => (None, function.as_str()),
            ("textureSize", _) => {
                replace(call.range.clone(), "ivec2(fxSize() + 0.5)");
                continue;
            }
            ("texelFetch", [_, place, ..]) => (Some((&readers.image, place)), "(vec2("),
            ("fxReadSprite", [_, place]) => (Some((&readers.sprite, place)), ""),
            ("texture" | "textureLod" | "textureGrad" | "fxReadImage", [_, place, ..]) => {
                (Some((&readers.image, place)), "")
            }
            _ => continue,
        };
        match reader {
            Some((reader, argument)) => {
                let range = tree[*argument].range.clone();
                replace(start..range.start, &format!("{}{place}", reader.trim_end()));
                replace(range.end..call.range.end, if place.is_empty() { ")" } else { ") + 0.5) / fxSize())" });
            }
            None if !name.is(place) => replace(start..start + 1, place),
            None => {}
        }
    }
    for statement in &tree.statements {
        if let (StatementKind::Discard, Some(flag)) = (&statement.kind, discarded) {
            let at = statement.range.start;
            rewrite.splice(at..at + 1, vec![tokens[at].renamed(format!("{flag} = true"))]);
        }
    }
    // Each replacement above is one token, which holds its place in the author's layout until it is taken apart.
    let mut code: Vec<Token> = Vec::new();
    for token in rewrite.finish()? {
        let follows_parenthesis = code.last().is_some_and(|last| last.is("("));
        for (index, part) in crate::glsl::lex_str(&token.text).into_iter().enumerate() {
            let spaced = if index == 0 { token.spaced && !follows_parenthesis } else { part.spaced };
            code.push(Token { kind: part.kind, text: part.text, spaced, ..token.clone() });
        }
    }
    Ok(code)
}
