//! What can be wrong with a scene or a prefab.

use std::sync::Arc;

use crate::source::{Diagnostic, SourceFile, problems};
use crate::words::text;

problems! {
    pub enum NodesProblem {
        NotJson { reason: String } = "scene" => text!(nodes_not_json, reason),
        NoRoot = "scene" => text!(nodes_no_root),
        NotANode { name: String } = "scene" => text!(nodes_not_a_node, name),
        Cycle { name: String } = "scene" => text!(nodes_cycle, name),
        PrefabCycle { chain: String } = "scene" => text!(nodes_prefab_cycle, chain),
        TooManyNodes { limit: usize } = "limit" => text!(nodes_too_many, limit),
        TooManyParts { limit: usize } = "limit" => text!(nodes_too_many_parts, limit),
        TooDeep { limit: usize } = "limit" => text!(nodes_too_deep, limit),
        TooLarge { limit: u64 } = "limit" => text!(nodes_too_large, limit = limit >> 20),
        LostPrefab { uuid: String } = "missing-asset" => text!(nodes_lost_prefab, uuid),
        LostFrame { uuid: String } = "missing-asset" => text!(nodes_lost_frame, uuid),
        LostMaterial { uuid: String } = "missing-asset" => text!(nodes_lost_material, uuid),
        LostFont { uuid: String } = "missing-asset" => text!(nodes_lost_font, uuid),
    }
}

/// Points at the first place where a file names an asset.
pub fn at_uuid(diagnostic: Diagnostic, file: &Arc<SourceFile>, uuid: &str) -> Diagnostic {
    match file.text.find(uuid) {
        Some(start) => diagnostic.at(&file.span(start..start + uuid.len())),
        None => diagnostic.in_file(&file.path),
    }
}
