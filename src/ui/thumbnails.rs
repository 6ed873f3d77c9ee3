//! Small pictures of effects, presets, materials and sprites, made in the background for whatever is in sight.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{Align2, FontId, Rect, Ui};

use super::canvas::Screen;
use super::theme::palette;
use super::widgets::Icon;
use crate::document::{Document, Loaded};
use crate::render::{Gpu, Target};
use crate::source::{Workspace, on_large_stack};
use crate::stage::{Filter, Sprite, Stage};

const SIDE_PX: u32 = 192;
const KEPT: usize = 400;
/// A still thumbnail is taken a little way in, where most animations show more than at the start.
const STILL_SECS: f64 = 0.6;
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

/// Nothing is made of a file that cannot be drawn.
type Outcome = (Order, Option<Made>);

struct Entry {
    stage: Option<Stage>,
    made: Option<Made>,
    is_current: bool,
    last_seen: u64,
}

pub struct Thumbnails {
    gpu: Gpu,
    screen: Screen,
    workspace: Workspace,
    entries: HashMap<PathBuf, Entry>,
    /// One order at a time, so that what has scrolled out of sight is never made.
    is_busy: bool,
    /// Whether a file changed while that order was under way.
    is_order_stale: bool,
    frame: u64,
    drawn_this_frame: usize,
    results: (Sender<Outcome>, Receiver<Outcome>),
}

impl Thumbnails {
    pub fn new(gpu: Gpu, screen: Screen, workspace: Workspace) -> Self {
        Self {
            gpu,
            screen,
            workspace,
            entries: HashMap::new(),
            is_busy: false,
            is_order_stale: false,
            frame: 0,
            drawn_this_frame: 0,
            results: channel(),
        }
    }

    pub fn begin_frame(&mut self) {
        (self.frame, self.drawn_this_frame) = (self.frame + 1, 0);
        if let Ok((order, made)) = self.results.1.try_recv() {
            self.is_busy = false;
            self.entries.insert(
                order.path,
                Entry { stage: order.stage, made, is_current: !self.is_order_stale, last_seen: self.frame },
            );
        }
        if self.entries.len() > KEPT {
            self.entries.retain(|_, entry| entry.last_seen + 2 >= self.frame);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Has a thumbnail made again when it is next in sight. Until then the old one shows.
    pub fn refresh(&mut self, path: &Path) {
        self.is_order_stale = true;
        self.entries.get_mut(path).into_iter().for_each(|entry| entry.is_current = false);
    }

    pub fn refresh_all(&mut self) {
        self.is_order_stale = true;
        self.entries.values_mut().for_each(|entry| entry.is_current = false);
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, subject: Subject<'_>) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let is_current = self
            .entries
            .get(subject.path)
            .is_some_and(|entry| entry.is_current && entry.stage.as_ref() == subject.stage);
        if !is_current && !self.is_busy {
            self.order(ui.ctx().clone(), subject);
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
        if let Some((loaded, time)) = made.moving.as_ref().zip(subject.time_secs) {
            let is_due = made.time_secs != time && self.drawn_this_frame < DRAWN_PER_FRAME;
            if let Some(target) = loaded
                .shot(time)
                .ok()
                .filter(|_| is_due)
                .and_then(|shot| self.gpu.draw(&shot, Some(made.target.clone())).ok())
            {
                (made.target, made.time_secs) = (target, time);
                self.drawn_this_frame += 1;
            }
        }
        self.screen.paint_fitted(ui, rect, &made.target);
    }

    fn order(&mut self, ctx: egui::Context, subject: Subject<'_>) {
        (self.is_busy, self.is_order_stale) = (true, false);
        let order = Order {
            path: subject.path.into(),
            stage: subject.stage.cloned(),
            is_live: subject.time_secs.is_some(),
            workspace: self.workspace.clone(),
        };
        let (gpu, results) = (self.gpu.clone(), self.results.0.clone());
        std::thread::spawn(move || {
            let made = on_large_stack(|| make(&order, &gpu)).ok().flatten();
            results.send((order, made)).ok();
            ctx.request_repaint();
        });
    }
}

fn make(order: &Order, gpu: &Gpu) -> Option<Made> {
    let mut document = if Sprite::is_sprite_path(&order.path) {
        let mut plain = Document::plain_sprite();
        plain.preset.stage.sprite = Some(order.path.clone());
        plain
    } else {
        Document::open(&order.path, &order.workspace).ok()?
    };
    if let Some(stage) = order.stage.as_ref().filter(|_| document.preset.stage == Stage::default()) {
        document.preset.stage = stage.clone();
    }
    let stage = &mut document.preset.stage;
    (stage.backdrop, stage.canvas, stage.position) = (None, None, None);
    let mut loaded = document.load(&order.workspace);
    shrink(&mut loaded)?;
    let shot = loaded.shot(loaded.request.preset.stage.time.unwrap_or(STILL_SECS)).ok()?;
    gpu.try_out(&shot).ok()?;
    let (target, time_secs) = (gpu.draw_gradually(&shot, None, || Ok(())).ok()?, shot.time_secs);
    let moves = order.is_live && shot.scene.is_animated(shot.material);
    Some(Made { target, moving: moves.then_some(loaded), time_secs })
}

/// Draws the node smaller, from mipmaps, so that a huge sprite costs no more than a small one.
fn shrink(loaded: &mut Loaded) -> Option<()> {
    let (scene, stage) = (loaded.scene.as_mut()?, &mut loaded.request.preset.stage);
    let layout = scene.layout(stage);
    let scale = f64::from(SIDE_PX) / f64::from(layout.canvas[0].max(layout.canvas[1]));
    if scale < 1.0 {
        let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
        (stage.size, stage.margin) = (Some(layout.node.map(|side| scaled(side).max(1))), stage.margin.map(scaled));
        scene.sprite.texture.sampling.mip = (scale < 0.3).then_some(Filter::Linear);
    }
    Some(())
}
