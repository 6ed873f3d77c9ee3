//! Finds the undefined results that reach the picture.
//!
//! One does if the picture depends on what a GPU makes of it. So the frame is drawn with every guard giving its harmless
//! result, and again with some giving others. Halving those that do finds the ones that matter.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use image::{GrayImage, RgbaImage};

use super::code::Code;
use super::guards::{Guard, guard};
use super::problem::TraceProblem;
use crate::render::{DrawSource, Frame, Gpu, RenderProblem};
use crate::scene::Shot;
use crate::shader::Program;
use crate::source::Diagnostic;
use crate::stage::Color;

/// How far apart, of 255, two results must leave a pixel.
const VISIBLE: u8 = 8;
/// Neither black nor white, so that every kind of blending shows.
const BACKGROUND: Color = Color([72, 104, 136, 255]);
/// Each takes a few more drawings, and the first ones are enough to go on with.
const MAX_FOUND: usize = 16;

pub struct Detector {
    code: Arc<Code>,
    operations: Guarded,
    /// Slower to compile and to run, so made only once the other has met a NaN or an infinity that it cannot explain.
    every_value: OnceLock<Result<Guarded, Diagnostic>>,
}

struct Guarded {
    programs: Vec<Program>,
    guards: Vec<Guard>,
}

#[derive(Default)]
pub struct Marks {
    /// In the order of the code.
    pub found: Vec<Diagnostic>,
    /// For each pixel of the picture: 0, or which of them it depends on, counted from 1.
    pub pixels: GrayImage,
}

impl Guarded {
    fn new(code: &Code, checks_every_value: bool) -> Result<Self, Diagnostic> {
        let (mut programs, mut guards) = (Vec::new(), Vec::new());
        for pass in &code.passes {
            let tokens = guard(&pass.tokens, &pass.program.vertex.source, checks_every_value, &mut guards)?;
            programs.push(code.compile(pass, tokens)?);
        }
        Ok(Self { programs, guards })
    }
}

impl Detector {
    pub fn new(code: Arc<Code>) -> Result<Self, Diagnostic> {
        Ok(Self { operations: Guarded::new(&code, false)?, code, every_value: OnceLock::new() })
    }

    /// `shot` has the programs that the code came from.
    pub fn search(&self, gpu: &Gpu, shot: &Shot<'_>) -> Result<Marks, Diagnostic> {
        let frame = shot.frame()?;
        let mut trial = Trial::new(gpu, &frame, &self.operations)?;
        if !trial.changes(0..trial.guarded.guards.len())? {
            return Ok(Marks::default());
        }
        if trial.changes(0..0)? {
            let guarded = self.every_value.get_or_init(|| Guarded::new(&self.code, true));
            trial = Trial::new(gpu, &frame, guarded.as_ref().map_err(Diagnostic::clone)?)?;
        }
        trial.marks()
    }
}

struct Trial<'a> {
    gpu: &'a Gpu,
    guarded: &'a Guarded,
    frame: Frame<'a>,
    /// With every guard harmless.
    expected: Option<RgbaImage>,
}

impl<'a> Trial<'a> {
    fn new(gpu: &'a Gpu, frame: &Frame<'a>, guarded: &'a Guarded) -> Result<Self, Diagnostic> {
        let mut frame = Frame { background: Some(BACKGROUND), backdrop: None, ..frame.clone() };
        for (draw, program) in frame.draws.iter_mut().zip(&guarded.programs) {
            draw.material.program = program;
            draw.material.values.insert("_probeOdd", vec![f64::NAN, f64::INFINITY]);
        }
        let mut trial = Self { gpu, guarded, frame, expected: None };
        trial.expected = trial.draw(&(0..0), 0)?;
        Ok(trial)
    }

    /// Nothing if a loop does not end.
    fn draw(&mut self, wild: &Range<usize>, way: usize) -> Result<Option<RgbaImage>, Diagnostic> {
        for draw in &mut self.frame.draws {
            draw.material.values.insert("_probeWild", [wild.start, wild.end, way].map(|number| number as f64).into());
        }
        match self.gpu.picture(&self.frame) {
            Ok(picture) => Ok(Some(picture.pixels)),
            Err(fault) if matches!(fault.problem(), Some(RenderProblem::EndlessLoop)) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// Whether any pixel changes when these guards misbehave.
    fn changes(&mut self, wild: Range<usize>) -> Result<bool, Diagnostic> {
        Ok(!self.changed(&wild, &[1])?.is_empty() || !self.changed(&wild, &[2])?.is_empty())
    }

    /// The places of the pixels that do. A loop that no longer ends changes them all.
    fn changed(&mut self, wild: &Range<usize>, ways: &[usize]) -> Result<Vec<usize>, Diagnostic> {
        let mut changed = Vec::new();
        for &way in ways {
            match (self.draw(wild, way)?, &self.expected) {
                (drawn, expected)
                    if drawn.as_ref().map(RgbaImage::as_raw) == expected.as_ref().map(RgbaImage::as_raw) => {}
                (Some(drawn), Some(expected)) => {
                    for (place, (drawn, expected)) in drawn.pixels().zip(expected.pixels()).enumerate() {
                        if (0..3).any(|channel| drawn[channel].abs_diff(expected[channel]) > VISIBLE) {
                            changed.push(place);
                        }
                    }
                }
                _ => return Ok((0..self.frame.canvas_px.iter().product::<u32>() as usize).collect()),
            }
        }
        Ok(changed)
    }

    fn marks(mut self) -> Result<Marks, Diagnostic> {
        let [width, height] = self.frame.canvas_px;
        let (mut found, mut pixels) = (Vec::new(), GrayImage::new(width, height));
        let mut suspects = Vec::from(halves(0..self.guarded.guards.len()));
        while found.len() < MAX_FOUND
            && let Some(wild) = suspects.pop()
        {
            if wild.len() > 1 {
                if self.changes(wild.clone())? {
                    suspects.extend(halves(wild));
                }
                continue;
            }
            let changed = if wild.is_empty() { Vec::new() } else { self.changed(&wild, &[1, 2])? };
            if changed.is_empty() {
                continue;
            }
            let Guard { cause, span } = &self.guarded.guards[wild.start];
            let warning = TraceProblem::Undefined { cause: cause.clone() }.warning().at(span).with_help(cause.cure());
            // Passes may share the code.
            let known = found.iter().position(|known| *known == warning);
            let number = known.unwrap_or(found.len()) as u8 + 1;
            found.extend(known.is_none().then_some(warning));
            let numbers: &mut [u8] = &mut pixels;
            for place in changed {
                if numbers[place] == 0 {
                    numbers[place] = number;
                }
            }
        }
        Ok(Marks { found, pixels })
    }
}

/// The later half first.
fn halves(range: Range<usize>) -> [Range<usize>; 2] {
    let middle = range.start.midpoint(range.end);
    [middle..range.end, range.start..middle]
}
