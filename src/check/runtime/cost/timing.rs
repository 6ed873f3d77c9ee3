//! Times an effect and the engine's plain sprite on this device.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::document::{Document, Loaded, Loader};
use crate::render::{Gpu, Scene, Shot, Target};
use crate::source::{Diagnostic, builtin};
use crate::stage::{Color, Stage};

/// Long enough that starting the work and waiting for it hardly count.
const LONG_ENOUGH: Duration = Duration::from_millis(6);
/// The side of the node in pixels, and the number of frames: ever more work, until the device is kept busy.
const BATCHES: [(u32, u32); 8] = [(64, 1), (128, 1), (256, 1), (512, 1), (1024, 1), (2048, 1), (2048, 4), (2048, 16)];
const ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub ms_per_megapixel: f64,
    /// As a multiple of the time of a Sprite with no material of its own.
    pub times_plain: f64,
}

impl Timing {
    pub fn measure(gpu: &Gpu, shot: &Shot<'_>) -> Result<Self, Diagnostic> {
        static PLAIN: LazyLock<Loaded> =
            LazyLock::new(|| Document::of_effect(&builtin::path("sprite")).load(&Loader::default()));
        let plain = PLAIN.shot(0.0).map_err(|mut faults| faults.swap_remove(0))?;
        let plain_scene = Scene { sprite: shot.scene.sprite.clone(), ..plain.scene.clone() };
        let plain = Shot { scene: &plain_scene, stage: shot.stage, ..plain };
        let mut benches = [Bench::new(gpu, shot)?, Bench::new(gpu, &plain)?];
        // In turns, so that a busy spell slows both. Other work only ever adds time, so the fastest run is the truest.
        let mut fastest = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (bench, fastest) in benches.iter_mut().zip(&mut fastest) {
                *fastest = fastest.min(bench.run()?.as_secs_f64() * 1e3 / bench.megapixels());
            }
        }
        Ok(Self { ms_per_megapixel: fastest[0], times_plain: fastest[0] / fastest[1] })
    }
}

struct Bench<'a> {
    gpu: &'a Gpu,
    shot: Shot<'a>,
    scene: Scene,
    batch: (u32, u32),
    target: Option<Target>,
}

impl<'a> Bench<'a> {
    fn new(gpu: &'a Gpu, shot: &Shot<'a>) -> Result<Self, Diagnostic> {
        let scene = Scene { backdrop: None, ..shot.scene.clone() };
        let mut bench = Self { gpu, shot: *shot, scene, batch: BATCHES[0], target: None };
        for batch in BATCHES {
            bench.batch = batch;
            // The first run also builds the pipeline and the target.
            if bench.run()? >= LONG_ENOUGH && bench.run()? >= LONG_ENOUGH {
                break;
            }
        }
        Ok(bench)
    }

    fn run(&mut self) -> Result<Duration, Diagnostic> {
        let (side_px, frames) = self.batch;
        let stage = Stage {
            size: Some([side_px; 2]),
            background: Some(Color::WHITE),
            blend: self.shot.stage.blend,
            ..Stage::default()
        };
        let shot = Shot { scene: &self.scene, stage: &stage, time_secs: 1.0, ..self.shot };
        let start = Instant::now();
        let mut target = self.gpu.draw(&shot, self.target.take())?;
        for _ in 1..frames {
            target = self.gpu.draw(&shot, Some(target))?;
        }
        self.gpu.read_part(self.target.insert(target), [0, 0], [1, 1])?.wait()?;
        Ok(start.elapsed())
    }

    fn megapixels(&self) -> f64 {
        let (side_px, frames) = self.batch;
        f64::from(side_px * side_px * frames) / 1e6
    }
}
