//! The value that each macro of a pass has under a material.

use indexmap::IndexMap;

use super::{Material, Passes};
use crate::effect::{MacroKind, MacroValue};

impl Material {
    pub fn macro_values(&self, passes: Passes<'_>, index: usize) -> IndexMap<String, MacroValue> {
        let (pass, rules) = (&passes.all[index], passes.dialect.rules());
        let mut values = IndexMap::new();
        for declared in &pass.macros {
            let value = match (&declared.kind, self.define_in(passes, index, &declared.name)) {
                _ if self.sprite_turns_on(passes, &declared.name) => MacroValue::Bool(true),
                (MacroKind::Bool, Some(MacroValue::Text(_))) => MacroValue::Bool(true),
                // The engine falls back to the first option when the material names none of them.
                (MacroKind::Options(options), Some(set)) if !options.contains(&set.to_string()) => {
                    declared.default.clone()
                }
                (MacroKind::Number { .. }, Some(MacroValue::Text(_))) | (MacroKind::Constant, _) | (_, None) => {
                    declared.default.clone()
                }
                (_, Some(set)) => set.clone(),
            };
            values.insert(declared.name.clone(), value);
        }
        for (name, number) in rules.engine_macros {
            if let Some(value) = values.get_mut(*name) {
                *value = MacroValue::Number(*number);
            }
        }
        values.extend(pass.embedded_macros.iter().cloned());
        values
    }

    /// A 2.x Sprite asks only the first pass that has the macro. If it is on there, later passes keep what they have.
    fn sprite_turns_on(&self, passes: Passes<'_>, name: &str) -> bool {
        if passes.dialect.rules().forced_macro != Some(name) {
            return false;
        }
        let first = passes.all.iter().position(|pass| pass.macros.iter().any(|declared| declared.name == name));
        !first.and_then(|first| self.define_in(passes, first, name)).is_some_and(MacroValue::is_on)
    }

    /// What the engine puts before the pass's code, as name and replacement. Nothing if a Sprite does not draw the pass.
    pub fn defines_of(&self, passes: Passes<'_>, index: usize) -> Option<Vec<(String, String)>> {
        if !passes.all[index].in_default_phase || !self.is_switched_on(passes, index) {
            return None;
        }
        let mut defines = Vec::new();
        for (name, value) in self.macro_values(passes, index) {
            if passes.dialect.rules().defines_false_macros || value != MacroValue::Bool(false) {
                defines.push((name, value.to_string()));
            }
        }
        Some(defines)
    }
}
