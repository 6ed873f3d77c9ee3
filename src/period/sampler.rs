//! Small frames of a shot, by which a length is tried as its period.

use image::RgbaImage;

use crate::render::{Gpu, Gradual, Target};
use crate::scene::{Scene, Shot};
use crate::source::Diagnostic;
use crate::stage::{Color, Stage};

const LONGEST_SIDE_PX: f64 = 60.0;
/// Room for what moves or grows past the node.
const MARGIN_PX: u32 = 4;
/// Neither black nor white, so that additive and multiply blending both show.
const BACKGROUND: Color = Color([96, 112, 128, 255]);
const MOMENTS: usize = 12;
/// Before a picture is taken to stand still. A glint may show for only a few hundredths of its cycle.
const MOST_MOMENTS: usize = 60;
/// How much frames a period apart may differ, as a share of what unrelated frames do. It covers rounding.
const SEAM_SHARE: f64 = 0.02;
/// The multiples of each spread evenly from 0 to 1, and keep step with no rhythm or each other.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
const SILVER_RATIO: f64 = 1.0 + std::f64::consts::SQRT_2;

pub struct Sampler<'a> {
    gpu: &'a Gpu,
    shot: Shot<'a>,
    scene: Scene,
    stage: Stage,
    gradual: Gradual,
    target: Option<Target>,
    /// The time that the moments are spread over.
    watched_secs: f64,
    moments: Vec<(f64, RgbaImage)>,
    /// The distances from each moment to the next, added up.
    motion: f64,
}

impl<'a> Sampler<'a> {
    /// Nothing if the picture is not seen to move within `watched_secs`.
    pub fn of_moving(gpu: &'a Gpu, shot: &Shot<'a>, watched_secs: f64) -> Result<Option<Self>, Diagnostic> {
        let node = shot.layout().node.map(f64::from);
        let scale = (LONGEST_SIDE_PX / node[0].max(node[1])).min(1.0);
        let stage = Stage {
            size: Some(node.map(|side| (side * scale).ceil() as u32)),
            background: Some(BACKGROUND),
            margin: Some(MARGIN_PX),
            canvas: None,
            position: None,
            ..shot.stage.clone()
        };
        let mut sampler = Self {
            gpu,
            shot: *shot,
            scene: Scene { backdrop: None, screen: None, ..shot.scene.clone() },
            stage,
            gradual: Gradual::new(None),
            target: None,
            watched_secs,
            moments: Vec::new(),
            motion: 0.0,
        };
        for index in 1..=MOST_MOMENTS {
            let time_secs = (index as f64 * GOLDEN_RATIO).fract() * watched_secs;
            let frame = sampler.frame(time_secs)?;
            sampler.motion += sampler.moments.last().map_or(0.0, |(_, last)| distance(last, &frame));
            sampler.moments.push((time_secs, frame));
            if index >= MOMENTS && sampler.motion > 0.0 {
                return Ok(Some(sampler));
            }
        }
        Ok(None)
    }

    pub fn frame(&mut self, time_secs: f64) -> Result<RgbaImage, Diagnostic> {
        let shot = Shot { scene: &self.scene, stage: &self.stage, time_secs, ..self.shot };
        self.gradual = self.gradual.next_frame(self.target.take());
        let drawn = self.gpu.draw_gradually(&shot, &mut self.gradual, || Ok(()))?;
        Ok(self.gpu.read(self.target.insert(drawn))?.wait()?.pixels)
    }

    /// A short length is also tried several turns on, or a slow drift would pass for a repeat.
    pub fn repeats_after(&mut self, secs: f64) -> Result<bool, Diagnostic> {
        let most_turns = (self.watched_secs / secs).ceil();
        let mut seam = 0.0;
        for index in 0..self.moments.len() {
            let turns = 1.0 + ((index as f64 * SILVER_RATIO).fract() * most_turns).floor();
            seam += self.change_after(index, turns * secs)?;
            if seam > SEAM_SHARE * self.motion {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How far the picture is from that of one of the moments, `secs` later.
    pub fn change_after(&mut self, moment: usize, secs: f64) -> Result<f64, Diagnostic> {
        let later = self.frame(self.moments[moment].0 + secs)?;
        Ok(distance(&self.moments[moment].1, &later))
    }
}

/// The differences of all channels, added up.
pub fn distance(first: &RgbaImage, second: &RgbaImage) -> f64 {
    f64::from(first.iter().zip(second.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>())
}
