//! Asks for the frames of an animation.
//!
//! A GPU gets one for each refresh of the screen. A software renderer shares its cores with the shader compiler and
//! with the user's editor, so it gets fewer, and none while a save is being compiled.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::live::Activity;
use crate::render::Gpu;

pub const SOFTWARE_FRAME: Duration = Duration::from_millis(40);
/// The longest that an animation is held for a compile.
const MAX_HOLD: Duration = Duration::from_millis(200);

pub struct Pacer {
    ctx: egui::Context,
    /// Takes the time at which the last frame began.
    software: Option<SyncSender<Instant>>,
}

impl Pacer {
    pub fn new(ctx: &egui::Context, gpu: &Gpu, loading: Activity) -> Self {
        if !gpu.is_software() {
            return Self { ctx: ctx.clone(), software: None };
        }
        let ((sender, frames), paced) = (sync_channel::<Instant>(1), ctx.clone());
        std::thread::spawn(move || {
            for began in frames {
                std::thread::sleep(SOFTWARE_FRAME.saturating_sub(began.elapsed()));
                loading.wait_until_idle(MAX_HOLD);
                repaint_once(&paced);
            }
        });
        Self { ctx: ctx.clone(), software: Some(sender) }
    }

    pub fn request_frame(&self, last_began: Instant) {
        match &self.software {
            Some(frames) => _ = frames.try_send(last_began),
            None => self.ctx.request_repaint(),
        }
    }
}

/// `request_repaint` draws two frames, to let a layout settle. A request with any delay draws one.
pub fn repaint_once(ctx: &egui::Context) {
    ctx.request_repaint_after(Duration::from_nanos(1));
}
