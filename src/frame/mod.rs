//! How an effect learns where its sprite lies in an atlas: the code that it holds, what it asks for, and the vertices that
//! tell it. `docs/frames.md` is the contract, which the game's script keeps too.

mod vertices;
mod wishes;

pub use crate::effect::frame_code::{FRAGMENT_PROGRAM, VERTEX_PROGRAM, is_in_own_code, programs};
pub use vertices::{FramedVertex, vertices};
pub use wishes::{Growth, SPACE_WISH, Space, wish_entry};

use crate::effect::Pass;
use crate::shader::Program;

/// In the order of [`FramedVertex::frame`].
pub const ATTRIBUTES: [&str; 5] = ["a_fxPlace", "a_fxRectMin", "a_fxRectMax", "a_fxSize", "a_fxValues"];

/// The block whose members travel in the vertices, so that sprites with different values share a draw.
pub const PER_SPRITE_BLOCK: &str = "PerSprite";

const UNIFORMS: [&str; 10] = [
    "fxRect",
    "fxScale",
    "fxOrigin",
    "fxAcross",
    "fxDown",
    "fxGrowPixels",
    "fxGrowUnits",
    "fxAxisX",
    "fxAxisY",
    "fxNotes",
];

/// Whether a pass has the frame's code, under any macros.
pub fn is_held_by(pass: &Pass) -> bool {
    pass.vert.tokens.iter().any(|token| token.is(ATTRIBUTES[0]))
}

/// Whether a program reads its frame.
pub fn is_asked_by(program: &Program) -> bool {
    program.attributes.contains(&ATTRIBUTES[0])
        && program.vertex.uniforms.iter().any(|uniform| uniform.name == "fxOrigin" && uniform.slot.is_some())
}

/// Whether the game's script fills a uniform of this name.
pub fn is_own_uniform(name: &str) -> bool {
    UNIFORMS.contains(&name)
}

/// Whether a uniform or property of this name belongs to the frame's code, and so is not for the user to set.
pub fn is_own_name(name: &str) -> bool {
    is_own_uniform(name) || wishes::is_wish(name)
}
