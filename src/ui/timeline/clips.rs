//! The menu of clips, and the bars above and below the chosen one's keys.

use egui::{Button, Label, Popup, RichText, Ui, UiBuilder, vec2};

use crate::material::{ClipEnd, Range, keys, tidy};
use crate::ui::session::KEY_STEP_SECS;
use crate::ui::theme::{FIELD_HEIGHT, GAP, palette};
use crate::ui::widgets::{Icon, bar, choice, ease_choice, icon_button, icon_toggle, number_field};
use crate::ui::{Command, Session};
use crate::words::{text, tr};

const MENU_WIDTH: f32 = 190.0;
const NUMBER_WIDTH: f32 = 48.0;
const CHOICE_SIZE: egui::Vec2 = vec2(124.0, FIELD_HEIGHT);
const KEY_TIMES: Range = Range { min: 0.0, max: 3.0, step: Some(KEY_STEP_SECS), stated: false };

/// The one control that shows while no clip is chosen.
pub fn menu_ui(ui: &mut Ui, session: &mut Session) {
    let button = icon_toggle(ui, Icon::Clapperboard, tr!(clips_clips), session.clip().is_some());
    Popup::menu(&button.on_hover_text(tr!(clips_about))).show(|ui| {
        ui.set_min_width(MENU_WIDTH);
        let (material, has_chosen) = (&session.document.preset.material, session.clip().is_some());
        let mut picked = None;
        if !material.clips.is_empty() {
            if ui.add(Button::selectable(!has_chosen, tr!(clips_none))).clicked() {
                picked = Some(None);
            }
            for name in material.clips.keys() {
                if ui.add(Button::selectable(material.playing.as_ref() == Some(name), name)).clicked() {
                    picked = Some(Some(name.clone()));
                }
            }
            ui.separator();
        }
        if let Some(clip) = picked {
            session.choose_clip(clip);
        }
        Command::NewClip.menu_item(ui, session, None);
        if has_chosen {
            for command in [Command::RenameClip, Command::DuplicateClip, Command::DeleteClip] {
                command.menu_item(ui, session, None);
            }
        }
    });
}

/// The chosen clip's name, length and ending.
pub fn header_ui(ui: &mut Ui, session: &mut Session) {
    let Some(name) = session.clip_name().map(str::to_owned) else { return };
    bar(ui, |left, right| {
        let closes = icon_button(right, Icon::X, tr!(clips_close)).clicked();
        let Some(clip) = session.document.preset.material.playing_clip_mut() else { return };
        right.spacing_mut().item_spacing.x = GAP;
        let endings = [
            (ClipEnd::Release, tr!(clips_release)),
            (ClipEnd::Hold, tr!(clips_hold)),
            (ClipEnd::Loop, tr!(window_loop)),
            (ClipEnd::PingPong, tr!(inspector_back_and_forth)),
        ];
        right.allocate_ui(CHOICE_SIZE, |ui| choice(ui, tr!(clips_ending), &mut clip.end, &endings));
        right.weak(tr!(clips_ending)).on_hover_text(tr!(clips_ending_tip));
        right.add_space(GAP);
        let (old_secs, mut length_secs) = (clip.length_secs(), clip.length_secs());
        right.add_enabled_ui(old_secs > 0.0, |ui| {
            if number_field(ui, tr!(clips_length), &mut length_secs, KEY_TIMES, NUMBER_WIDTH) {
                clip.stretch_to(length_secs.max(KEY_STEP_SECS));
                session.clock.time_secs *= clip.length_secs() / old_secs;
            }
        });
        right.weak(tr!(clips_length)).on_hover_text(tr!(clips_length_tip));

        left.set_max_width(right.min_rect().left() - left.max_rect().left() - GAP);
        left.add_space(4.0);
        let ink = palette(left).motion;
        left.label(RichText::new(Icon::Clapperboard.unicode()).size(14.0).color(ink));
        left.add(Label::new(RichText::new(&name).color(ink)).truncate());
        if closes {
            session.choose_clip(None);
        }
    });
}

/// The key at the playhead, and how the game plays the clip.
pub fn footer_ui(ui: &mut Ui, session: &mut Session) {
    let Some(name) = session.clip_name().map(str::to_owned) else { return };
    bar(ui, |left, right| {
        key_ui(left, session);
        let line = game_line(&name);
        if icon_button(right, Icon::Copy, tr!(clips_copy_line)).clicked() {
            right.ctx().copy_text(line.clone());
            session.confirm(text!(clips_copied_line));
        }
        let room = right.available_rect_before_wrap().with_min_x(left.min_rect().right() + 2.0 * GAP);
        right
            .new_child(UiBuilder::new().max_rect(room))
            .add(Label::new(RichText::new(line).monospace().weak()).truncate());
    });
}

fn key_ui(ui: &mut Ui, session: &mut Session) {
    ui.add_space(4.0);
    let Some((property, index)) = session.chosen_key() else { return };
    let clip = session.document.preset.material.playing_clip_mut();
    let Some(keys) = clip.and_then(|clip| clip.keys.get_mut(&property)) else { return };
    let room = keys::room_of(keys, index, KEY_STEP_SECS);
    let key = &mut keys[index];
    if number_field(ui, tr!(inspector_key_time), &mut key.time, KEY_TIMES, NUMBER_WIDTH) {
        key.time = tidy(key.time.clamp(*room.start(), *room.end()));
        session.clock.time_secs = key.time;
    }
    ui.allocate_ui(CHOICE_SIZE, |ui| ease_choice(ui, &mut key.ease)).response.on_hover_text(tr!(clips_ease_tip));
    Command::RemoveKey.icon_button(ui, session, Icon::Trash, false);
}

fn game_line(clip: &str) -> String {
    format!("SpriteFx.play(this.node, {});", serde_json::Value::from(clip))
}
