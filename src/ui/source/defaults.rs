//! "Make these the defaults": writes tuned values into the effect's header, and changes no other byte.

use crate::material::Preset;
use crate::material::defaults::plan;
use crate::source::edit::edit_file;
use crate::source::paths;
use crate::ui::Session;
use crate::ui::problem::WindowProblem;
use crate::ui::session::Question;
use crate::words::text;

pub fn make_defaults(session: &mut Session) {
    let Some(loaded) = session.snapshot() else { return };
    let Some(effect) = loaded.effect else { return };
    let plan = plan(&effect, &loaded.controls, &session.document.preset.material);
    if !plan.left_out.is_empty() {
        session.report(&WindowProblem::DefaultsLeftOut { names: plan.left_out.clone() }.note());
    }
    if plan.written.is_empty() {
        return session.confirm(text!(viewer_defaults_unchanged));
    }
    let text = text!(viewer_defaults_question, file = paths::file_name(&effect.file.path), names = plan.written);
    let write = move |session: &mut Session| {
        let edit = |preset: &mut Preset| {
            edit_file(&effect.file, &plan.edits)?;
            for name in &plan.written {
                preset.material.set(name, None);
            }
            Ok(())
        };
        let count = plan.written.len();
        match session.document.edit_with_files([effect.file.path.clone()].into(), edit) {
            Ok(()) => session.confirm(text!(viewer_defaults_written, count)),
            Err(fault) => session.report(&fault),
        }
    };
    let (title, button) = (text!(viewer_change_effects_file), text!(viewer_write_defaults));
    session.ask(Question::new(title, text, button, write));
}
