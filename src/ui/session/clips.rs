//! Editing clips. While one is chosen, a property's control shows and sets its key at the playhead.

use super::Session;
use crate::material::{Clip, ClipEnd, Control, Ease, tidy};

/// Keys are placed on hundredths of a second.
pub const KEY_STEP_SECS: f64 = 0.01;
/// How long the preview shows what follows a clip that plays once, before it plays the clip again.
const REST_SECS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    New,
    Rename,
    Duplicate,
}

impl Session {
    pub fn clip(&self) -> Option<&Clip> {
        self.document.preset.material.playing_clip()
    }

    pub(in crate::ui) fn clip_name(&self) -> Option<&str> {
        self.clip().and(self.document.preset.material.playing.as_deref())
    }

    /// The times that playback goes round.
    pub(in crate::ui) fn played_secs(&self) -> Option<[f64; 2]> {
        let Some(clip) = self.clip() else { return self.document.preset.stage.loop_secs };
        let repeats = matches!(clip.end, ClipEnd::Loop | ClipEnd::PingPong) && clip.cycle_secs() > 0.0;
        Some([0.0, clip.cycle_secs() + if repeats { 0.0 } else { REST_SECS }])
    }

    pub(in crate::ui) fn choose_clip(&mut self, name: Option<String>) {
        self.document.play(name);
        (self.clock.time_secs, self.keyed_property) = (0.0, None);
    }

    /// No other clip may have the name.
    pub(in crate::ui) fn name_clip(&mut self, naming: Naming, name: &str) {
        let material = &mut self.document.preset.material;
        let place = material.playing.as_ref().and_then(|chosen| material.clips.get_index_of(chosen));
        match (naming, place) {
            (Naming::Rename, Some(place)) => drop(material.clips.replace_index(place, name.into())),
            (Naming::Duplicate, Some(place)) => {
                material.clips.shift_insert(place + 1, name.into(), material.clips[place].clone());
            }
            _ => {
                material.clips.insert(name.into(), Clip::default());
                (self.clock.time_secs, self.clock.is_playing) = (0.0, false);
            }
        }
        material.playing = Some(name.into());
    }

    pub(in crate::ui) fn delete_clip(&mut self) {
        let material = &mut self.document.preset.material;
        if let Some(name) = material.playing.take() {
            material.clips.shift_remove(&name);
        }
    }

    /// Whether the control sets keys. A game can animate one number or vector of a material, and no more.
    pub(in crate::ui) fn sets_keys(&self, control: &Control) -> bool {
        let is_plain = control.numbers().is_some_and(|kind| kind.count == 1 && kind.ty.columns == 1);
        self.clip().is_some() && is_plain && !control.is_attribute
    }

    /// The numbers that the picture has now.
    pub(in crate::ui) fn numbers_now(&self, control: &Control) -> Vec<f64> {
        let material = &self.document.preset.material;
        let mut numbers = control.current(material, control.passes[0]);
        let count = numbers.len();
        let moved = self.shot().and_then(|shot| material.moved_numbers(&control.name, &shot.driver_inputs(), count));
        for (number, moved) in numbers.iter_mut().zip(moved.unwrap_or_default()) {
            *number = tidy(moved);
        }
        numbers
    }

    /// Pauses, and sets a key at the playhead. A property that is new to the clip starts from the value that it had.
    pub(in crate::ui) fn set_key(&mut self, control: &Control, numbers: &[f64]) {
        let (name, before, now) = (&control.name, self.numbers_now(control), self.clock.time_secs);
        let Some(clip) = self.document.preset.material.playing_clip_mut() else { return };
        let time_secs = match clip.key_at(name, now) {
            Some(index) => clip.keys[name][index].time,
            None => tidy((now / KEY_STEP_SECS).round() * KEY_STEP_SECS),
        };
        let is_stepped = control.numbers().is_some_and(|kind| kind.is_toggle || kind.is_whole);
        let ease = if is_stepped { Ease::Hold } else { Ease::Linear };
        if clip.keys.get(name).is_none_or(Vec::is_empty) {
            clip.set_key(name, 0.0, &before, ease);
        }
        clip.set_key(name, time_secs, numbers, ease);
        (self.clock.time_secs, self.clock.is_playing, self.keyed_property) = (time_secs, false, Some(name.clone()));
    }

    /// The property and index of the key that the paused playhead is on, in the lane last used.
    pub(in crate::ui) fn chosen_key(&self) -> Option<(String, usize)> {
        let property = self.keyed_property.as_ref()?;
        let index = self.clip()?.key_at(property, self.clock.time_secs)?;
        if self.clock.is_playing { None } else { Some((property.clone(), index)) }
    }

    pub(in crate::ui) fn remove_chosen_key(&mut self) {
        if let Some((property, index)) = self.chosen_key()
            && let Some(clip) = self.document.preset.material.playing_clip_mut()
        {
            clip.remove_key(&property, index);
        }
    }
}
