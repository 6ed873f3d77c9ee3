//! Small pictures of effects, presets, materials and sprites, made in the background for whatever is in sight.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Align2, FontId, Rect, Ui};

use super::canvas::Screen;
use super::job::{Job, Workers};
use super::theme::palette;
use super::widgets::Icon;
use crate::document::{Document, Loaded};
use crate::render::{Gpu, Gradual, SecondDevice, Target};
use crate::source::{Workspace, lower_priority};
use crate::stage::{Filter, Sprite, Stage};

const SIDE_PX: u32 = 192;
/// Past this many, those out of sight are dropped, to bound the device's memory.
const KEPT: usize = 400;
/// A thumbnail is out of sight once it has missed more frames than this, since egui may lay one frame out twice.
const FRAMES_IN_SIGHT: u64 = 2;
/// Drawn smaller than this, a sprite shimmers without mipmaps.
const MIPMAP_SCALE: f64 = 0.3;
/// A still thumbnail is taken a little way in, where most animations show more than at the start.
const STILL_SECS: f64 = 0.6;
/// More moving thumbnails than this wait their turn, so that a large window stays responsive.
const DRAWN_PER_FRAME: usize = 16;

/// What to show.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// An effect, preset, material or picture.
    pub path: &'a Path,
    /// What to draw it on, unless it is a preset or picture, which bring their own.
    pub stage: Option<&'a Stage>,
    /// The time, for a thumbnail that moves. It then keeps its programs and pictures in memory.
    pub time_secs: Option<f64>,
}

struct Order {
    path: PathBuf,
    stage: Option<Stage>,
    is_live: bool,
    workspace: Workspace,
}

struct Made {
    target: Target,
    /// Only for a thumbnail that moves.
    moving: Option<Loaded>,
    time_secs: f64,
}

struct Entry {
    stage: Option<Stage>,
    /// Nothing is made of a file that cannot be drawn.
    made: Option<Made>,
    is_current: bool,
    last_seen: u64,
}

pub struct Thumbnails {
    gpu: Gpu,
    second_device: SecondDevice,
    screen: Screen,
    workspace: Workspace,
    entries: HashMap<PathBuf, Entry>,
    workers: Workers,
    making: Job<Option<Made>>,
    /// The entry that is being made. One at a time, so that what has scrolled out of sight is never made.
    ordered: Option<(PathBuf, Entry)>,
    frame: u64,
    drawn_this_frame: usize,
}

impl Thumbnails {
    pub fn new(gpu: Gpu, second_device: SecondDevice, screen: Screen, workspace: Workspace, workers: Workers) -> Self {
        Self {
            gpu,
            second_device,
            screen,
            workspace,
            entries: HashMap::new(),
            workers,
            making: Job::default(),
            ordered: None,
            frame: 0,
            drawn_this_frame: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        (self.frame, self.drawn_this_frame) = (self.frame + 1, 0);
        if let Some(outcome) = self.making.take()
            && let Some((path, entry)) = self.ordered.take()
        {
            self.entries.insert(path, Entry { made: outcome.unwrap_or(None), last_seen: self.frame, ..entry });
        }
        if self.entries.len() > KEPT {
            self.entries.retain(|_, entry| entry.last_seen + FRAMES_IN_SIGHT >= self.frame);
        }
    }

    /// Has a thumbnail made again when it is next in sight. Until then the old one shows.
    pub fn refresh(&mut self, path: &Path) {
        self.outdate_order();
        if let Some(entry) = self.entries.get_mut(path) {
            entry.is_current = false;
        }
    }

    pub fn refresh_all(&mut self) {
        self.outdate_order();
        for entry in self.entries.values_mut() {
            entry.is_current = false;
        }
    }

    /// It may have read a file before that changed.
    fn outdate_order(&mut self) {
        if let Some((_, entry)) = &mut self.ordered {
            entry.is_current = false;
        }
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, subject: Subject<'_>) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let is_current = self
            .entries
            .get(subject.path)
            .is_some_and(|entry| entry.is_current && entry.stage.as_ref() == subject.stage);
        if !is_current && self.ordered.is_none() {
            self.order(subject);
        }
        let mark = |icon: Icon| {
            _ = ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                icon.unicode(),
                FontId::proportional(rect.height().min(36.0) / 2.0),
                palette(ui).subdued,
            )
        };
        let Some(entry) = self.entries.get_mut(subject.path) else { return mark(Icon::Ellipsis) };
        entry.last_seen = self.frame;
        let Some(made) = &mut entry.made else { return mark(Icon::ImageOff) };
        if let (Some(loaded), Some(time)) = (&made.moving, subject.time_secs)
            && made.time_secs != time
            && self.drawn_this_frame < DRAWN_PER_FRAME
            && let Ok(shot) = loaded.shot(time)
            && let Ok(target) = self.gpu.draw(&shot, Some(made.target.clone()))
        {
            (made.target, made.time_secs) = (target, time);
            self.drawn_this_frame += 1;
        }
        self.screen.paint_fitted(ui, rect, &made.target);
    }

    fn order(&mut self, subject: Subject<'_>) {
        let order = Order {
            path: subject.path.into(),
            stage: subject.stage.cloned(),
            is_live: subject.time_secs.is_some(),
            workspace: self.workspace.clone(),
        };
        let entry = Entry { stage: order.stage.clone(), made: None, is_current: true, last_seen: self.frame };
        self.ordered = Some((order.path.clone(), entry));
        let (gpu, second_device) = (self.gpu.clone(), self.second_device.clone());
        self.making.start(&self.workers, move || make(&order, &gpu, &second_device));
    }
}

fn make(order: &Order, gpu: &Gpu, second_device: &SecondDevice) -> Option<Made> {
    lower_priority();
    let mut document = if Sprite::is_sprite_path(&order.path) {
        let mut plain = Document::plain_sprite();
        plain.preset.stage.sprite = Some(order.path.clone());
        plain
    } else {
        Document::open(&order.path, &order.workspace).ok()?
    };
    if let Some(stage) = &order.stage
        && document.preset.stage == Stage::default()
    {
        document.preset.stage = stage.clone();
    }
    let stage = &mut document.preset.stage;
    (stage.backdrop, stage.screen, stage.canvas, stage.position) = (None, None, None, None);
    let mut loaded = document.load(&order.workspace);
    shrink(&mut loaded)?;
    let shot = loaded.shot(loaded.request.preset.stage.time.unwrap_or(STILL_SECS)).ok()?;
    second_device.rehearse(&shot);
    gpu.try_out(&shot).ok()?;
    let (target, time_secs) = (gpu.draw_gradually(&shot, &mut Gradual::new(None), || Ok(())).ok()?, shot.time_secs);
    let moves = order.is_live && shot.scene.is_animated(shot.material);
    Some(Made { target, moving: moves.then_some(loaded), time_secs })
}

/// Draws the node smaller, from mipmaps, so that a huge sprite costs no more than a small one.
fn shrink(loaded: &mut Loaded) -> Option<()> {
    let (scene, stage) = (loaded.scene.as_mut()?, &mut loaded.request.preset.stage);
    if let Some(scale) = stage.shrink(&scene.layout(stage), SIDE_PX) {
        scene.sprite.set_mipmaps(if scale < MIPMAP_SCALE { Some(Filter::Linear) } else { None });
    }
    Some(())
}
