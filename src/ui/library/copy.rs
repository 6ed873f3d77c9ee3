//! "New from this": a copy of an effect, with its textures, in a folder of the user's.

use std::path::{Path, PathBuf};

use crate::document::library::copy;
use crate::material::Preset;
use crate::source::paths;
use crate::source::save::{Kind, Target};
use crate::ui::{Command, Session};
use crate::words::tr;

/// Asks where the copy goes, writes it, and opens it.
pub fn new_from(session: &mut Session, effect: PathBuf) {
    let extension = paths::extension(&effect);
    let dialog = session
        .dialog(tr!(gallery_copy_effect_to))
        .set_file_name(format!("{}.{extension}", paths::stem(&effect)))
        .add_filter(tr!(window_effect), &[&extension]);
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
