//! What the window asks of the operating system beyond egui, and what the system asks of it.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use std::io::IsTerminal;
use std::path::Path;

#[cfg(target_os = "macos")]
pub use self::macos::{prepare, requests};
#[cfg(windows)]
pub use self::windows::prepare;
use super::Session;
use super::problem::WindowProblem;
use crate::render::Gpu;
use crate::source::Diagnostic;
use crate::words::text;

/// Call it once, on the main thread, before the window opens.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn prepare() {}

/// The commands that came from the system since the last frame. Here they all come as window events.
#[cfg(not(target_os = "macos"))]
pub fn requests(_: &Session) -> Vec<super::Command> {
    Vec::new()
}

/// Started from a desktop, the program has no console, and would otherwise vanish without a word.
pub fn show_failure(fault: &Diagnostic) {
    if std::io::stderr().is_terminal() {
        return;
    }
    let help = fault.help().map(|help| help.to_string()).unwrap_or_default();
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("spritefx")
        .set_description(format!("{fault}\n\n{help}"))
        .show();
}

impl Session {
    /// Shows a page of ours in the browser.
    pub fn open_page(&mut self, path: &Path) {
        let path = path.to_owned();
        let open = move || {
            opener::open(&path)
                .map_err(|error| WindowProblem::CannotReveal { reason: error.to_string() }.error().in_file(&path))
        };
        self.spawn(open, Self::report_failure);
    }

    /// Shows a file in the file manager.
    pub fn reveal(&mut self, path: &Path) {
        let path = path.to_owned();
        let reveal = move || {
            // Opening the folder would start it, if its name made it an application.
            #[cfg(any(windows, target_os = "macos"))]
            let outcome = opener::reveal(&path);
            #[cfg(not(any(windows, target_os = "macos")))]
            let outcome = opener::open(path.parent().unwrap_or(&path));
            outcome.map_err(|error| WindowProblem::CannotReveal { reason: error.to_string() }.error().in_file(&path))
        };
        self.spawn(reveal, |session, outcome| {
            if let Err(fault) = outcome {
                session.report(&fault);
            }
        });
    }

    pub fn copy_system_information(&mut self) {
        let gpu = self.gpu.clone();
        self.spawn(
            move || system_information(&gpu),
            |session, text| {
                session.ctx.copy_text(text);
                session.confirm(text!(window_copied_system_information));
            },
        );
    }
}

/// For a bug report. It names no user and no file.
fn system_information(gpu: &Gpu) -> String {
    let wgpu::AdapterInfo { name, vendor, device, device_type, driver, driver_info, backend, .. } =
        gpu.adapter.get_info();
    [
        format!("spritefx {} ({})", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH),
        format!("System: {}", os_info::get()),
        format!("Locale: {}", sys_locale::get_locale().unwrap_or_default()),
        format!("Adapter: {name} ({vendor:04x}:{device:04x}, {device_type:?})"),
        format!("Back end: {backend}"),
        format!("Driver: {driver} {driver_info}"),
    ]
    .join("\n")
}
