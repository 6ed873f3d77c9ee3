//! The row of a property while a clip is chosen.

use egui::Ui;

use super::{actions, value};
use crate::material::{Control, Numbers};
use crate::ui::Session;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, banner, icon_button, icon_toggle, padded, row_with};
use crate::words::tr;

/// Says that the controls below now change the clip.
pub fn reminder_ui(ui: &mut Ui, session: &Session) {
    let Some(name) = session.clip_name() else { return };
    padded(ui, |ui| banner(ui, Icon::Clapperboard, palette(ui).motion, &tr!(clips_reminder, name)));
}

pub fn ui(ui: &mut Ui, session: &mut Session, control: &Control, kind: &Numbers) {
    let Some(clip) = session.clip() else { return };
    let (name, label) = (&control.name, control.label());
    let is_moved = clip.keys.contains_key(name);
    let key = if session.clock.is_playing { None } else { clip.key_at(name, session.clock.time_secs) };
    let mut numbers = session.numbers_now(control);
    let (mut is_edited, mut toggles, mut leaves) = (false, false, false);
    let response = row_with(ui, label, is_moved, |ui, actions| {
        is_edited = value::field(ui, label, kind, &mut numbers);
        let (icon, action) = match key {
            Some(_) => (Icon::Diamond, tr!(clips_remove_key_of, label)),
            None => (Icon::DiamondPlus, tr!(clips_set_key_of, label)),
        };
        toggles = icon_toggle(actions, icon, &action, key.is_some()).clicked();
        leaves = is_moved && icon_button(actions, Icon::RotateCcw, &tr!(clips_remove_keys_of, label)).clicked();
    });
    actions::tooltip(response, control);
    if is_edited || (toggles && key.is_none()) {
        return session.set_key(control, &numbers);
    }
    let Some(clip) = session.document.preset.material.playing_clip_mut() else { return };
    if toggles && let Some(index) = key {
        clip.remove_key(name, index);
    } else if leaves {
        clip.keys.shift_remove(name);
    }
}
