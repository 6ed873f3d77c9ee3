//! Where a sprite frame lies in its picture.

use std::ops::Range;

/// The part of a picture that is one sprite frame, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// x, y, width and height from the picture's top-left. The size is that of the upright frame.
    /// Packers sometimes let it hang over the picture's edge.
    pub rect: [i64; 4],
    /// Whether it is stored turned 90 degrees clockwise.
    pub rotated: bool,
    /// For slicing: left, top, right, bottom.
    pub borders: [f32; 4],
    /// The clear space that was trimmed away: left, top, right, bottom.
    pub margins: [f32; 4],
}

impl Region {
    /// `offset` leads from the centre of the untrimmed frame to the centre of `rect`, with y up.
    pub(super) fn trimmed(rect: [f64; 4], rotated: bool, untrimmed: [f64; 2], offset: [f64; 2]) -> Self {
        let [across, down] = [0, 1].map(|axis| (untrimmed[axis].max(rect[axis + 2]) - rect[axis + 2]) / 2.0);
        let margins = [across + offset[0], down - offset[1], across - offset[0], down + offset[1]];
        Self {
            rect: rect.map(|side| side as i64),
            rotated,
            borders: [0.0; 4],
            margins: margins.map(|side| side as f32),
        }
    }

    /// A rectangle whose margins are the rest of the picture.
    pub fn within(rect: [u32; 4], [picture_width, picture_height]: [u32; 2]) -> Self {
        let [x, y, width, height] = rect.map(|side| side as f32);
        Self {
            rect: rect.map(i64::from),
            margins: [x, y, picture_width as f32 - x - width, picture_height as f32 - y - height],
            ..Self::default()
        }
    }

    /// Whether it has pixels, and all of them lie in a picture of this size.
    pub fn fits(&self, size_px: [u32; 2]) -> bool {
        self.extents()
            .iter()
            .zip(size_px)
            .all(|(extent, side)| !extent.is_empty() && extent.start >= 0 && extent.end <= side.into())
    }

    /// Whether any of its pixels lies in a picture of this size.
    pub fn overlaps(&self, size_px: [u32; 2]) -> bool {
        self.extents().iter().zip(size_px).all(|(extent, side)| extent.start.max(0) < extent.end.min(side.into()))
    }

    /// The columns and the rows of the picture that it covers.
    fn extents(&self) -> [Range<i64>; 2] {
        let [x, y, width, height] = self.rect;
        let (across, down) = if self.rotated { (height, width) } else { (width, height) };
        [x..x.saturating_add(across), y..y.saturating_add(down)]
    }
}
