//! The rows of one property.

use egui::Ui;

use super::{actions, driver, keyed, texture, value};
use crate::material::{Control, ControlKind, Numbers};
use crate::ui::Session;
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::widgets::row_with;
use crate::words::tr;

/// A longer array shows only its first rows until it is unfolded.
const MAX_UNFOLDED: usize = 8;

pub fn ui(ui: &mut Ui, session: &mut Session, control: &Control) {
    let is_driven = session.document.preset.material.drivers.contains_key(&control.name);
    let is_one_row = !is_driven
        && control.passes.len() == 1
        && control.numbers().is_some_and(|kind| kind.default().len() == kind.ty.rows);
    let place = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), ROW_HEIGHT));
    if is_one_row && !ui.is_rect_visible(place) {
        ui.allocate_space(place.size());
        return;
    }
    ui.push_id(&control.name, |ui| match &control.kind {
        ControlKind::Texture { default, .. } => texture::ui(ui, session, control, default),
        ControlKind::Numbers(kind) if session.sets_keys(control) => keyed::ui(ui, session, control, kind),
        ControlKind::Numbers(kind) if is_driven => driver::ui(ui, session, control, kind),
        ControlKind::Numbers(kind) => {
            let material = &session.document.preset.material;
            let first = control.current(material, control.passes[0]);
            if control.passes[1..].iter().all(|pass| control.current(material, *pass) == first) {
                numbers_ui(ui, session, control, kind, None);
            } else {
                for pass in &control.passes {
                    numbers_ui(ui, session, control, kind, Some(*pass));
                }
            }
        }
    });
}

/// `only` is the pass that these rows are for, when the passes' values differ.
fn numbers_ui(ui: &mut Ui, session: &mut Session, control: &Control, kind: &Numbers, only: Option<usize>) {
    let pass = only.unwrap_or(control.passes[0]);
    let mut numbers = control.current(&session.document.preset.material, pass);
    let baseline = session.document.baseline();
    let is_changed = numbers != control.current(baseline, pass) || baseline.drivers.contains_key(&control.name);
    let label = match only {
        Some(pass) => tr!(inspector_in_pass, label = control.label(), pass),
        None => control.label().to_owned(),
    };
    let (mut is_edited, parts) = (false, numbers.len() / kind.ty.rows);
    let fold = ui.scope_id().with(("fold", only));
    let is_folded = parts > MAX_UNFOLDED && !ui.data(|data| data.get_temp(fold)).unwrap_or(false);
    for (index, part) in
        numbers.chunks_mut(kind.ty.rows).enumerate().take(if is_folded { MAX_UNFOLDED / 2 } else { parts })
    {
        let name = if parts == 1 { label.clone() } else { format!("{label} [{index}]") };
        let response = row_with(ui, &name, is_changed && index == 0, |ui, actions| {
            is_edited |= value::field(ui, &name, kind, part);
            if index == 0 {
                actions::ui(actions, session, control, is_changed);
            }
        });
        actions::tooltip(response, control);
    }
    if parts > MAX_UNFOLDED {
        let text = if is_folded { tr!(inspector_show_all, parts) } else { tr!(inspector_show_fewer).into() };
        row_with(ui, "", false, |ui, _| {
            if ui.link(text).clicked() {
                ui.data_mut(|data| data.insert_temp(fold, is_folded));
            }
        });
    }
    if is_edited {
        let (material, value) = (&mut session.document.preset.material, Some(kind.value(&numbers)));
        match only {
            Some(pass) => material.set_in_pass(pass, &control.name, value),
            None => material.set(&control.name, value),
        }
    }
}
