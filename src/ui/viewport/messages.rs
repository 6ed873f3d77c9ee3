//! What is said over the picture: that it is stale, what just happened, and where a dragged file will go.

use egui::{Align, Align2, FontId, Layout, Rect, RichText, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use crate::source::{Diagnostic, Severity, paths};

use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE, PADDING, palette};
use crate::ui::widgets::{Icon, alert, capitalized, empty_state, icon_of};
use crate::ui::{Command, Session};
use crate::words::tr;

/// `draw_fault` is why the present values cannot be drawn, although the effect loaded, and `blankness` why
/// they draw an empty or flat picture.
pub fn ui(
    ui: &mut Ui,
    area: Rect,
    session: &mut Session,
    draw_fault: Option<&Diagnostic>,
    blankness: Option<&Diagnostic>,
) {
    let width = if session.preview.good().is_some() { area.width().min(620.0) } else { area.width() };
    let mut top = column(ui, Rect::from_min_size(area.min, vec2(width, area.height())));
    let fault = session.preview.faults().first().or(draw_fault).cloned();
    match (session.preview.good(), fault) {
        (Some(good), Some(fault)) => {
            let is_stale = good.faults.is_empty() && !session.preview.faults().is_empty();
            if stale_ui(&mut top, &fault, is_stale) {
                session.send(Command::ShowProblems);
            }
        }
        (None, Some(fault)) => {
            top.add_space(area.height() * 0.25);
            let hint = tr!(viewport_broken_hint);
            empty_state(&mut top, Icon::ImageOff, &fault.message().to_string(), hint, |_| {});
        }
        _ if session.shows_fresh_material() => remark_ui(&mut top, tr!(starter_fresh_showing).into()),
        _ => {
            if let Some(note) = blankness {
                remark_ui(&mut top, capitalized(note.message().to_string()));
            }
        }
    }
    session.notices.successes_ui(&mut top);
    drop_hint_ui(ui, area, tr!(viewport_drop_hint));
}

fn remark_ui(ui: &mut Ui, words: String) {
    alert(ui, icon_of(Severity::Note), palette(ui).accent, |ui| _ = ui.label(words));
}

/// Over a scene, whose last good picture stays if it has had one.
pub fn scene_ui(ui: &mut Ui, area: Rect, session: &mut Session, fault: Option<&Diagnostic>, has_picture: bool) {
    let mut top = column(ui, area);
    match fault {
        Some(fault) if has_picture => {
            session.commands.extend(stale_ui(&mut top, fault, true).then_some(Command::ShowProblems));
        }
        Some(fault) => {
            top.add_space(area.height() * 0.25);
            empty_state(&mut top, Icon::ImageOff, &fault.to_string(), tr!(scene_broken_hint), |_| {});
        }
        None if !has_picture => empty_state(&mut top, Icon::Clapperboard, tr!(scene_loading), "", |_| {}),
        None => {}
    }
    session.notices.successes_ui(&mut top);
    drop_hint_ui(ui, area, tr!(viewport_drop_hint));
}

/// For a view that has nothing else to say.
pub fn successes_ui(ui: &mut Ui, area: Rect, session: &Session) {
    session.notices.successes_ui(&mut column(ui, area));
}

fn column(ui: &mut Ui, area: Rect) -> Ui {
    let inside = UiBuilder::new().id_salt("messages").max_rect(area.shrink(PADDING - 3.0));
    let mut top = ui.new_child(inside.layout(Layout::top_down(Align::Min)));
    top.spacing_mut().item_spacing.y = 6.0;
    // Clear of the comparison's A and B.
    top.add_space(18.0);
    top
}

pub fn drop_hint_ui(ui: &Ui, area: Rect, hint: &str) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        ui.painter().rect(
            area.shrink(PADDING),
            10.0,
            OVERLAY_SHADE,
            Stroke::new(2.0, palette(ui).accent),
            StrokeKind::Inside,
        );
        ui.painter().text(area.center(), Align2::CENTER_CENTER, hint, FontId::proportional(15.0), OVERLAY_INK);
    }
}

/// Returns whether it was clicked.
fn stale_ui(ui: &mut Ui, fault: &Diagnostic, is_stale: bool) -> bool {
    let (color, mut is_clicked) = (palette(ui).error, false);
    alert(ui, icon_of(Severity::Error), color, |ui| {
        ui.label(
            RichText::new(if is_stale { tr!(viewport_stale) } else { tr!(viewport_not_true_picture) }).color(color),
        );
        let line = fault.line().map(|line| format!(":{line}")).unwrap_or_default();
        let place = fault.path.as_ref().map(|path| format!("{}{line}  ", paths::file_name(path))).unwrap_or_default();
        is_clicked = ui
            .add(egui::Label::new(format!("{place}{}", fault.message())).truncate().sense(egui::Sense::click()))
            .clicked();
    });
    is_clicked
}
