//! File > New effect.

use std::path::Path;

use super::{Command, Session};
use crate::document::new_effect;
use crate::source::save::{Kind, Target};
use crate::words::tr;

/// Asks where the effect goes, writes it, and opens it.
pub fn start(session: &mut Session) {
    let dialog = session.dialog(tr!(new_title)).set_file_name("new.effect").add_filter(tr!(window_effect), &["effect"]);
    let targets = |path: &Path| vec![Target::new(path, Kind::New)];
    session.pick_save(dialog, &["effect"], targets, |session, chosen, consent| {
        let (workspace, path) = (session.workspace.clone(), chosen.clone());
        let write = move || new_effect::write(&path, None, &consent, &workspace);
        session.spawn(write, |session, written| match written {
            Ok(note) => {
                if let Some(note) = note {
                    session.report(&note);
                }
                session.send(Command::Open(chosen));
            }
            Err(fault) => session.report(&fault),
        });
    });
}
