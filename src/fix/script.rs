//! An effect that reads its frame is cured only once its project has the script that gives it.

use super::{Change, Cured, Wanted};
use crate::check::runtime::{Flaw, Hazard};
use crate::check::{FrameReader, frame_readers};
use crate::document::Request;
use crate::frame::VERTEX_PROGRAM;
use crate::game::{Lack, MissingScript, NO_SCRIPT, ScriptSearch};
use crate::source::{Diagnostic, Workspace, paths};
use crate::words::text;

/// The scripts to add with some changes, and why any cannot be.
#[derive(Clone, Debug, Default)]
pub struct Supply {
    pub scripts: Vec<MissingScript>,
    pub left: Vec<Diagnostic>,
}

impl Supply {
    /// For a request's effect as the changes leave it.
    pub fn plan(
        request: &Request,
        changes: &[Change],
        workspace: &Workspace,
        wanted: &Wanted,
        search: &mut ScriptSearch,
    ) -> Self {
        let mut supply = Self::default();
        if ![NO_SCRIPT, Hazard::Atlas.code(), Flaw::Clipped.code()].into_iter().any(|code| wanted.has_code(code)) {
            return supply;
        }
        let mut files = workspace.files();
        for change in changes {
            files = files.with(&change.before.path, &change.after);
        }
        for FrameReader { path, dialect } in frame_readers(&request.preset, &files) {
            let gains_frame =
                |change: &Change| change.before.path == path && !change.before.text.contains(VERTEX_PROGRAM);
            match search.lack(&path, dialect, workspace) {
                None => {}
                Some(Lack::Missing(script)) if supply.scripts.contains(&script) => {}
                Some(Lack::Missing(script)) => supply.scripts.push(script),
                Some(Lack::NoProject) if !changes.iter().any(gains_frame) => {}
                Some(lack) => supply.left.push(lack.diagnostic(&path)),
            }
        }
        supply
    }
}

impl From<&MissingScript> for Cured {
    fn from(script: &MissingScript) -> Self {
        Self { code: NO_SCRIPT, title: text!(fix_cured_no_script, script = paths::shown(&script.path)) }
    }
}
