//! "Make these the defaults": writes tuned values into the effect's header, and changes no other byte.

use crate::material::defaults::plan;
use crate::source::Diagnostic;
use crate::source::edit;
use crate::ui::Session;
use crate::ui::language::tr;

pub fn make_defaults(session: &mut Session) {
    let Some(loaded) = session.snapshot() else { return };
    let Some(effect) = &loaded.effect else { return };
    let plan = plan(effect, &loaded.controls, &session.document.preset.material);
    if !plan.left_out.is_empty() {
        let names = plan.left_out.join(", ");
        session.report(&Diagnostic::note(
            "defaults",
            tr(
                format!("A header cannot hold these, so they stay in the preset: {names}"),
                format!("以下内容无法写入效果头部，仍保留在预设中：{names}"),
            ),
        ));
    }
    if plan.written.is_empty() {
        return session.confirm(tr("No tuned number differs from its default", "没有与默认值不同的数值"));
    }
    match edit::edit_file(&effect.file, &plan.edits) {
        Ok(()) => {
            plan.written.iter().for_each(|name| session.document.preset.material.set(name, None));
            let count = plan.written.len();
            session.confirm(tr(
                format!("Defaults written to the effect: {count}"),
                format!("已将 {count} 个默认值写入效果"),
            ));
        }
        Err(fault) => session.report(&fault),
    }
}
