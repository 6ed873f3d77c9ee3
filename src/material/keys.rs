//! Values at moments, and the curve through them: what the keyframe driver and clips are made of.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ease, Value};
use crate::stage::Unknown;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Key {
    /// Seconds.
    pub time: f64,
    pub value: Value,
    /// How the value moves on to the next key.
    #[serde(default)]
    pub ease: Ease,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Key {
    pub fn new(time: f64, numbers: &[f64], ease: Ease) -> Self {
        Self { time, value: Value::from_numbers(numbers), ease, unknown: Unknown::new() }
    }
}

pub fn sort(keys: &mut [Key]) {
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
}

/// Before the first key and after the last, that key's numbers.
pub fn numbers_at(keys: &[Key], time: f64) -> Vec<f64> {
    let next = keys.partition_point(|key| key.time <= time);
    match (keys[..next].last(), keys.get(next)) {
        (Some(from), Some(to)) => {
            from.value.mix(&to.value, from.ease.apply((time - from.time) / (to.time - from.time)))
        }
        (from, to) => from.or(to).and_then(|key| key.value.numbers()).unwrap_or_default(),
    }
}

/// Adds a key that eases as the one before it does, or else by `ease`. Returns its index.
pub fn insert(keys: &mut Vec<Key>, time: f64, numbers: &[f64], ease: Ease) -> usize {
    let index = keys.partition_point(|key| key.time <= time);
    keys.insert(index, Key::new(time, numbers, keys[..index].last().map_or(ease, |previous| previous.ease)));
    index
}

/// The times that a key can have and keep its place in the order, `gap` clear of its neighbours.
pub fn room_of(keys: &[Key], index: usize, gap: f64) -> RangeInclusive<f64> {
    let earliest = index.checked_sub(1).map_or(0.0, |previous| keys[previous].time + gap);
    let latest = keys.get(index + 1).map_or(f64::MAX, |next| next.time - gap);
    if earliest <= latest { earliest..=latest } else { keys[index].time..=keys[index].time }
}
