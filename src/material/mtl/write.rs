//! Changes a material's file so that it holds given values, and changes nothing else.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use super::shape::Section;
use super::{MaterialFile, Shape, patch, source_pass, value};
use crate::effect::{Effect, Pass};
use crate::material::{Controls, Material, Value};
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
        self.effect.and_then(|effect| effect.techniques.get(self.material.technique)).map_or(&[], |own| &own.passes)
    }

    /// Creator 2.x throws on a name that the pass lacks, so none is ever added.
    fn has(&self, section: Section, pass: usize, name: &str) -> bool {
        if section == Section::Defines {
            return self.passes().get(pass).is_some_and(|pass| pass.macros.iter().any(|own| own.name == name));
        }
        match self.controls.properties.get(name) {
            Some(control) => control.passes.contains(&pass) && !control.is_attribute,
            None => self.passes().get(pass).is_some_and(|pass| pass.properties.iter().any(|own| own.uniform() == name)),
        }
    }

    fn names(&self, section: Section) -> Vec<&String> {
        let Material { defines, properties, passes, .. } = self.material;
        match section {
            Section::Defines => defines.keys().chain(passes.iter().flat_map(|pass| pass.defines.keys())).collect(),
            _ => properties.keys().chain(passes.iter().flat_map(|pass| pass.properties.keys())).collect(),
        }
    }

    fn define(&self, pass: usize, name: &str, old: Option<&Json>) -> Option<Json> {
        let wanted = self.material.define(pass, name);
        if old.and_then(value::read_macro).as_ref() == wanted {
            old.cloned()
        } else {
            wanted.map(|wanted| json!(wanted))
        }
    }

    fn property(&self, pass: usize, name: &str, stored: Option<&Json>, is_3x: bool) -> Option<Json> {
        let old = stored.unwrap_or(&Json::Null);
        let control = self.controls.properties.get(name);
        match self.material.value(pass, name) {
            None => {
                let was_shown = value::uuid(old)
                    .map_or_else(|| value::read(old).is_some(), |uuid| !self.missing_uuids.contains(uuid));
                stored.filter(|_| !was_shown).cloned()
            }
            Some(Value::Texture(path)) => {
                self.texture_uuids.get(path).map(|uuid| value::link(uuid, old, is_3x.then_some("cc.Texture2D")))
            }
            Some(wanted) if value::read(old).and_then(|old| old.numbers()) == wanted.numbers() => stored.cloned(),
            Some(Value::Bool(on)) if stored.is_none() => Some((*on).into()),
            Some(wanted) => {
                // A short value leaves the rest at its default, which the engine would fill with zeros.
                let whole = control.filter(|control| control.active && control.numbers().is_some());
                let numbers = whole.map(|control| control.current(self.material, pass)).or_else(|| wanted.numbers())?;
                Some(value::write(&numbers, old, control, is_3x))
            }
        }
    }
}

impl MaterialFile {
    /// A material with no values yet, with the entries that Creator gives a new one.
    pub fn new(path: &Path, shape: Shape, contents: &Contents<'_>) -> Self {
        let mut json = shape.blank(&paths::stem(path));
        for pass in (0..contents.passes().len()).filter(|_| shape.is_3x()) {
            shape.section_mut(&mut json, Section::Defines, pass);
            shape.section_mut(&mut json, Section::Properties, pass);
            set_states(&mut json, pass, None);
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
            Diagnostic::error("material", format!("this material cannot be changed: {error}")).in_file(&self.file.path)
        })
    }

    fn holding(&self, contents: &Contents<'_>) -> Json {
        let (material, shape, mut json) = (contents.material, self.shape, self.json.clone());
        if let Some(uuid) = contents.effect_uuid {
            json["_effectAsset"] = value::link(uuid, &json["_effectAsset"], shape.is_3x().then_some("cc.EffectAsset"));
        }
        let is_same_effect = json["_effectAsset"] == self.json["_effectAsset"];
        let stored_technique = self.technique(contents.effect.filter(|_| is_same_effect));
        // With no effect to show them on, the window shows technique 0 whatever the file says.
        if let Some(key) =
            shape.technique_key().filter(|_| contents.effect.is_some() && material.technique != stored_technique)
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
            let states = material.passes.get(pass).and_then(|own| own.states.clone()).filter(value::overrides_anything);
            if shape.is_3x() && states != self.states(pass) {
                set_states(&mut json, pass, states.as_ref());
            }
        }
        json
    }

    fn put(&self, json: &mut Json, section: Section, slot: usize, contents: &Contents<'_>) {
        let stored = self.shape.section(&self.json, section, slot);
        let source = source_pass(contents.effect, contents.material.technique, slot);
        let names: IndexSet<_> =
            stored.into_iter().flat_map(|stored| stored.keys()).chain(contents.names(section)).collect();
        for name in names {
            let old = stored.and_then(|stored| stored.get(name));
            let served = if self.shape == Shape::Flat { 0..contents.passes().len() } else { slot..slot + 1 };
            let user = served.into_iter().find(|pass| contents.has(section, *pass, name));
            let is_inherited = source
                .and_then(|source| self.shape.section(json, section, source))
                .is_some_and(|own| own.contains_key(name));
            if is_inherited || (old.is_none() && user.is_none()) {
                continue;
            }
            let pass = user.unwrap_or(slot);
            let new = match section {
                Section::Defines => contents.define(pass, name, old),
                _ => contents.property(pass, name, old, self.shape.is_3x()),
            };
            match new {
                new if new.as_ref() == old => None,
                Some(new) => self.shape.section_mut(json, section, slot).insert(name.clone(), new),
                None => self.shape.section_mut(json, section, slot).shift_remove(name),
            };
        }
    }
}

fn set_states(json: &mut Json, pass: usize, states: Option<&Json>) {
    let untouched = json!({"rasterizerState": {}, "depthStencilState": {}, "blendState": {"targets": [{}]}});
    let groups = [untouched, states.map(value::numbered_states).unwrap_or_default()];
    *Shape::Lists.section_mut(json, Section::States, pass) =
        groups.iter().filter_map(Json::as_object).flatten().map(|(key, group)| (key.clone(), group.clone())).collect();
}
