//! Where a node's own space lies in its parent's, or in the world.

use std::ops::Mul;

/// Where the x, y and z axes point, and where the origin lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    pub axes: [[f64; 3]; 3],
    pub origin: [f64; 3],
}

impl Matrix {
    pub const IDENTITY: Self = Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], origin: [0.0; 3] };

    /// Scales, then turns by a quaternion.
    pub(super) fn scaled_and_turned(scale: [f64; 3], [x, y, z, w]: [f64; 4]) -> Self {
        let turned = [
            [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)],
            [2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + w * x)],
            [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y)],
        ];
        Self { axes: [0, 1, 2].map(|axis| turned[axis].map(|part| part * scale[axis])), ..Self::IDENTITY }
    }

    /// Leans x towards y, and y towards x.
    pub(super) fn skewed([x_degrees, y_degrees]: [f64; 2]) -> Self {
        let [x, y] = [x_degrees, y_degrees].map(|degrees| degrees.to_radians().tan());
        Self { axes: [[1.0, y, 0.0], [x, 1.0, 0.0], [0.0, 0.0, 1.0]], ..Self::IDENTITY }
    }

    /// Where a point of the node's plane lies.
    pub fn place(&self, [x, y]: [f64; 2]) -> [f64; 3] {
        let along = self.turn([x, y, 0.0]);
        [0, 1, 2].map(|axis| self.origin[axis] + along[axis])
    }

    fn turn(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.axes[0][axis] * x + self.axes[1][axis] * y + self.axes[2][axis] * z)
    }
}

impl Mul for Matrix {
    type Output = Self;

    /// `inner` acts first.
    fn mul(self, inner: Self) -> Self {
        let along = self.turn(inner.origin);
        Self {
            axes: inner.axes.map(|axis| self.turn(axis)),
            origin: [0, 1, 2].map(|axis| self.origin[axis] + along[axis]),
        }
    }
}
