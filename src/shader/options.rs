//! What a caller may choose about a compile.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Rounds `mediump` and `lowp` arithmetic to 16 bits, as phones do.
    pub half_precision: bool,
}
