//! Carries out commands.

use std::path::PathBuf;

use super::App;
use super::dialogs::Dialog;
use crate::document::{Document, Origin, has_companion};
use crate::effect;
use crate::label::Font;
use crate::material::Preset;
use crate::nodes::is_scene_path;
use crate::project::SCENE_EXTENSIONS;
use crate::source::save::Consent;
use crate::source::{SourceProblem, paths};
use crate::stage::{Image, Sprite};
use crate::ui::problem::WindowProblem;
use crate::ui::session::{Naming, Pick};
use crate::ui::settings::{BrowserTab, DetailsTab};
use crate::ui::{Command, Session, layering, library, new_effect, saving, source};
use crate::words::tr;

pub struct Opened {
    document: Document,
    /// The values that were open when the reading began.
    before: Preset,
}

impl App {
    pub(super) fn carry_out(&mut self, command: Command) {
        let session = &mut self.session;
        if !command.is_enabled(session) || self.grid.takes(&command, session) {
            return;
        }
        if let Some(scene) = &mut self.scene
            && !self.grid.is_on()
            && scene.takes(&command, session)
        {
            return;
        }
        let loop_secs = session.played_secs();
        match command {
            Command::Open(path) if path.is_dir() => {
                self.project.open(session, &path);
                session.settings.remember(&path);
                (session.settings.shows_browser, session.settings.browser_tab) = (true, Some(BrowserTab::Project));
            }
            Command::Open(path) if Sprite::is_sprite_path(&path) => {
                session.document.preset.stage.screen = None;
                session.choose_sprite(Some(path));
                self.close_scene();
            }
            Command::Open(path) if Font::is_font_path(&path) => {
                session.choose_font(Some(path));
                self.close_scene();
            }
            Command::Open(path) if is_scene_path(&path) => self.open_scene(&path, None),
            Command::ShowInScene(path, node) => self.open_scene(&path, node),
            Command::PickNode(node) => self.pick_node(node),
            Command::TuneNode(node) => self.ask_to_tune(node),
            Command::RunOverScene => self.run_over_scene(),
            Command::CloseScene => self.close_scene(),
            Command::Open(_) | Command::Quit if would_lose_work(&session.document, &command) => {
                self.dialog = Some(Dialog::Unsaved(command))
            }
            Command::Open(_) | Command::Quit => self.leave(command),
            Command::ChooseFile => {
                let extensions: Vec<&str> = ["effect", "json", "mtl", "js", "ts"]
                    .into_iter()
                    .chain(SCENE_EXTENSIONS)
                    .chain(effect::shadertoy::EXTENSIONS)
                    .collect();
                let dialog = session.dialog(tr!(window_open)).add_filter(tr!(scene_all_that_opens), &extensions);
                session.pick(Pick::File, dialog, open);
            }
            Command::ChooseProject => session.pick(Pick::Folder, session.dialog(tr!(dialog_open_cocos_project)), open),
            Command::ChooseSprite => {
                let extensions: Vec<&str> = Image::EXTENSIONS.into_iter().chain(["plist", "anim"]).collect();
                let dialog =
                    session.dialog(tr!(dialog_choose_sprite)).add_filter(tr!(dialog_pictures_and_atlases), &extensions);
                session.pick(Pick::File, dialog, open);
            }
            Command::Save => self.save_then(None),
            Command::NewPreset => self.dialog = Some(Dialog::name_preset(None)),
            Command::RenamePreset(known) => self.dialog = Some(Dialog::RenamePreset(known.path, known.name)),
            Command::DeletePreset(path) => self.dialog = Some(Dialog::DeletePreset(path)),
            Command::CompareWith(path) => self.viewport.compare.against(path),
            Command::SaveAs => {
                let dialog = session
                    .dialog(tr!(dialog_save_as_title))
                    .set_file_name(paths::stem(session.document.path()) + ".json");
                let dialog =
                    dialog.add_filter(tr!(dialog_preset), &["json"]).add_filter(tr!(window_cocos_material), &["mtl"]);
                saving::save_as(session, dialog, &["json", "mtl"]);
            }
            Command::NewFrom(effect) => library::new_from(session, effect),
            Command::NewEffect => new_effect::start(session),
            Command::AddLayer(path) => layering::add(session, path),
            Command::ChooseLayer => layering::choose(session),
            Command::ExportEffect => layering::export(session),
            Command::Export => self.export.open(session),
            Command::ExportComponent => self.export.component(session),
            Command::CopyPicture => self.export.copy(session),
            Command::Convert => self.convert.open(session),
            Command::ConvertProject => self.convert.open_project(session),
            Command::Reload => {
                session.preview.reload();
                session.thumbnails.refresh_all();
                if let Some(scene) = &mut self.scene {
                    scene.reload();
                }
            }
            Command::Preferences => self.dialog = Some(Dialog::Preferences),
            Command::CopySystemInformation => session.copy_system_information(),
            Command::About => self.dialog = Some(Dialog::About),
            Command::Undo => {
                let undone = session.document.undo();
                session.report_failure(undone);
            }
            Command::Redo => {
                let redone = session.document.redo();
                session.report_failure(redone);
            }
            Command::ResetAll => session.document.reset_values(),
            Command::MakeDefaults => source::make_defaults(session),
            Command::Fix(wanted) => self.fix.open(session, wanted),
            Command::OpenInEditor => self.source.open_in_editor(session),
            Command::ShowSource(span) => {
                session.settings.show_source();
                self.source.reveal(&span);
            }
            Command::ShowProblems => {
                (session.settings.shows_details, session.settings.details_tab) = (true, DetailsTab::Problems)
            }
            Command::Fit => self.viewport.camera.fit(),
            Command::ActualSize => self.viewport.camera.actual_size(),
            Command::ZoomIn => self.viewport.camera.step(1.0),
            Command::ZoomOut => self.viewport.camera.step(-1.0),
            Command::ToggleTestTexture => session.preview.toggle_test_texture(&session.document.preset),
            Command::ToggleUv => session.settings.shows_uv ^= true,
            Command::ToggleHandles => session.settings.shows_handles ^= true,
            Command::ToggleCompare => self.viewport.compare.toggle(),
            Command::ToggleProbe => {
                self.viewport.debugger.toggle(session);
                // The probe reads the lone sprite.
                self.close_scene();
            }
            Command::ProbeUndefined(span) => {
                self.viewport.debugger.seek(&span);
                session.send(Command::ShowSource(span));
                self.close_scene();
            }
            Command::ToggleGrid => self.grid.toggle(session),
            Command::ToggleBrowser => {
                session.settings.shows_browser ^= true;
                (self.browser_gave_way, self.viewport.debugger.wants_room) = (false, false);
                session.settings.shows_inspector &= self.has_room_for_both;
            }
            Command::ToggleInspector => session.settings.shows_inspector ^= true,
            Command::ToggleDetails => session.settings.shows_details ^= true,
            Command::PlayPause => session.clock.is_playing ^= true,
            Command::PreviousFrame => session.clock.step(-1.0, loop_secs),
            Command::NextFrame => session.clock.step(1.0, loop_secs),
            Command::Restart => session.clock.time_secs = loop_secs.map_or(0.0, |[start, _]| start),
            Command::NewClip => self.dialog = Some(Dialog::NameClip(Naming::New, String::new())),
            Command::RenameClip => {
                self.dialog = session.clip_name().map(|name| Dialog::NameClip(Naming::Rename, name.into()))
            }
            Command::DuplicateClip => {
                self.dialog = session.clip_name().map(|name| Dialog::NameClip(Naming::Duplicate, format!("{name}2")))
            }
            Command::DeleteClip => session.delete_clip(),
            Command::RemoveKey => session.remove_chosen_key(),
        }
    }

    /// Saves to the document's file, asking for a name if it has none. Then leaves, if there is somewhere to go and
    /// nothing is left unsaved.
    pub(super) fn save_then(&mut self, then: Option<Command>) {
        let session = &mut self.session;
        // Only a preset holds layers.
        let Document { origin, preset, .. } = &session.document;
        if *origin == Origin::Effect || (preset.is_stack() && matches!(origin, Origin::Material { .. })) {
            self.dialog = Some(Dialog::name_preset(then));
            return;
        }
        let path = session.document.path().to_owned();
        match (saving::save(session, &path, &Consent::NONE), then) {
            (Ok(()), Some(command)) if !session.document.has_unsaved_changes() => self.leave(command),
            (Ok(()), _) => {}
            (Err(fault), _) if fault.is(&SourceProblem::ChangedOutside) => self.dialog = Some(Dialog::ChangedOutside),
            (Err(fault), _) => session.report(&fault),
        }
    }

    /// Opens something else, picks a node or quits, without asking.
    pub(super) fn leave(&mut self, command: Command) {
        if let Command::TuneNode(node) = command {
            return self.tune(node);
        }
        let session = &mut self.session;
        let Command::Open(path) = command else {
            self.may_close = true;
            return session.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
        };
        if effect::is_effect_path(&path) || matches!(paths::extension(&path).as_str(), "json" | "mtl") {
            self.begin_opening(path);
        } else {
            session.report(&WindowProblem::UnknownKindOfFile.error().in_file(&path));
        }
    }

    /// Opening a material may mean searching its project, so it is done on another thread. The last one asked for wins.
    pub(super) fn begin_opening(&mut self, path: PathBuf) {
        let (workspace, before) = (self.session.workspace.clone(), self.session.document.preset.clone());
        let open = move || Ok(Opened { document: Document::open(&path, &workspace)?, before });
        self.opening.start(&self.session.workers, open);
    }

    pub(super) fn finish_opening(&mut self) {
        let Some(outcome) = self.opening.take() else { return };
        let session = &mut self.session;
        let Opened { mut document, before } = match outcome.flatten() {
            Ok(opened) => opened,
            Err(fault) => return session.report(&fault),
        };
        if session.document.preset != before && session.document.has_unsaved_changes() {
            // An edit was made meanwhile, which is asked about like any other.
            return session.send(Command::Open(document.path().into()));
        }
        let is_reopened = document.path() == session.document.path();
        let is_same_effect = document.preset.effect == session.document.preset.effect;
        if is_reopened {
            session.thumbnails.refresh(document.path());
            let mut same = session.document.clone();
            same.replace_with(document);
            document = same;
        } else if !is_same_effect {
            session.clock.time_secs = document.preset.stage.time.unwrap_or(0.0);
        }
        if !(is_reopened && matches!(document.origin, Origin::Material { .. })) {
            let is_listed = self.presets.known().iter().any(|known| known.path == document.path());
            session.carry_stage_to(&mut document, is_same_effect || is_listed);
        }
        self.show(document);
    }

    pub(super) fn show(&mut self, document: Document) {
        let session = &mut self.session;
        session.settings.remember(document.path());
        (session.document, session.loads_before_document) = (document, session.loads);
        (session.loop_search, session.saved_material) = Default::default();
        session.notices.clear_errors();
        session.preview.restart(&session.document);
        self.seen_outside = None;
    }

    /// Takes another program's change to the document's file, unless that would lose an edit.
    pub(super) fn follow_outside_change(&mut self) {
        let contents = std::fs::read(self.session.document.path()).ok();
        if self.seen_outside == contents {
            return;
        }
        self.seen_outside = contents;
        if !self.session.document.has_unsaved_changes() {
            self.reopen();
        } else if self.dialog.is_none() {
            self.dialog = Some(Dialog::ChangedOutside);
        }
    }

    /// Reads the document's file again. If it is half written, the next change to it brings us back here.
    pub(super) fn reopen(&mut self) {
        self.begin_opening(self.session.document.path().to_owned());
    }
}

fn open(session: &mut Session, path: PathBuf) {
    session.send(Command::Open(path));
}

pub(super) fn would_lose_work(document: &Document, command: &Command) -> bool {
    // The stage goes along to whatever has none of its own, so an effect with only its stage changed loses nothing.
    let keeps_stage =
        matches!(command, Command::Open(path) if paths::extension(path) != "json" && !has_companion(path));
    let only_stage_changed = document.origin == Origin::Effect && document.preset.material == document.saved().material;
    document.has_unsaved_changes() && !(keeps_stage && only_stage_changed)
}
