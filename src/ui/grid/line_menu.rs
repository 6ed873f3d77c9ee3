//! What can be done with a row or a column.

use egui::{Button, Ui};

use super::GridView;
use super::choices::{self, Change};
use crate::document::presets::Known;
use crate::grid::{Grid, Line, snapshots};
use crate::ui::session::Question;
use crate::ui::{Command, Session};
use crate::words::{text, tr};

impl GridView {
    pub(super) fn line_menu(&self, ui: &mut Ui, session: &mut Session, grid: &Grid, line: Line) {
        match line {
            Line::Look(look) => self.look_menu(ui, session, grid, look),
            Line::Sprite(sprite) => {
                if ui.add_enabled(!self.choices.subjects.is_empty(), Button::new(tr!(grid_remove_sprite))).clicked() {
                    self.change(session, Change::RemoveSprite(Box::new(grid.subjects[sprite].clone())));
                }
            }
        }
    }

    fn look_menu(&self, ui: &mut Ui, session: &mut Session, grid: &Grid, look: usize) {
        let (path, name) = (grid.series[look].look.path.clone(), grid.name(Line::Look(look)).to_owned());
        if !self.is_tuned(grid, Line::Look(look)) && ui.button(tr!(grid_tune)).clicked() {
            self.tune(session, grid, look);
        }
        if ui.button(tr!(grid_remove_look)).clicked() {
            self.change(session, Change::RemoveLook(path.clone()));
        }
        if !snapshots::is_snapshot(&session.home, &path) {
            return;
        }
        let own_name = grid.series[look].look.preset.name.clone().unwrap_or_default();
        Command::RenamePreset(Known { name: own_name, path: path.clone() }).menu_item(ui, session, None);
        if ui.button(tr!(grid_delete_snapshot)).clicked() {
            let changes = self.changes.0.clone();
            let delete = move |session: &mut Session| {
                let change = snapshots::delete(&path).map_or_else(Change::Failed, |()| Change::RemoveLook(path));
                choices::send(session, &changes, change);
            };
            let warning = text!(grid_delete_snapshot_warning, name);
            session.ask(Question::new(text!(grid_delete_snapshot_title), warning, text!(dialog_delete), delete));
        }
    }

    /// The sprites stay, even the one that shows only because it is the open document's.
    pub(super) fn tune(&self, session: &mut Session, grid: &Grid, look: usize) {
        if !self.is_tuned(grid, Line::Look(look)) {
            self.change(session, Change::AddSprites(grid.subjects.clone()));
            session.send(Command::Open(grid.series[look].look.path.clone()));
        }
    }
}
