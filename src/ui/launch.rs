//! Starts on the effect before there is a window, so that it compiles while the device and the window start.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::graphics::Start;
use super::pacer::repaint_once;
use super::settings::Settings;
use crate::document::{Document, Overrides};
use crate::label::Font;
use crate::live::Preview;
use crate::nodes::is_scene_path;
use crate::render::Gpu;
use crate::source::{Diagnostic, Workspace, paths};
use crate::stage::{Sprite, Stage};

/// All that is made ready before there is a window.
pub struct Launch {
    /// The folder for settings, crash copies, and presets of built-in effects.
    pub(super) home: PathBuf,
    pub(super) settings: Settings,
    pub(super) overrides: Overrides,
    pub(super) document: Document,
    pub(super) workspace: Workspace,
    pub(super) preview: Preview,
    /// A project's folder or a scene, to open once there is a window.
    pub(super) surroundings: Option<PathBuf>,
    /// Whether the document is the one that was open last time.
    pub(super) is_resumed: bool,
    /// What the window says as it opens.
    pub(super) remarks: Vec<Diagnostic>,
    pub(super) start: Start,
    /// Where an editor's unsaved text comes from.
    pub editor: Option<Box<dyn Read + Send>>,
    /// Set as soon as the device is open.
    pub(super) gpu: Arc<OnceLock<Gpu>>,
    pub(super) ctx: Arc<OnceLock<egui::Context>>,
}

impl Launch {
    pub fn new(path: Option<&Path>, mut overrides: Overrides, home: PathBuf) -> Self {
        let settings = Settings { language_for_now: overrides.language, ..Settings::load(&home) };
        let (mut surroundings, mut to_open, mut is_resumed) = (None, None, false);
        match path.map(paths::absolute) {
            Some(path) if path.is_dir() || is_scene_path(&path) => surroundings = Some(path),
            Some(picture) if Sprite::is_sprite_path(&picture) => overrides.sprite = Some(picture),
            Some(font) if Font::is_font_path(&font) => overrides.font = Some(font),
            Some(file) => to_open = Some(file),
            None => {
                to_open = settings.last_work.as_ref().map(|work| work.path.clone()).filter(|last| last.is_file());
                is_resumed = to_open.is_some();
            }
        }
        let workspace = Workspace::with_chunks(overrides.chunks.clone().or(settings.chunks.clone()));
        let (mut document, mut remarks) = (Document::default_effect(), Vec::new());
        if let Some(path) = to_open {
            match Document::open(&path, &workspace) {
                Ok(opened) => document = opened,
                Err(fault) => remarks.push(fault),
            }
        }
        overrides.apply(&mut document.preset);
        document.start_here();
        if !document.preset.stage.has_node_of(&Stage::default()) {
            document.keep_node();
        }

        let (gpu, ctx) = (Arc::new(OnceLock::<Gpu>::new()), Arc::new(OnceLock::<egui::Context>::new()));
        let (later_gpu, later_ctx) = (gpu.clone(), ctx.clone());
        let preview = Preview::start(
            &document,
            workspace.clone(),
            move || later_gpu.wait().clone(),
            move || {
                if let Some(ctx) = later_ctx.get() {
                    repaint_once(ctx);
                }
            },
        );
        let start = Start::new(&home);
        Self {
            home,
            settings,
            overrides,
            document,
            workspace,
            preview,
            surroundings,
            is_resumed,
            remarks,
            start,
            editor: None,
            gpu,
            ctx,
        }
    }
}
