//! Play, pause, scrub, speed and the loop range.

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2};

use super::clock::FRAME_SECS;
use super::theme::{BAR_HEIGHT, palette};
use super::widgets::{Icon, bar, choice, held_while_dragging, icon_toggle, number, number_field, number_input};
use super::{Command, Session};
use crate::material::{Motion, Range, tidy};
use crate::words::tr;

/// How much time the ruler shows when nothing says otherwise.
const PAGE_SECS: f64 = 10.0;
/// A shorter ruler could not be aimed at.
const MIN_RULER_WIDTH: f32 = 20.0;
/// Room for a tick's number.
const MIN_TICK_GAP: f64 = 44.0;
const SECONDS: Range = Range { min: 0.0, max: PAGE_SECS, step: Some(0.01), stated: false };

pub fn ui(ui: &mut Ui, session: &mut Session) {
    bar(ui, |left, right| {
        left.spacing_mut().item_spacing.x = 2.0;
        Command::Restart.icon_button(left, session, Icon::SkipBack, false);
        Command::PreviousFrame.icon_button(left, session, Icon::StepBack, false);
        Command::PlayPause.icon_button(
            left,
            session,
            if session.clock.is_playing { Icon::Pause } else { Icon::Play },
            session.clock.is_playing,
        );
        Command::NextFrame.icon_button(left, session, Icon::StepForward, false);
        left.add_space(4.0);
        let clock = &mut session.clock;
        let time = number_input(left, tr!(timeline_time_in_seconds), &mut clock.time_secs, SECONDS, 56.0);
        if time.inner || time.response.has_focus() {
            (clock.is_playing, clock.time_secs) = (false, clock.time_secs.max(0.0));
        }
        right.allocate_ui(vec2(62.0, 22.0), |ui| {
            choice(
                ui,
                tr!(timeline_speed),
                &mut clock.speed,
                &[0.1, 0.25, 0.5, 1.0, 2.0, 4.0].map(|speed| (speed, format!("{speed}×"))),
            )
        });
        loop_ui(right, session);
        let rect = Rect::from_x_y_ranges(
            left.min_rect().right() + 14.0..=right.min_rect().left() - 14.0,
            left.max_rect().y_range(),
        );
        if rect.width() > MIN_RULER_WIDTH {
            ruler_ui(left, rect, session);
        }
    });
}

fn loop_ui(ui: &mut Ui, session: &mut Session) {
    let natural = session.document.preset.loop_secs();
    let range = &mut session.document.preset.stage.loop_secs;
    if let Some([start, end]) = range {
        if number_field(ui, tr!(timeline_loop_end), end, SECONDS, 42.0) {
            *end = end.max(tidy(*start + FRAME_SECS));
        }
        if number_field(ui, tr!(timeline_loop_start), start, SECONDS, 42.0) {
            *start = start.min(tidy(*end - FRAME_SECS)).max(0.0);
        }
    }
    if icon_toggle(ui, Icon::Repeat, tr!(window_loop), range.is_some()).clicked() {
        *range = if range.is_some() { None } else { Some(natural) };
    }
}

fn key_times(session: &Session) -> impl Iterator<Item = f64> {
    let drivers = session.document.preset.material.drivers.values();
    drivers
        .flat_map(|driver| if let Motion::Keyframes { keys, .. } = &driver.motion { &keys[..] } else { &[] })
        .map(|key| key.time)
}

fn ruler_ui(ui: &mut Ui, rect: Rect, session: &mut Session) {
    let response = ui.interact(rect.expand2(vec2(6.0, 0.0)), ui.scope_id().with("ruler"), Sense::click_and_drag());
    let loop_secs = session.document.preset.stage.loop_secs;
    let page = (session.clock.time_secs / PAGE_SECS).floor() * PAGE_SECS;
    let wanted = loop_secs.map_or([page, page + PAGE_SECS], |[_, end]| [0.0, (end * 1.25).ceil().max(1.0)]);
    let [first, last] = held_while_dragging(ui, response.id, wanted);
    let x_of = |time: f64| lerp(rect.x_range(), ((time - first) / (last - first)).clamp(0.0, 1.0) as f32);
    let time_at = |x: f32| {
        (lerp(first..=last, f64::from(remap_clamp(x, rect.x_range(), 0.0..=0.9999))) / FRAME_SECS).round() * FRAME_SECS
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        (session.clock.time_secs, session.clock.is_playing) = (time_at(pointer.x), false);
    }
    response.widget_info(|| WidgetInfo::slider(true, session.clock.time_secs, tr!(timeline_timeline)));

    let (palette, painter, baseline) = (palette(ui), ui.painter().clone(), rect.top() + BAR_HEIGHT - 11.0);
    painter.hline(rect.x_range(), baseline, Stroke::new(2.0, palette.hover));
    let least = (last - first) * MIN_TICK_GAP / f64::from(rect.width());
    let tick = [1.0, 2.0, 5.0, 10.0]
        .map(|step| step * 10_f64.powf(least.log10().floor()))
        .into_iter()
        .find(|tick| *tick >= least)
        .unwrap_or(least);
    for time in (0..=((last - first) / tick) as usize).map(|index| first + index as f64 * tick) {
        painter.vline(x_of(time), baseline - 4.0..=baseline, Stroke::new(1.0, palette.hover));
        painter.text(
            pos2(x_of(time), baseline - 6.0),
            Align2::CENTER_BOTTOM,
            number(time),
            FontId::proportional(10.0),
            palette.subdued,
        );
    }
    if let Some(range) = &mut session.document.preset.stage.loop_secs {
        painter.hline(x_of(range[0])..=x_of(range[1]), baseline, Stroke::new(4.0, palette.accent.gamma_multiply(0.55)));
        for (end, name) in [tr!(timeline_loop_start_handle), tr!(timeline_loop_end_handle)].into_iter().enumerate() {
            let grip = Rect::from_center_size(pos2(x_of(range[end]), baseline + 2.0), vec2(12.0, 14.0));
            let dragged = ui
                .interact(grip, response.id.with(end), Sense::drag())
                .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
            dragged.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
            if let Some(time) = dragged.interact_pointer_pos().map(|pointer| time_at(pointer.x)) {
                range[end] =
                    tidy(if end == 0 { time.min(range[1] - FRAME_SECS) } else { time.max(range[0] + FRAME_SECS) });
            }
            painter.rect_filled(grip.shrink2(vec2(4.0, 2.0)), 1.5, palette.accent);
        }
    }
    for time in key_times(session).filter(|time| (first..=last).contains(time)) {
        painter.circle_filled(pos2(x_of(time), baseline), 3.0, palette.motion);
    }
    let head = x_of(session.clock.time_secs);
    painter.vline(head, baseline - 6.0..=baseline + 6.0, Stroke::new(1.5, palette.strong));
    painter.circle_filled(pos2(head, baseline), 3.5, palette.strong);
}
