//! The list of the scenes, prefabs and nodes that use the open material or effect.

use std::path::PathBuf;

use egui::{ScrollArea, Ui};

use super::job::Job;
use super::theme::ROW_HEIGHT;
use super::widgets::{Icon, ListRow, padded, section};
use super::{Command, Session};
use crate::document::Users;
use crate::words::tr;

/// A longer list scrolls by itself.
const MAX_ROWS_SHOWN: f32 = 8.5;
/// Creator writes a file and then its `.meta`, and a checkout writes many.
const REST_SECS: f64 = 0.3;

#[derive(Default)]
pub struct UsedBy {
    /// The material or effect that was last asked about, and the project's changes by then.
    asked: Option<(PathBuf, u64)>,
    search: Job<Option<Users>>,
    found: Option<Found>,
}

struct Found {
    users: Users,
    /// Each is a place in [`Users::files`], and a place among that file's nodes or nothing for the file itself.
    rows: Vec<(usize, Option<usize>)>,
}

impl UsedBy {
    /// Called at the start of every frame.
    pub fn update(&mut self, session: &mut Session, project_changes: u64) {
        let asset = session.document.asset();
        match &self.asked {
            Some((asked, changes)) if asked == asset && *changes == project_changes => {}
            Some((asked, _)) if asked == asset => self.search.schedule(&session.workers, REST_SECS),
            _ => {
                *self = Self::default();
                self.search.schedule(&session.workers, 0.0);
            }
        }
        self.asked = Some((asset.to_owned(), project_changes));
        if self.search.is_due(&session.workers) {
            let (asset, workspace) = (asset.to_owned(), session.workspace.clone());
            self.search.start_heeding(&session.workers, move |wish| Users::of(&asset, &workspace, || wish.stands()));
        }
        match self.search.take() {
            Some(Ok(users)) => {
                if let Some(stage) = users.as_ref().and_then(|users| users.first_stage.as_ref()) {
                    session.document.borrow_node(stage);
                }
                self.found = users.map(Found::new);
            }
            Some(Err(bug)) => session.report(&bug),
            None => {}
        }
    }

    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        let Some(Found { users, rows }) = &self.found else { return };
        section(ui, tr!(users_title), |ui| {
            if rows.is_empty() {
                return padded(ui, |ui| _ = ui.weak(tr!(users_none)));
            }
            let area = ScrollArea::vertical().id_salt(self.asked.as_ref().map(|(asset, _)| asset));
            let height = ROW_HEIGHT * MAX_ROWS_SHOWN.min(rows.len() as f32);
            area.min_scrolled_height(height).max_height(height).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
                for &(file, node) in &rows[shown] {
                    let usage = &users.files[file];
                    let node = node.map(|node| &usage.nodes[node]);
                    let row = match node {
                        Some(node) => ListRow { indent: 1, ..ListRow::new(Icon::Dot, &node.name, &node.path) },
                        None => ListRow::new(Icon::Clapperboard, usage.name(), &usage.label),
                    };
                    if row.show(ui).on_hover_text(row.detail).clicked() {
                        let node = node.or(usage.nodes.first()).map(|node| node.index);
                        session.send(Command::ShowInScene(usage.file.clone(), node));
                    }
                }
            });
        });
    }
}

impl Found {
    fn new(users: Users) -> Self {
        let mut rows = Vec::new();
        for (file, usage) in users.files.iter().enumerate() {
            rows.push((file, None));
            rows.extend((0..usage.nodes.len()).map(|node| (file, Some(node))));
        }
        Self { users, rows }
    }
}
