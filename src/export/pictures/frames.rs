//! Draws the frames of an export. Drawing, read-back and encoding overlap, with a few frames in flight.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc;

use image::RgbaImage;

use super::{Error, Timing};
use crate::export::ExportProblem;
use crate::grid::Sheet;
use crate::render::{DrawSource, Gpu, Gradual, PendingPicture, Picture, Target};
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::world::WorldShot;

/// Large frames are taken fewer at a time.
const MAX_PIXELS_IN_FLIGHT: usize = 32 << 20;
/// Enough that the device has work while the oldest is handed on.
const FRAMES_ON_DEVICE: usize = 3;

/// Shared between an export and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    frames_done: AtomicUsize,
    is_cancelled: AtomicBool,
}

/// What the frames are of.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Shot(Shot<'a>),
    World(WorldShot<'a>),
    /// `still` is the part that every frame shares.
    Grid {
        sheet: &'a Sheet,
        still: &'a RgbaImage,
    },
}

enum Drawn<'a> {
    /// With the file at which a fault is laid.
    OnDevice(PendingPicture, &'a Path),
    Ready(RgbaImage),
}

pub(super) struct Frames<'a> {
    gpu: &'a Gpu,
    subject: Subject<'a>,
    pub timing: Timing,
    pub progress: &'a Progress,
    are_exact: AtomicBool,
}

impl Progress {
    pub fn frames_done(&self) -> usize {
        self.frames_done.load(Relaxed)
    }

    pub fn advance(&self) {
        self.frames_done.fetch_add(1, Relaxed);
    }

    /// The export soon returns an error, having changed no file; or it was already putting its files in place.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(super) fn go_on(&self) -> Result<(), Diagnostic> {
        if self.is_cancelled() {
            return Err(ExportProblem::Cancelled.error());
        }
        Ok(())
    }
}

impl<'a> Frames<'a> {
    pub fn new(gpu: &'a Gpu, subject: Subject<'a>, timing: Timing, progress: &'a Progress) -> Self {
        Self { gpu, subject, timing, progress, are_exact: AtomicBool::new(true) }
    }

    pub fn size_px(&self) -> [u32; 2] {
        match self.subject {
            Subject::Shot(first) => first.layout().canvas,
            Subject::World(first) => first.world.canvas_px,
            Subject::Grid { sheet, .. } => sheet.size_px(),
        }
    }

    /// Whether every frame so far was [exact](crate::render::Picture::is_exact).
    pub fn are_exact(&self) -> bool {
        self.are_exact.load(Relaxed)
    }

    /// Runs `encode` on several frames at once, and `write` on its results in order.
    pub fn each<T: Send>(
        &self,
        encode: impl Fn(usize, RgbaImage) -> Result<T, Error> + Sync,
        mut write: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let finish = &|frame: usize, drawn: Drawn<'a>| {
            self.progress.go_on()?;
            let picture = match drawn {
                Drawn::OnDevice(pending, file) => pending.wait().map_err(|fault| fault.in_file(file))?,
                Drawn::Ready(pixels) => Picture { pixels, is_exact: true },
            };
            self.are_exact.fetch_and(picture.is_exact, Relaxed);
            encode(frame, picture.pixels)
        };
        let pixels = self.size_px().map(|side| side.max(1) as usize).iter().product::<usize>();
        let most_in_flight = (MAX_PIXELS_IN_FLIGHT / pixels).clamp(1, 2 * rayon::current_num_threads());
        rayon::in_place_scope_fifo(|scope| {
            let (mut undrawn, mut gradual, mut target) = (0..self.timing.frames, Gradual::new(None), None);
            let (mut drawing, mut encoding) = (VecDeque::new(), VecDeque::new());
            loop {
                for frame in undrawn.by_ref().take(FRAMES_ON_DEVICE.min(most_in_flight) - drawing.len()) {
                    self.progress.go_on()?;
                    drawing.push_back((frame, self.draw(self.timing.time_secs(frame), &mut gradual, &mut target)?));
                }
                if let Some((frame, drawn)) = drawing.pop_front() {
                    // Only this thread waits on the device, which leaves the pool free to encode.
                    if let Drawn::OnDevice(pending, _) = &drawn {
                        pending.await_arrival();
                    }
                    let (sender, receiver) = mpsc::sync_channel(1);
                    scope.spawn_fifo(move |_| drop(sender.send(finish(frame, drawn))));
                    encoding.push_back(receiver);
                }
                if encoding.len() >= most_in_flight || drawing.is_empty() {
                    let Some(oldest) = encoding.pop_front() else { return Ok(()) };
                    write(oldest.recv()??)?;
                    self.progress.advance();
                }
            }
        })
    }

    fn draw(
        &self,
        time_secs: f64,
        gradual: &mut Gradual,
        target: &mut Option<Target>,
    ) -> Result<Drawn<'a>, Diagnostic> {
        let go_on = || self.progress.go_on();
        match self.subject {
            Subject::Shot(first) => {
                self.draw_whole(&Shot { time_secs, ..first }, &first.scene.effect.file.path, gradual, target)
            }
            Subject::World(first) => {
                self.draw_whole(&WorldShot { time_secs, ..first }, &first.world.tree.path, gradual, target)
            }
            Subject::Grid { sheet, still } => {
                let mut pixels = still.clone();
                sheet.draw_cells(self.gpu, &mut pixels, Some(time_secs), &go_on)?;
                Ok(Drawn::Ready(pixels))
            }
        }
    }

    /// A fault that names no file is laid at `file`.
    fn draw_whole(
        &self,
        source: &impl DrawSource,
        file: &'a Path,
        gradual: &mut Gradual,
        target: &mut Option<Target>,
    ) -> Result<Drawn<'a>, Diagnostic> {
        let in_file = move |fault: Diagnostic| fault.in_file(file);
        *gradual = gradual.next_frame(target.take());
        let drawn = self.gpu.draw_gradually(source, gradual, || self.progress.go_on()).map_err(in_file)?;
        let pending = self.gpu.read(target.insert(drawn)).map_err(in_file)?;
        Ok(Drawn::OnDevice(pending, file))
    }
}
