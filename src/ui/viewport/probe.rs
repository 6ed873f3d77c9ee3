//! Reads the pixel under the pointer without waiting for the device, and with it whether a loop was cut short.

use std::time::Duration;

use crate::render::{Gpu, PendingPicture, Target};
use crate::source::Diagnostic;

/// The device does not say when it is done, and a readout this late still seems to follow the pointer.
pub const POLL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Probe {
    pub color: Option<[u8; 4]>,
    pub fault: Option<Diagnostic>,
    pending: Option<PendingPicture>,
    /// The drawing and the pixel that were last asked for.
    asked: (u64, Option<[u32; 2]>),
}

impl Probe {
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Call it on each frame, and again within [`POLL`] while it [is waiting](Self::is_waiting).
    pub fn update(&mut self, gpu: &Gpu, target: &Target, version: u64, pixel: Option<[u32; 2]>) {
        if let Some(outcome) = self.pending.take_if(|pending| pending.is_ready()).map(PendingPicture::wait) {
            self.color = outcome.as_ref().ok().map(|picture| picture.pixels.get_pixel(0, 0).0);
            self.fault = outcome.err();
        }
        if pixel.is_none() && !target.can_overrun() {
            self.fault = None;
        } else if self.pending.is_none() && self.asked != (version, pixel) {
            let inside = [0, 1].map(|axis| pixel.unwrap_or_default()[axis].min(target.size_px()[axis] - 1));
            (self.asked, self.pending) = ((version, pixel), gpu.read_part(target, inside, [1, 1]).ok());
        }
    }
}
