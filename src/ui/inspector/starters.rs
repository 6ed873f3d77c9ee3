//! Marks the values that only the preview gives an effect, and offers the picture without them.

use egui::{Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::material::Material;
use crate::ui::Session;
use crate::ui::theme::{PADDING, ROW_HEIGHT, palette};
use crate::ui::widgets::{switch, wide_row_with};
use crate::words::tr;

/// There only while there is a starter value to do without.
pub fn switch_ui(ui: &mut Ui, session: &mut Session) {
    if !session.has_starters() {
        return;
    }
    let (label, mut is_on) = (tr!(starter_fresh), session.shows_fresh_material());
    let response = wide_row_with(ui, label, false, |ui, _| {
        if switch(ui, label, &mut is_on) {
            session.fresh_material_of = is_on.then(|| session.document.preset.effect.clone());
        }
    });
    response.on_hover_text(tr!(starter_fresh_tip));
}

/// If a property or macro still has its starter value, rings the row that comes next, where a changed one has its dot.
pub fn mark_ui(ui: &Ui, session: &Session, name: &str) {
    let Some(starters) = session.document.starters() else { return };
    let setting = |material: &'_ Material| {
        let Material { defines, properties, drivers, .. } = material;
        (defines.get(name).cloned(), properties.get(name).cloned(), drivers.get(name).cloned())
    };
    let starter = setting(starters);
    if starter == (None, None, None) || starter != setting(&session.document.preset.material) {
        return;
    }
    let place = Rect::from_min_size(ui.cursor().min, vec2(PADDING, ROW_HEIGHT));
    ui.painter().circle_stroke(place.center(), 2.5, Stroke::new(1.0, palette(ui).warning));
    let ring = ui.interact(place, ui.scope_id().with(("starter", name)), Sense::hover());
    ring.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!(starter_mark_of, name)));
    ring.on_hover_text(tr!(starter_mark));
}
