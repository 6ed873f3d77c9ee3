//! A second device on the window's adapter, for pictures that are only read back.
//!
//! A device does one thing at a time, and wgpu presents no frame while another thread waits on the same device. Work
//! on the second one holds up neither the window nor a reload, however long its shaders take to compile.

use std::any::Any;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::{DrawSource, Gpu};
use crate::source::{lock, return_freed_memory};

/// After one such rest, and before a second has passed, the device is closed: its pictures take tens of megabytes.
const REST: Duration = Duration::from_secs(4);

/// Cheap to clone. Nothing that is drawn on it can be shown.
#[derive(Clone)]
pub struct SecondDevice {
    first: Gpu,
    opened: Arc<Mutex<Option<Opened>>>,
}

struct Opened {
    gpu: Gpu,
    was_asked_for: bool,
    kept: Option<Box<dyn Any + Send>>,
}

impl SecondDevice {
    pub fn beside(first: &Gpu) -> Self {
        Self { first: first.clone(), opened: Arc::default() }
    }

    /// This may have to open it, so call it off the window's thread. Where there can be no second, this is the first.
    pub fn gpu(&self) -> Gpu {
        let mut opened = lock(&self.opened);
        if let Some(Opened { gpu, was_asked_for, .. }) = &mut *opened
            && gpu.lost().is_none()
        {
            *was_asked_for = true;
            return gpu.clone();
        }
        let Some(gpu) = self.open() else { return self.first.clone() };
        if opened.replace(Opened { gpu: gpu.clone(), was_asked_for: true, kept: None }).is_none() {
            let opened = Arc::downgrade(&self.opened);
            std::thread::spawn(move || close_at_rest(&opened));
        }
        gpu
    }

    /// Holds what the next work on it will need again, in place of what it held, until it closes.
    pub fn keep_while_open(&self, needed: impl Any + Send) {
        if let Some(opened) = &mut *lock(&self.opened) {
            opened.kept = Some(Box::new(needed));
        }
    }

    /// Call it before the first device draws with new programs. Mesa's software renderer compiles them in its queue,
    /// where the window's frames wait, unless it finds them in the cache on disk that this fills.
    pub fn rehearse(&self, source: &impl DrawSource) {
        if self.first.is_software() && self.first.backend == wgpu::Backend::Vulkan {
            // The first device will meet the same fault, and report it.
            self.gpu().try_out(source).ok();
        }
    }

    fn open(&self) -> Option<Gpu> {
        let Gpu { instance, adapter, backend, .. } = &self.first;
        // OpenGL's devices would share one context, and spoil each other's state.
        if *backend == wgpu::Backend::Gl {
            return None;
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&Gpu::device_descriptor(adapter))).ok()?;
        Some(Gpu::from_parts(instance.clone(), adapter.clone(), device, queue).shared_with_window())
    }
}

fn close_at_rest(opened: &Weak<Mutex<Option<Opened>>>) {
    let is_at_rest = |opened: &mut Opened| {
        let is_in_use = Arc::strong_count(&opened.gpu.caches) > 1;
        !std::mem::replace(&mut opened.was_asked_for, is_in_use) && !is_in_use
    };
    loop {
        std::thread::sleep(REST);
        let Some(opened) = opened.upgrade() else { return };
        let closed = lock(&opened).take_if(is_at_rest);
        if closed.is_some() {
            drop(closed);
            return return_freed_memory();
        }
    }
}
