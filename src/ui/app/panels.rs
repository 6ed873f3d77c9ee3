//! The window's panels: their room, and their tabs.

use egui::{CentralPanel, Frame, Panel, Ui};

use super::App;
use crate::document::{Document, Origin};
use crate::source::builtin;
use crate::ui::settings::{BrowserTab, DetailsTab, InspectorTab, Settings};
use crate::ui::{Command, inspector, menus, widgets};
use crate::words::tr;

const MIN_MIDDLE_WIDTH: f32 = 480.0;
const MIN_BROWSER_WIDTH: f32 = 200.0;
const MAX_BROWSER_WIDTH: f32 = 520.0;
const MIN_INSPECTOR_WIDTH: f32 = 320.0;
const MAX_INSPECTOR_WIDTH: f32 = 620.0;
/// With less room than this beside the middle, the side panels cannot both have their usual widths.
const ROOM_FOR_USUAL_PANELS: f32 = 620.0;

impl App {
    pub(super) fn panels_ui(&mut self, ui: &mut Ui) {
        // The window is cleared to the panels' colour, so they need no fill of their own.
        let flush = |ui: &mut Ui| ui.spacing_mut().item_spacing.y = 0.0;
        let Settings { shows_inspector, shows_details, .. } = self.session.settings;
        Panel::top("menus")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| menus::ui(ui, &mut self.session, &self.problems, &self.viewport, self.grid.is_on()));
        // In a narrow window the viewport's bars keep their room: the side panels shrink, and then the left one gives way.
        let spare = ui.available_width() - MIN_MIDDLE_WIDTH;
        let widest_browser = (spare - if shows_inspector { MIN_INSPECTOR_WIDTH } else { 0.0 }).min(MAX_BROWSER_WIDTH);
        // A narrow window's panel sizes are kept apart, so that widening it brings the usual ones back.
        let is_narrow = spare < ROOM_FOR_USUAL_PANELS;
        self.has_room_for_both = spare >= MIN_BROWSER_WIDTH + MIN_INSPECTOR_WIDTH;
        let is_browser_wanted = self.session.settings.shows_browser || self.browser_gave_way;
        self.browser_gave_way =
            is_browser_wanted && (widest_browser < MIN_BROWSER_WIDTH || self.viewport.debugger.wants_room);
        self.session.settings.shows_browser = is_browser_wanted && !self.browser_gave_way;
        if self.session.settings.shows_browser {
            Panel::left(("browser", is_narrow))
                .frame(Frame::NONE)
                .resizable(true)
                .default_size(244.0)
                .size_range(MIN_BROWSER_WIDTH..=widest_browser)
                .show(ui, |ui| {
                    flush(ui);
                    self.browser_ui(ui);
                    ui.take_available_space();
                });
        }
        if shows_inspector {
            Panel::right(("inspector", is_narrow))
                .frame(Frame::NONE)
                .resizable(true)
                .default_size(360.0)
                .size_range(
                    MIN_INSPECTOR_WIDTH
                        ..=(ui.available_width() - MIN_MIDDLE_WIDTH).clamp(MIN_INSPECTOR_WIDTH, MAX_INSPECTOR_WIDTH),
                )
                .show(ui, |ui| {
                    flush(ui);
                    self.inspector_ui(ui);
                });
        }
        if shows_details {
            // Values are read over more lines than a problem is.
            let (id, height) = if self.viewport.debugger.is_on() { ("probe", 340.0) } else { ("details", 230.0) };
            Panel::bottom(id)
                .frame(Frame::NONE)
                .resizable(true)
                .default_size(height)
                .size_range(120.0..=ui.available_height() - 180.0)
                .show(ui, |ui| {
                    flush(ui);
                    self.details_ui(ui);
                    ui.take_available_space();
                });
        }
        Panel::bottom("timeline").frame(Frame::NONE).show(ui, |ui| self.timeline.ui(ui, &mut self.session));
        if self.grid.is_on() || self.scene.is_some() {
            self.viewport.debugger.rest();
        }
        CentralPanel::no_frame().show(ui, |ui| {
            flush(ui);
            if self.grid.is_on() {
                self.grid.ui(ui, &mut self.session, self.presets.known(), &self.export.running);
            } else if let Some(scene) = &mut self.scene {
                scene.ui(ui, &mut self.session, &mut self.viewport.camera);
                scene.export_ui(&ui.ctx().clone(), &mut self.session, &self.export.running);
            } else {
                self.viewport.ui(ui, &mut self.session, &mut self.hazards, self.presets.known());
            }
        });
    }

    fn browser_ui(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let tab = session.settings.browser_tab.get_or_insert_with(|| first_tab(&session.document));
        // Nothing stands for the scene's nodes.
        let mut options = vec![
            (Some(BrowserTab::Library), tr!(tab_library)),
            (Some(BrowserTab::Presets), tr!(tab_presets)),
            (Some(BrowserTab::Project), tr!(tab_project)),
        ];
        let mut chosen = Some(*tab);
        if let Some(scene) = &self.scene {
            options.push((None, tr!(scene_tab)));
            if scene.shows_tree {
                chosen = None;
            }
        }
        widgets::bar(ui, |left, _| widgets::tabs(left, &mut chosen, &options));
        *tab = chosen.unwrap_or(*tab);
        if let Some(scene) = &mut self.scene {
            scene.shows_tree = chosen.is_none();
            if scene.shows_tree {
                return scene.tree_ui(ui, session);
            }
        }
        match tab {
            BrowserTab::Library => self.library.ui(ui, session),
            BrowserTab::Presets => self.presets.ui(ui, session),
            BrowserTab::Project => self.project.ui(ui, session, self.scene.as_ref().map(|scene| scene.path.as_path())),
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        widgets::bar(ui, |left, right| {
            match &mut self.scene {
                Some(scene) => {
                    let options = [(false, tr!(window_effect)), (true, tr!(scene_draw_calls_tab))];
                    widgets::tabs(left, &mut scene.shows_batches, &options);
                }
                None => {
                    let options = [(InspectorTab::Effect, tr!(window_effect)), (InspectorTab::Stage, tr!(tab_stage))];
                    widgets::tabs(left, &mut session.settings.inspector_tab, &options);
                }
            }
            Command::Redo.icon_button(right, session, widgets::Icon::Redo2, false);
            Command::Undo.icon_button(right, session, widgets::Icon::Undo2, false);
        });
        if let Some(scene) = &mut self.scene {
            return scene.inspector_ui(ui, session, &self.used_by);
        }
        let tab = session.settings.inspector_tab;
        egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
            InspectorTab::Effect => {
                inspector::effect_ui(ui, session);
                self.used_by.ui(ui, session);
            }
            InspectorTab::Stage => inspector::stage_ui(ui, session),
        });
    }

    fn details_ui(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        widgets::bar(ui, |left, right| {
            widgets::tabs(
                left,
                &mut session.settings.details_tab,
                &[(DetailsTab::Problems, tr!(tab_problems)), (DetailsTab::Source, tr!(tab_source))],
            );
            if widgets::icon_button(right, widgets::Icon::X, tr!(tab_close_bottom_panel)).clicked() {
                session.send(Command::ToggleDetails);
            }
            match session.settings.details_tab {
                DetailsTab::Problems => self.problems.toolbar_ui(right, session),
                DetailsTab::Source => self.source.toolbar_ui(right, session),
            }
        });
        match session.settings.details_tab {
            DetailsTab::Problems => self.problems.ui(ui, session),
            DetailsTab::Source => self.source.ui(ui, session, self.problems.all(), &mut self.viewport.debugger),
        }
    }
}

pub(super) fn first_tab(document: &Document) -> BrowserTab {
    match document.origin {
        _ if builtin::name(document.path()).is_some() => BrowserTab::Library,
        Origin::Material { .. } => BrowserTab::Project,
        _ => BrowserTab::Presets,
    }
}
