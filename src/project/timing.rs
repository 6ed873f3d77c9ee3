//! When each frame of a run shows.

/// A time computed as n / fps can fall just short of frame n.
const SLACK: f64 = 1e-6;

/// It starts again at its end, since a preview is there to be watched.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    /// In order: when each begins, and the frame's place in its list. Nothing empties the Sprite.
    pub keys: Vec<(f64, Option<usize>)>,
    pub length: f64,
    /// How much of the length passes in a second.
    pub speed: f64,
    /// Whether every other round goes backwards.
    pub bounces: bool,
    pub is_reversed: bool,
}

impl Timing {
    /// `count` frames of one length.
    pub fn even(count: usize, fps: f64) -> Self {
        let keys = (0..count).map(|index| (index as f64, Some(index))).collect();
        Self { keys, length: count as f64, speed: fps, ..Self::default() }
    }

    pub fn frame_at(&self, time_secs: f64) -> Option<usize> {
        let place = (time_secs * self.speed + SLACK).rem_euclid(self.round());
        let place = place.min(2.0 * self.length - place);
        let place = if self.is_reversed { self.length - place } else { place };
        self.keys[self.keys.partition_point(|(start, _)| *start <= place).saturating_sub(1)].1
    }

    /// Until it starts again.
    pub fn cycle_secs(&self) -> f64 {
        self.round() / self.speed.abs()
    }

    fn round(&self) -> f64 {
        if self.bounces { 2.0 * self.length } else { self.length }
    }
}
