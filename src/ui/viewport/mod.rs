//! The picture, and the tools around and on it.

mod camera;
mod compare;
mod eyedropper;
mod handles;
pub(super) mod messages;
mod probe;

use egui::{Align2, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2};

pub use self::camera::Camera;
use self::compare::Compare;
use self::probe::Probe;
use super::canvas::{Canvas, Channel, size_of_px};
use super::debugger::Debugger;
use super::hazards::Hazards;
use super::overlay::{clipped, tag};
use super::theme::{OVERLAY_INK, OVERLAY_SHADE, palette};
use super::widgets::{Eyedropper, Icon, bar, choice, number};
use super::{Command, Session};
use crate::document::presets::Known;
use crate::scene::Shot;
use crate::stage::Layout;
use crate::words::tr;

#[derive(Default)]
pub struct Viewport {
    pub camera: Camera,
    pub compare: Compare,
    pub debugger: Debugger,
    canvas: Canvas,
    channel: Channel,
    probe: Probe,
}

impl Viewport {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, hazards: &mut Hazards, presets: &[Known]) {
        bar(ui, |left, right| {
            self.toolbar_ui(left, session);
            hazards.toolbar_ui(right);
        });
        self.compare.update(session);
        if self.compare.is_on() {
            bar(ui, |left, _| self.compare.toolbar_ui(left, presets));
        }
        if self.debugger.is_on() {
            self.debugger.bar_ui(ui, session);
        }
        session.notices.remarks_ui(ui, &mut session.commands);
        let area = ui.available_rect_before_wrap();
        let mut inside = ui.new_child(UiBuilder::new().id_salt("picture").max_rect(area));
        inside.set_clip_rect(area);
        if !hazards.overview_ui(&mut inside, session) {
            self.picture_ui(&mut inside, area, session, hazards);
        }
        messages::ui(
            &mut inside,
            area,
            session,
            self.canvas.fault().or(self.probe.fault.as_ref()),
            hazards.blankness(),
        );
    }

    pub fn is_busy(&self) -> bool {
        self.compare.is_loading() || self.probe.is_waiting()
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        self.camera.buttons_ui(ui, session);
        Command::ToggleTestTexture.icon_button(ui, session, Icon::Grid2x2, session.preview.shows_test_texture());
        Command::ToggleUv.icon_button(ui, session, Icon::Axis3d, session.settings.shows_uv);
        Command::ToggleHandles.icon_button(ui, session, Icon::Crosshair, session.settings.shows_handles);
        Command::ToggleCompare.icon_button(ui, session, Icon::SquareSplitHorizontal, self.compare.is_on());
        Command::ToggleProbe.icon_button(ui, session, Icon::Bug, self.debugger.is_on());
        ui.add_space(8.0);
        let channels = [
            (Channel::All, "RGBA"),
            (Channel::Red, "R"),
            (Channel::Green, "G"),
            (Channel::Blue, "B"),
            (Channel::Alpha, "A"),
        ];
        ui.allocate_ui(vec2(72.0, 22.0), |ui| choice(ui, tr!(viewport_channel), &mut self.channel, &channels));
    }

    fn picture_ui(&mut self, ui: &mut Ui, area: Rect, session: &mut Session, hazards: &mut Hazards) {
        let response = ui.interact(area, ui.scope_id().with("viewport"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(viewport_viewport)));
        let altered = hazards.alter(session);
        let shot = altered.as_ref().map(|altered| altered.shot()).or_else(|| session.shot());
        let Some((shot, target)) =
            shot.and_then(|shot| Some((shot, self.canvas.draw(&session.screen, &shot)?.clone())))
        else {
            ui.painter().rect_filled(area, 0.0, palette(ui).viewport);
            return;
        };
        let (layout, mut is_animated) = (shot.layout(), shot.scene.is_animated(shot.material));
        let panes = self.compare.panes(area);
        let rect = self.camera.place(ui, &response, panes[0], size_of_px(target.size_px()));
        session.screen.surround(ui, panes[0], rect);
        session.screen.paint(&clipped(ui, panes[0]), rect, &target, self.channel);
        self.debugger.update(session, &shot, self.channel);
        self.debugger.paint(&clipped(ui, panes[0]), rect);
        is_animated |= self.compare.ui(ui, session, area, rect, self.channel);

        let node = node_rect(&layout, rect);
        let frame = frame_rect(&shot, node);
        let pointed = response.hover_pos().filter(|pointer| {
            rect.contains(*pointer) && panes[0].contains(*pointer) && !self.compare.covers(*pointer, rect)
        });
        let pixel = pointed.map(|pointer| ((pointer - rect.min) / rect.size() * size_of_px(target.size_px())).floor());
        let pixel = pixel.map(|pixel| [pixel.x as u32, pixel.y as u32]);
        self.probe.update(&session.gpu, &target, self.canvas.version, pixel);
        // An animation brings its own frames, and more of them would outrun the pacer.
        if self.probe.is_waiting() && !(is_animated && session.clock.is_playing) {
            ui.ctx().request_repaint_after(probe::POLL);
        }
        let main_pane = &mut clipped(ui, panes[0]);
        if session.settings.shows_uv {
            uv_labels(main_pane, frame, &shot);
        }
        if let Some(text) = pixel.and_then(|pixel| self.debugger.readout(pixel)) {
            readout(ui, area, &text);
        } else if let Some(pointer) = pointed {
            let [u, v] = shot.scene.shown_sprite().uv(((pointer - frame.min) / frame.size()).into());
            let uv = if frame.contains(pointer) { format!("UV {u:.3}, {v:.3}    ") } else { String::new() };
            let rgba = self.probe.color.map(|[r, g, b, a]| format!("RGBA {r}, {g}, {b}, {a}")).unwrap_or_default();
            readout(ui, area, &format!("{uv}{rgba}"));
        }
        let sprite = shot.scene.shown_sprite().at(shot.time_secs);
        if Eyedropper::is_waiting(ui.ctx()) {
            eyedropper::ui(main_pane, &response, rect, &shot);
        } else {
            handles::ui(main_pane, session, node, &layout, &sprite, frame);
            if let Some(pixel) = pixel.filter(|_| response.clicked()) {
                self.debugger.pick(session, pixel);
            }
            self.debugger.overlay_ui(main_pane, session, rect, target.size_px());
        }
        session.needs_clock |= is_animated;
    }
}

/// Where the node is on screen, given where the canvas is.
fn node_rect(layout: &Layout, canvas: Rect) -> Rect {
    let scale = canvas.size() / size_of_px(layout.canvas);
    let bottom_left = canvas.left_bottom() + vec2(layout.origin[0], -layout.origin[1]) * scale;
    Rect::from_two_pos(bottom_left, bottom_left + size_of_px(layout.node) * vec2(1.0, -1.0) * scale)
}

/// Where the sprite's frame is on screen: the node, less any clear margins that were trimmed away and keep their room.
fn frame_rect(shot: &Shot<'_>, node: Rect) -> Rect {
    if shot.stage.trims() {
        return node;
    }
    let sprite = shot.scene.shown_sprite().at(shot.time_secs);
    let [left, top, right, bottom] = sprite.margins;
    let scale = node.size() / size_of_px(sprite.untrimmed_size_px());
    Rect::from_min_max(node.min + vec2(left, top) * scale, node.max - vec2(right, bottom) * scale)
}

fn uv_labels(ui: &Ui, frame: Rect, shot: &Shot<'_>) {
    ui.painter().rect_stroke(frame, 0.0, Stroke::new(1.0, palette(ui).accent), StrokeKind::Outside);
    let corners =
        [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::CENTER_CENTER];
    for corner in corners {
        let [u, v] = shot
            .scene
            .shown_sprite()
            .uv([corner.x().to_factor(), corner.y().to_factor()])
            .map(|coordinate| number((f64::from(coordinate) * 1000.0).round() / 1000.0));
        let at = corner.pos_in_rect(&frame);
        ui.painter().circle(at, 3.0, OVERLAY_INK, Stroke::new(1.5, OVERLAY_SHADE));
        let (anchor, nudge) = if corner == Align2::CENTER_CENTER {
            (Align2::CENTER_BOTTOM, vec2(0.0, -16.0))
        } else {
            (corner, corner.to_sign() * -10.0)
        };
        tag(ui, at + nudge, anchor, &format!("({u}, {v})"));
    }
}

fn readout(ui: &Ui, area: Rect, text: &str) {
    tag(ui, pos2(area.left() + 14.0, area.bottom() - 10.0), Align2::LEFT_BOTTOM, text);
}
