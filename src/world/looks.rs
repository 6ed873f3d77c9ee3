//! A scene's materials: the built-in ones, and the project's own.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use crate::effect::MacroValue;
use crate::material::{Material, Preset, Value};
use crate::scene::Scene;
use crate::source::{Diagnostic, builtin};

/// A stencil's threshold is kept in this many steps, so that a scene has few.
const THRESHOLD_STEPS: f64 = 1000.0;

/// A material that is ready to draw. Its scene's sprite plays no part.
#[derive(Debug)]
pub struct Look {
    pub scene: Scene,
    pub material: Material,
    /// The properties whose texture is no picture, each with its UUID. Those of render textures are filled here.
    pub unfilled: Vec<(String, String)>,
}

/// Reads and compiles, which this module cannot.
pub trait LookLoader {
    /// Nothing if it cannot be drawn. What is amiss goes in `remarks`.
    fn material(&self, path: &Path, remarks: &mut Vec<Diagnostic>) -> Option<Look>;

    fn preset(&self, preset: Preset) -> Result<Look, Diagnostic>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum LookName {
    Plain,
    Grey,
    Stencil { threshold_steps: u16 },
    File(PathBuf),
}

impl LookName {
    pub fn stencil(threshold: f64) -> Self {
        match (threshold.clamp(0.0, 1.0) * THRESHOLD_STEPS).round() as u16 {
            0 => Self::Plain,
            threshold_steps => Self::Stencil { threshold_steps },
        }
    }

    /// Both engines' built-in materials draw alike, so one effect serves.
    fn built_in(&self) -> Preset {
        let mut preset = Preset::of_effect(&builtin::path("sprite"));
        let (material, on) = (&mut preset.material, Some(MacroValue::Bool(true)));
        material.set_define("USE_TEXTURE", on.clone());
        match self {
            Self::Grey => material.set_define("IS_GRAY", on),
            Self::Stencil { threshold_steps } => {
                material.set_define("USE_ALPHA_TEST", on);
                let threshold = f64::from(*threshold_steps) / THRESHOLD_STEPS;
                material.set("alphaThreshold", Some(Value::from_numbers(&[threshold])));
            }
            Self::Plain | Self::File(_) => {}
        }
        preset
    }
}

/// A place in [`Looks`], and before that in the set of names that they are loaded from.
pub(super) type LookId = usize;

#[derive(Debug)]
pub(super) struct Looks(IndexMap<LookName, Option<Look>>);

impl Looks {
    pub fn load(
        names: IndexSet<LookName>,
        loader: &impl LookLoader,
        remarks: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut looks = IndexMap::new();
        for name in names {
            let look = match &name {
                LookName::File(path) => loader.material(path, remarks),
                _ => Some(loader.preset(name.built_in())?),
            };
            looks.insert(name, look);
        }
        Ok(Self(looks))
    }

    /// Nothing for one that is broken.
    pub fn get(&self, id: LookId) -> Option<&Look> {
        self.0[id].as_ref()
    }

    /// Nothing for a built-in one.
    pub fn file(&self, id: LookId) -> Option<&Path> {
        match self.0.get_index(id)? {
            (LookName::File(path), _) => Some(path),
            _ => None,
        }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &Look> {
        self.0.values().flatten()
    }
}
