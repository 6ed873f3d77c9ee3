//! Many authors put their whole effect inside one `#if`, and with that off it is a plain sprite.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::effect::{Dialect, MacroKind, MacroValue, Pass};
use crate::material::{Controls, Material, Passes, naming};
use crate::shader::{self, ShaderStage};
use crate::source::paths;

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
    let switches =
        pass.macros.iter().rev().filter(|own| own.kind == MacroKind::Bool && !defines.contains_key(&own.name));
    let mut switches = switches.map(|own| own.name.as_str()).take(MAX_SWITCHES_TRIED).peekable();
    let read_without = switches.peek().and_then(|_| read_with(None)).filter(|read| read * 2 <= uniforms.len())?;
    let gain = |name: &'a str| Some((read_with(Some(name)).filter(|read| *read > read_without * 2)?, name));
    let best = switches.clone().filter(|_| !uniforms.is_empty()).filter_map(gain).max_by_key(|(read, _)| *read);
    let file_name = naming::words(&paths::stem(&pass.span.file.path)).concat();
    let is_named_after_file = |name: &&str| {
        let words = naming::words(name);
        words.concat() == file_name || words.get(1..).is_some_and(|rest| rest.concat() == file_name && !rest.is_empty())
    };
    best.map(|(_, name)| name).or_else(|| switches.find(is_named_after_file))
}

/// How many of the uniforms the pass reads: those that it names again after declaring them.
fn count_read(pass: &Pass, material: &Material, dialect: Dialect, uniforms: &HashSet<&str>) -> Option<usize> {
    let defines = material.defines_of(Passes::lone(pass, dialect), 0)?;
    let mut read = HashSet::new();
    for (unit, stage) in [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)] {
        let tokens = shader::expanded(unit, stage, &defines, dialect.rules().glsl_version).ok()?;
        let mut declared = HashSet::new();
        let names = tokens.iter().filter_map(|token| uniforms.get(token.text.as_str()));
        read.extend(names.filter(|name| !declared.insert(**name)).copied());
    }
    Some(read.len())
}
