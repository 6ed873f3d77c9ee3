//! Where a material's text names a property or a macro.

use super::MaterialFile;
use crate::project::json_keys;
use crate::source::Span;

/// In any [`Shape`](super::Shape), the keys of a pass's values or of a list of them.
const SECTIONS: [&str; 4] = ["_props", "_defines", "props", "defines"];

impl MaterialFile {
    /// Each key that sets this name in a pass, without its quotes.
    pub fn keys_named(&self, name: &str) -> Vec<Span> {
        json_keys(&self.file, &SECTIONS, name)
    }
}
