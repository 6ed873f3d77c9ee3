//! The list of a stack's layers, top first, and the way to add one.

use egui::{Align, Button, Layout, RichText, Sense, Stroke, Ui, UiBuilder, vec2};

use crate::check::texture_reads;
use crate::material::{Layer, MAX_LAYERS, Preset};
use crate::ui::library::{add_layer_menu_ui, title_of};
use crate::ui::theme::{PADDING, ROW_HEIGHT, palette};
use crate::ui::widgets::{Icon, icon_button, icon_toggle, padded, section};
use crate::ui::{Command, Session};
use crate::words::tr;

/// What a row's drag carries: the layer's place.
struct Dragged(usize);

/// The texture reads of each shown layer alone, by place, and of the whole stack.
#[derive(Clone, Default)]
struct Reads {
    loads: u64,
    alone: Vec<(usize, u64)>,
    together: Option<u64>,
}

enum Change {
    /// As [`Preset::arrange_layers`] takes them.
    Arrange(Vec<usize>),
    Hide(usize, bool),
    Solo(usize),
}

/// What a layer's row and its controls are headed.
pub fn heading(place: usize, layer: &Layer) -> String {
    format!("{}  {}", place + 1, title_of(&layer.effect))
}

pub fn add_button_ui(ui: &mut Ui, session: &mut Session) {
    let (label, has_room) = (tr!(layers_add), session.document.preset.layers.len() + 1 < MAX_LAYERS);
    padded(ui, |ui| {
        let button = Button::new((RichText::new(Icon::Layers.unicode()), label));
        let response = ui.add_enabled(has_room, button).accessible_name(label).on_hover_text(tr!(layers_add_tip));
        egui::Popup::menu(&response).show(|ui| {
            add_layer_menu_ui(ui, session);
            ui.separator();
            Command::ChooseLayer.menu_item(ui, session, None);
        });
    });
}

pub fn list_ui(ui: &mut Ui, session: &mut Session) {
    let (layers, reads) = (session.document.preset.all_layers(), reads(session));
    let mut change = None;
    section(ui, tr!(layers_title), |ui| {
        for place in (0..layers.len()).rev() {
            let alone = reads.alone.iter().find(|(of, _)| *of == place).map(|(_, reads)| *reads);
            if let Some(made) = ui.push_id(place, |ui| row_ui(ui, &layers, place, alone)).inner {
                change = Some(made);
            }
        }
        add_button_ui(ui, session);
        if let Some(count) = reads.together {
            padded(ui, |ui| ui.label(RichText::new(tr!(layers_reads_together, count)).weak().small()));
        }
    });
    if let Some(change) = change {
        apply(change, &mut session.document.preset);
    }
}

fn row_ui(ui: &mut Ui, layers: &[Layer], place: usize, reads: Option<u64>) -> Option<Change> {
    let (layer, palette) = (&layers[place], palette(ui));
    let name = heading(place, layer);
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::drag());
    let row = row.accessible_name(tr!(layers_drag, name = &name)).on_hover_cursor(egui::CursorIcon::Grab);
    row.dnd_set_drag_payload(Dragged(place));
    if ui.rect_contains_pointer(rect) || row.dragged() {
        ui.painter().rect_filled(rect, 0.0, palette.field);
    }
    let mut order: Vec<usize> = (0..layers.len()).collect();
    let mut change = None;

    let inside = rect.shrink2(vec2(PADDING - 4.0, 0.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    if icon_button(ui, Icon::Trash2, &tr!(layers_remove, name = &name)).clicked() {
        order.remove(place);
        change = Some(Change::Arrange(order.clone()));
    }
    if layers.len() < MAX_LAYERS && icon_button(ui, Icon::Copy, &tr!(layers_duplicate, name = &name)).clicked() {
        order.insert(place, place);
        change = Some(Change::Arrange(order.clone()));
    }
    if icon_toggle(ui, Icon::Focus, &tr!(layers_solo, name = &name), is_solo(layers, place)).clicked() {
        change = Some(Change::Solo(place));
    }
    let (eye, action) = if layer.hidden {
        (Icon::EyeOff, tr!(layers_show, name = &name))
    } else {
        (Icon::Eye, tr!(layers_hide, name = &name))
    };
    if icon_button(ui, eye, &action).clicked() {
        change = Some(Change::Hide(place, !layer.hidden));
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.style_mut().interaction.selectable_labels = false;
    if let Some(count) = reads {
        ui.add_space(4.0);
        ui.label(RichText::new(tr!(layers_reads, count)).weak().small());
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(Icon::GripVertical.unicode()).weak());
        let ink = if layer.hidden { palette.subdued } else { palette.strong };
        ui.add(egui::Label::new(RichText::new(&name).color(ink)).truncate());
    });

    // A dragged layer takes the place of the one that it is dropped on.
    if let Some(from) = row.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0).filter(|from| *from != place) {
        let edge = if from < place { rect.top() } else { rect.bottom() };
        ui.painter().hline(rect.x_range(), edge, Stroke::new(2.0, palette.accent));
        if row.dnd_release_payload::<Dragged>().is_some() && from < order.len() {
            order.remove(from);
            order.insert(place, from);
            change = Some(Change::Arrange(order));
        }
    }
    change
}

fn is_solo(layers: &[Layer], place: usize) -> bool {
    layers.iter().enumerate().all(|(other, layer)| layer.hidden == (other != place))
}

fn apply(change: Change, preset: &mut Preset) {
    match change {
        Change::Arrange(places) => preset.arrange_layers(&places),
        Change::Hide(place, hidden) => preset.hide_layer(place, hidden),
        Change::Solo(place) => {
            let was_solo = is_solo(&preset.all_layers(), place);
            for other in 0..=preset.layers.len() {
                preset.hide_layer(other, !was_solo && other != place);
            }
        }
    }
}

/// Counted on another thread, once for each load.
fn reads(session: &mut Session) -> Reads {
    let id = egui::Id::unique("layer reads");
    let known: Reads = session.ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    if known.loads != session.loads
        && let Some(loaded) = session.preview.latest().cloned()
    {
        let loads = session.loads;
        session.ctx.data_mut(|data| data.insert_temp(id, Reads { loads, ..known.clone() }));
        let count = move || {
            let alone = loaded.layers.iter().filter_map(|layer| Some((layer.place, texture_reads(&layer.loaded)?)));
            Reads { loads, alone: alone.collect(), together: texture_reads(&loaded) }
        };
        session.spawn(count, move |session, reads| {
            if reads.loads == session.loads {
                session.ctx.data_mut(|data| data.insert_temp(id, reads));
            }
        });
    }
    known
}
