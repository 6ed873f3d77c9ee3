//! Recovers from errors that the device reports to no one.
//!
//! wgpu refuses to configure the window's surface, as each resize needs, if another thread submits work at that very
//! moment. By default that is a panic. We have the other threads wait a little, and configure it again.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wgpu::wgc::present::ConfigureSurfaceError;

use crate::render::Gpu;
use crate::words::tr;

/// Long enough for the next frame, which configures the surface, to begin.
const HOLD: Duration = Duration::from_millis(100);
/// Longer than making a window takes. [`Surface::new`] ends it.
const FIRST_HOLD: Duration = Duration::from_secs(10);

pub struct Surface {
    needs_configuring: Arc<AtomicBool>,
}

impl Surface {
    /// Call it before any other thread has the device. The window's first configuring cannot be mended, and would wait
    /// for whatever was being drawn.
    pub fn await_first_configuring(gpu: &Gpu) {
        gpu.hold_other_threads(FIRST_HOLD);
    }

    pub fn new(gpu: &Gpu, ctx: &egui::Context) -> Self {
        let needs_configuring = Arc::new(AtomicBool::new(false));
        let (flag, ctx, has_reported) = (needs_configuring.clone(), ctx.clone(), AtomicBool::new(false));
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            if is_from_configuring(&error) {
                flag.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            } else if !flag.load(Ordering::Relaxed) && !has_reported.swap(true, Ordering::Relaxed) {
                eprintln!("{}", tr!(window_frame_refused, reason = error.to_string()));
            }
        }));
        gpu.release_other_threads();
        Self { needs_configuring }
    }

    pub fn mend(&self, gpu: &Gpu, frame: &mut eframe::Frame) {
        let Some(mut config) = frame.wgpu_surface_config() else { return };
        if !self.needs_configuring.swap(false, Ordering::Relaxed) {
            return;
        }
        gpu.hold_other_threads(HOLD);
        // eframe configures the surface only when this changes, and the two modes look the same.
        config.present_mode = if config.present_mode == wgpu::PresentMode::Fifo {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::Fifo
        };
        frame.set_wgpu_surface_config(config);
    }
}

fn is_from_configuring(error: &(dyn Error + 'static)) -> bool {
    error.is::<ConfigureSurfaceError>() || error.source().is_some_and(is_from_configuring)
}

#[cfg(test)]
mod tests {
    use wgpu::wgc::error::ContextError;

    use super::*;

    /// Wrapped as wgpu wraps what it hands to `on_uncaptured_error`.
    fn uncaptured(cause: impl Error + Send + Sync + 'static) -> wgpu::Error {
        let context = ContextError { fn_ident: "", source: Box::new(cause), label: String::new() };
        wgpu::Error::Validation { source: Box::new(context), description: String::new() }
    }

    #[test]
    fn a_refusal_to_configure_is_told_from_other_errors() {
        assert!(is_from_configuring(&uncaptured(ConfigureSurfaceError::GpuWaitTimeout)));
        assert!(!is_from_configuring(&uncaptured(wgpu::wgc::present::SurfaceError::NotConfigured)));
    }
}
