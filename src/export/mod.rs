//! Pictures, animations, scripts and checked conversions. Knows nothing of egui.

pub mod component;
pub mod conversion;
pub mod pictures;

use std::path::{Path, PathBuf};

use crate::material::Preset;
use crate::render::Scene;
use crate::source::Diagnostic;

/// The files that a preset is drawn from, which no export may replace.
struct Sources(Vec<PathBuf>);

impl Sources {
    fn of(scene: &Scene, preset: &Preset) -> Self {
        let mut paths: Vec<PathBuf> = preset.clone().paths_mut().map(std::mem::take).collect();
        paths.extend(scene.sprite.atlas.iter().map(|atlas| atlas.picture.clone()));
        Self(paths.into_iter().filter_map(|path| dunce::canonicalize(path).ok()).collect())
    }

    fn spare(&self, output: &Path) -> Result<(), Diagnostic> {
        if dunce::canonicalize(output).is_ok_and(|real| self.0.contains(&real)) {
            let fault = Diagnostic::error("export", "the export is made from this file, so it was not overwritten");
            return Err(fault.in_file(output).with_help("choose another name"));
        }
        Ok(())
    }
}
