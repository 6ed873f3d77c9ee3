//! Rows, sections, bars, tiles and dialogs: what gives every panel the same grid.

use egui::{
    Align, Align2, Color32, FontId, Frame, Label, Layout, Margin, Modal, Rect, Response, RichText, Role, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use crate::ui::theme::{BAR_HEIGHT, CORNER, GAP, PADDING, ROW_HEIGHT, palette};
use lucide_icons::Icon;

const LABEL_SHARE: f32 = 0.36;
/// Room at a row's right edge for two icon buttons.
const ACTIONS_WIDTH: f32 = 48.0;
const TILE_WIDTH: f32 = 90.0;
const TILE_CAPTION_HEIGHT: f32 = 24.0;

/// A label on the left and a field on the right. The field is not built while the row is out of sight.
pub fn row(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui)) -> Response {
    layout_row(ui, label, false, [LABEL_SHARE, 0.0], |ui, _| field(ui))
}

/// A row with room for actions at its right edge, laid out from the right, and a mark when its value is changed.
pub fn row_with(ui: &mut Ui, label: &str, is_changed: bool, contents: impl FnOnce(&mut Ui, &mut Ui)) -> Response {
    layout_row(ui, label, is_changed, [LABEL_SHARE, ACTIONS_WIDTH], contents)
}

/// The same for a long label beside a small field.
pub fn wide_row_with(ui: &mut Ui, label: &str, is_changed: bool, contents: impl FnOnce(&mut Ui, &mut Ui)) -> Response {
    layout_row(ui, label, is_changed, [0.56, ACTIONS_WIDTH], contents)
}

/// Returns the label's response, for a tooltip.
fn layout_row(
    ui: &mut Ui,
    label: &str,
    is_changed: bool,
    [label_share, actions_width]: [f32; 2],
    contents: impl FnOnce(&mut Ui, &mut Ui),
) -> Response {
    let (rect, whole) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return whole;
    }
    let palette = palette(ui);
    if is_changed {
        ui.painter().circle_filled(pos2(rect.left() + PADDING / 2.0, rect.center().y), 2.0, palette.accent);
    }
    let field_left = rect.left() + (rect.width() * label_share).round();
    let field_right = rect.right() - if actions_width > 0.0 { actions_width + GAP } else { PADDING };
    let mut column = |part: &str, left: f32, right: f32, layout: Layout| {
        ui.new_child(
            UiBuilder::new()
                .id_salt((whole.id, part))
                .max_rect(Rect::from_x_y_ranges(left..=right, rect.y_range()))
                .layout(layout),
        )
    };
    let mut label_ui = column("label", rect.left() + PADDING, field_left - GAP, Layout::left_to_right(Align::Center));
    let mut field_ui = column("field", field_left, field_right, Layout::left_to_right(Align::Center));
    let mut actions_ui = column("actions", field_right, rect.right() - 4.0, Layout::right_to_left(Align::Center));
    actions_ui.spacing_mut().item_spacing.x = 0.0;
    let response = label_ui.add(
        Label::new(RichText::new(label).color(if is_changed { palette.strong } else { palette.subdued })).truncate(),
    );
    contents(&mut field_ui, &mut actions_ui);
    response
}

/// A band that folds its contents away on a click.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(title);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let is_open = ui.data_mut(|data| data.get_persisted(id)).unwrap_or(true) ^ response.clicked();
    ui.data_mut(|data| data.insert_persisted(id, is_open));
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, title));
    let palette = palette(ui);
    ui.painter().rect_filled(
        rect,
        0.0,
        if response.hovered() || response.has_focus() { palette.field } else { palette.band },
    );
    let arrow = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    ui.painter().text(
        rect.left_center() + vec2(PADDING - 3.0, 0.0),
        Align2::LEFT_CENTER,
        arrow.unicode(),
        FontId::proportional(13.0),
        palette.subdued,
    );
    ui.painter().text(
        rect.left_center() + vec2(PADDING + 14.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        FontId::proportional(12.0),
        palette.strong,
    );
    if is_open {
        ui.push_id(id, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(GAP);
            contents(ui);
            ui.add_space(GAP);
        });
    }
}

/// A strip across a panel, with a line under it. `left` is laid out from the left, then `right` from the right.
pub fn bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui, &mut Ui)) {
    let (rect, whole) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, palette(ui).divider));
    let inside = rect.shrink2(vec2(PADDING - 4.0, 0.0));
    let [mut left, mut right] =
        [("left", Layout::left_to_right(Align::Center)), ("right", Layout::right_to_left(Align::Center))].map(
            |(side, layout)| ui.new_child(UiBuilder::new().id_salt((whole.id, side)).max_rect(inside).layout(layout)),
        );
    right.spacing_mut().item_spacing.x = 2.0;
    contents(&mut left, &mut right);
}

/// `wanted`, except while a button is down: a scale must not move under the pointer that drags something along it.
pub fn held_while_dragging<T: Copy + Send + Sync + 'static>(ui: &Ui, id: egui::Id, wanted: T) -> T {
    let mut shown = wanted;
    if ui.input(|input| input.pointer.any_down()) {
        shown = ui.data(|data| data.get_temp(id)).unwrap_or(wanted);
    }
    ui.data_mut(|data| data.insert_temp(id, shown));
    shown
}

pub fn padded<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let inner = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        contents(ui)
    };
    Frame::new().inner_margin(Margin::symmetric(PADDING as i8, 8)).show(ui, inner).inner
}

/// What a panel shows when it has nothing, and what to do about it.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, hint: &str, action: impl FnOnce(&mut Ui)) {
    padded(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(PADDING);
            ui.label(RichText::new(icon.unicode()).size(26.0).weak());
            ui.label(RichText::new(title).strong());
            ui.label(RichText::new(hint).weak());
            ui.add_space(2.0);
            action(ui);
        });
    });
}

/// A calm message: a wash of its colour, an icon, then the contents from left to right.
pub fn alert(ui: &mut Ui, icon: Icon, color: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(palette(ui).wash(color)).corner_radius(6.0).inner_margin(Margin::symmetric(10, 5)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                ui.label(RichText::new(icon.unicode()).size(14.0).color(color));
                contents(ui);
            });
        },
    );
}

/// A scrolling grid that builds only the tiles in sight. `each` gets a tile's index and place.
pub fn tile_grid(ui: &mut Ui, count: usize, each: impl FnMut(&mut Ui, usize, Rect)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(GAP);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tile_rows(ui, count, each));
}

/// One such grid among other things that scroll.
pub fn tile_rows(ui: &mut Ui, count: usize, mut each: impl FnMut(&mut Ui, usize, Rect)) {
    let width = ui.available_width() - 2.0 * PADDING + GAP;
    let columns = ((width / TILE_WIDTH) as usize).max(1);
    let pitch = vec2(0.0, TILE_CAPTION_HEIGHT) + egui::Vec2::splat((width / columns as f32).floor());
    let (_, grid) = ui.allocate_space(vec2(ui.available_width(), pitch.y * count.div_ceil(columns) as f32));
    let row_at = |y: f32| ((y - grid.top()) / pitch.y).max(0.0);
    let rows = row_at(ui.clip_rect().top()) as usize..row_at(ui.clip_rect().bottom()).ceil() as usize;
    // A row just out of sight is built too, so that the keyboard can move on to it.
    for index in rows.start.saturating_sub(1) * columns..count.min((rows.end + 1) * columns) {
        let corner = grid.min + vec2(PADDING, 0.0) + vec2((index % columns) as f32, (index / columns) as f32) * pitch;
        each(ui, index, Rect::from_min_size(corner, pitch - egui::Vec2::splat(GAP)));
    }
}

/// A card with a caption. Returns its response, and the square for its picture.
pub fn tile(
    ui: &mut Ui,
    rect: Rect,
    id: impl std::hash::Hash + std::fmt::Debug,
    caption: &str,
    is_chosen: bool,
) -> (Response, Rect) {
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, caption));
    let palette = palette(ui);
    let fill = if is_chosen {
        palette.wash(palette.accent)
    } else if response.hovered() || response.has_focus() {
        palette.field
    } else {
        palette.band
    };
    ui.painter().rect(
        rect,
        CORNER + 2.0,
        fill,
        if is_chosen { Stroke::new(1.5, palette.accent) } else { Stroke::NONE },
        StrokeKind::Inside,
    );
    let mut job = egui::text::LayoutJob::simple_singleline(
        caption.into(),
        FontId::proportional(11.0),
        if is_chosen { palette.strong } else { palette.text },
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 8.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        rect.center_bottom() - vec2(0.0, TILE_CAPTION_HEIGHT / 2.0 + 2.0) - galley.size() / 2.0,
        galley,
        palette.text,
    );
    (response, Rect::from_min_size(rect.min, egui::Vec2::splat(rect.width())).shrink(4.0))
}

/// A window over everything else. Returns whether the user dismissed it, with Escape or a click outside.
pub fn dialog(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(egui::Id::unique(title)).frame(Frame::window(&ctx.global_style())).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(RichText::new(title).heading().strong());
        contents(ui);
    });
    modal.should_close()
}

/// A dialog's last line. The buttons are laid out from the right.
pub fn dialog_buttons(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        buttons(ui);
    });
}
