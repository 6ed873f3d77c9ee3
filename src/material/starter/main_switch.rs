//! Many authors put their whole effect inside one `#if`, and with that off it is a plain sprite.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::effect::{Dialect, Macro, MacroKind, MacroValue, Pass};
use crate::glsl::Tree;
use crate::material::{Controls, Material, Passes, naming};
use crate::shader::{self, ShaderStage};
use crate::source::paths;

/// Each try preprocesses the pass again.
const MAX_SWITCHES_TRIED: usize = 12;

/// The switch without which most properties go unread or, failing that, the one that is named after the file.
pub fn find<'a>(pass: &'a Pass, defines: &IndexMap<String, MacroValue>, dialect: Dialect) -> Option<&'a str> {
    let is_wanted = |name: &&str| *name != "alphaThreshold" && !Controls::is_engine_name(name, dialect);
    let uniforms: HashSet<&str> = pass.properties.iter().map(|property| property.uniform()).filter(is_wanted).collect();
    let read_with = |switch: Option<&str>| {
        let mut material = Material { defines: defines.clone(), ..Material::default() };
        material.defines.extend(switch.map(|name| (name.to_owned(), MacroValue::Bool(true))));
        count_read(pass, &material, dialect, &uniforms)
    };
    // The template's switches come first, and the author's last.
    let is_open = |declared: &&Macro| declared.kind == MacroKind::Bool && !defines.contains_key(&declared.name);
    let open = pass.macros.iter().rev().filter(is_open).take(MAX_SWITCHES_TRIED);
    let switches: Vec<&str> = open.map(|declared| declared.name.as_str()).collect();
    if switches.is_empty() {
        return None;
    }
    let read_without = read_with(None)?;
    if read_without * 2 > uniforms.len() {
        return None;
    }
    let (mut best, mut least_read) = (None, read_without * 2 + 1);
    for &switch in &switches {
        if let Some(read) = read_with(Some(switch))
            && read >= least_read
        {
            (best, least_read) = (Some(switch), read);
        }
    }
    let file_name = naming::words(&paths::stem(&pass.span.file.path)).concat();
    let is_named_after_file = |name: &&str| {
        let words = naming::words(name);
        words.concat() == file_name || words.get(1..).is_some_and(|rest| rest.concat() == file_name && !rest.is_empty())
    };
    best.or_else(|| switches.into_iter().find(is_named_after_file))
}

/// How many of the uniforms the pass reads.
fn count_read(pass: &Pass, material: &Material, dialect: Dialect, uniforms: &HashSet<&str>) -> Option<usize> {
    if uniforms.is_empty() {
        return Some(0);
    }
    let defines = material.defines_of(Passes::lone(pass, dialect), 0)?;
    let mut read = HashSet::<&str>::new();
    for (unit, stage) in [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)] {
        let tokens = shader::expanded(unit, stage, &defines, dialect.rules().glsl_version).ok()?;
        for name in Tree::parse(&tokens).global_uses() {
            read.extend(uniforms.get(name.text.as_str()));
        }
    }
    Some(read.len())
}
