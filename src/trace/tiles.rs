//! Draws one pixel many times, each into a tile of its own, and has each tile answer another question about it.
//!
//! A tile is the pixel's own square of four, so derivatives and mip levels are those of the picture.

use super::code::unblended;
use super::patch::Patch;
use super::problem::TraceProblem;
use super::readying::ready;
use crate::glsl::{Token, Tree};
use crate::render::{Cut, Frame, Gpu};
use crate::shader::Program;
use crate::source::Diagnostic;

/// Every tile runs the whole program, so the work grows with the square of this.
pub const MAX_TILES: usize = 16_384;
const TILES_ACROSS: u32 = 64;
/// The first tile tells the [`Outcome`], and the second its colour.
const OWN_TILES: usize = 2;

/// How a pass ends at a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// No triangle covers the pixel.
    Missed,
    Discarded,
    /// Before blending.
    Color([f32; 4]),
}

pub struct Answers {
    pub outcome: Outcome,
    /// What `_probeCount` came to.
    pub count: usize,
    /// The answer for each `_probeTile` from 0.
    pub kept: Vec<[f32; 4]>,
}

/// `wants` declares `_probeWants`, which is true of the slot that `_probeTile` asks for.
pub fn begin<'t, 'a>(tree: &'t Tree<'a>, wants: &[&str]) -> Patch<'t, 'a> {
    let mut patch = Patch::new(tree);
    patch.declare(format!(
        "uniform vec2 _probeSquare;
         vec4 _probeCoord = vec4(_probeSquare + mod(gl_FragCoord.xy, 2.0), gl_FragCoord.zw);
         int _probeTile = int(gl_FragCoord.x * 0.5) + int(gl_FragCoord.y * 0.5) * {TILES_ACROSS} - {OWN_TILES};
         int _probeCount = 0; vec4 _probeKept = vec4(0.0); bool _probeIsGone = false;"
    ));
    patch.declare(wants.concat());
    ready(&mut patch);
    patch
}

/// `answer` is the code of what each tile writes.
pub fn finish(patch: Patch<'_, '_>, answer: &str) -> Result<Vec<Token>, Diagnostic> {
    patch.finish(&format!(
        "if (_probeTile == -2) return vec4(1.0, float(_probeIsGone), float(_probeCount), 0.0);
         return _probeTile == -1 ? color : {answer};"
    ))
}

pub fn check_pixel([x, y]: [u32; 2], [width, height]: [u32; 2]) -> Result<(), Diagnostic> {
    if x < width && y < height { Ok(()) } else { Err(TraceProblem::OutsidePicture { x, y, width, height }.error()) }
}

/// One draw of a frame, at a pixel counted from the top-left.
pub struct Question<'a> {
    frame: Frame<'a>,
    /// From the bottom-left.
    pixel: [u32; 2],
}

impl<'a> Question<'a> {
    pub fn new(frame: &Frame<'a>, draw: usize, program: &'a Program, [x, y]: [u32; 2]) -> Self {
        let pixel = [x, frame.canvas_px[1] - 1 - y];
        let question = Self { frame: unblended(frame, draw, program), pixel };
        question.with([("_probeSquare", pixel.map(|at| f64::from(at & !1)).into())])
    }

    pub fn with(mut self, uniforms: impl IntoIterator<Item = (&'a str, Vec<f64>)>) -> Self {
        self.frame.draws[0].material.values.extend(uniforms);
        self
    }

    pub fn ask(&self, gpu: &Gpu, tiles: usize) -> Result<Answers, Diagnostic> {
        let tiles = (OWN_TILES + tiles) as u32;
        let cut = |tile: u32| Cut {
            from: self.pixel,
            to: [tile % TILES_ACROSS * 2 + self.pixel[0] % 2, tile / TILES_ACROSS * 2 + self.pixel[1] % 2],
            size_px: [1, 1],
        };
        let (cuts, size_px) =
            (Vec::from_iter((0..tiles).map(cut)), [TILES_ACROSS * 2, tiles.div_ceil(TILES_ACROSS) * 2]);
        let values = gpu.draw_cuts(&self.frame, size_px, &cuts)?;
        let mut kept: Vec<_> =
            cuts.iter().map(|cut| values.get_pixel(cut.to[0], size_px[1] - 1 - cut.to[1]).0).collect();
        let [covered, discarded, count, _] = kept[0];
        let outcome = match (covered != 0.0, discarded != 0.0) {
            (false, _) => Outcome::Missed,
            (true, true) => Outcome::Discarded,
            (true, false) => Outcome::Color(kept[1]),
        };
        Ok(Answers { outcome, count: count as usize, kept: kept.split_off(OWN_TILES) })
    }
}
