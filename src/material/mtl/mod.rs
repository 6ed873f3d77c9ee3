//! Creator's `.mtl` files, read into a [`Material`](super::Material) and changed in place.

mod limits;
mod loss;
mod macros;
mod names;
mod patch;
mod read;
mod shape;
mod upgrade;
mod value;
mod write;

use std::sync::Arc;

pub use limits::cannot_hold;
pub use loss::Loss;
use serde_json::Value as Json;
pub use shape::Shape;
pub use upgrade::{NewEffect, Upgraded};
pub use write::Contents;

use super::MaterialProblem;
use crate::project::parse_json;
use crate::source::{Diagnostic, SourceFile};
use crate::words::text;

#[derive(Clone, Debug)]
pub struct MaterialFile {
    file: Arc<SourceFile>,
    json: Json,
    pub shape: Shape,
}

impl MaterialFile {
    pub fn parse(file: Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let fault = |problem: MaterialProblem| problem.error().in_file(&file.path);
        if Self::is_wavefront(&file) {
            return Err(fault(MaterialProblem::Wavefront));
        }
        let json: Json = parse_json(&file, |reason| MaterialProblem::MaterialNotJson { reason })?;
        if json["__type__"] != "cc.Material" {
            return Err(fault(MaterialProblem::NotMaterial).with_help(text!(material_not_material_help)));
        }
        Ok(Self { shape: Shape::of(&json), file, json })
    }

    /// The materials of `.obj` models have the same extension.
    pub fn is_wavefront(file: &SourceFile) -> bool {
        !file.text.trim_start().starts_with(['{', '[']) && file.text.contains("newmtl")
    }

    pub fn effect_uuid(&self) -> Option<&str> {
        value::uuid(&self.json["_effectAsset"])
    }

    pub fn locate(&self, diagnostic: Diagnostic, string: &str) -> Diagnostic {
        diagnostic.at_string(&self.file, string)
    }
}
