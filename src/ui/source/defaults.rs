//! "Make these the defaults": writes tuned values into the effect's header, and changes no other byte.

use crate::material::Preset;
use crate::material::defaults::plan;
use crate::source::edit::edit_file;
use crate::source::{Diagnostic, paths};
use crate::ui::Session;
use crate::ui::language::tr;
use crate::ui::question::Question;

pub fn make_defaults(session: &mut Session) {
    let Some(loaded) = session.snapshot() else { return };
    let Some(effect) = loaded.effect else { return };
    let plan = plan(&effect, &loaded.controls, &session.document.preset.material);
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
    let (file, names) = (paths::file_name(&effect.file.path), plan.written.join(", "));
    let text = tr(
        format!("{file} gets new defaults for {names}. Every material that does not set them changes too."),
        format!("{file} 中 {names} 的默认值将被修改，所有未设置这些属性的材质也会随之改变。"),
    );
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
            Ok(()) => session.confirm(tr(
                format!("Defaults written to the effect: {count}"),
                format!("已将 {count} 个默认值写入效果"),
            )),
            Err(fault) => session.report(&fault),
        }
    };
    let (title, button) = (tr("Change the effect's file?", "要修改效果文件吗？"), tr("Write defaults", "写入默认值"));
    session.ask(Question::new(title, text, button, write));
}
