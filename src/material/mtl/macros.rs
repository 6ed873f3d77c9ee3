//! Sets a material's macros, and leaves all else in its file alone.

use indexmap::IndexMap;
use serde_json::json;

use super::MaterialFile;
use super::patch::patched;
use super::shape::Section;
use crate::effect::MacroValue;
use crate::material::{MaterialProblem, Passes};
use crate::source::Diagnostic;

impl MaterialFile {
    /// The file's text, with each macro set in every pass that has it.
    pub fn with_macros(&self, passes: Passes<'_>, macros: &IndexMap<String, MacroValue>) -> Result<String, Diagnostic> {
        let mut new = self.json.clone();
        for (index, pass) in passes.all.iter().enumerate() {
            for declared in &pass.macros {
                if let Some(value) = macros.get(&declared.name) {
                    let slot = passes.source_of(index).unwrap_or(index);
                    self.shape
                        .section_mut(&mut new, Section::Defines, slot)
                        .insert(declared.name.clone(), json!(value));
                }
            }
        }
        patched(&self.file.text, &self.json, &new).map_err(|error| {
            MaterialProblem::MaterialNotJson { reason: error.to_string() }.error().in_file(&self.file.path)
        })
    }
}
