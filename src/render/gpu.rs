//! The graphics device, and the objects made on it that outlive a frame.

use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use super::RenderProblem;
use crate::source::{Caches, Diagnostic, lock};

/// Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) backend: wgpu::Backend,
    pub(super) caches: Arc<Caches>,
    lost: Arc<OnceLock<String>>,
    hold: Arc<(Mutex<Option<Hold>>, Condvar)>,
    pub(super) heeded: Option<Arc<GoOn>>,
    pub(super) has_window: bool,
}

/// The one thread that may submit, and until when.
type Hold = (ThreadId, Instant);
type GoOn = dyn Fn() -> Result<(), Diagnostic> + Send + Sync;

impl Gpu {
    /// Asks for all that the adapter has: real effects use more varyings than wgpu's defaults allow.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            label: Some("spritefx"),
            required_features: adapter.features()
                & (wgpu::Features::FLOAT32_FILTERABLE | wgpu::Features::FLOAT32_BLENDABLE),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    pub fn from_parts(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        let lost = Arc::new(OnceLock::new());
        let report = lost.clone();
        device.set_device_lost_callback(move |_, message| drop(report.set(message)));
        #[cfg(not(target_os = "macos"))]
        filter_across_cube_faces(&adapter);
        let backend = adapter.get_info().backend;
        Self {
            instance,
            adapter,
            device,
            queue,
            backend,
            caches: Arc::default(),
            lost,
            hold: Arc::default(),
            heeded: None,
            has_window: false,
        }
    }

    /// The same device for background work: `go_on` can hold up or stop its pictures, before each and between bands.
    pub fn heeding(&self, go_on: impl Fn() -> Result<(), Diagnostic> + Send + Sync + 'static) -> Self {
        Self { heeded: Some(Arc::new(go_on)), ..self.clone() }
    }

    /// Why nothing can be drawn any more, once the driver has reset or the device is gone.
    pub fn lost(&self) -> Option<Diagnostic> {
        self.lost.get().map(|reason| RenderProblem::DeviceLost { reason: reason.clone() }.error())
    }

    /// Whether the drawing is done on the processor, which it then shares with everything else.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Keeps other threads from submitting work for a while.
    pub fn hold_other_threads(&self, duration: Duration) {
        *lock(&self.hold.0) = Some((std::thread::current().id(), Instant::now() + duration));
    }

    pub fn release_other_threads(&self) {
        *lock(&self.hold.0) = None;
        self.hold.1.notify_all();
    }

    /// Waits for all that has been queued.
    pub fn finish(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }

    pub(super) fn submit_commands(&self, encoder: wgpu::CommandEncoder) -> wgpu::SubmissionIndex {
        let (hold, released) = &*self.hold;
        // Locked until the work is queued, so that none slips in after a hold has begun.
        let held = lock(hold);
        let rest = match *held {
            Some((holder, until)) if holder != std::thread::current().id() => {
                until.saturating_duration_since(Instant::now())
            }
            _ => Duration::ZERO,
        };
        let _held = released.wait_timeout_while(held, rest, |hold| !rest.is_zero() && hold.is_some());
        self.queue.submit([encoder.finish()])
    }

    /// Runs `work`, and turns what the device objects to into an error.
    pub(super) fn checked<T>(&self, work: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        if let Some(lost) = self.lost() {
            return Err(lost);
        }
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Internal]
            .map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let errors: Vec<wgpu::Error> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        match errors.first() {
            Some(error) if result.is_ok() => {
                let reason = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                Err(RenderProblem::Refused { reason }.error())
            }
            _ => result,
        }
    }
}

/// WebGL 2 and every other back end always do this. Desktop OpenGL has it as a switch, which wgpu leaves off.
#[cfg(not(target_os = "macos"))]
fn filter_across_cube_faces(adapter: &wgpu::Adapter) {
    use glow::HasContext;

    // SAFETY: nothing is destroyed, the lock makes the context current, and wgpu keeps no record of this switch.
    unsafe {
        let Some(opengl) = adapter.as_hal::<wgpu::hal::api::Gles>() else { return };
        let context = opengl.adapter_context().lock();
        if !context.version().is_embedded {
            context.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        }
    }
}
