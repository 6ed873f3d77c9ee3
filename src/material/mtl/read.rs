//! From a material's file to its values.

use std::path::PathBuf;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::shape::Section;
use super::{MaterialFile, Shape, value};
use crate::effect::Effect;
use crate::material::{Material, MaterialProblem, PassValues, Passes, Value, split_element};
use crate::source::Diagnostic;

impl MaterialFile {
    /// `texture` finds a picture by its UUID, given the name of the property that wants it.
    /// What cannot be read is left out of the values, with a remark, and stays in the file.
    pub fn material(
        &self,
        effect: Option<&Effect>,
        mut texture: impl FnMut(&str, &str) -> Option<PathBuf>,
        remarks: &mut Vec<Diagnostic>,
    ) -> Material {
        let technique = self.technique(effect);
        let stated = self.technique(None);
        if technique != stated
            && let Some(key) = self.shape.traits().technique_key
        {
            remarks.push(self.locate(MaterialProblem::NoSuchTechnique { technique: stated }.warning(), key));
        }
        let passes = effect.map(|effect| Passes::of(effect, technique));
        let mut pass_values = |pass: usize| {
            let mut values = PassValues { states: self.states(pass), ..PassValues::default() };
            for slot in [Some(pass), passes.and_then(|passes| passes.source_of(pass))].into_iter().flatten() {
                let entries = |section: Section| self.shape.section(&self.json, section, slot).into_iter().flatten();
                for (name, json) in entries(Section::Defines) {
                    values.defines.extend(value::read_macro(json).map(|value| (name.clone(), value)));
                }
                for (name, json) in entries(Section::Properties) {
                    values.properties.extend(self.property(name, json, &mut texture, remarks));
                }
            }
            values
        };
        let known_count = effect.and_then(|effect| effect.techniques.get(technique)).map(|chosen| chosen.passes.len());
        let count = match known_count {
            Some(count) if self.shape != Shape::Flat => count,
            _ => self.shape.pass_count(&self.json),
        };
        let mut material =
            Material { technique, passes: (0..count).map(&mut pass_values).collect(), ..Material::default() };
        // Without the effect, there may be more passes than the file speaks of.
        if known_count.is_some() || self.shape == Shape::Flat {
            material.defines = take_common(&mut material.passes, |pass| &mut pass.defines);
            material.properties = take_common(&mut material.passes, |pass| &mut pass.properties);
        }
        while material.passes.pop_if(|pass| *pass == PassValues::default()).is_some() {}
        material
    }

    /// Its value, or one for each picture in an array of them.
    fn property(
        &self,
        name: &str,
        json: &Json,
        texture: &mut impl FnMut(&str, &str) -> Option<PathBuf>,
        remarks: &mut Vec<Diagnostic>,
    ) -> Vec<(String, Value)> {
        let mut warn = |problem: MaterialProblem| remarks.push(self.locate(problem.warning(), name));
        let is_misread = split_element(name).is_some() || (self.shape == Shape::Keyed && value::is_matrix(json));
        if is_misread {
            warn(MaterialProblem::Misread { name: name.into() });
        }
        let mut link = |name: String, json: &Json| {
            let picture = texture(&name, value::uuid(json)?)?;
            Some((name, Value::Texture(picture)))
        };
        if value::uuid(json).is_some() {
            return Vec::from_iter(link(name.to_owned(), json));
        }
        if let Some(items) = value::links(json) {
            return items
                .iter()
                .enumerate()
                .filter_map(|(index, item)| link(format!("{name}[{index}]"), item))
                .collect();
        }
        let read = value::read(json);
        if read.is_none() && !json.is_null() {
            warn(MaterialProblem::Unshowable { name: name.into() });
        }
        Vec::from_iter(read.map(|value| (name.to_owned(), value)))
    }

    pub(super) fn technique(&self, effect: Option<&Effect>) -> usize {
        let stated = self.shape.traits().technique_key.and_then(|key| self.json[key].as_u64()).unwrap_or(0) as usize;
        if effect.is_none_or(|effect| stated < effect.techniques.len()) { stated } else { 0 }
    }

    pub(super) fn states(&self, pass: usize) -> Option<Json> {
        self.shape
            .section(&self.json, Section::States, pass)
            .cloned()
            .map(Json::Object)
            .filter(value::overrides_anything)
    }
}

/// Takes out what every pass sets alike.
fn take_common<T: Clone + PartialEq>(
    passes: &mut [PassValues],
    part: impl Fn(&mut PassValues) -> &mut IndexMap<String, T>,
) -> IndexMap<String, T> {
    let mut common = passes.first_mut().map(|first| part(first).clone()).unwrap_or_default();
    common.retain(|name, value| passes.iter_mut().all(|pass| part(pass).get(name) == Some(value)));
    for pass in passes {
        part(pass).retain(|name, _| !common.contains_key(name));
    }
    common
}
