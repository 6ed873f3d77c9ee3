//! Times an effect and the engine's plain sprite on this device.

use std::time::{Duration, Instant};

use crate::document::Document;
use crate::render::{Gpu, Target};
use crate::scene::{Scene, Shot};
use crate::source::Diagnostic;
use crate::stage::{Color, Stage};

/// Long enough that starting the work and waiting for it hardly count.
const LONG_ENOUGH: Duration = Duration::from_millis(8);
/// The side of the node in pixels, and the number of frames: ever more work, until the device is kept busy.
const BATCHES: [(u32, u32); 11] =
    [(64, 1), (128, 1), (256, 1), (362, 1), (512, 1), (724, 1), (1024, 1), (1448, 1), (2048, 1), (2048, 4), (2048, 16)];
const FULL_RUNS: usize = 7;
/// A processor has no clock to bring up to speed, and each run keeps it from other work.
const FULL_RUNS_IN_SOFTWARE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub ms_per_megapixel: f64,
    /// As a multiple of the time of a Sprite with no material of its own.
    pub times_plain: f64,
}

impl Timing {
    pub fn measure(gpu: &Gpu, shot: &Shot<'_>) -> Result<Self, Diagnostic> {
        let loaded = Document::plain_sprite().request().load(&shot.scene.workspace.files().without_chunks());
        let plain = loaded.shot(0.0).map_err(|mut faults| faults.swap_remove(0))?;
        let plain_scene = Scene { sprite: shot.scene.sprite.clone(), ..plain.scene.clone() };
        let plain = Shot { scene: &plain_scene, stage: shot.stage, ..plain };
        let mut benches = [Bench::new(gpu, shot), Bench::new(gpu, &plain)];
        let runs = if gpu.is_software() { FULL_RUNS_IN_SOFTWARE } else { FULL_RUNS };
        // In turns, so that a busy spell slows both.
        while benches.iter().any(|bench| bench.full_runs < runs) {
            benches.iter_mut().filter(|bench| bench.full_runs < 2 * runs).try_for_each(Bench::run)?;
        }
        let [own, plain] = benches.map(|bench| bench.ms_per_megapixel);
        Ok(Self { ms_per_megapixel: own, times_plain: own / plain })
    }
}

struct Bench<'a> {
    gpu: &'a Gpu,
    shot: Shot<'a>,
    scene: Scene,
    target: Option<Target>,
    /// An index into [`BATCHES`].
    batch: usize,
    /// How many runs in a row were long enough.
    full_runs: usize,
    /// The least so far. Setting up and other work only ever add time, so the fastest run is the truest.
    ms_per_megapixel: f64,
}

impl<'a> Bench<'a> {
    fn new(gpu: &'a Gpu, shot: &Shot<'a>) -> Self {
        let scene = Scene { backdrop: None, screen: None, ..shot.scene.clone() };
        Self { gpu, shot: *shot, scene, target: None, batch: 0, full_runs: 0, ms_per_megapixel: f64::INFINITY }
    }

    fn run(&mut self) -> Result<(), Diagnostic> {
        let (side_px, frames) = BATCHES[self.batch];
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
        let elapsed = start.elapsed();

        let megapixels = f64::from(side_px * side_px * frames) / 1e6;
        self.ms_per_megapixel = self.ms_per_megapixel.min(elapsed.as_secs_f64() * 1e3 / megapixels);
        if elapsed < LONG_ENOUGH && self.batch + 1 < BATCHES.len() {
            (self.batch, self.full_runs) = (self.batch + 1, 0);
        } else {
            self.full_runs += 1;
        }
        Ok(())
    }
}
