//! An effect as its author meant it, and its text for Creator 3.8.

use std::path::Path;

use crate::convert::{self, Converted, Values};
use crate::document::Loaded;
use crate::effect::{self, Dialect, Effect, LoadOptions};
use crate::project::{self, Version};
use crate::source::{Diagnostic, Files, Workspace};

pub(super) struct Original {
    pub loaded: Loaded,
    /// What it is loaded through.
    pub files: Files,
}

impl Original {
    /// A mixture of versions is loaded again, as the 2.x effect that it is.
    pub fn of(loaded: &Loaded, workspace: &Workspace) -> Self {
        let files = workspace.files();
        let Some(text) = loaded.effect.as_deref().and_then(convert::as_2x) else {
            return Self { loaded: loaded.clone(), files };
        };
        let mut request = loaded.request.clone();
        request.preset.dialect = Some(Dialect::V2);
        let files = files.with(&request.preset.effect, text);
        Self { loaded: request.load(&files), files }
    }

    pub fn effect(&self) -> Result<&Effect, Vec<Diagnostic>> {
        self.loaded.effect.as_deref().ok_or_else(|| self.loaded.faults.clone())
    }

    /// The project's chunks are copied into the result, unless they will be in 3.8's words and where it looks for them.
    pub fn convert(&self, values: &Values, finds_chunks: bool) -> Result<Converted, Vec<Diagnostic>> {
        let effect = self.effect()?;
        let whole = if finds_chunks { None } else { convert::with_chunks_copied_in(effect)? };
        let Some(whole) = whole else { return Ok(convert::convert(effect, values)?) };
        let (path, options) = (&effect.file.path, LoadOptions { dialect: Some(effect.dialect), shader: None });
        let effect = effect::load(path, &options, &self.files.workspace().files().with(path, whole))?;
        Ok(convert::convert(&effect, values)?)
    }
}

/// That of the project which holds a file.
pub(super) fn release_of(path: &Path, files: &Files) -> Option<Version> {
    project::version_of_project(project::root_of(path)?, files)
}
