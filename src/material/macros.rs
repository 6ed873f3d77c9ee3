//! The value that each macro of a pass has under a material.

use indexmap::IndexMap;

use super::Material;
use crate::effect::{Dialect, MacroKind, MacroValue, Pass};

impl Material {
    pub fn macro_values(&self, pass: &Pass, index: usize, dialect: Dialect) -> IndexMap<String, MacroValue> {
        let mut values = IndexMap::new();
        for own in &pass.macros {
            let set = self.define(index, &own.name).filter(|_| own.kind != MacroKind::Constant);
            let value = match (&own.kind, set) {
                _ if dialect.rules().forced_macro == Some(&own.name) => MacroValue::Bool(true),
                (MacroKind::Bool, Some(MacroValue::Text(_))) => MacroValue::Bool(true),
                // The engine falls back to the first option when the material names none of them.
                (MacroKind::Options(options), Some(set)) if !options.contains(&set.to_string()) => own.default.clone(),
                (MacroKind::Number { .. }, Some(MacroValue::Text(_))) | (_, None) => own.default.clone(),
                (_, Some(set)) => set.clone(),
            };
            values.insert(own.name.clone(), value);
        }
        for (name, number) in dialect.rules().engine_macros {
            values.get_mut(*name).into_iter().for_each(|value| *value = MacroValue::Number(*number));
        }
        values.extend(pass.embedded_macros.iter().cloned());
        values
    }

    /// What the engine puts before the pass's code, as name and replacement. Nothing if a Sprite does not draw the pass.
    pub fn defines_of(&self, pass: &Pass, index: usize, dialect: Dialect) -> Option<Vec<(String, String)>> {
        let values = self.macro_values(pass, index, dialect);
        let is_switched_on =
            pass.switch.as_ref().is_none_or(|switch| values.get(switch).is_some_and(MacroValue::is_on));
        let defined = values
            .into_iter()
            .filter(|(_, value)| dialect.rules().defines_false_macros || *value != MacroValue::Bool(false));
        (pass.in_default_phase && is_switched_on)
            .then(|| defined.map(|(name, value)| (name, value.to_string())).collect())
    }
}
