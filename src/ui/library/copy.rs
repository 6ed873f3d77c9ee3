//! "New from this": a copy of an effect, with its textures, in a folder of the user's.

use std::path::{Path, PathBuf};

use crate::document::{Document, Origin};
use crate::material::Preset;
use crate::source::save::{self, Consent, Kind, Target};
use crate::source::{Diagnostic, Files, Workspace, builtin, paths};
use crate::ui::language::tr;
use crate::ui::{Command, Session};

/// Asks where the copy goes, writes it, and opens it.
pub fn new_from(session: &mut Session, effect: PathBuf) {
    let extension = paths::extension(&effect);
    let dialog = session
        .dialog(tr("Copy the effect to", "将效果复制到"))
        .set_file_name(format!("{}.{extension}", paths::stem(&effect)))
        .add_filter(tr("Effect", "效果"), &[&extension]);
    let targets = |path: &Path| vec![Target::new(path, Kind::New)];
    session.pick_save(dialog, &[&extension], targets, move |session, chosen, consent| {
        let (workspace, before) = (session.workspace.clone(), session.document.preset.clone());
        let is_open = before.effect == effect;
        let is_tuned = is_open && session.document.starters() != Some(&before.material);
        let values = if is_open {
            Preset { name: None, ..before.clone() }
        } else {
            Preset { stage: before.stage.clone(), ..Preset::of_effect(&effect) }
        };
        session.spawn(
            move || copy(values, is_tuned, &chosen, &consent, &workspace),
            move |session, copied| match copied {
                Ok(copy) => {
                    // The copy took the tuned values along, so nothing is left behind to ask about.
                    if is_open && session.document.preset == before {
                        session.document.start_here();
                    }
                    session.send(Command::Open(copy));
                }
                Err(fault) => session.report(&fault),
            },
        );
    });
}

/// Copies a preset's effect and its built-in textures. Returns what to open: the copy or, if there are textures or
/// tuned values, a preset of it that holds them.
fn copy(
    values: Preset,
    is_tuned: bool,
    chosen: &Path,
    consent: &Consent,
    workspace: &Workspace,
) -> Result<PathBuf, Diagnostic> {
    let effect = &values.effect.clone();
    let (files, destination) = (workspace.files(), chosen.to_owned());
    save::write(&destination, Kind::New, &files.bytes(effect, Files::MAX_TEXT_BYTES)?, consent)?;
    let mut document = Document::new(
        Preset { effect: destination.clone(), name: Some(paths::stem(&destination)), ..values },
        Origin::Effect,
    );
    document.load(workspace);
    if !is_tuned && document.preset.material.textures().next().is_none() {
        return Ok(destination);
    }
    for texture in document.preset.material.textures_mut().filter(|texture| builtin::name(texture).is_some()) {
        let bytes = files.bytes(texture, Files::MAX_TEXT_BYTES)?;
        *texture = destination.with_file_name(format!("{}.{}", paths::stem(texture), paths::extension(texture)));
        if std::fs::read(&texture).ok().as_deref() != Some(&*bytes) {
            *texture = paths::unused(texture);
            save::write(texture, Kind::New, &bytes, &Consent::NONE)?;
        }
    }
    let preset = paths::unused(&destination.with_extension("json"));
    document.save_as(&preset, &Consent::NONE, workspace)?;
    Ok(preset)
}
