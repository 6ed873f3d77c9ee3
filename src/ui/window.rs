//! Opens the window, and says why when it cannot open or has to close.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::time::{Duration, Instant};

use egui_wgpu::{WgpuConfiguration, WgpuSetup};

use super::graphics::Start;
use super::problem::WindowProblem;
use super::surface::Surface;
use super::{App, Launch, desktop};
use crate::document::Overrides;
use crate::render::Gpu;
use crate::source::{Diagnostic, builtin, paths};
use crate::words::text;

const APP_ID: &str = "spritefx";
/// A device that is lost sooner than this would be lost again, and restarting would go round for ever.
const MIN_TIME_BEFORE_RESTART: Duration = Duration::from_secs(10);

pub fn run(path: Option<&Path>, overrides: Overrides, follows_editor: bool) -> Result<(), Diagnostic> {
    let home = eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
    let mut launch = Launch::new(path, overrides, home);
    if follows_editor {
        launch.editor = Some(Box::new(std::io::stdin()));
    }
    launch.settings.shown_language().apply();
    desktop::prepare();
    show_window(launch).inspect_err(desktop::show_failure)
}

fn show_window(mut launch: Launch) -> Result<(), Diagnostic> {
    let (gpu, start, began) = (launch.gpu.clone(), launch.start.clone(), Instant::now());
    let first_folder = std::env::current_dir().unwrap_or_default();
    paths::leave_current_folder();
    let window = || {
        let opened = start.open_device(launch.settings.graphics)?;
        launch.remarks.extend(opened.remark);
        let options = window_options(opened.setup);
        if let Some(device) = opened.gpu {
            // The effect's pipeline is built while the window system starts.
            Surface::await_first_configuring(&device);
            gpu.get_or_init(|| device.shared_with_window());
        }
        let create: eframe::AppCreator<'_> = Box::new(|context| Ok(Box::new(App::new(context, launch)?)));
        eframe::run_native(APP_ID, options, create).map_err(|error| window_fault(&error, &start))
    };
    // egui's renderer panics when its device is lost in the middle of a frame.
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(window));
    if let Some(lost) = gpu.get().and_then(Gpu::lost) {
        // A new process gets a new device, and offers the unsaved work back.
        let restart = || {
            std::process::Command::new(std::env::current_exe()?)
                .args(std::env::args_os().skip(1))
                .current_dir(first_folder)
                .spawn()
        };
        let is_restarted = began.elapsed() > MIN_TIME_BEFORE_RESTART && restart().is_ok();
        return Err(lost.with_help(if is_restarted {
            text!(window_restarted_help)
        } else {
            text!(window_restart_help)
        }));
    }
    let outcome = outcome.unwrap_or_else(|panic| Err(crash_fault(&*panic)));
    if outcome.is_ok() {
        start.succeed();
    }
    outcome
}

fn window_options(wgpu_setup: WgpuSetup) -> eframe::NativeOptions {
    let icon =
        builtin::asset("app-icon.png").and_then(|png| eframe::icon_data::from_png_bytes(png).ok()).unwrap_or_default();
    eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id(APP_ID)
            .with_title(APP_ID)
            .with_icon(icon)
            .with_inner_size([1280.0, 800.0])
            .with_min_inner_size([860.0, 520.0])
            .with_drag_and_drop(true),
        wgpu_options: WgpuConfiguration {
            wgpu_setup,
            surface: egui_wgpu::SurfaceConfig::LOW_LATENCY,
            ..Default::default()
        },
        dithering: false,
        ..Default::default()
    }
}

fn window_fault(error: &eframe::Error, start: &Start) -> Diagnostic {
    let help = if matches!(error, eframe::Error::Wgpu(_)) {
        text!(window_cannot_draw_help)
    } else {
        start.withdraw();
        text!(window_no_display_help)
    };
    WindowProblem::CannotOpen { reason: error.to_string() }.error().with_help(help)
}

fn crash_fault(panic: &(dyn Any + Send)) -> Diagnostic {
    let reason = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    WindowProblem::Crashed { reason: reason.unwrap_or_default().to_owned() }
        .error()
        .with_help(text!(window_crashed_help))
}
