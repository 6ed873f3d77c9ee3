//! What a caller may choose about a compile.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Rounds `mediump` and `lowp` arithmetic to 16 bits, as phones do.
    pub half_precision: bool,
    /// The attributes that the mesh has besides a Sprite's. Any other that the code declares has one value, like a uniform.
    pub extra_attributes: &'static [&'static str],
}
