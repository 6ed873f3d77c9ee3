//! Which variant of its effect a material makes the game compile, and what that costs for each pixel.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use crate::check::runtime::Work;
use crate::document;
use crate::effect::{Effect, MacroValue};
use crate::material::{Material, Passes};
use crate::shader;
use crate::source::{Files, paths};
use crate::words::{Text, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub effect: PathBuf,
    pub technique: usize,
    /// For each pass, the macros that differ from the effect's defaults, as `NAME` or `NAME=value`.
    /// Nothing for a pass that is not drawn.
    passes: Vec<Option<Vec<String>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub variant: Variant,
    /// Nothing if we cannot compile the variant.
    pub work: Option<Work>,
}

/// The variants of one effect that are compiled so far.
#[derive(Default)]
pub struct Summaries(HashMap<Variant, Option<Work>>);

impl Summaries {
    pub fn of(&mut self, effect: &Effect, material: &Material, files: &Files) -> Summary {
        let variant = Variant::of(effect, material);
        let count = || {
            let programs = document::compile(effect, material, shader::Options::default(), &files.cache()).ok()?;
            Work::of_programs(&programs).ok()
        };
        Summary { work: *self.0.entry(variant.clone()).or_insert_with(count), variant }
    }
}

impl Variant {
    fn of(effect: &Effect, material: &Material) -> Self {
        let passes = Passes::of(effect, material.technique);
        let changed = |index: usize| {
            material.defines_of(passes, index)?;
            let defaults = Material::default().macro_values(passes, index);
            let mut settings = Vec::from_iter(passes.switch_of(index).map(str::to_owned));
            for (name, value) in material.macro_values(passes, index) {
                let is_default = defaults.get(&name).is_some_and(|default| default.to_string() == value.to_string());
                if !is_default && !settings.contains(&name) {
                    settings.push(if value == MacroValue::Bool(true) { name } else { format!("{name}={value}") });
                }
            }
            Some(settings)
        };
        let passes = (0..passes.all.len()).map(changed).collect();
        Self { effect: effect.file.path.clone(), technique: material.technique, passes }
    }

    /// Those of all its passes, in order of name.
    pub fn macros(&self) -> Vec<&str> {
        Vec::from_iter(self.passes.iter().flatten().flatten().map(String::as_str).collect::<BTreeSet<_>>())
    }

    pub fn drawn_passes(&self) -> usize {
        self.passes.iter().flatten().count()
    }
}

impl Summary {
    pub fn text(&self) -> Text {
        let Variant { effect, technique, .. } = &self.variant;
        let (effect, macros) = (paths::file_name(effect), self.variant.macros());
        let (count, passes) = (macros.len(), self.variant.drawn_passes());
        let cost = self.work.map_or(text!(check_summary_no_cost), |work| work.text());
        text!(check_summary, effect, technique, count, macros, passes, cost)
    }
}
