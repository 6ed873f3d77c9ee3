//! The types of a pass's uniforms whatever its macros, which is how the engine knows them.

use std::collections::HashMap;

use crate::effect::Pass;
use crate::glsl::tree::Storage;
use crate::glsl::{Base, Length, Tree};
use crate::shader::Uniform;

/// The engine counts an array's elements in eight bits, and code that is switched off has met no limit of ours.
const MAX_ELEMENTS: usize = 255;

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
            for variable in Tree::parse(&unit.tokens).globals_with(Storage::Uniform) {
                let name = variable.name.text.as_str();
                let count = match variable.resolved.length {
                    None => 1,
                    Some(Length::Known(count @ 1..=MAX_ELEMENTS)) => count,
                    Some(_) => continue,
                };
                if let Base::Value(ty) = variable.resolved.base {
                    let span = variable.name.span.clone();
                    let uniform = Uniform { name: name.into(), span, ty, count, slot: None, is_attribute: false };
                    declared.uniforms.insert(name, uniform);
                } else if let Base::Sampler(ty) = variable.resolved.base {
                    declared.samplers.insert(name, ty == "samplerCube");
                }
            }
        }
        declared
    }
}
