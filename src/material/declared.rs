//! The types of a pass's uniforms whatever its macros, which is how the engine knows them.

use std::collections::HashMap;

use crate::effect::Pass;
use crate::glsl::{Kind, Token, ValueType};
use crate::shader::Uniform;

#[derive(Default)]
pub(super) struct Declared<'a> {
    pub uniforms: HashMap<&'a str, Uniform>,
    /// Whether each is a cube.
    pub samplers: HashMap<&'a str, bool>,
}

impl<'a> Declared<'a> {
    pub fn of(pass: &'a Pass) -> Self {
        let mut declared = Self::default();
        for unit in [&pass.vert, &pass.frag] {
            let code: Vec<&Token> =
                unit.tokens.iter().filter(|token| !matches!(token.kind, Kind::Comment | Kind::Newline)).collect();
            // What ends the `uniform` declaration that is being read.
            let mut end = None;
            for (at, token) in code.iter().enumerate() {
                match (end, token.text.as_str()) {
                    (None, "uniform") => end = Some(";"),
                    (None, _) => {}
                    (Some(_), "{") => end = Some("}"),
                    (Some(closer), text) if closer == text => end = None,
                    (Some(_), _) => declared.add(&code[at..]),
                }
            }
        }
        declared
    }

    /// Takes the declaration that the tokens start with, if they do, and if any length in it is a plain number.
    fn add(&mut self, tokens: &[&'a Token]) {
        let [ty, name, next, length, ..] = tokens else { return };
        if ty.text.starts_with("sampler") && name.is_word() {
            self.samplers.insert(&name.text, ty.is("samplerCube"));
        }
        let count = if next.is("[") { length.text.parse::<u8>().ok() } else { Some(1) };
        if let (Some(ty), Some(count @ 1..), true) = (ValueType::parse(&ty.text), count, name.is_word()) {
            let (text, span) = (name.text.to_string(), name.span.clone());
            let uniform = Uniform { name: text, span, ty, count: count.into(), slot: None, is_attribute: false };
            self.uniforms.insert(&name.text, uniform);
        }
    }
}
