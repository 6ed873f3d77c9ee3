//! Pictures, animations, scripts and checked conversions. Knows nothing of egui.

pub mod component;
pub mod conversion;
pub mod pictures;
mod problem;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::problem::ExportProblem;
use crate::material::Preset;
use crate::scene::Scene;
use crate::source::save::{self, Comment, Consent, Kind, Planned, Target};
use crate::source::{Diagnostic, SourceFile};
use crate::words::text;

/// The files that a preset is drawn from, which no export may replace, with any consent.
struct Sources {
    paths: Vec<PathBuf>,
    /// Nothing for a scene, from which no script is written.
    effect: Option<Arc<SourceFile>>,
}

impl Sources {
    fn of(scene: &Scene, preset: &Preset) -> Self {
        let mut paths: Vec<PathBuf> = preset.clone().paths_mut().map(std::mem::take).collect();
        paths.extend(scene.sprite.pictures(&preset.stage).chain(scene.read.iter()).cloned());
        Self { effect: Some(scene.effect.file.clone()), ..Self::of_files(paths) }
    }

    fn of_files(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { paths: paths.into_iter().filter_map(|path| dunce::canonicalize(path).ok()).collect(), effect: None }
    }

    fn spare(&self, output: &Path) -> Result<(), Diagnostic> {
        if dunce::canonicalize(output).is_ok_and(|real| self.paths.contains(&real)) {
            return Err(ExportProblem::OverSource.error().in_file(output).with_help(text!(export_over_source_help)));
        }
        Ok(())
    }

    /// `others` are written with it.
    fn write_script(
        &self,
        path: &Path,
        text: &str,
        mut others: Vec<Planned>,
        consent: &Consent,
    ) -> Result<(), Diagnostic> {
        self.spare(path)?;
        if let Some(effect) = &self.effect {
            effect.check_copied_into(text)?;
        }
        others.push((Target::new(path, Kind::Generated(Comment::Slashes)), text.into()));
        save::write_all(others, consent)
    }
}
