//! One value over the whole picture: as a picture, or as numbers.

use std::sync::Arc;

use super::code::{Code, unblended};
use super::notes::after;
use super::patch::Patch;
use super::readying::ready;
use super::spots::{Moment, Spot, Wanted};
use super::steps::{self, Steps};
use crate::glsl::{Tree, ValueType};
use crate::render::{Cut, DrawSource, Gpu};
use crate::scene::{Scene, Shot};
use crate::shader::Program;
use crate::source::Diagnostic;

/// `_probeBand` is the row at which the target begins, and whether the value's fourth number is wanted.
const DECLARATIONS: &str =
    "uniform vec2 _probeBand; vec4 _probeCoord = gl_FragCoord + vec4(0.0, _probeBand.x, 0.0, 0.0);
  vec4 _probeKept = vec4(0.0); bool _probeIsKept = false; bool _probeIsGone = false;";
const FINISH: &str =
    "if (!_probeIsKept) discard; return vec4(_probeBand.y > 0.0 ? _probeKept.www : _probeKept.xyz, 1.0);";
/// A larger picture keeps only every so many pixels.
const MAX_KEPT_SIDE_PX: u32 = 1024;
/// Of floats that are read back at once: 16 MB.
const BAND_PIXELS: u32 = 1 << 20;

/// The scene with a variable in place of its result. Pixels at which the variable gets no value are discarded.
pub fn showing(scene: &Scene, wanted: &Wanted) -> Result<Scene, Diagnostic> {
    let code = Code::of(scene);
    let spots = wanted.find(&code).map_err(|fault| fault.in_file(&scene.effect.file.path))?;
    let mut programs = Vec::new();
    // The other passes stay, and draw nothing, since they may decide the size of the canvas.
    for (draw, pass) in code.passes.iter().enumerate() {
        let own = if draw == spots[0].draw { &spots[..] } else { &[] };
        programs.push((pass.index, Arc::new(compile(&code, draw, own)?)));
    }
    Ok(Scene { programs, ..scene.clone() })
}

/// The pass's program, which keeps the last value of any of the spots.
fn compile(code: &Code, draw: usize, spots: &[Spot]) -> Result<Program, Diagnostic> {
    let pass = &code.passes[draw];
    let tree = Tree::parse(&pass.tokens);
    let mut patch = Patch::new(&tree);
    patch.declare(DECLARATIONS);
    patch.declare(steps::DECLARATIONS);
    ready(&mut patch);
    let mut ending = String::new();
    for spot in spots {
        patch.declare(keep_function(spot.ty));
        let keep = format!("_probeKeep({})", spot.variable);
        match &spot.moment {
            Moment::Read(index) | Moment::Initialised(index) => {
                patch.wrap(tree.expressions[*index].range.clone(), "_probeKeep(", ")");
            }
            Moment::Written(index) => after(&mut patch, &tree.expressions[*index], &keep),
            Moment::Given(statements) => patch.wrap(statements.clone(), keep + ";", ""),
            Moment::End => ending += &format!("_probeIsGone = false; _probeIsOn = true; {keep};"),
        }
    }
    steps::step_all(&mut patch);
    code.compile(pass, patch.finish(&(ending + FINISH))?)
}

fn keep_function(ty: ValueType) -> String {
    let padded = ["vec3(value), 1.0", "value, 0.0, 1.0", "value, 1.0", "value"][ty.rows - 1];
    format!(
        "{ty} _probeKeep({ty} value) {{
           if (_probeIsOn && !_probeIsGone) {{ _probeKept = vec4({padded}); _probeIsKept = true; }}
           return value;
         }}"
    )
}

pub struct Surveyor {
    code: Arc<Code>,
    program: Arc<Program>,
    pub spot: Spot,
}

pub struct Survey {
    /// How many numbers a value has.
    pub components: usize,
    /// The least and the greatest finite value of each, over all the pixels. Nothing if there is none.
    pub ranges: Vec<Option<[f32; 2]>>,
    /// Of the picture's pixels along each side, how many stand for one that is kept here.
    pub stride_px: u32,
    /// Across and down.
    pub size: [usize; 2],
    /// From the top-left. Nothing where the value is not computed.
    pub values: Vec<Option<[f32; 4]>>,
}

impl Surveyor {
    /// For `spot`, which is one of `all`.
    pub fn new(code: Arc<Code>, spot: &Spot, all: &[Spot]) -> Result<Self, Diagnostic> {
        let spots: Vec<Spot> = all.iter().filter(|other| other.is_at(spot)).cloned().collect();
        Ok(Self { program: Arc::new(compile(&code, spot.draw, &spots)?), code, spot: spot.clone() })
    }

    /// `shot` is of the scene that the code came from. The value at `pixel` is kept, however large the picture.
    pub fn survey(&self, gpu: &Gpu, shot: &Shot<'_>, steps: &Steps, pixel: [u32; 2]) -> Result<Survey, Diagnostic> {
        // The value may be of a uniform that the pass itself never reads, and so is not given.
        let mut scene = shot.scene.clone();
        scene.programs[self.spot.draw].1 = self.program.clone();
        let shot = Shot { scene: &scene, ..*shot };
        let whole = shot.frame()?;
        let mut frame = unblended(&whole, self.spot.draw, &self.program);
        frame.draws[0].material.values.extend(steps.uniforms(&self.code.passes[self.spot.draw].tokens));
        let ([width, height], components) = (frame.canvas_px, self.spot.ty.rows);
        let stride_px = width.max(height).div_ceil(MAX_KEPT_SIDE_PX);
        let size = [width, height].map(|side| side.div_ceil(stride_px) as usize);
        let mut survey = Survey {
            components,
            ranges: vec![None; components],
            stride_px,
            size,
            values: vec![None; size[0] * size[1]],
        };
        let rows_at_once = (BAND_PIXELS / width) & !1;
        for bottom in (0..height).step_by(rows_at_once as usize) {
            let size_px = [width, rows_at_once.min(height - bottom)];
            let mut draw = |wants_alpha: bool| {
                let band = vec![f64::from(bottom), f64::from(wants_alpha)];
                frame.draws[0].material.values.insert("_probeBand", band);
                gpu.draw_cuts(&frame, size_px, &[Cut { from: [0, bottom], to: [0, 0], size_px }])
            };
            let (colors, alphas) = (draw(false)?, if components == 4 { Some(draw(true)?) } else { None });
            for (x, y, color) in colors.enumerate_pixels().filter(|(.., color)| color[3] != 0.0) {
                let alpha = alphas.as_ref().map_or(1.0, |alphas| alphas.get_pixel(x, y)[0]);
                let at = [x, height - bottom - size_px[1] + y];
                survey.add(at, [color[0], color[1], color[2], alpha], at == pixel);
            }
        }
        Ok(survey)
    }
}

impl Survey {
    /// At a pixel of the picture, counted from its top-left, or else at the nearest that was kept.
    pub fn at(&self, pixel: [u32; 2]) -> Option<&[f32]> {
        Some(&self.values.get(self.index_of(pixel))?.as_ref()?[..self.components])
    }

    fn index_of(&self, [x, y]: [u32; 2]) -> usize {
        (y / self.stride_px) as usize * self.size[0] + (x / self.stride_px) as usize
    }

    fn add(&mut self, pixel: [u32; 2], value: [f32; 4], is_wanted: bool) {
        for (range, number) in self.ranges.iter_mut().zip(value).filter(|(_, number)| number.is_finite()) {
            let [least, most] = range.unwrap_or([number; 2]);
            *range = Some([least.min(number), most.max(number)]);
        }
        let index = self.index_of(pixel);
        if is_wanted || self.values[index].is_none() {
            self.values[index] = Some(value);
        }
    }
}
