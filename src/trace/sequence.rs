//! Every assignment that a pixel runs, in order. Tile number n keeps the nth thing that was noted.

use super::code::Code;
use super::notes::{Notes, Number, Site};
use super::tiles::{self, MAX_TILES, Outcome, Question};
use crate::glsl::Tree;
use crate::render::{DrawSource, Gpu};
use crate::scene::Shot;
use crate::source::{Diagnostic, Span};

const WANTS: &str = "bool _probeWants(int slot) {
    bool isWanted = all(bvec2(_probeCount == _probeTile, !_probeIsGone));
    _probeKept.w = mix(_probeKept.w, float(slot), isWanted);
    _probeCount += int(!_probeIsGone);
    return isWanted;
  }";

#[derive(Default)]
pub struct Sequence {
    /// The last pass's colour before blending. Nothing if it discards the pixel or does not cover it.
    pub result: Option<[f32; 4]>,
    pub values: Vec<Assigned>,
    /// Whether a pass ran more assignments than are listed.
    pub is_truncated: bool,
}

pub struct Assigned {
    /// Its pass's place in the technique.
    pub pass: usize,
    pub name: String,
    pub span: Span,
    pub value: Vec<Number>,
}

impl Sequence {
    /// `pixel` is counted from the picture's top-left.
    pub fn at(gpu: &Gpu, shot: &Shot<'_>, pixel: [u32; 2]) -> Result<Self, Diagnostic> {
        let (code, frame) = (Code::of(shot.scene), shot.frame()?);
        tiles::check_pixel(pixel, frame.canvas_px)?;
        let mut sequence = Self::default();
        for (draw, pass) in code.passes.iter().enumerate() {
            let tree = Tree::parse(&pass.tokens);
            let mut notes = Notes::new(tiles::begin(&tree, &[WANTS]));
            notes.assignments(|_| false);
            let program = code.compile(pass, tiles::finish(notes.patch, "_probeKept")?)?;
            let question = Question::new(&frame, draw, &program, pixel);
            let count = question.ask(gpu, 0)?.count;
            let answers = question.ask(gpu, count.min(MAX_TILES))?;
            sequence.add(pass.index, &notes.sites, &answers.kept);
            sequence.is_truncated |= count > MAX_TILES;
            sequence.result = if let Outcome::Color(color) = answers.outcome { Some(color) } else { None };
        }
        Ok(sequence)
    }

    fn add(&mut self, pass: usize, sites: &[Site], mut kept: &[[f32; 4]]) {
        while let Some([.., slot]) = kept.first()
            && let Some(site) = sites.get(sites.partition_point(|site| site.slots.end <= *slot as usize))
            && let Some((own, rest)) = kept.split_at_checked(site.slots.len())
        {
            self.values.push(Assigned {
                pass,
                name: site.name.clone(),
                span: site.span.clone(),
                value: site.numbers(own),
            });
            kept = rest;
        }
    }
}
