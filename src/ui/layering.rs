//! Adds layers to the document, and exports them as one effect.

use std::path::{Path, PathBuf};

use super::Session;
use super::session::Pick;
use crate::document::{layers_in, stack_path};
use crate::material::MAX_LAYERS;
use crate::source::paths;
use crate::source::save::{Comment, Kind, Target};
use crate::stack::StackProblem;
use crate::words::{text, tr};

pub fn choose(session: &mut Session) {
    let dialog = session.dialog(tr!(layers_add));
    session.pick(
        Pick::File,
        dialog.add_filter(tr!(dialog_effects_presets_and_materials), &["effect", "json", "mtl"]),
        add,
    );
}

/// Finding an effect's starter values takes a compile, so it is done on another thread.
pub fn add(session: &mut Session, path: PathBuf) {
    let (workspace, opened) = (session.workspace.clone(), session.document.path().to_owned());
    let stage = session.document.preset.stage.clone();
    session.spawn(
        move || layers_in(&path, &stage, &workspace),
        move |session, outcome| match outcome {
            _ if session.document.path() != opened => {}
            Ok(layers) if session.document.preset.layers.len() + layers.layers.len() + 2 > MAX_LAYERS => {
                session.report(&StackProblem::TooManyLayers { limit: MAX_LAYERS }.error())
            }
            Ok(layers) => session.document.add_layers(&layers),
            Err(fault) => session.report(&fault),
        },
    );
}

pub fn export(session: &mut Session) {
    let name = paths::file_name(&stack_path(session.document.path()));
    let dialog =
        session.dialog(tr!(layers_export)).add_filter(tr!(layers_effect_file), &["effect"]).set_file_name(name);
    let targets = |path: &Path| vec![Target::new(path, Kind::Generated(Comment::Slashes))];
    session.pick_save(dialog, &["effect"], targets, |session, path: PathBuf, consent| {
        let (document, workspace, name) =
            (session.document.clone(), session.workspace.clone(), paths::file_name(&path));
        session.spawn(
            move || document.export_effect(&path, &consent, &workspace),
            move |session, outcome| match outcome {
                Ok(notes) => {
                    session.confirm(text!(exporter_exported, name));
                    for note in &notes {
                        session.report(note);
                    }
                }
                Err(fault) => session.report(&fault),
            },
        );
    });
}
