//! Many sprites by many looks: loading them, laying them out, and drawing them as one picture. Knows nothing of egui.

mod follow;
mod lettering;
mod load;
mod look;
mod period;
mod problem;
mod sheet;
pub mod snapshots;
mod subject;
mod table;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use self::follow::Follower;
pub use self::load::{Loader, LookSource, Order};
pub use self::look::{Cell, Look, Series};
pub use self::problem::GridProblem;
pub use self::sheet::{DEFAULT_BACKGROUND, Sheet};
pub use self::subject::Subject;
pub use self::table::{Content, Line, Part, Table};
use crate::source::{Diagnostic, sort_and_dedup};
use crate::words::tr;

pub const MAX_SPRITES: usize = 1000;
pub const MAX_LOOKS: usize = 100;
/// Enlargements are whole, so that pixel art stays crisp.
pub const SCALES: [f64; 14] =
    [0.125, 1.0 / 6.0, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];

/// A sprite over this many times as long as the median one is reduced, so that it does not dwarf the rest.
const OVERSIZE_FACTOR: u32 = 2;
/// For a grid in which nothing can be drawn.
const EMPTY_CELL_PX: [u32; 2] = [128, 128];

pub struct Grid {
    pub subjects: Vec<Subject>,
    /// One for each look.
    pub series: Vec<Arc<Series>>,
    /// Every file that was read for it.
    pub files: BTreeSet<PathBuf>,
    /// Holds every cell's canvas at its true size, but for the oversized ones.
    pub cell_px: [u32; 2],
    /// For each sprite, what holds its canvas in every look.
    extents_px: Vec<[u32; 2]>,
    sprite_names: Vec<String>,
    look_names: Vec<String>,
}

impl Grid {
    fn new(subjects: Vec<Subject>, series: Vec<Arc<Series>>, files: BTreeSet<PathBuf>) -> Self {
        let mut extents_px = vec![[0, 0]; subjects.len()];
        for series in &series {
            for (sprite, extent_px) in extents_px.iter_mut().enumerate() {
                *extent_px = holding(*extent_px, series.canvas_px(sprite).unwrap_or_default());
            }
        }
        Self {
            cell_px: usual_cell_px(&extents_px),
            extents_px,
            sprite_names: distinct(subjects.iter().map(Subject::names).collect()),
            look_names: distinct(series.iter().map(|series| series.look.names()).collect()),
            subjects,
            series,
            files,
        }
    }

    pub fn name(&self, line: Line) -> &str {
        match line {
            Line::Sprite(sprite) => &self.sprite_names[sprite],
            Line::Look(look) => &self.look_names[look],
        }
    }

    /// The name, which says so if the sprite is not at the scale of the others.
    pub fn label(&self, line: Line) -> String {
        match line {
            Line::Sprite(sprite) if self.is_oversized(sprite) => tr!(grid_reduced, name = self.name(line)),
            _ => self.name(line).to_owned(),
        }
    }

    /// The scale of one sprite, when the grid has `scale`.
    pub fn scale_of(&self, sprite: usize, scale: f64) -> f64 {
        if !self.is_oversized(sprite) {
            return scale;
        }
        let [across, down] =
            [0, 1].map(|axis| scale * f64::from(self.cell_px[axis]) / f64::from(self.extents_px[sprite][axis]));
        let fitting = across.min(down);
        if fitting > 1.0 { fitting.floor() } else { fitting }
    }

    fn is_oversized(&self, sprite: usize) -> bool {
        holding(self.cell_px, self.extents_px[sprite]) != self.cell_px
    }

    /// What keeps any cell from being drawn.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let mut faults = Vec::from_iter(self.series.iter().flat_map(|series| series.faults()).cloned());
        sort_and_dedup(&mut faults);
        faults
    }

    pub fn is_animated(&self) -> bool {
        self.series.iter().any(|series| (0..self.subjects.len()).any(|sprite| series.moves(sprite)))
    }
}

pub fn scaled(size_px: [u32; 2], scale: f64) -> [u32; 2] {
    size_px.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

fn holding(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0].max(b[0]), a[1].max(b[1])]
}

fn usual_cell_px(extents_px: &[[u32; 2]]) -> [u32; 2] {
    let longest = |extent_px: &[u32; 2]| extent_px[0].max(extent_px[1]);
    let mut drawn: Vec<[u32; 2]> = extents_px.iter().copied().filter(|extent_px| longest(extent_px) > 0).collect();
    drawn.sort_by_key(longest);
    let Some(median_px) = drawn.get(drawn.len() / 2).map(longest) else { return EMPTY_CELL_PX };
    drawn.retain(|extent_px| longest(extent_px) <= median_px.saturating_mul(OVERSIZE_FACTOR));
    drawn.into_iter().fold([1, 1], holding)
}

/// Each short name, or the long one where two are alike.
fn distinct(names: Vec<[String; 2]>) -> Vec<String> {
    let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    for [short, _] in &names {
        if !seen.insert(short) {
            repeated.insert(short.clone());
        }
    }
    names.into_iter().map(|[short, long]| if repeated.contains(&short) { long } else { short }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_the_usual_sprites_and_not_a_backdrop() {
        assert_eq!(usual_cell_px(&[[60, 40], [1920, 1080], [0, 0], [32, 64]]), [60, 64]);
        assert_eq!(usual_cell_px(&[[32, 32], [512, 512]]), [512, 512]);
        assert_eq!(usual_cell_px(&[[0, 0]]), EMPTY_CELL_PX);
    }

    #[test]
    fn only_names_that_clash_are_lengthened() {
        let names = [["a", "x/a"], ["b", "x/b"], ["a", "y/a"]].map(|pair| pair.map(String::from));
        assert_eq!(distinct(names.into()), ["x/a", "b", "y/a"]);
    }
}
