//! A preset: everything that a picture depends on, and the JSON file that stores it.

mod by_hand;
mod layer_file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::by_hand::{KeyPath, UnknownKey};
use self::layer_file::LayerFile;
use super::driver::loop_length_secs;
use super::{Clip, Driver, Layer, Material, MaterialProblem, PassValues, Value};
use crate::effect::{Dialect, MacroValue};
use crate::project::parse_json;
use crate::source::{Diagnostic, SourceFile, paths};
use crate::stage::{Stage, Unknown};
use crate::words::text;

const VERSION: u64 = 1;

/// In memory every path is absolute, or a `builtin:` name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    pub name: Option<String>,
    pub about: Option<String>,
    pub effect: PathBuf,
    pub dialect: Option<Dialect>,
    pub shader: Option<String>,
    pub material: Material,
    /// Above the preset's own effect, from the bottom up. Their values are in `material`.
    pub layers: Vec<Layer>,
    /// Whether the preset's own effect is left out of its stack.
    pub hidden: bool,
    pub stage: Stage,
    pub unknown: Unknown,
}

/// A spritefx preset: an effect, the values it is drawn with, and what it is drawn on.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(title = "spritefx preset")]
struct PresetFile {
    #[schemars(range(min = 1, max = 1))]
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<String>,
    /// Like every path here: relative to the preset, with `/`, or `builtin:NAME`.
    effect: PathBuf,
    /// Detected if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dialect: Option<Dialect>,
    /// One of several shaders in a Creator 2.0 script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shader: Option<String>,
    #[serde(default)]
    technique: usize,
    #[serde(default)]
    defines: IndexMap<String, MacroValue>,
    #[serde(default)]
    properties: IndexMap<String, Value>,
    /// By pass, what overrides the shared values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passes: Vec<PassValues>,
    /// What moves a property. A driver wins over a value.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    drivers: IndexMap<String, Driver>,
    /// More effects, from the bottom up. Where one reads the sprite, it gets what the one below it draws.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<LayerFile>,
    /// Leaves the preset's own effect out of its stack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    /// Animations that a game plays by name. A playing clip wins over a driver.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    clips: IndexMap<String, Clip>,
    #[serde(default)]
    stage: Stage,
    #[serde(flatten)]
    unknown: Unknown,
}

pub fn schema() -> schemars::Schema {
    schemars::schema_for!(PresetFile)
}

impl Preset {
    /// An effect with nothing set.
    pub fn of_effect(effect: &Path) -> Self {
        Self { effect: paths::absolute(effect), ..Self::default() }
    }

    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        Ok(Self::parse_with_remarks(file)?.0)
    }

    /// The remarks point out keys that mean nothing to this version. Those are kept.
    pub fn parse_with_remarks(file: &Arc<SourceFile>) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let mut json: serde_json::Value = parse_json(file, |reason| MaterialProblem::PresetNotJson { reason })?;
        let (unknown_keys, mistake) = by_hand::normalise(&mut json);
        // A misspelt key is a better answer than the key that seems to be missing.
        let with_misspelling = |fault: Diagnostic, within: &[String]| {
            let is_inside = |key: &&UnknownKey| key.meant.is_some() && key.path.0.starts_with(within);
            match unknown_keys.iter().find(is_inside) {
                Some(UnknownKey { path, meant: Some(meant) }) => {
                    fault.with_help(text!(material_misspelling_help, key = path.to_string(), meant))
                }
                _ => fault,
            }
        };
        check_version(&json).map_err(|fault| with_misspelling(fault.in_file(&file.path), &[]))?;
        if let Some((path, problem)) = mistake {
            return Err(at_key(problem.error(), &path, file));
        }
        let stored: PresetFile = serde_path_to_error::deserialize(json).map_err(|error| {
            let path = KeyPath::from(error.path());
            let fault = unreadable(&path, error.inner()).error();
            with_misspelling(at_key(fault, &path, file), &path.0)
        })?;
        let PresetFile {
            version: _,
            name,
            about,
            effect,
            dialect,
            shader,
            technique,
            defines,
            properties,
            passes,
            drivers,
            layers,
            hidden,
            clips,
            stage,
            unknown,
        } = stored;
        let mut preset = Self {
            name,
            about,
            effect,
            dialect,
            shader,
            material: Material { technique, defines, properties, passes, drivers, clips, playing: None },
            layers: Vec::new(),
            hidden,
            stage,
            unknown,
        };
        for layer in layers {
            layer.add_to(&mut preset);
        }
        for path in preset.paths_mut() {
            *path = paths::resolve(&file.path, path);
        }
        Ok((preset, unknown_keys.iter().map(|key| unknown_key_remark(key, file)).collect()))
    }

    /// The text of a preset file that is to be saved at `path`.
    pub fn to_json(&self, path: &Path) -> String {
        let mut linked = self.clone();
        for target in linked.paths_mut() {
            *target = paths::link(path, target);
        }
        let layers = LayerFile::take_all(&mut linked);
        let Self {
            name,
            about,
            effect,
            dialect,
            shader,
            material: Material { technique, defines, properties, passes, drivers, clips, playing: _ },
            layers: _,
            hidden,
            stage,
            unknown,
        } = linked;
        let stored = PresetFile {
            version: VERSION,
            name,
            about,
            effect,
            dialect,
            shader,
            technique,
            defines,
            properties,
            passes,
            drivers,
            layers,
            hidden,
            clips,
            stage,
            unknown,
        };
        // `link` made every path UTF-8 and every key is a string, so this cannot fail.
        serde_json::to_string_pretty(&stored).unwrap_or_default() + "\n"
    }

    /// The playing clip's loop, or the stage's.
    pub fn stated_loop_secs(&self) -> Option<[f64; 2]> {
        match self.material.playing_clip() {
            Some(clip) => Some([0.0, clip.cycle_secs()]),
            None => self.stage.loop_secs.filter(|[start, end]| start < end),
        }
    }

    /// The stated loop, or else from 0 until the drivers all start again.
    pub fn loop_secs(&self) -> [f64; 2] {
        self.stated_loop_secs().unwrap_or_else(|| [0.0, loop_length_secs(self.material.drivers.values())])
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let effects = std::iter::once(&mut self.effect).chain(self.layers.iter_mut().map(|layer| &mut layer.effect));
        effects.chain(self.material.textures_mut()).chain(self.stage.paths_mut())
    }
}

fn unreadable(path: &KeyPath, error: &serde_json::Error) -> MaterialProblem {
    let (key, reason) = (path.to_string(), error.to_string());
    match &path.0[..] {
        [] => MaterialProblem::UnreadablePreset { reason },
        [.., list, _] if list == "properties" => MaterialProblem::UnreadableProperty { key },
        [.., list, _] if list == "defines" => MaterialProblem::UnreadableMacro { key },
        [stage, name] if stage == "stage" && (name == "color" || name == "background") => {
            MaterialProblem::UnreadableColor { key }
        }
        _ => MaterialProblem::UnreadableKey { key, reason },
    }
}

fn check_version(json: &serde_json::Value) -> Result<(), Diagnostic> {
    match json["version"].as_u64() {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION && json["effect"].is_string() => {
            let problem = MaterialProblem::NewerPreset { version: newer, known: VERSION };
            Err(problem.error().with_help(text!(material_newer_preset_help)))
        }
        _ => Err(MaterialProblem::NotPreset.error().with_help(text!(material_not_preset_help))),
    }
}

fn unknown_key_remark(UnknownKey { path, meant }: &UnknownKey, file: &Arc<SourceFile>) -> Diagnostic {
    let problem = MaterialProblem::UnknownKey { key: path.to_string() };
    let remark = match meant {
        Some(meant) => problem.warning().with_help(text!(did_you_mean, name = meant)),
        None => problem.note(),
    };
    at_key(remark, path, file)
}

fn at_key(diagnostic: Diagnostic, path: &KeyPath, file: &Arc<SourceFile>) -> Diagnostic {
    match path.span_in(file) {
        Some(span) => diagnostic.at(&span),
        None => diagnostic.in_file(&file.path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_macro_or_colour_is_a_problem_of_its_own_kind() {
        let fault = |rest: &str| {
            let json = format!(r#"{{"version": 1, "effect": "a.effect", {rest}}}"#);
            Preset::parse(&SourceFile::new("a.json", json)).unwrap_err()
        };
        let of_macro = fault(r#""passes": [{"defines": {"A": [1]}}]"#);
        assert!(matches!(of_macro.problem(), Some(MaterialProblem::UnreadableMacro { .. })), "{of_macro}");
        let of_color = fault(r#""stage": {"background": "sky"}"#);
        assert!(matches!(of_color.problem(), Some(MaterialProblem::UnreadableColor { .. })), "{of_color}");
    }
}
