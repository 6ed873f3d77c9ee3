//! A palette: each colour beside its replacement.

use egui::color_picker::show_color_at;
use egui::{Button, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::{Selection, strip};
use crate::recipe::{MAX_SWAPS, Swap, palette_of};
use crate::stage::{Color, Sprite};
use crate::ui::inspector::rows::setting_with;
use crate::ui::theme::{FIELD_HEIGHT, ROW_HEIGHT, palette};
use crate::ui::widgets::{Eyedropper, Icon, color_field, icon_button, icon_toggle, row_with, shown};
use crate::words::tr;

const PAIRS_ACROSS: usize = 8;

pub fn ui(ui: &mut Ui, sprite: Option<&Sprite>, swaps: &mut Vec<Swap>) {
    let mut selection = Selection::load(ui, swaps.len());
    if let Some(color) = Eyedropper::take(ui.ctx(), selection.id) {
        selection.index = find_or_add(swaps, color);
    }
    pairs_ui(ui, swaps, &mut selection);
    if let Some(swap) = swaps.get_mut(selection.index) {
        let mut deletes = false;
        setting_with(ui, tr!(recipe_from), |ui, actions, label| {
            let is_kept = swap.to == swap.from;
            if color_field(ui, label, &mut swap.from, false) && is_kept {
                swap.to = swap.from;
            }
            deletes = icon_button(actions, Icon::Trash2, tr!(recipe_delete_swap)).clicked();
        });
        setting_with(ui, tr!(recipe_to), |ui, actions, label| {
            color_field(ui, label, &mut swap.to, true);
            if swap.to != swap.from && icon_button(actions, Icon::RotateCcw, tr!(recipe_keep_color)).clicked() {
                swap.to = swap.from;
            }
        });
        if deletes {
            swaps.remove(selection.index);
        }
    }
    row_with(ui, "", false, |ui, actions| {
        if ui.add_sized([ui.available_width(), FIELD_HEIGHT], Button::new(tr!(recipe_pick_palette))).clicked()
            && let Some(sprite) = sprite
        {
            *swaps = palette_of(sprite, swaps);
        }
        let is_waiting = Eyedropper::is_for(ui.ctx(), selection.id);
        if icon_toggle(actions, Icon::Pipette, tr!(recipe_find_swap), is_waiting).clicked() {
            Eyedropper::toggle(ui.ctx(), selection.id);
        }
    });
    selection.store(ui);
}

fn pairs_ui(ui: &mut Ui, swaps: &[Swap], selection: &mut Selection) {
    let area = strip(ui, ROW_HEIGHT * swaps.len().div_ceil(PAIRS_ACROSS) as f32);
    let cell = vec2(area.width() / PAIRS_ACROSS as f32, ROW_HEIGHT);
    for (index, Swap { from, to }) in swaps.iter().enumerate() {
        let corner = area.min + cell * vec2((index % PAIRS_ACROSS) as f32, (index / PAIRS_ACROSS) as f32);
        let rect = Rect::from_min_size(corner, cell).shrink(3.0);
        let response = ui.interact(rect, selection.id.with(index), Sense::click());
        if response.clicked() {
            selection.index = index;
        }
        let (name, is_selected) =
            (tr!(recipe_swap, from = from.to_string(), to = to.to_string()), index == selection.index);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
        let (left, right) = rect.split_left_right_at_fraction(0.5);
        show_color_at(ui.painter(), shown(*from), left);
        show_color_at(ui.painter(), shown(*to), right);
        let outline = if is_selected {
            Stroke::new(2.0, palette(ui).accent)
        } else if response.hovered() || response.has_focus() {
            Stroke::new(1.0, palette(ui).strong)
        } else {
            Stroke::new(1.0, palette(ui).hover)
        };
        ui.painter().rect_stroke(rect, 2.0, outline, StrokeKind::Outside);
        response.on_hover_text(name);
    }
}

/// The place of the colour. A full palette gives that of the nearest.
fn find_or_add(swaps: &mut Vec<Swap>, color: Color) -> usize {
    if swaps.len() < MAX_SWAPS && swaps.iter().all(|swap| swap.from != color) {
        swaps.push(Swap::keeping(color));
    }
    let distance = |index: &usize| -> u32 {
        swaps[*index].from.0.iter().zip(color.0).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    };
    (0..swaps.len()).min_by_key(distance).unwrap_or(0)
}
