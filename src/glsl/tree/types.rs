//! The types of variables and expressions.

use super::SymbolId;
use crate::glsl::{Scalar, ValueType};

#[rustfmt::skip]
const SAMPLERS: &[&str] = &[
    "sampler2D", "samplerCube", "sampler3D", "sampler2DArray", "sampler2DShadow", "samplerCubeShadow",
    "sampler2DArrayShadow", "isampler2D", "isampler3D", "isamplerCube", "isampler2DArray", "usampler2D", "usampler3D",
    "usamplerCube", "usampler2DArray", "samplerExternalOES",
];

/// The type of a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub base: Base,
    /// Only an array has one.
    pub length: Option<Length>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// The code is wrong, or depends on something that is not in it.
    Unknown,
    Void,
    Value(ValueType),
    Sampler(&'static str),
    /// A struct, or a block with an instance name.
    Struct(SymbolId),
    /// The one built-in struct, of three floats.
    DepthRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Known(usize),
    /// Not stated, or more than arithmetic on whole numbers.
    Unknown,
}

impl Type {
    pub const UNKNOWN: Self = Self { base: Base::Unknown, length: None };
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const UINT: Self = Self::vector(Scalar::Uint, 1);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);

    pub const fn vector(scalar: Scalar, rows: usize) -> Self {
        Self { base: Base::Value(ValueType::vector(scalar, rows)), length: None }
    }

    /// The type that one of the language's own words names.
    pub fn of_keyword(word: &str) -> Option<Self> {
        if word == "void" {
            return Some(Base::Void.into());
        }
        let sampler = || SAMPLERS.iter().find(|name| **name == word).map(|name| Base::Sampler(name));
        ValueType::parse(word).map(Base::Value).or_else(sampler).map(Self::from)
    }

    pub fn is_known(self) -> bool {
        self.base != Base::Unknown
    }

    pub fn is_whole_number(self) -> bool {
        self == Self::INT || self == Self::UINT
    }

    /// The scalar, vector or matrix that this is. An array is none.
    pub fn value(self) -> Option<ValueType> {
        if self.length.is_some() { None } else { self.base.value() }
    }

    pub fn known_length(self) -> Option<usize> {
        if let Some(Length::Known(length)) = self.length { Some(length) } else { None }
    }
}

impl Base {
    pub fn value(self) -> Option<ValueType> {
        if let Self::Value(ty) = self { Some(ty) } else { None }
    }
}

impl From<Base> for Type {
    fn from(base: Base) -> Self {
        Self { base, length: None }
    }
}

impl From<ValueType> for Type {
    fn from(ty: ValueType) -> Self {
        Base::Value(ty).into()
    }
}
