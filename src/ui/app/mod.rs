//! What the window holds, and the order of a frame.

mod actions;
mod dialogs;
mod panels;
mod scene;

use std::time::{Duration, Instant};

use egui::Ui;

use self::actions::Opened;
use self::dialogs::Dialog;
use self::panels::first_tab;
use crate::document::{Origin, Overrides};
use crate::render::Gpu;
use crate::source::{Diagnostic, disk, paths, save};
use crate::ui::editor_link::EditorLink;
use crate::ui::graphics::Start;
use crate::ui::job::Job;
use crate::ui::meshes::PlainMeshes;
use crate::ui::pacer::Pacer;
use crate::ui::problem::WindowProblem;
use crate::ui::recovery::{Orphan, Recovery};
use crate::ui::scene::SceneView;
use crate::ui::settings::{BrowserTab, LastWork, Settings};
use crate::ui::surface::Surface;
use crate::ui::{
    Command, Launch, Session, convert, desktop, export, fix, grid, hazards, library, presets, problem_list, project,
    source, theme, timeline, used_by, viewport,
};

/// On a smaller screen, such as a laptop's, the window's first size would run off the edge.
const ROOMY_SCREEN: egui::Vec2 = egui::vec2(1400.0, 900.0);
/// The first frame waits this long for its picture, which then comes sooner than it would after an empty frame.
const FIRST_LOAD_PATIENCE: Duration = Duration::from_millis(60);

pub struct App {
    pub session: Session,
    viewport: viewport::Viewport,
    grid: grid::GridView,
    scene: Option<SceneView>,
    hazards: hazards::Hazards,
    library: library::Library,
    presets: presets::Presets,
    project: project::Project,
    used_by: used_by::UsedBy,
    problems: problem_list::Problems,
    source: source::Source,
    export: export::Export,
    convert: convert::Convert,
    fix: fix::Fix,
    timeline: timeline::Timeline,
    dialog: Option<Dialog>,
    recovery: Recovery,
    editor: Option<EditorLink>,
    opening: Job<Result<Opened, Diagnostic>>,
    /// The last outside change to the document's file that was acted on, so that the user is asked only once.
    seen_outside: Option<Vec<u8>>,
    /// Whether the user has agreed to close the window.
    may_close: bool,
    /// Whether both side panels fit.
    has_room_for_both: bool,
    /// Whether the left panel is closed only for want of room, and so opens again when there is some.
    browser_gave_way: bool,
    /// The command line's options, until the first load shows whether they fit.
    unchecked_overrides: Option<Overrides>,
    saved_settings: Settings,
    title: String,
    pacer: Pacer,
    surface: Surface,
    start: Start,
}

impl App {
    pub fn new(context: &eframe::CreationContext<'_>, mut launch: Launch) -> Result<Self, Diagnostic> {
        let ctx = &context.egui_ctx;
        let Some(state) = &context.wgpu_render_state else { return Err(WindowProblem::NoDevice.error()) };
        let gpu = launch
            .gpu
            .get_or_init(|| {
                Gpu::from_parts(
                    state.instance.clone(),
                    state.adapter.clone(),
                    state.device.clone(),
                    state.queue.clone(),
                )
                .shared_with_window()
            })
            .clone();
        launch.ctx.get_or_init(|| ctx.clone());
        if gpu.is_software() && !state.target_format.is_srgb() {
            ctx.add_plugin(PlainMeshes::new(&gpu, state));
        }
        theme::install(ctx);
        launch.settings.shown_language().apply();
        launch.settings.apply_theme(ctx);

        let (overrides, surroundings, is_resumed) =
            (launch.overrides.clone(), launch.surroundings.take(), launch.is_resumed);
        let remarks = std::mem::take(&mut launch.remarks);
        let start = launch.start.clone();
        let editor = launch.editor.take().map(|input| EditorLink::new(input, ctx.clone()));
        let mut session = Session::new(ctx.clone(), state.target_format, gpu, launch);
        if let Some(window) = context.winit_window() {
            session.file_dialogs.blank = rfd::AsyncFileDialog::new().set_parent(window);
        }
        let saved_settings = session.settings.clone();
        session.clock.time_secs = session.document.preset.stage.time.unwrap_or(0.0);
        session.clock.is_playing = overrides.time.is_none();
        let mut viewport = viewport::Viewport::default();
        let mut browser = project::Project::default();
        if is_resumed && let Some(work) = &saved_settings.last_work {
            if overrides.time.is_none() {
                (session.clock.time_secs, session.clock.is_playing) = (work.time, work.is_playing);
                viewport.compare.is_on = work.compares;
                viewport.compare.is_side_by_side = work.is_side_by_side;
                viewport.compare.against = work.compared_with.clone();
            }
            let was_only_tried = overrides.sprite.is_none() && work.sprite != session.document.preset.stage.sprite;
            if was_only_tried && work.sprite.as_ref().is_some_and(|path| disk::exists(path)) {
                session.choose_sprite(work.sprite.clone());
            }
            if let Some(folder) = work.project.as_ref().filter(|folder| folder.is_dir()) {
                browser.open(&mut session, folder);
            }
            session.commands.extend(work.scene.clone().filter(|scene| scene.is_file()).map(Command::Open));
        }
        if let Some(folder) = saved_settings.export_folder.clone() {
            session.spawn(move || save::sweep(&folder), |_, ()| {});
        }
        session.settings.remember(session.document.path());
        // Someone who names their own file has come to work on it, and the library's moving tiles only take the device.
        if session.settings.browser_tab == Some(BrowserTab::Library) && !is_resumed {
            session.settings.browser_tab = Some(first_tab(&session.document));
        }
        for remark in &remarks {
            session.report(remark);
        }
        session.commands.extend(surroundings.map(Command::Open));
        Ok(Self {
            dialog: Orphan::find(&session.home).map(|orphan| Dialog::Recover(Box::new(orphan))),
            surface: Surface::new(&session.gpu, ctx),
            pacer: Pacer::new(ctx, &session.gpu, session.preview.activity()),
            recovery: Recovery::new(&session.home),
            editor,
            session,
            viewport,
            grid: Default::default(),
            scene: None,
            hazards: Default::default(),
            library: Default::default(),
            presets: Default::default(),
            project: browser,
            used_by: Default::default(),
            problems: Default::default(),
            source: Default::default(),
            export: Default::default(),
            convert: Default::default(),
            fix: Default::default(),
            timeline: Default::default(),
            opening: Job::default(),
            seen_outside: None,
            may_close: false,
            has_room_for_both: true,
            browser_gave_way: false,
            unchecked_overrides: Some(overrides),
            saved_settings,
            title: String::new(),
            start,
        })
    }

    /// Whether anything is still to come from another thread.
    pub fn is_busy(&self) -> bool {
        self.scene.as_ref().is_some_and(SceneView::is_loading)
            || self.session.is_busy()
            || self.problems.is_checking()
            || self.viewport.is_busy()
            || self.grid.is_busy()
    }

    pub fn save_settings(&mut self) {
        let Session { settings, document, clock, home, project, .. } = &mut self.session;
        let compare = &self.viewport.compare;
        let work = LastWork {
            path: document.path().into(),
            time: clock.time_secs,
            is_playing: clock.is_playing,
            compares: compare.is_on,
            is_side_by_side: compare.is_side_by_side,
            compared_with: compare.against.clone(),
            sprite: document.own_preset().stage.sprite.filter(|path| path.to_str().is_some()),
            project: project.clone().filter(|path| path.to_str().is_some()),
            scene: self.scene.as_ref().map(|scene| scene.path.clone()).filter(|path| path.to_str().is_some()),
        };
        let can_resume = document.origin != Origin::Effect && work.path.to_str().is_some();
        settings.last_work = if can_resume { Some(work) } else { None };
        let settings = Settings { shows_browser: settings.shows_browser || self.browser_gave_way, ..settings.clone() };
        if settings == self.saved_settings {
            return;
        }
        match settings.save(home, &self.saved_settings) {
            Ok(()) => self.saved_settings = settings,
            Err(fault) => self.session.report(&fault),
        }
    }

    fn begin_frame(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        session.settings.apply_theme(ctx);
        let is_first_start = session.settings.browser_tab.is_none();
        if is_first_start
            && let Some(screen) = ctx.input(|input| input.viewport().monitor_size)
            && (screen.x < ROOMY_SCREEN.x || screen.y < ROOMY_SCREEN.y)
        {
            ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
        }
        session.begin_frame();
        self.finish_opening();
        self.take_in_load();
        let session = &mut self.session;
        let (is_needed, played_secs) = (std::mem::take(&mut session.needs_clock), session.played_secs());
        session.clock.tick(ctx.input(|input| input.time), is_needed, played_secs);
        if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
            session.commands.extend(Command::pressed(ctx));
            let dropped: Vec<_> =
                ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
            if self.grid.is_on() {
                self.grid.add(session, dropped);
            } else {
                session.commands.extend(dropped.into_iter().map(Command::Open));
            }
        }
        self.hazards.update(session);
        if let Some(scene) = &mut self.scene {
            scene.update(session);
        }
        self.problems.follow_scene(self.scene.as_ref());
        self.problems.update(session, &self.hazards);
        self.presets.update(session);
        self.project.update(session);
        self.used_by.update(session, self.project.link_changes);
    }

    fn take_in_load(&mut self) {
        let session = &mut self.session;
        if !session.preview.update(&mut session.document) {
            return;
        }
        session.loads += 1;
        session.notices.clear_errors_of_changed_files();
        if let Some(overrides) = self.unchecked_overrides.take()
            && let Some(loaded) = session.preview.latest()
        {
            for misfit in overrides.misfits(loaded) {
                session.report(&misfit);
            }
        }
        if session.document.changed_outside() {
            self.follow_outside_change();
        }
    }

    fn end_frame(&mut self, ctx: &egui::Context, began: Instant) {
        while !self.session.commands.is_empty() {
            let command = self.session.commands.remove(0);
            self.carry_out(command);
            ctx.request_repaint();
        }
        if std::mem::take(&mut self.session.has_urgent_settings) {
            self.save_settings();
        }
        if ctx.cumulative_pass_nr() == 0 {
            self.session.preview.activity().wait_until_idle(FIRST_LOAD_PATIENCE);
            ctx.request_discard("the first picture has come");
        }
        let loads = self.session.loads;
        self.take_in_load();
        let session = &mut self.session;
        if !ctx.input(|input| input.pointer.any_down()) {
            session.document.checkpoint();
            self.recovery.keep(if self.may_close { None } else { Some(&session.document) });
        }
        if session.loads != loads {
            ctx.request_repaint();
        } else if session.needs_clock && session.clock.is_playing {
            self.pacer.request_frame(began);
        }
        let mark = if session.document.has_unsaved_changes() { " •" } else { "" };
        let mut title = format!("{}{mark} – spritefx", paths::file_name(session.document.path()));
        if let Some(scene) = &self.scene {
            title = format!("{} – {title}", paths::file_name(&scene.path));
        }
        if title != self.title {
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Runs while the window is hidden too, so that closing it from the task bar still asks.
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.surface.mend(&self.session.gpu, frame);
        self.start.note_frame(ctx, &mut self.session.settings.graphics);
        if let Some(editor) = &self.editor {
            editor.update(&mut self.session);
        }
        for command in desktop::requests(&self.session) {
            ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.session.send(command);
        }
        if self.session.gpu.lost().is_some() {
            self.recovery.keep(Some(&self.session.document));
            self.save_settings();
            ctx.send_viewport_cmd(egui::ViewportCommand::Close);
        } else if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.session.document.has_unsaved_changes()
        {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.session.send(Command::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let (ctx, began) = (ui.ctx().clone(), Instant::now());
        self.begin_frame(&ctx);
        self.panels_ui(ui);
        self.export.ui(&ctx, &mut self.session);
        self.convert.ui(&ctx, &mut self.session);
        self.fix.ui(&ctx, &mut self.session);
        self.dialog_ui(&ctx);
        self.end_frame(&ctx, began);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::palette_of(visuals).panel.to_normalized_gamma_f32()
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.save_settings();
    }

    fn on_exit(&mut self) {
        if self.may_close {
            self.recovery.keep(None);
        }
    }
}
