//! A named animation of some properties, which a game plays when something happens. Like a driver, it keeps no state.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Ease, Key, Repeat, Value, keys, tidy};
use crate::stage::Unknown;

/// A key this near a time is the key at that time. It is half of the finest step that the window offers.
const SAME_MOMENT_SECS: f64 = 0.005;

/// A named animation. It lasts until its last key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Clip {
    /// For each property that it moves, the keys in order of time.
    #[serde(deserialize_with = "sorted_keys")]
    pub keys: IndexMap<String, Vec<Key>>,
    pub end: ClipEnd,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// What happens after a clip's last key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ClipEnd {
    /// The properties return to the material's values.
    #[default]
    Release,
    /// They keep their last values.
    Hold,
    Loop,
    PingPong,
}

fn sorted_keys<'de, D: Deserializer<'de>>(deserializer: D) -> Result<IndexMap<String, Vec<Key>>, D::Error> {
    let mut tracks = IndexMap::<String, Vec<Key>>::deserialize(deserializer)?;
    for keys in tracks.values_mut() {
        keys::sort(keys);
    }
    Ok(tracks)
}

impl ClipEnd {
    fn repeat(self) -> Repeat {
        match self {
            Self::Release | Self::Hold => Repeat::Once,
            Self::Loop => Repeat::Loop,
            Self::PingPong => Repeat::PingPong,
        }
    }
}

impl Clip {
    pub fn length_secs(&self) -> f64 {
        self.keys.values().filter_map(|keys| keys.last()).map(|key| key.time).fold(0.0, f64::max)
    }

    /// How long it takes to play through: there and back, if it goes back.
    pub fn cycle_secs(&self) -> f64 {
        if self.end == ClipEnd::PingPong { 2.0 * self.length_secs() } else { self.length_secs() }
    }

    /// A property's numbers at a time since the clip began. Nothing if the clip leaves the property to the material.
    pub fn numbers(&self, property: &str, time_secs: f64) -> Option<Vec<f64>> {
        let keys = self.keys.get(property)?;
        let length_secs = self.length_secs();
        if keys.is_empty() || (self.end == ClipEnd::Release && time_secs > length_secs) {
            return None;
        }
        Some(keys::numbers_at(keys, self.end.repeat().local_time(time_secs, length_secs)))
    }

    /// Makes the clip this long, with each key at the same share of it.
    pub fn stretch_to(&mut self, length_secs: f64) {
        let old_secs = self.length_secs();
        if old_secs > 0.0 && length_secs > 0.0 {
            for key in self.keys.values_mut().flatten() {
                key.time = tidy(key.time / old_secs * length_secs);
            }
        }
    }

    /// The index of a property's key at a time.
    pub fn key_at(&self, property: &str, time_secs: f64) -> Option<usize> {
        let away = |key: &Key| (key.time - time_secs).abs();
        let (index, nearest) =
            self.keys.get(property)?.iter().enumerate().min_by(|a, b| away(a.1).total_cmp(&away(b.1)))?;
        (away(nearest) <= SAME_MOMENT_SECS).then_some(index)
    }

    /// Changes the key at a time, or adds one. `ease` is for a key with none before it.
    pub fn set_key(&mut self, property: &str, time_secs: f64, numbers: &[f64], ease: Ease) {
        let existing = self.key_at(property, time_secs);
        let keys = self.keys.entry(property.into()).or_default();
        match existing {
            Some(index) => keys[index].value = Value::from_numbers(numbers),
            None => drop(keys::insert(keys, time_secs, numbers, ease)),
        }
    }

    /// With its last key, a property leaves the clip.
    pub fn remove_key(&mut self, property: &str, index: usize) {
        let Some(keys) = self.keys.get_mut(property) else { return };
        keys.remove(index);
        if keys.is_empty() {
            self.keys.shift_remove(property);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn clip(end: &str) -> Clip {
        let keys = json!({
            "long": [{ "time": 2, "value": 8 }, { "time": 0, "value": 0 }],
            "short": [{ "time": 0.5, "value": [1, 2] }, { "time": 1, "value": [3, 4] }],
        });
        serde_json::from_value(json!({ "keys": keys, "end": end })).unwrap()
    }

    #[test]
    fn each_ending_follows_the_last_key_of_the_whole_clip() {
        let at = |end: &str, time_secs: f64| ["long", "short"].map(|name| clip(end).numbers(name, time_secs));
        assert_eq!(at("release", 0.0), [Some(vec![0.0]), Some(vec![1.0, 2.0])]);
        assert_eq!(at("release", 2.0), [Some(vec![8.0]), Some(vec![3.0, 4.0])]);
        assert_eq!(at("release", 2.25), [None, None]);
        assert_eq!(at("hold", 9.0), at("release", 2.0));
        assert_eq!(at("loop", 2.75), [Some(vec![3.0]), Some(vec![2.0, 3.0])]);
        assert_eq!(at("ping-pong", 3.25), at("loop", 0.75));
        assert_eq!(clip("hold").numbers("other", 1.0), None);
        assert_eq!([clip("loop").cycle_secs(), clip("ping-pong").cycle_secs()], [2.0, 4.0]);
    }
}
