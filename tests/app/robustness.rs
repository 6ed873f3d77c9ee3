//! Bad and unusual input.
