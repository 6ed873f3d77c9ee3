//! Play, pause, scrub, speed and the loop range; and the keys of the chosen clip.

mod batching;
mod clips;
mod lanes;
mod ruler;

use egui::{Rect, Ui, vec2};

use self::batching::Batching;
use super::clock::FRAME_SECS;
use super::widgets::{Icon, bar, choice, icon_toggle, number_field, number_input};
use super::{Command, Session};
use crate::material::{Range, tidy};
use crate::words::tr;

/// A shorter ruler could not be aimed at.
const MIN_RULER_WIDTH: f32 = 20.0;
const SECONDS: Range = Range { min: 0.0, max: ruler::PAGE_SECS, step: Some(0.01), stated: false };

#[derive(Default)]
pub struct Timeline {
    batching: Batching,
}

impl Timeline {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.y = 0.0;
        clips::header_ui(ui, session);
        let mut scale = None;
        bar(ui, |left, right| {
            transport_ui(left, session);
            right.allocate_ui(vec2(62.0, 22.0), |ui| {
                let speeds = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0].map(|speed| (speed, format!("{speed}×")));
                choice(ui, tr!(timeline_speed), &mut session.clock.speed, &speeds)
            });
            clips::menu_ui(right, session);
            if session.clip().is_none() {
                loop_ui(right, session);
            }
            let rect = Rect::from_x_y_ranges(
                left.min_rect().right() + 14.0..=right.min_rect().left() - 14.0,
                left.max_rect().y_range(),
            );
            if rect.width() > MIN_RULER_WIDTH {
                scale = Some(ruler::ui(left, rect, session));
            }
        });
        if let (Some(scale), Some(_)) = (scale, session.clip()) {
            self.batching.update(session);
            lanes::ui(ui, session, scale, &self.batching);
            clips::footer_ui(ui, session);
        }
    }
}

fn transport_ui(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_playing = session.clock.is_playing;
    Command::Restart.icon_button(ui, session, Icon::SkipBack, false);
    Command::PreviousFrame.icon_button(ui, session, Icon::StepBack, false);
    Command::PlayPause.icon_button(ui, session, if is_playing { Icon::Pause } else { Icon::Play }, is_playing);
    Command::NextFrame.icon_button(ui, session, Icon::StepForward, false);
    ui.add_space(4.0);
    let clock = &mut session.clock;
    let time = number_input(ui, tr!(timeline_time_in_seconds), &mut clock.time_secs, SECONDS, 56.0);
    if time.inner || time.response.has_focus() {
        (clock.is_playing, clock.time_secs) = (false, clock.time_secs.max(0.0));
    }
}

fn loop_ui(ui: &mut Ui, session: &mut Session) {
    let range = &mut session.document.preset.stage.loop_secs;
    if let Some([start, end]) = range {
        if number_field(ui, tr!(timeline_loop_end), end, SECONDS, 42.0) {
            *end = end.max(tidy(*start + FRAME_SECS));
        }
        if number_field(ui, tr!(timeline_loop_start), start, SECONDS, 42.0) {
            *start = start.min(tidy(*end - FRAME_SECS)).max(0.0);
        }
    }
    let is_on = range.is_some() || session.is_finding_loop();
    if icon_toggle(ui, Icon::Repeat, tr!(window_loop), is_on).clicked() {
        session.set_looping(!is_on);
    }
}
