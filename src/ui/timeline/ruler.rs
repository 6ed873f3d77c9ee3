//! The ruler: its ticks, the loop's handles and the playhead.

use egui::{Align2, FontId, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2};

use crate::material::{Motion, tidy};
use crate::ui::Session;
use crate::ui::clock::FRAME_SECS;
use crate::ui::session::KEY_STEP_SECS;
use crate::ui::theme::{BAR_HEIGHT, palette};
use crate::ui::widgets::{held_while_dragging, number};
use crate::words::tr;

/// How much time the ruler shows when nothing says otherwise.
pub const PAGE_SECS: f64 = 10.0;
/// Room for a tick's number.
const MIN_TICK_GAP: f64 = 44.0;
/// The playhead comes to rest on a clip's key from this many points away, so that a slider changes that key.
const KEY_PULL: f32 = 5.0;

/// Where times are on screen.
#[derive(Clone, Copy)]
pub struct Scale {
    pub across: Rangef,
    secs: [f64; 2],
    step_secs: f64,
}

impl Scale {
    pub fn x_of(self, time: f64) -> f32 {
        let [first, last] = self.secs;
        lerp(self.across, ((time - first) / (last - first)).clamp(0.0, 1.0) as f32)
    }

    pub fn time_at(self, x: f32) -> f64 {
        let [first, last] = self.secs;
        let time = lerp(first..=last, f64::from(remap_clamp(x, self.across, 0.0..=0.9999)));
        (time / self.step_secs).round() * self.step_secs
    }

    /// Pauses with the playhead under the pointer.
    pub fn scrub(self, session: &mut Session, x: f32) {
        let keys = session.clip().into_iter().flat_map(|clip| clip.keys.values().flatten());
        let away = |time: &f64| (self.x_of(*time) - x).abs();
        let near = keys.map(|key| key.time).filter(|time| away(time) <= KEY_PULL);
        let time = near.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(self.time_at(x));
        (session.clock.time_secs, session.clock.is_playing) = (time, false);
    }
}

pub fn ui(ui: &mut Ui, rect: Rect, session: &mut Session) -> Scale {
    let response = ui.interact(rect.expand2(vec2(6.0, 0.0)), ui.scope_id().with("ruler"), Sense::click_and_drag());
    let scale = Scale {
        across: rect.x_range(),
        secs: held_while_dragging(ui, response.id, shown_secs(session)),
        step_secs: if session.clip().is_some() { KEY_STEP_SECS } else { FRAME_SECS },
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        scale.scrub(session, pointer.x);
    }
    response.widget_info(|| WidgetInfo::slider(true, session.clock.time_secs, tr!(timeline_timeline)));

    let (palette, painter, baseline) = (palette(ui), ui.painter().clone(), rect.top() + BAR_HEIGHT - 11.0);
    ticks_ui(ui, scale, baseline);
    if let Some(clip) = session.clip() {
        let stroke = Stroke::new(4.0, palette.motion.gamma_multiply(0.55));
        painter.hline(scale.x_of(0.0)..=scale.x_of(clip.length_secs()), baseline, stroke);
    } else {
        if let Some(range) = &mut session.document.preset.stage.loop_secs {
            loop_ui(ui, response.id, range, scale, baseline);
        }
        for time in driver_key_times(session).filter(|time| (scale.secs[0]..=scale.secs[1]).contains(time)) {
            painter.circle_filled(pos2(scale.x_of(time), baseline), 3.0, palette.motion);
        }
    }
    let head = scale.x_of(session.clock.time_secs);
    painter.vline(head, baseline - 6.0..=baseline + 6.0, Stroke::new(1.5, palette.strong));
    painter.circle_filled(pos2(head, baseline), 3.5, palette.strong);
    scale
}

/// A clip or a loop gets room after its end, to be made longer in.
fn shown_secs(session: &Session) -> [f64; 2] {
    let now = session.clock.time_secs;
    if let Some(clip) = session.clip() {
        let end =
            (clip.length_secs() * 1.25).max(clip.cycle_secs()).max(if session.clock.is_playing { 0.0 } else { now });
        return [0.0, ((end * 2.0).ceil() / 2.0).max(1.0)];
    }
    let page = (now / PAGE_SECS).floor() * PAGE_SECS;
    let loop_secs = session.document.preset.stage.loop_secs;
    loop_secs.map_or([page, page + PAGE_SECS], |[_, end]| [0.0, (end * 1.25).ceil().max(1.0)])
}

fn ticks_ui(ui: &Ui, scale: Scale, baseline: f32) {
    let (palette, painter, [first, last]) = (palette(ui), ui.painter(), scale.secs);
    painter.hline(scale.across, baseline, Stroke::new(2.0, palette.hover));
    let least = (last - first) * MIN_TICK_GAP / f64::from(scale.across.span());
    let tick = [1.0, 2.0, 5.0, 10.0]
        .map(|step| step * 10_f64.powf(least.log10().floor()))
        .into_iter()
        .find(|tick| *tick >= least)
        .unwrap_or(least);
    for time in (0..=((last - first) / tick) as usize).map(|index| first + index as f64 * tick) {
        painter.vline(scale.x_of(time), baseline - 4.0..=baseline, Stroke::new(1.0, palette.hover));
        let at = pos2(scale.x_of(time), baseline - 6.0);
        painter.text(at, Align2::CENTER_BOTTOM, number(time), FontId::proportional(10.0), palette.subdued);
    }
}

fn loop_ui(ui: &Ui, id: egui::Id, range: &mut [f64; 2], scale: Scale, baseline: f32) {
    let (accent, painter) = (palette(ui).accent, ui.painter());
    painter.hline(scale.x_of(range[0])..=scale.x_of(range[1]), baseline, Stroke::new(4.0, accent.gamma_multiply(0.55)));
    for (end, name) in [tr!(timeline_loop_start_handle), tr!(timeline_loop_end_handle)].into_iter().enumerate() {
        let grip = Rect::from_center_size(pos2(scale.x_of(range[end]), baseline + 2.0), vec2(12.0, 14.0));
        let dragged =
            ui.interact(grip, id.with(end), Sense::drag()).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        dragged.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
        if let Some(time) = dragged.interact_pointer_pos().map(|pointer| scale.time_at(pointer.x)) {
            range[end] = tidy(if end == 0 { time.min(range[1] - FRAME_SECS) } else { time.max(range[0] + FRAME_SECS) });
        }
        painter.rect_filled(grip.shrink2(vec2(4.0, 2.0)), 1.5, accent);
    }
}

fn driver_key_times(session: &Session) -> impl Iterator<Item = f64> {
    let drivers = session.document.preset.material.drivers.values();
    drivers
        .flat_map(|driver| if let Motion::Keyframes { keys, .. } = &driver.motion { &keys[..] } else { &[] })
        .map(|key| key.time)
}
