//! What a pass's converted programs declare, which its properties must agree with.

use indexmap::IndexMap;

use super::programs::Programs;
use crate::effect::{Pass, Property, PropertyDefault};
use crate::glsl::tree::Storage;
use crate::glsl::{Scalar, Tree, ValueType};
use crate::material::{tidy, widen};
use crate::shader::ShaderStage;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Numbers { ty: ValueType, is_array: bool },
    Texture { is_cube: bool },
}

/// By the name that a property goes by, which is the old one if the uniform had to be renamed.
pub fn slots(pass: &Pass, programs: &Programs) -> IndexMap<String, Slot> {
    let mut slots = IndexMap::new();
    for (unit, stage) in [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)] {
        let codes = programs.codes(unit, stage);
        let from_chunks: Vec<_> = unit.tokens.iter().filter(|token| token.from_engine).cloned().collect();
        let of_chunks = Tree::parse(&from_chunks);
        for tree in codes.iter().map(|code| &code.tree).chain([&of_chunks]) {
            for uniform in tree.globals_with(Storage::Uniform) {
                let name = uniform.name.text.as_str();
                let old = programs.renames.iter().find(|(_, new)| *new == name).map_or(name, |(old, _)| old);
                let slot = match uniform.resolved.base.value() {
                    _ if name.starts_with("cc_") => continue,
                    Some(ty) => Slot::Numbers { ty, is_array: uniform.length.is_some() },
                    None if uniform.ty.text.starts_with("sampler") => {
                        Slot::Texture { is_cube: uniform.ty.is("samplerCube") }
                    }
                    None => continue,
                };
                slots.insert(old.to_owned(), slot);
            }
        }
    }
    slots
}

pub fn default_numbers(property: &Property) -> Option<&[f64]> {
    if let Some(PropertyDefault::Numbers(numbers)) = &property.default { Some(numbers) } else { None }
}

impl Slot {
    /// With no default, 3.8 gives a sampler a checker and a `mat4` the identity. They were black and zero.
    pub fn starts_differently(self) -> bool {
        match self {
            Self::Texture { .. } => true,
            Self::Numbers { ty, .. } => ty.columns == 4,
        }
    }

    /// A default as the header writes it, cut or filled to the uniform's size.
    pub fn value(self, numbers: &[f64]) -> String {
        match self {
            // The old engine gave every empty slot black, whatever the header said.
            Self::Texture { is_cube } => if is_cube { "black-cube" } else { "black" }.into(),
            Self::Numbers { ty, .. } => {
                let mat3 = ValueType { rows: 3, columns: 3, ..ty };
                let numbers = if ty.columns == 4 && numbers.len() == 9 { &widen(numbers, mat3, ty) } else { numbers };
                let number = |index: usize| {
                    let number = tidy(numbers.get(index).copied().unwrap_or(0.0));
                    let is_float = ty.scalar == Scalar::Float && number.fract() == 0.0;
                    if is_float { format!("{number:.1}") } else { number.to_string() }
                };
                let list = (0..ty.components()).map(number).collect::<Vec<_>>().join(", ");
                if ty.components() == 1 { list } else { format!("[{list}]") }
            }
        }
    }
}
