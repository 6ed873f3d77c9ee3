//! What moves a property, as a game's script would. A driver keeps no state: it is a function of its inputs.

use std::f64::consts::TAU;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Key, Value, keys};
use crate::stage::{Color, Layout, Unknown};

/// The loop's length when nothing else gives one.
pub const DEFAULT_LOOP_SECS: f64 = 4.0;
/// A longer cycle keeps a clock's numbers small; nobody means to watch it through.
pub const MAX_CYCLE_SECS: f64 = 30.0;
/// How many turns of the longest cycle are tried in search of a common one.
const MAX_TURNS: u32 = 100;
/// Periods are typed as decimals, so a whole number of turns is only nearly one.
const TURN_TOLERANCE: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
#[schemars(with = "Motion")]
pub struct Driver {
    #[serde(flatten)]
    pub motion: Motion,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Motion {
    /// `time * scale + offset`, modulo `wrap` if there is one, in every component.
    Clock {
        #[serde(default = "one")]
        scale: f64,
        #[serde(default)]
        offset: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        wrap: Option<f64>,
    },
    /// Width, height, and their reciprocals, in pixels; as many of the four as the property takes.
    Size {
        #[serde(default)]
        of: SizeOf,
        /// 0 for the width alone, 1 for the height alone.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        axis: Option<usize>,
        /// Whether the reciprocals come first: the size of one pixel in UV.
        #[serde(default)]
        inverse: bool,
    },
    /// From `from` to `to` and back, once each `period` seconds. `phase` is in periods.
    Wave {
        #[serde(default)]
        shape: WaveShape,
        from: Value,
        to: Value,
        #[serde(default = "one")]
        period: f64,
        #[serde(default)]
        phase: f64,
    },
    Keyframes {
        /// In order of time.
        keys: Vec<Key>,
        #[serde(default)]
        repeat: Repeat,
    },
    /// The node's colour and opacity.
    NodeColor,
    /// For a texture slot: the sprite's own picture.
    Sprite,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SizeOf {
    #[default]
    Sprite,
    Node,
    Canvas,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WaveShape {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
}

/// What happens after the last key. A cycle runs from time 0 to the last key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Repeat {
    #[default]
    Once,
    Loop,
    PingPong,
}

#[derive(Clone, Copy, Debug)]
pub struct DriverInputs {
    pub time_secs: f64,
    pub layout: Layout,
    pub node_color: Color,
}

fn one() -> f64 {
    1.0
}

impl From<Motion> for Driver {
    fn from(motion: Motion) -> Self {
        Self { motion, unknown: Unknown::new() }
    }
}

/// serde cannot tell which keys a flattened enum took, so the unknown ones are found by writing it out again.
impl TryFrom<serde_json::Value> for Driver {
    type Error = serde_json::Error;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        let mut motion = Motion::deserialize(&json)?;
        if let Motion::Keyframes { keys, .. } = &mut motion {
            keys::sort(keys);
        }
        let known = serde_json::to_value(&motion)?;
        let mut unknown = Unknown::deserialize(json)?;
        unknown.retain(|key, value| known.get(key).is_none() && !value.is_null());
        Ok(Self { motion, unknown })
    }
}

/// How long it is until the drivers all start again.
pub(super) fn loop_length_secs<'a>(drivers: impl Iterator<Item = &'a Driver>) -> f64 {
    let cycles: Vec<f64> = drivers.filter_map(|driver| driver.motion.cycle_secs()).collect();
    common_cycle(&cycles).unwrap_or(DEFAULT_LOOP_SECS)
}

/// The shortest time that holds a whole number of each cycle, or else the longest cycle.
pub fn common_cycle(cycles: &[f64]) -> Option<f64> {
    let longest = cycles.iter().copied().reduce(f64::max)?;
    let holds_all =
        |secs: &f64| cycles.iter().all(|cycle| (secs / cycle - (secs / cycle).round()).abs() < TURN_TOLERANCE);
    let multiples = (1..=MAX_TURNS).map(|turns| longest * f64::from(turns));
    multiples.take_while(|secs| *secs <= MAX_CYCLE_SECS).find(holds_all).or(Some(longest))
}

impl Motion {
    /// How long it takes to play through, if it ever does.
    pub fn cycle_secs(&self) -> Option<f64> {
        let secs = match self {
            Self::Clock { scale, wrap, .. } => (*wrap)? / scale.abs(),
            Self::Wave { period, .. } => *period,
            Self::Keyframes { keys, repeat: Repeat::PingPong } => 2.0 * keys.last()?.time,
            Self::Keyframes { keys, .. } => keys.last()?.time,
            Self::Size { .. } | Self::NodeColor | Self::Sprite => return None,
        };
        Some(secs).filter(|secs| *secs > 0.0 && *secs <= MAX_CYCLE_SECS)
    }

    pub fn depends_on_time(&self) -> bool {
        matches!(self, Self::Clock { .. } | Self::Wave { .. } | Self::Keyframes { .. })
    }

    /// The numbers for a property of `count` components. It may give fewer, and for a texture gives none.
    pub fn numbers(&self, inputs: &DriverInputs, count: usize) -> Vec<f64> {
        let time = inputs.time_secs;
        let mut numbers = match self {
            Self::Clock { scale, offset, wrap } => {
                let value = time * scale + offset;
                vec![wrap.filter(|wrap| *wrap > 0.0).map_or(value, |wrap| value.rem_euclid(wrap)); count]
            }
            Self::Size { of, axis, inverse } => {
                let Layout { sprite, node, canvas, .. } = inputs.layout;
                let [width, height] = [sprite, node, canvas][*of as usize].map(f64::from);
                let mut sizes = vec![width, height, 1.0 / width, 1.0 / height];
                sizes.rotate_left(if *inverse { 2 } else { 0 } + axis.unwrap_or(0).min(1));
                sizes
            }
            Self::Wave { shape, from, to, period, phase } => {
                let turn = if *period > 0.0 { time / period + phase } else { *phase }.rem_euclid(1.0);
                from.mix(to, shape.height(turn))
            }
            Self::Keyframes { keys, repeat } => {
                keys::numbers_at(keys, repeat.local_time(time, keys.last().map_or(0.0, |last| last.time)))
            }
            Self::NodeColor => inputs.node_color.levels().map(f64::from).into(),
            Self::Sprite => Vec::new(),
        };
        numbers.truncate(count);
        numbers
    }
}

impl WaveShape {
    fn height(self, turn: f64) -> f64 {
        match self {
            Self::Sine => 0.5 - 0.5 * (turn * TAU).cos(),
            Self::Triangle => 1.0 - (2.0 * turn - 1.0).abs(),
            Self::Square => (2.0 * turn).floor(),
            Self::Saw => turn,
        }
    }
}

impl Repeat {
    pub(super) fn local_time(self, time: f64, length: f64) -> f64 {
        match self {
            Self::Loop if length > 0.0 => time.rem_euclid(length),
            Self::PingPong if length > 0.0 => length - (time.rem_euclid(2.0 * length) - length).abs(),
            _ => time,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::material::Preset;

    fn at(driver: &serde_json::Value, time_secs: f64, count: usize) -> Vec<f64> {
        let layout = Layout { canvas: [200, 100], node: [20, 10], origin: [0.0; 2], sprite: [8, 4] };
        Driver::try_from(driver.clone())
            .unwrap()
            .motion
            .numbers(&DriverInputs { time_secs, layout, node_color: Color::WHITE }, count)
    }

    #[test]
    fn clock_size_and_wave() {
        assert_eq!(at(&json!({ "kind": "clock", "scale": 2, "offset": 0.5, "wrap": 3 }), 2.0, 1), [1.5]);
        assert_eq!(at(&json!({ "kind": "size" }), 0.0, 4), [8.0, 4.0, 0.125, 0.25]);
        assert_eq!(at(&json!({ "kind": "size", "of": "canvas", "axis": 1, "inverse": true }), 0.0, 1), [0.01]);
        assert_eq!(at(&json!({ "kind": "wave", "from": [0, 4], "to": [2, 0], "period": 2 }), 1.0, 2), [2.0, 0.0]);
    }

    #[test]
    fn the_default_loop_ends_where_every_driver_starts_again() {
        let loop_of = |drivers: serde_json::Value| {
            let mut preset = Preset::default();
            preset.material.drivers = serde_json::from_value(drivers).unwrap();
            preset.loop_secs()
        };
        let wave = |period: f64| json!({ "kind": "wave", "from": 0, "to": 1, "period": period });
        assert_eq!(loop_of(json!({ "a": { "kind": "clock", "wrap": 3600 } })), [0.0, DEFAULT_LOOP_SECS]);
        assert_eq!(loop_of(json!({ "a": { "kind": "clock", "scale": -2, "wrap": 3 }, "b": wave(1.0) })), [0.0, 3.0]);
        assert_eq!(loop_of(json!({ "a": wave(7.13), "b": wave(1.0) })), [0.0, 7.13]);
    }

    #[test]
    fn keyframes_ease_and_repeat() {
        let keys = json!([{ "time": 2, "value": 8 }, { "time": 0, "value": 0, "ease": "in" }]);
        let driver = |repeat: &str| json!({ "kind": "keyframes", "keys": keys, "repeat": repeat });
        assert_eq!(at(&driver("once"), 1.0, 1), [2.0]);
        assert_eq!(at(&driver("once"), 9.0, 1), [8.0]);
        assert_eq!(at(&driver("loop"), 2.5, 1), [0.5]);
        assert_eq!(at(&driver("ping-pong"), 2.5, 1), [4.5]);
    }
}
