//! Opens the window. The effect compiles while the device and the window start.

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew, WgpuSetupExisting};

use super::App;
use super::settings::Settings;
use crate::document::{Document, Loader, Overrides};
use crate::live::Preview;
use crate::render::{Gpu, NO_ADAPTER_HELP};
use crate::source::{Diagnostic, Files, builtin, paths};

const APP_ID: &str = "spritefx";

/// All that is made ready before there is a window.
pub struct Launch {
    /// The folder for settings, crash copies, and presets of built-in effects.
    pub(super) home: PathBuf,
    pub(super) settings: Settings,
    pub(super) overrides: Overrides,
    pub(super) document: Document,
    pub(super) loader: Loader,
    pub(super) preview: Preview,
    pub(super) project: Option<PathBuf>,
    /// Whether the document is the one that was open last time.
    pub(super) is_resumed: bool,
    pub(super) fault: Option<Diagnostic>,
    /// Set once the window is up: until then, work from another thread could make its surface fail.
    pub(super) gpu: Arc<OnceLock<Gpu>>,
    pub(super) ctx: Arc<OnceLock<egui::Context>>,
}

impl Launch {
    pub fn new(path: Option<&Path>, mut overrides: Overrides, home: PathBuf) -> Self {
        let settings = Settings::load(&home);
        let path = path.map(paths::absolute);
        let project = path.clone().filter(|path| path.is_dir());
        if let Some(picture) = path.as_ref().filter(|path| crate::stage::Sprite::is_sprite_path(path)) {
            overrides.sprite = Some(picture.clone());
        }
        let last_work =
            settings.last_work.as_ref().map(|work| work.path.clone()).filter(|last| path.is_none() && last.is_file());
        let is_resumed = last_work.is_some();
        let opened = path
            .filter(|path| project.is_none() && overrides.sprite.as_ref() != Some(path))
            .or(last_work)
            .map(|path| Document::open(&path, &Files::default()));
        let fault = opened.clone().and_then(Result::err);
        let mut document = opened.and_then(Result::ok).unwrap_or_else(Document::default_effect);
        overrides.apply(&mut document.preset);
        document.start_here();

        let loader = Loader { chunks: overrides.chunks.clone().or(settings.chunks.clone()), ..Loader::default() };
        let (gpu, ctx) = (Arc::new(OnceLock::<Gpu>::new()), Arc::new(OnceLock::<egui::Context>::new()));
        let (later_gpu, later_ctx) = (gpu.clone(), ctx.clone());
        let preview = Preview::start(
            &document,
            loader.clone(),
            move || later_gpu.wait().clone(),
            move || later_ctx.get().into_iter().for_each(super::pacer::repaint_once),
        );
        Self { home, settings, overrides, document, loader, preview, project, is_resumed, fault, gpu, ctx }
    }
}

pub fn run(path: Option<&Path>, overrides: Overrides) -> Result<(), Diagnostic> {
    let home = eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
    let launch = Launch::new(path, overrides, home);
    let wgpu_setup = match Gpu::with_backends(wgpu::Backends::PRIMARY) {
        Ok(gpu) => {
            let Gpu { instance, adapter, device, queue, .. } = gpu;
            WgpuSetup::Existing(WgpuSetupExisting { instance, adapter, device, queue })
        }
        // OpenGL can start only together with a window.
        Err(_) => WgpuSetup::CreateNew(WgpuSetupCreateNew {
            device_descriptor: Arc::new(Gpu::device_descriptor),
            ..WgpuSetupCreateNew::without_display_handle()
        }),
    };
    let icon =
        builtin::asset("app-icon.png").and_then(|png| eframe::icon_data::from_png_bytes(png).ok()).unwrap_or_default();
    let options = eframe::NativeOptions {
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
    };
    #[cfg(windows)]
    leave_own_console();
    let (gpu, started) = (launch.gpu.clone(), Instant::now());
    let window = || eframe::run_native(APP_ID, options, Box::new(|context| Ok(Box::new(App::new(context, launch)?))));
    // egui's renderer panics when its device is lost in the middle of a frame.
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(window));
    if let Some(lost) = gpu.get().and_then(Gpu::lost) {
        // A new process gets a new device, and offers the unsaved work back. Not so soon after starting that it could go round for ever.
        let restart = || std::process::Command::new(std::env::current_exe()?).args(std::env::args_os().skip(1)).spawn();
        let is_restarted = started.elapsed() > Duration::from_secs(10) && restart().is_ok();
        return Err(lost.with_help(if is_restarted {
            "spritefx has started again; unsaved work is kept"
        } else {
            "start spritefx again; unsaved work is kept"
        }));
    }
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(|error| {
        let help = if matches!(error, eframe::Error::Wgpu(_)) {
            NO_ADAPTER_HELP
        } else {
            "with no display, use `spritefx render`"
        };
        Diagnostic::error("window", format!("cannot open the window: {error}")).with_help(help)
    })
}

/// The program is a console program, so that shells wait for its commands and see their exit status.
/// Started from Explorer it is alone on a console made for it, which it closes.
#[cfg(windows)]
fn leave_own_console() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    let mut processes = [0; 2];
    // SAFETY: the list is as long as the count says, and the other calls read no memory.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
            // Left as they are, the dead handles would keep other programs from being started.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}
