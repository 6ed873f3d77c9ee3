//! Recovers from errors that the device reports to no one.
//!
//! wgpu refuses to configure the window's surface, as each resize needs, if another thread submits work at that very
//! moment. By default that is a panic. We have the other threads wait a little, and configure it again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::render::Gpu;
use crate::words::tr;

pub struct Surface {
    needs_configuring: Arc<AtomicBool>,
}

impl Surface {
    pub fn new(gpu: &Gpu, ctx: &egui::Context) -> Self {
        let needs_configuring = Arc::new(AtomicBool::new(false));
        let (flag, ctx, has_reported) = (needs_configuring.clone(), ctx.clone(), AtomicBool::new(false));
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            if error.to_string().contains("Surface::configure") {
                flag.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            } else if !flag.load(Ordering::Relaxed) && !has_reported.swap(true, Ordering::Relaxed) {
                eprintln!("{}", tr!(window_frame_refused, reason = error.to_string()));
            }
        }));
        Self { needs_configuring }
    }

    pub fn mend(&self, gpu: &Gpu, frame: &mut eframe::Frame) {
        let Some(mut config) =
            frame.wgpu_surface_config().filter(|_| self.needs_configuring.swap(false, Ordering::Relaxed))
        else {
            return;
        };
        gpu.hold_other_threads(Duration::from_millis(100));
        // eframe configures the surface only when this changes, and the two modes look the same.
        config.present_mode = if config.present_mode == wgpu::PresentMode::Fifo {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::Fifo
        };
        frame.set_wgpu_surface_config(config);
    }
}
