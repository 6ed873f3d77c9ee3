//! Creator's `.mtl` files, read into a [`Material`](super::Material) and changed in place.

mod limits;
mod patch;
mod read;
mod shape;
mod value;
mod write;

use std::sync::Arc;

pub use limits::cannot_hold;
use serde_json::Value as Json;
pub use shape::Shape;
pub use write::Contents;

use crate::project::parse_json;
use crate::source::{Diagnostic, SourceFile};

#[derive(Clone, Debug)]
pub struct MaterialFile {
    file: Arc<SourceFile>,
    json: Json,
    pub shape: Shape,
}

impl MaterialFile {
    pub fn parse(file: Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let fault = |message: &str| Diagnostic::error("material", message).in_file(&file.path);
        if !file.text.trim_start().starts_with(['{', '[']) && file.text.contains("newmtl") {
            return Err(fault("this is the material library of a Wavefront model, not a Cocos material"));
        }
        let json: Json = parse_json(&file, "material")?;
        if json["__type__"] != "cc.Material" {
            return Err(fault("this is not a Cocos material").with_help("one has `\"__type__\": \"cc.Material\"`"));
        }
        Ok(Self { shape: Shape::of(&json), file, json })
    }

    pub fn effect_uuid(&self) -> Option<&str> {
        value::uuid(&self.json["_effectAsset"])
    }

    /// Points a diagnostic at the first place where the file has this string.
    pub fn locate(&self, diagnostic: Diagnostic, string: &str) -> Diagnostic {
        match self.file.text.find(&format!("\"{string}\"")) {
            Some(at) => diagnostic.at(&self.file.span(at + 1..at + 1 + string.len())),
            None => diagnostic.in_file(&self.file.path),
        }
    }
}
