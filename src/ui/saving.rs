//! Saves the document from the window.

use std::path::{Path, PathBuf};

use super::Session;
use crate::source::save::{Consent, Kind, Target};
use crate::source::{Diagnostic, paths};
use crate::words::text;

/// Asks where, with `dialog`, and saves the document there as the first of `extensions` or another of them.
pub(super) fn save_as(session: &mut Session, dialog: rfd::AsyncFileDialog, extensions: &[&str]) {
    let targets = |path: &Path| {
        vec![Target::new(path, if paths::extension(path) == "mtl" { Kind::Material } else { Kind::Preset })]
    };
    session.pick_save(dialog, extensions, targets, |session, path: PathBuf, consent| {
        let saved = save(session, &path, &consent);
        session.report_failure(saved);
    });
}

/// Writes the document to `path`, which becomes its file.
pub(super) fn save(session: &mut Session, path: &Path, consent: &Consent) -> Result<(), Diagnostic> {
    let is_material = paths::extension(path) == "mtl";
    if !session.clock.is_playing && !is_material && session.clip().is_none() {
        let time = crate::material::tidy(session.clock.time_secs);
        session.document.restate(|preset| preset.stage.time = Some(time));
    }
    let cannot_hold = if is_material { session.document.material_cannot_hold(&session.workspace) } else { Vec::new() };
    session.document.save_as(path, consent, &session.workspace)?;
    session.sprite_choice.settle();
    session.saved_material = is_material.then(|| path.into());
    session.settings.remember(path);
    session.thumbnails.refresh(path);
    session.preview.restart(&session.document);
    if !session.document.has_unsaved_changes() {
        let name = paths::file_name(path);
        session.confirm(text!(window_saved, name));
    }
    for remark in [cannot_hold, session.document.save_notes().to_vec()].concat() {
        session.report(&remark);
    }
    Ok(())
}
