//! Under the ruler, a lane for each property that the chosen clip moves, with its keys.

use egui::{
    Align, Label, Layout, Pos2, Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};

use super::batching::Batching;
use super::ruler::Scale;
use crate::material::{keys, tidy};
use crate::ui::session::KEY_STEP_SECS;
use crate::ui::theme::{GAP, PADDING, palette};
use crate::ui::{Command, Session, library};
use crate::words::tr;

const LANE_HEIGHT: f32 = 22.0;
/// The lanes keep one height, so that the picture does not move as a slider sets its first key. More lanes scroll.
const LANES_SHOWN: f32 = 3.5;
const KEY_RADIUS: f32 = 5.5;

pub fn ui(ui: &mut Ui, session: &mut Session, scale: Scale, batching: &Batching) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT * LANES_SHOWN), Sense::hover());
    ui.painter().rect_filled(area, 0.0, palette(ui).band);
    let properties: Vec<String> = session.clip().into_iter().flat_map(|clip| clip.keys.keys().cloned()).collect();
    if properties.is_empty() {
        let hint = Label::new(RichText::new(tr!(clips_empty_hint)).weak()).wrap();
        ui.place(area.shrink2(vec2(PADDING, 0.0)), hint);
        return;
    }
    let loaded = session.preview.tunable().cloned();
    let controls = loaded.as_ref().map(|loaded| library::controls_of(loaded));
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("lanes").max_rect(area));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for property in &properties {
            let control = controls.as_ref().and_then(|controls| controls.properties.get(property));
            let (lane, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
            lane_ui(ui, session, lane, scale, property, control.map_or(property, |control| control.label()));
            let after = lane.with_min_x(scale.across.max + 2.0 * GAP).with_max_x(lane.right() - GAP);
            let place = UiBuilder::new().id_salt(property).max_rect(after).layout(Layout::left_to_right(Align::Center));
            if control.is_some() {
                batching.hint_ui(&mut ui.new_child(place), session, property);
            }
        }
    });
    let stroke = Stroke::new(1.0, palette(ui).strong.gamma_multiply(0.5));
    ui.painter().vline(scale.x_of(session.clock.time_secs), area.y_range(), stroke);
}

fn lane_ui(ui: &mut Ui, session: &mut Session, rect: Rect, scale: Scale, property: &str, label: &str) {
    let (palette, id, middle) = (palette(ui), ui.scope_id().with(property), rect.center().y);
    let caption = Rect::from_x_y_ranges(rect.left() + PADDING..=scale.across.min - 2.0 * GAP, rect.y_range());
    let is_chosen = session.keyed_property.as_deref() == Some(property);
    ui.new_child(UiBuilder::new().id_salt(id).max_rect(caption).layout(Layout::left_to_right(Align::Center))).add(
        Label::new(RichText::new(label).color(if is_chosen { palette.strong } else { palette.subdued })).truncate(),
    );

    let track = Rect::from_x_y_ranges(scale.across.expand(KEY_RADIUS), rect.y_range());
    if let Some(pointer) = ui.interact(track, id, Sense::click_and_drag()).interact_pointer_pos() {
        scale.scrub(session, pointer.x);
        session.keyed_property = Some(property.into());
    }
    let Some(clip) = session.document.preset.material.playing_clip_mut() else { return };
    let chosen = if is_chosen { clip.key_at(property, session.clock.time_secs) } else { None };
    let Some(keys) = clip.keys.get_mut(property) else { return };
    ui.painter().hline(scale.across, middle, Stroke::new(1.0, palette.hover));
    if let (Some(first), Some(last)) = (keys.first(), keys.last()) {
        let stroke = Stroke::new(2.0, palette.motion.gamma_multiply(0.55));
        ui.painter().hline(scale.x_of(first.time)..=scale.x_of(last.time), middle, stroke);
    }
    let mut removes = false;
    for index in 0..keys.len() {
        let grip = Rect::from_center_size(pos2(scale.x_of(keys[index].time), middle), Vec2::splat(14.0));
        let response = ui.interact(grip, id.with(index), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(clips_key, label, number = index + 1)));
        if response.dragged_by(egui::PointerButton::Primary)
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let room = keys::room_of(keys, index, KEY_STEP_SECS);
            keys[index].time = tidy(scale.time_at(pointer.x).clamp(*room.start(), *room.end()));
        }
        if response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked() {
            (session.clock.time_secs, session.clock.is_playing) = (keys[index].time, false);
            session.keyed_property = Some(property.into());
        }
        response.context_menu(|ui| removes |= ui.button(Command::RemoveKey.label()).clicked());
        let fill = if chosen == Some(index) { palette.strong } else { palette.motion };
        let radius = KEY_RADIUS + f32::from(response.hovered() || response.has_focus());
        let outline = diamond(pos2(scale.x_of(keys[index].time), middle), radius);
        ui.painter().add(Shape::convex_polygon(outline, fill, Stroke::new(1.0, palette.band)));
    }
    if removes {
        session.send(Command::RemoveKey);
    }
}

fn diamond(centre: Pos2, radius: f32) -> Vec<Pos2> {
    [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| centre + corner * radius).into()
}
