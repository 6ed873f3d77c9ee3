//! Masks. Each level of nesting has one bit of the stencil, which is set where that mask's shape lies.

use wgpu::{CompareFunction, StencilFaceState, StencilOperation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stencil {
    #[default]
    Off,
    /// Draws only where the stencil is exactly this.
    Equals(u8),
    /// Draws no colour, and sets this bit.
    Sets(u8),
    /// The same shape again undoes [`Self::Sets`], at far less cost than clearing the whole target.
    Clears(u8),
}

impl Stencil {
    /// How many masks can lie inside each other, here as in the engine.
    pub const LEVELS: usize = u8::BITS as usize;

    pub fn draws_color(self) -> bool {
        matches!(self, Self::Off | Self::Equals(_))
    }

    pub(super) fn reference(self) -> u32 {
        match self {
            Self::Off | Self::Clears(_) => 0,
            Self::Equals(bits) | Self::Sets(bits) => bits.into(),
        }
    }

    /// The one that stands for all that differ only in their reference, and so share a pipeline.
    pub(super) fn for_pipeline(self) -> Self {
        match self {
            Self::Equals(_) => Self::Equals(0),
            Self::Clears(bit) => Self::Sets(bit),
            other => other,
        }
    }

    pub(super) fn state(self) -> wgpu::StencilState {
        let (compare, pass_op, write_mask) = match self {
            Self::Off => return wgpu::StencilState::default(),
            Self::Equals(_) => (CompareFunction::Equal, StencilOperation::Keep, 0),
            Self::Sets(bit) | Self::Clears(bit) => (CompareFunction::Always, StencilOperation::Replace, bit.into()),
        };
        let face = StencilFaceState { compare, pass_op, ..StencilFaceState::IGNORE };
        wgpu::StencilState { front: face, back: face, read_mask: u8::MAX.into(), write_mask }
    }
}
