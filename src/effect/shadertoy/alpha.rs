//! Whether the code means its alpha. Shadertoy ignores alpha, so most code leaves anything in it.

use super::port::{FRAG_COLOR, MAIN, MAIN_IMAGE};
use super::{Port, forecast};
use crate::estimate::{Lane, Sources};
use crate::glsl::tree::{ExpressionId, ExpressionKind};
use crate::glsl::{Kind, Token, Tree};

/// Less than this rounds to nothing in a picture of eight bits.
const FAINTEST: f64 = 0.5 / 255.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Alpha {
    /// The code does not read the sprite, or does not compute an alpha.
    #[default]
    Ignored,
    /// What is done to the colour spills into it, as in `1.0 - texel`.
    Spoilt,
    Kept,
    /// It is kept, though it may hide an opaque sprite.
    MayHide,
}

impl Alpha {
    pub fn of(port: &Port<'_>) -> Self {
        if port.first_use(MAIN_IMAGE).is_none() {
            return Self::Kept;
        }
        let reads_sprite = port.channels.sprite.as_ref().is_some_and(|name| port.first_use(name).is_some());
        if !reads_sprite || !is_computed(port.tree) {
            return Self::Ignored;
        }
        let (Some([.., on_opaque]), Some([red, green, blue, alpha])) = (result(port, true), result(port, false)) else {
            return Self::MayHide;
        };
        let is_like_a_color = !alpha.from.has_any(Sources::SPRITE_ALPHA) || [red, green, blue].contains(&alpha);
        let is_from_color = on_opaque.from.has_any(Sources::SPRITE_COLOR);
        if on_opaque.high < FAINTEST || is_from_color && is_like_a_color && !is_set_apart(port.tree) {
            Self::Spoilt
        } else if on_opaque.low < FAINTEST {
            Self::MayHide
        } else {
            Self::Kept
        }
    }

    pub fn counts(self) -> bool {
        matches!(self, Self::Kept | Self::MayHide)
    }
}

fn result(port: &Port<'_>, is_opaque: bool) -> Option<[Lane; 4]> {
    let call = if port.is_plain() {
        format!("{MAIN}(); {FRAG_COLOR} = {};", port.own_output().unwrap_or("gl_FragColor"))
    } else {
        format!("{MAIN_IMAGE}({FRAG_COLOR}, gl_FragCoord.xy);")
    };
    let end = format!("out vec4 {FRAG_COLOR}; void main () {{ {call} }}");
    forecast::outputs(port, &end, is_opaque)?.remove(FRAG_COLOR)?.try_into().ok()
}

/// Whether `mainImage` gives its output an alpha other than a plain number.
fn is_computed(tree: &Tree<'_>) -> bool {
    let main = tree.functions().find(|(function, _)| function.name.is(MAIN_IMAGE));
    let Some(output) = main.and_then(|(function, _)| function.parameters.first()) else { return false };
    tree.expressions.iter().any(|expression| {
        let ExpressionKind::Assignment { target, operator, value } = expression.kind else { return false };
        let sets_alpha = match tree.tokens_of(target) {
            [name] => name.is(&output.name.text) && operator.is("="),
            [name, _, components] => name.is(&output.name.text) && has_alpha(components),
            _ => false,
        };
        let is_literal_alpha = matches!(tree.tokens_of(value), [first, .., comma, last, _]
            if first.is("vec4") && (comma.is(",") || comma.is("(")) && last.kind == Kind::Number);
        let is_literal = operator.is("=") && (is_literal_alpha || is_number(tree, value));
        sets_alpha && expression.range.start > output.declarator.start && !is_literal
    })
}

/// Whether the code computes an alpha by itself anywhere, as a colour key does.
fn is_set_apart(tree: &Tree<'_>) -> bool {
    tree.expressions.iter().any(|expression| match &expression.kind {
        ExpressionKind::Assignment { target, value, .. } => {
            matches!(tree[*target].kind, ExpressionKind::Field { name, .. } if name.is("a") || name.is("w"))
                && !is_number(tree, *value)
        }
        ExpressionKind::Constructor { arguments, .. } if tree.tokens[expression.range.start].is("vec4") => {
            matches!(arguments[..], [_, .., last] if !is_number(tree, last))
        }
        _ => false,
    })
}

fn has_alpha(components: &Token) -> bool {
    components.text.contains(['a', 'w'])
}

fn is_number(tree: &Tree<'_>, expression: ExpressionId) -> bool {
    matches!(tree[expression].kind, ExpressionKind::Literal(_))
}
