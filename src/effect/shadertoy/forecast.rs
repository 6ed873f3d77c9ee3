//! What the author's code can give, as far as that is known without drawing it.

use std::collections::HashMap;

use super::Port;
use super::port::MAIN;
use crate::estimate::{self, Lane, Sources};
use crate::glsl::tree::Variable;
use crate::glsl::{self, Kind, Token, Tree};

struct Player<'a> {
    sprite: Option<&'a str>,
    is_opaque: bool,
}

impl estimate::Inputs for Player<'_> {
    fn value(&self, _: &Variable<'_>) -> Vec<Lane> {
        vec![Lane::any(Sources::OPEN)]
    }

    fn is_sprite(&self, sampler: &str) -> bool {
        self.sprite == Some(sampler)
    }

    fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    fn is_authors(&self, _: &Token) -> bool {
        false
    }
}

/// The outputs by name, where `end` follows the code and has a `main`. Nothing for code that cannot be followed.
pub fn outputs(port: &Port<'_>, end: &str, is_opaque: bool) -> Option<HashMap<String, Vec<Lane>>> {
    let samplers = port.channels.sprite.iter().chain(&port.channels.others).map(|name| format!("sampler2D {name};"));
    let values = port.inputs.globals.iter().chain(port.inputs.members.iter().map(|(_, member)| member));
    let start: String = samplers.chain(values.cloned()).map(|line| format!("uniform {line} ")).collect();

    // A line ends between the parts, so that a directive stays one.
    let line_end = glsl::lex_str("a\nb").into_iter().find(|token| token.kind == Kind::Newline)?;
    let mut tokens = glsl::tokens_at(&start, &port.entry.span);
    tokens.push(line_end.clone());
    for (at, token) in port.tree.tokens.iter().enumerate() {
        if token.kind == Kind::Newline || !port.is_superseded(at) {
            tokens.push(if token.is("main") { token.renamed(MAIN.to_owned()) } else { token.clone() });
        }
    }
    tokens.push(line_end);
    tokens.extend(glsl::tokens_at(end, &port.entry.span));

    let code = glsl::preprocess(&tokens, &[]).ok()?.code;
    let player = Player { sprite: port.channels.sprite.as_deref(), is_opaque };
    Some(estimate::estimate(&Tree::parse(&code), &player)?.outputs?.into_iter().collect())
}

/// By name, what each uniform starts from, as desktop GLSL lets it. One that cannot be worked out is left out.
pub fn stated_values(port: &Port<'_>) -> HashMap<String, Vec<f64>> {
    const PREFIX: &str = "sprite_stated_";
    let mut copies = HashMap::new();
    for variable in &port.declared {
        let (Some(ty), Some(value)) = (variable.resolved.value(), variable.initializer) else { continue };
        let (name, value) = (&variable.name.text, glsl::join(port.tree.tokens_of(value)));
        copies.insert(name, format!("out {ty} {PREFIX}{name} = {ty}({value}); "));
    }
    if copies.is_empty() {
        return HashMap::new();
    }
    let end = copies.into_values().collect::<String>() + "void main () {}";
    let mut values = HashMap::new();
    for (name, lanes) in outputs(port, &end, false).unwrap_or_default() {
        let numbers: Option<Vec<f64>> = lanes.iter().map(|lane| lane.constant().filter(|it| it.is_finite())).collect();
        values.extend(name.strip_prefix(PREFIX).map(str::to_owned).zip(numbers));
    }
    values
}
