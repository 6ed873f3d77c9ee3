//! The Project tab.

mod browser;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::browser::Browser;
use super::widgets::{Icon, empty_state, primary_button};
use super::{Command, Session};
use crate::nodes::is_scene_path;
use crate::project::{AssetKind, ProjectWatch, Scope, Update, root_of};
use crate::source::paths;
use crate::words::tr;

#[derive(Default)]
pub struct Project {
    open: Option<(ProjectWatch, Browser)>,
    /// The file whose project was last looked for.
    seen_document: PathBuf,
    /// Goes up whenever a scene, a prefab or a material of the project changes.
    pub link_changes: u64,
}

impl Project {
    /// Called at the start of every frame.
    pub fn update(&mut self, session: &mut Session) {
        if session.document.path() != self.seen_document {
            self.seen_document = session.document.path().to_owned();
            let files = [self.seen_document.clone(), session.document.preset.effect.clone()];
            self.open_around(session, &files);
        }
        let Some((watch, browser)) = &mut self.open else { return };
        for update in watch.updates() {
            follow_files(session, &update);
            let has_links = |path: &PathBuf| is_scene_path(path) || AssetKind::of(path) == Some(AssetKind::Material);
            self.link_changes += u64::from(update.changed.iter().any(has_links));
            browser.show(update.listing, update.version);
        }
    }

    /// A folder inside a project opens the whole project.
    pub fn open(&mut self, session: &mut Session, folder: &Path) {
        let folder = paths::absolute(folder);
        let root = root_of(&folder).unwrap_or(&folder);
        if self.open.as_ref().is_none_or(|(_, browser)| browser.folder != root) {
            session.project = Some(root.to_owned());
            let ctx = session.ctx.clone();
            self.open = Some((
                ProjectWatch::start(root, session.workspace.clone(), move || ctx.request_repaint()),
                Browser::new(root),
            ));
        }
    }

    /// `scene` is the one that is open.
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, scene: Option<&Path>) {
        if let Some((_, browser)) = &mut self.open {
            return browser.ui(ui, session, scene);
        }
        let hint = tr!(browser_no_project_hint);
        empty_state(ui, Icon::FolderOpen, tr!(browser_no_project), hint, |ui| {
            if primary_button(ui, Command::ChooseProject.label()).clicked() {
                session.send(Command::ChooseProject);
            }
        });
    }

    /// Opens the project of the first of these files that has one. A folder of several projects stays open while its
    /// files are browsed.
    pub fn open_around(&mut self, session: &mut Session, files: &[PathBuf]) {
        let is_listed =
            |file: &PathBuf| self.open.as_ref().is_some_and(|(_, open)| Scope::whole(&open.folder).holds(file));
        if !files.iter().any(is_listed)
            && let Some(root) = files.iter().find_map(|file| root_of(file))
        {
            self.open(session, root);
        }
    }
}

fn follow_files(session: &mut Session, update: &Update) {
    // Any material may be drawn with an effect or a picture that changed.
    if update.changed.iter().any(|path| AssetKind::of(path) != Some(AssetKind::Material) && !is_scene_path(path)) {
        session.thumbnails.refresh_all();
    } else {
        for path in &update.changed {
            session.thumbnails.refresh(path);
        }
    }
    if session.document.has_broken_links() || session.document.may_be_rebaked(&update.changed) {
        let workspace = session.workspace.clone();
        let document = session.document.clone();
        session.spawn(
            move || document.found_again(&workspace),
            |session, fresh| {
                if fresh.is_some_and(|fresh| session.document.adopt_links(&fresh)) {
                    session.preview.restart(&session.document);
                }
            },
        );
    }
}
