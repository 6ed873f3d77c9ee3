//! The part of its node that a filled sprite covers.

use std::f32::consts::TAU;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Unknown;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fill {
    #[serde(rename = "type")]
    pub fill_type: FillType,
    /// A fraction of the node's width or height, or of a turn counter-clockwise from +x.
    pub start: f64,
    /// As `start`. A negative one runs the other way.
    pub range: f64,
    /// What a radial fill turns round, in fractions of the node from its bottom-left.
    pub center: [f64; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FillType {
    Horizontal,
    Vertical,
    Radial,
}

impl Default for Fill {
    fn default() -> Self {
        Self { fill_type: FillType::Horizontal, start: 0.0, range: 1.0, center: [0.5; 2], unknown: Unknown::new() }
    }
}

impl Fill {
    /// Where it begins and ends, the lesser first.
    fn ends(&self) -> [f64; 2] {
        [self.start + self.range.min(0.0), self.start + self.range.max(0.0)]
    }

    /// The fractions of a side that a bar covers.
    pub(super) fn bar(&self) -> [f32; 2] {
        self.ends().map(|end| end.clamp(0.0, 1.0) as f32)
    }

    /// The triangles of a radial fill, in fractions of the node: a fan from the centre to each side, cut to the range.
    pub(super) fn fan(&self, node: [f32; 2]) -> Vec<[f32; 2]> {
        let center = self.center.map(|fraction| fraction.clamp(0.0, 1.0) as f32);
        let start = self.ends()[0].rem_euclid(1.0) as f32 * TAU;
        let end = start + self.range.abs().min(1.0) as f32 * TAU;
        // Angles are measured in pixels, not in fractions.
        let angle_of = |[x, y]: [f32; 2]| ((y - center[1]) * node[1]).atan2((x - center[0]) * node[0]);
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let mut points = Vec::new();
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let level_axis = 1 - side % 2;
            let distance = from[level_axis] - center[level_axis];
            if distance == 0.0 {
                continue;
            }
            let on_side = |angle: f32| {
                let heading = [angle.cos() / node[0], angle.sin() / node[1]];
                [0, 1].map(|axis| (center[axis] + heading[axis] * distance / heading[level_axis]).clamp(0.0, 1.0))
            };
            let sweep = (angle_of(to) - angle_of(from)).rem_euclid(TAU);
            for first in [-1.0, 0.0, 1.0, 2.0].map(|turns| angle_of(from) + turns * TAU) {
                if first < end && first + sweep > start && start < end {
                    let leading = if first < start { on_side(start) } else { from };
                    points.extend([center, leading, if first + sweep > end { on_side(end) } else { to }]);
                }
            }
        }
        points
    }
}
