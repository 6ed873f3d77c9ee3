//! Changes a material's file so that it holds given values, and changes nothing else.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use super::shape::Section;
use super::{MaterialFile, Shape, limits, patch, value};
use crate::effect::{Effect, Pass};
use crate::material::uniforms::array_or_self;
use crate::material::{Control, Controls, Material, MaterialProblem, Passes, Value, engine_states, split_element};
use crate::source::{Diagnostic, SourceFile, paths};

/// What a material is to hold.
pub struct Contents<'a> {
    pub material: &'a Material,
    /// Nothing if it cannot be read. Values that the file already has can then be changed, and none added.
    pub effect: Option<&'a Effect>,
    pub controls: &'a Controls,
    /// Nothing leaves the file's as it is.
    pub effect_uuid: Option<&'a str>,
    pub texture_uuids: &'a HashMap<PathBuf, String>,
    /// The textures that could not be found on opening. They are no part of `material`, yet stay in the file.
    pub missing_uuids: &'a HashSet<String>,
}

impl Contents<'_> {
    fn passes(&self) -> &[Pass] {
        self.effect.map_or(&[], |effect| Passes::of(effect, self.material.technique).all)
    }

    fn source_of(&self, pass: usize) -> Option<usize> {
        Passes::of(self.effect?, self.material.technique).source_of(pass)
    }

    /// Creator 2.x throws on a name that the pass lacks, so none is ever added.
    fn has(&self, section: Section, pass: usize, name: &str) -> bool {
        let Some(declared) = self.passes().get(pass) else { return false };
        if section == Section::Defines {
            return declared.macros.iter().any(|known| known.name == name);
        }
        match self.control(name) {
            // A control leaves out the passes whose code is switched off.
            Some(control) if !control.is_attribute => {
                control.passes.contains(&pass) || declared.properties.iter().any(|property| property.name == name)
            }
            Some(_) => false,
            None => declared.properties.iter().any(|property| property.uniform() == name),
        }
    }

    /// For an array of samplers, that of its first element.
    fn control(&self, name: &str) -> Option<&Control> {
        self.controls.properties.get(name).or_else(|| self.controls.properties.get(&format!("{name}[0]")))
    }

    /// As the engine knows them, with one name for an array of samplers.
    fn names(&self, section: Section) -> Vec<&str> {
        let Material { defines, properties, passes, .. } = self.material;
        if section == Section::Defines {
            return defines
                .keys()
                .chain(passes.iter().flat_map(|pass| pass.defines.keys()))
                .map(String::as_str)
                .collect();
        }
        let names = properties.keys().chain(passes.iter().flat_map(|pass| pass.properties.keys()));
        names.map(|name| array_or_self(name)).collect()
    }

    fn define(&self, pass: usize, name: &str, old: Option<&Json>) -> Option<Json> {
        let wanted = self.material.define(pass, name);
        if old.and_then(value::read_macro).as_ref() == wanted {
            old.cloned()
        } else {
            wanted.map(|wanted| json!(wanted))
        }
    }

    /// What is to be stored under a name of the file.
    fn entry(&self, pass: usize, name: &str, stored: Option<&Json>, shape: Shape) -> Option<Json> {
        if self.control(name).is_some_and(|control| limits::refusal(control, shape).is_some()) {
            return None;
        }
        // The engine knows no key such as `maps[0]`. Its picture goes into the array.
        if split_element(name).is_some() && self.material.value(pass, name).is_some() {
            return None;
        }
        let stored_elements = stored.and_then(value::links).unwrap_or_default();
        let is_known = |index: &usize| {
            let element = format!("{name}[{index}]");
            self.controls.properties.contains_key(&element) || self.material.value(pass, &element).is_some()
        };
        let length = stored_elements.len().max((0..).take_while(is_known).count());
        if length == 0 || (stored_elements.is_empty() && self.material.value(pass, name).is_some()) {
            return self.property(pass, name, stored, shape);
        }
        let element =
            |index: usize| self.property(pass, &format!("{name}[{index}]"), stored_elements.get(index), shape);
        let mut elements: Vec<Json> = (0..length).map(|index| element(index).unwrap_or_default()).collect();
        while elements.len() > stored_elements.len() && elements.last().is_some_and(Json::is_null) {
            elements.pop();
        }
        if elements == stored_elements {
            return if elements.is_empty() { self.property(pass, name, stored, shape) } else { stored.cloned() };
        }
        elements.iter().any(|element| !element.is_null()).then_some(Json::Array(elements))
    }

    fn property(&self, pass: usize, name: &str, stored: Option<&Json>, shape: Shape) -> Option<Json> {
        let old = stored.unwrap_or(&Json::Null);
        let control = self.controls.properties.get(name);
        let is_misread = shape == Shape::Keyed && value::is_matrix(old);
        match self.material.value(pass, name) {
            None => {
                let was_shown = match value::uuid(old) {
                    Some(uuid) => !self.missing_uuids.contains(uuid),
                    None => value::read(old).is_some(),
                };
                if was_shown { None } else { stored.cloned() }
            }
            Some(Value::Texture(path)) => {
                let class = if control.is_some_and(Control::is_cube) { "cc.TextureCube" } else { "cc.Texture2D" };
                Some(value::link(self.texture_uuids.get(path)?, old, class, shape))
            }
            Some(wanted) if !is_misread && value::read(old).and_then(|old| old.numbers()) == wanted.numbers() => {
                stored.cloned()
            }
            Some(Value::Bool(on)) if stored.is_none() && shape.traits().takes_bools => Some((*on).into()),
            Some(wanted) => {
                let mut numbers = wanted.numbers()?;
                // A short value leaves the rest at its default, which the engine would fill with zeros.
                if let Some(control) = control
                    && let Some(kind) = control.numbers()
                {
                    let defaults = &kind.defaults[control.place_of(pass)];
                    if control.active {
                        numbers.truncate(defaults.len());
                    }
                    numbers.extend(defaults.iter().skip(numbers.len()));
                }
                Some(value::write(&numbers, old, control, shape))
            }
        }
    }
}

impl MaterialFile {
    /// A material with no values yet, with the entries that Creator gives a new one.
    pub fn new(path: &Path, shape: Shape, contents: &Contents<'_>) -> Self {
        let mut json = shape.blank(&paths::stem(path));
        if shape.traits().has_states {
            for pass in 0..contents.passes().len() {
                shape.section_mut(&mut json, Section::Defines, pass);
                shape.section_mut(&mut json, Section::Properties, pass);
                set_states(&mut json, pass, None);
            }
        }
        // In the order that Creator writes, which patching an empty file would not keep.
        let blank = Self { file: SourceFile::new(path, ""), json, shape };
        let mut json = blank.holding(contents);
        if let Some(forced) = contents.effect.and_then(|effect| effect.dialect.rules().forced_macro) {
            // The Sprite turns it on when it runs, and the inspector's preview needs it too.
            for pass in (0..contents.passes().len()).filter(|pass| contents.has(Section::Defines, *pass, forced)) {
                shape.section_mut(&mut json, Section::Defines, pass).insert(forced.into(), true.into());
            }
        }
        Self { file: SourceFile::new(path, format!("{json:#}")), json, shape }
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// The file's text with the least change that makes it hold `contents`.
    pub fn rewritten(&self, contents: &Contents<'_>) -> Result<String, Diagnostic> {
        patch::patched(&self.file.text, &self.json, &self.holding(contents)).map_err(|error| {
            MaterialProblem::Unchangeable { reason: error.to_string() }.error().in_file(&self.file.path)
        })
    }

    fn holding(&self, contents: &Contents<'_>) -> Json {
        let (material, shape, mut json) = (contents.material, self.shape, self.json.clone());
        if let Some(uuid) = contents.effect_uuid {
            json["_effectAsset"] = value::link(uuid, &json["_effectAsset"], "cc.EffectAsset", shape);
        }
        let is_same_effect = json["_effectAsset"] == self.json["_effectAsset"];
        let stored_technique = self.technique(if is_same_effect { contents.effect } else { None });
        // With no effect to show them on, the window shows technique 0 whatever the file says.
        if contents.effect.is_some()
            && material.technique != stored_technique
            && let Some(key) = shape.traits().technique_key
        {
            json[key] = material.technique.into();
        }
        let count = match (shape, contents.effect) {
            (Shape::Flat, _) => 1,
            (_, Some(_)) => contents.passes().len(),
            (_, None) => shape.pass_count(&json),
        };
        for pass in 0..count {
            self.put(&mut json, Section::Defines, pass, contents);
            self.put(&mut json, Section::Properties, pass, contents);
            let states =
                material.passes.get(pass).and_then(|values| values.states.clone()).filter(value::overrides_anything);
            if shape.traits().has_states && states != self.states(pass) {
                set_states(&mut json, pass, states.as_ref());
            }
        }
        json
    }

    fn put(&self, json: &mut Json, section: Section, slot: usize, contents: &Contents<'_>) {
        let stored = self.shape.section(&self.json, section, slot);
        let source = contents.source_of(slot);
        // The passes that read this slot, each with the pass whose value it is to hold for them.
        let mut served = vec![(slot, slot)];
        for pass in 0..contents.passes().len() {
            if self.shape == Shape::Flat {
                served.push((pass, pass));
            } else if contents.source_of(pass) == Some(slot) {
                served.push((pass, slot));
            }
        }
        let stored_names = stored.into_iter().flat_map(|stored| stored.keys()).map(String::as_str);
        let names: IndexSet<&str> = stored_names.chain(contents.names(section)).collect();
        for name in names {
            let old = stored.and_then(|stored| stored.get(name));
            let user = served.iter().find(|(pass, _)| contents.has(section, *pass, name));
            let inherited = source.and_then(|source| self.shape.section(json, section, source));
            if inherited.is_some_and(|inherited| inherited.contains_key(name)) || (old.is_none() && user.is_none()) {
                continue;
            }
            let pass = user.map_or(slot, |(_, holder)| *holder);
            let new = match section {
                Section::Defines => contents.define(pass, name, old),
                _ => contents.entry(pass, name, old, self.shape),
            };
            match new {
                new if new.as_ref() == old => None,
                Some(new) => self.shape.section_mut(json, section, slot).insert(name.to_owned(), new),
                None => self.shape.section_mut(json, section, slot).shift_remove(name),
            };
        }
    }
}

pub(super) fn set_states(json: &mut Json, pass: usize, states: Option<&Json>) {
    let untouched = json!({"rasterizerState": {}, "depthStencilState": {}, "blendState": {"targets": [{}]}});
    let groups = [untouched, states.map(engine_states).unwrap_or_default()];
    *Shape::Lists.section_mut(json, Section::States, pass) =
        groups.iter().filter_map(Json::as_object).flatten().map(|(key, group)| (key.clone(), group.clone())).collect();
}
