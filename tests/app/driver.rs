//! Drives the real window, with no display, by the labels that a screen reader would hear.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Key, Modifiers, Pos2, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use image::RgbaImage;
use spritefx::document::Overrides;
use spritefx::ui::{App, Launch, Session};

use crate::support::{Folder, gpu};

pub struct Window {
    pub harness: Harness<'static, App>,
    /// The longest that a frame has held the window's thread, for the benchmark.
    pub longest_frame: Duration,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// Opens in English, paused, with the settings in `home/` of the folder, and waits for the picture.
    pub fn open(folder: &Folder, path: Option<&Path>) -> Self {
        Self::open_with(folder, path, Overrides::default())
    }

    pub fn open_with(folder: &Folder, path: Option<&Path>, overrides: Overrides) -> Self {
        if !folder.path("home/settings.json").exists() {
            let settings = serde_json::json!({
                "language": "english", "theme": "dark", "browserTab": "presets", "presetFolder": folder.path("documents"),
            });
            folder.write("home/settings.json", settings.to_string());
        }
        Self::launch(Launch::new(path, overrides, folder.path("home")))
    }

    pub fn launch(launch: Launch) -> Self {
        let spritefx::render::Gpu { instance, adapter, device, queue, .. } = gpu().clone();
        let setup = egui_wgpu::WgpuSetup::Existing(egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue });
        let builder = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(0.05)
            .with_render_cursor(false)
            .wgpu_setup(setup);
        let harness = builder.build_eframe(|context| {
            let mut app = App::new(context, launch).unwrap();
            app.session.clock.is_playing = false;
            app
        });
        let mut window = Self { harness, longest_frame: Duration::ZERO };
        window.settle();
        window
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.harness.state_mut().session
    }

    /// The harness runs one frame for each queued event.
    pub fn step(&mut self) {
        let (began, frames_before) = (Instant::now(), self.harness.ctx.cumulative_frame_nr());
        self.harness.step();
        let frames = self.harness.ctx.cumulative_frame_nr() - frames_before;
        self.longest_frame = self.longest_frame.max(began.elapsed() / frames.max(1) as u32);
    }

    /// Runs frames until nothing is left to come from another thread.
    pub fn settle(&mut self) {
        for _ in 0..2 {
            self.step();
            self.wait_for("the window to settle", |window| !window.harness.state().is_busy());
        }
        self.step();
    }

    /// The deadline only turns a hang into a failure.
    pub fn wait_for(&mut self, what: &str, mut is_there: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !is_there(self) {
            assert!(Instant::now() < deadline, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(15));
            self.step();
        }
    }

    /// The topmost widget, other than a caption, with this label. A shortcut after the label may be left out.
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let is_named = |node: &Node<'_>| {
            node.accesskit_node().label().is_some_and(|own| own == label || own.starts_with(&format!("{label} (")))
        };
        let found = self
            .harness
            .query_all_by_label_contains(label)
            .filter(|node| node.accesskit_node().role() != Role::Label)
            .rfind(is_named);
        found.unwrap_or_else(|| panic!("no widget is labelled {label:?}"))
    }

    /// Whether any text or label holds these words.
    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.widget(label).click();
        self.settle();
    }

    /// Opens a menu or drop-down, and clicks an item in it.
    pub fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    /// Replaces the text of a number or text field, and presses Enter.
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.widget(label).focus();
        self.step();
        self.step();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.step();
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.step();
        self.harness.drag_at(from);
        for share in [0.3, 0.6, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
            self.step();
        }
        self.harness.drop_at(to);
        self.settle();
    }

    /// Drags a slider's knob to a share of its length.
    pub fn slide(&mut self, label: &str, share: f32) {
        let rect = self.harness.get_by_role_and_label(Role::Slider, label).rect();
        self.drag(rect.center(), rect.lerp_inside([share, 0.5]));
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    /// Answers the next file dialog.
    pub fn will_pick(&mut self, path: &Path) {
        self.session().file_dialogs.picked_ahead = Some(path.into());
    }

    pub fn viewport(&self) -> Rect {
        self.widget("Viewport").rect()
    }

    pub fn screenshot(&mut self) -> RgbaImage {
        self.harness.render().unwrap()
    }

    pub fn pixel(&mut self, at: Pos2) -> [u8; 3] {
        let [red, green, blue, _] = self.screenshot().get_pixel(at.x as u32, at.y as u32).0;
        [red, green, blue]
    }

    /// A pixel a little off the middle of the picture, clear of any handle there.
    pub fn picture_pixel(&mut self) -> [u8; 3] {
        self.pixel(self.viewport().center() + egui::vec2(-40.0, -30.0))
    }
}
