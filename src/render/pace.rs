//! Which frames are drawn in bands, and how long a band may take. A device does one thing at a time, so the window waits
//! for whatever else is being drawn on it.

use std::time::Duration;

use super::Gpu;
use crate::shader::Program;

/// Pixels times tokens of fragment code: about 8 ms of a software renderer on two cores.
const QUICK_WORK_IN_SOFTWARE: u64 = 150_000_000;
/// Built-in graphics are at least thirty times as fast.
const QUICK_WORK_IN_HARDWARE: u64 = 30 * QUICK_WORK_IN_SOFTWARE;

impl Gpu {
    /// The same device, for drawing that has to leave room for the window's frames.
    pub fn shared_with_window(mut self) -> Self {
        self.has_window = true;
        self
    }

    /// Whether drawing each program over the whole canvas could take too long to do at once.
    pub fn may_be_slow<'a>(&self, programs: impl IntoIterator<Item = &'a Program>, [width, height]: [u32; 2]) -> bool {
        let mut tokens = 0;
        for program in programs {
            if program.fragment.reports_overrun {
                return true;
            }
            tokens += program.fragment.source.len() as u64;
        }
        let quick = if self.is_software() { QUICK_WORK_IN_SOFTWARE } else { QUICK_WORK_IN_HARDWARE };
        self.has_window && tokens * u64::from(width) * u64::from(height) > quick
    }

    pub(super) fn band_time(&self) -> Duration {
        if !self.has_window {
            // Only cancelling waits for it.
            Duration::from_millis(40)
        } else if self.is_software() {
            Duration::from_millis(6)
        } else {
            // A band can queue behind a frame that awaits the screen's refresh, and must not be taken for slow then.
            Duration::from_millis(20)
        }
    }
}
