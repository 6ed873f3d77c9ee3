//! Draws the cells that are in sight, on another thread, a batch at a time.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::grid::{Grid, Series, Subject};
use crate::render::{Gpu, Gradual, Target};
use crate::source::Diagnostic;
use crate::ui::Session;
use crate::ui::job::Job;
use crate::ui::pacer::SOFTWARE_FRAME;
use crate::ui::session::Purpose;

/// A batch ends after this long, so that slow cells show as they come and a new scroll position is soon followed.
const BATCH: Duration = Duration::from_millis(120);
/// Cells are compared with each other, so they move on in time all together, unless that takes longer than this.
const BATCH_IN_STEP: Duration = Duration::from_secs(2);
/// The window shares the device, and waits behind whatever is queued on it.
const PIXELS_QUEUED: u32 = 1 << 18;

/// The look's file, and the sprite. It stays the same through a reload, so the old picture shows meanwhile.
type Key = (PathBuf, Subject);
type Picture = Result<Target, Diagnostic>;

#[derive(Default)]
pub struct Painter {
    tiles: HashMap<Key, Tile>,
    /// Those that were asked for in this frame.
    in_sight: HashMap<Key, Wanted>,
    drawing: Job<Vec<(Key, Tile)>>,
    /// Whether the batch under way only moves the time on, and so gives way to any other.
    is_stepping: bool,
    last_began: Option<Instant>,
    /// What the cells showed before, for their next pictures to be drawn into.
    spares: HashMap<Key, Target>,
}

struct Wanted {
    series: Arc<Series>,
    sprite: usize,
    time_secs: f64,
}

struct Tile {
    of: Wanted,
    picture: Picture,
    drawn_at: Instant,
}

impl Painter {
    pub fn begin_frame(&mut self, session: &mut Session) {
        match self.drawing.take() {
            Some(Ok(tiles)) => {
                for (key, tile) in tiles {
                    if let Some(Tile { picture: Ok(target), .. }) = self.tiles.insert(key.clone(), tile) {
                        self.spares.insert(key, target);
                    }
                }
            }
            Some(Err(bug)) => session.report(&bug),
            None => {}
        }
    }

    /// The newest picture of a cell, if there is one yet.
    pub fn picture(&mut self, grid: &Grid, [sprite, look]: [usize; 2], time_secs: f64) -> Option<&Picture> {
        let series = grid.series[look].clone();
        let key = (series.look.path.clone(), grid.subjects[sprite].clone());
        let time_secs = if series.moves(sprite) { time_secs } else { 0.0 };
        self.in_sight.insert(key.clone(), Wanted { series, sprite, time_secs });
        Some(&self.tiles.get(&key)?.picture)
    }

    /// Drops what is out of sight, and starts on what is outdated: new and edited cells first, then the oldest.
    pub fn end_frame(&mut self, session: &Session) {
        let in_sight = std::mem::take(&mut self.in_sight);
        self.tiles.retain(|key, _| in_sight.contains_key(key));
        self.spares.retain(|key, _| in_sight.contains_key(key));
        let (mut outdated, mut is_step) = (Vec::new(), true);
        for (key, wanted) in in_sight {
            let tile = self.tiles.get(&key);
            let same_cell = tile.filter(|tile| tile.of.is_same_cell(&wanted));
            is_step &= same_cell.is_some();
            if same_cell.is_none_or(|tile| tile.of.time_secs != wanted.time_secs) {
                outdated.push(((same_cell.is_some(), tile.map(|tile| tile.drawn_at)), key, wanted));
            }
        }
        // The pacer asks for the next frame of an animation. A batch's end does too, and must not outrun it.
        let is_paced = session.gpu.is_software() && session.clock.is_playing && session.needs_clock;
        let is_early = is_paced && self.last_began.is_some_and(|at| at.elapsed() < SOFTWARE_FRAME);
        let must_wait = self.drawing.is_pending() && (is_step || !self.is_stepping);
        if outdated.is_empty() || is_early || must_wait {
            return;
        }
        outdated.sort_by_key(|(turn, _, wanted)| (*turn, wanted.sprite));
        let batch =
            Vec::from_iter(outdated.into_iter().map(|(_, key, wanted)| (self.spares.remove(&key), key, wanted)));
        let (began, longest) = (Instant::now(), if is_step { BATCH_IN_STEP } else { BATCH });
        (self.last_began, self.is_stepping) = (Some(began), is_step);
        session.start_drawing(&mut self.drawing, Purpose::Showing, move |gpu| {
            let (mut tiles, mut queued) = (Vec::new(), 0);
            for (reuse, key, wanted) in batch {
                let picture = wanted.draw(gpu, reuse);
                queued += picture.as_ref().map_or(0, |target| target.size_px().iter().product::<u32>());
                if queued >= PIXELS_QUEUED {
                    gpu.finish();
                    queued = 0;
                }
                tiles.push((key, Tile { of: wanted, picture, drawn_at: Instant::now() }));
                if began.elapsed() > longest {
                    break;
                }
            }
            tiles
        });
    }
}

impl Wanted {
    fn is_same_cell(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.series, &other.series) && self.sprite == other.sprite
    }

    fn draw(&self, gpu: &Gpu, reuse: Option<Target>) -> Picture {
        let cell = self.series.cell(self.sprite)?;
        gpu.draw_gradually(&cell.shot(self.time_secs), &mut Gradual::new(reuse), || Ok(()))
    }
}
