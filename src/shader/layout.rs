//! Where a stage expects its values: what `render` needs to know to feed it.

use crate::glsl::ValueType;
use crate::source::Span;

/// A number, vector, matrix or array of them. Each member of a struct is one of its own, as in `lights[0].color`.
#[derive(Clone, Debug)]
pub struct Uniform {
    pub name: String,
    pub span: Span,
    pub ty: ValueType,
    /// The number of elements; 1 if it is not an array.
    pub count: usize,
    /// Its first 16-byte slot in the stage's buffer, where each column takes one. Nothing if the code never reads it.
    pub slot: Option<usize>,
    /// Whether it stands for a vertex attribute that a sprite does not supply.
    pub is_attribute: bool,
}

#[derive(Clone, Debug)]
pub struct Sampler {
    pub name: String,
    pub name_in_code: String,
    pub span: Span,
    pub is_cube: bool,
}

#[derive(Default)]
pub struct Layout {
    pub uniforms: Vec<Uniform>,
    pub samplers: Vec<Sampler>,
    pub slots: usize,
}

/// In one stage.
pub const MAX_SAMPLERS: usize = 16;

/// What the rewritten code calls the things that are given their numbers after it is compiled.
pub mod names_in_code {
    pub const UNIFORMS: &str = "_Uniforms";
    pub const OVERRUN: &str = "_overran";
    pub const EARLIER_OVERRUN: &str = "_Earlier";
    /// Its location follows.
    pub const VARYING: &str = "_varying";
}

/// The numbers on which shaders and pipelines agree.
pub mod bindings {
    use crate::shader::stage::ShaderStage;

    pub const UNIFORMS: u32 = 0;
    pub const OVERRUN: u32 = 1;
    pub const EARLIER_OVERRUN: u32 = 2;

    pub fn group(stage: ShaderStage) -> u32 {
        stage as u32
    }

    /// Its sampler has the next number.
    pub fn texture(index: usize) -> u32 {
        3 + 2 * index as u32
    }
}
