//! The bar above the grid, by which sprites and looks are added.

use egui::{Key, Popup, Ui};

use super::GridView;
use super::choices::{self, Change};
use crate::document::presets::Known;
use crate::effect;
use crate::grid::{Subject, snapshots};
use crate::project::AssetKind;
use crate::stage::Image;
use crate::ui::session::Pick;
use crate::ui::theme::GAP;
use crate::ui::widgets::{Icon, bar, dialog, dialog_buttons, icon_button, name_field, primary_button, text_button};
use crate::ui::{Command, Session};
use crate::words::tr;

const DIALOG_WIDTH: f32 = 420.0;

impl GridView {
    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, session: &mut Session, presets: &[Known]) {
        bar(ui, |left, right| {
            Popup::menu(&text_button(left, Icon::ImagePlus, tr!(grid_sprites)))
                .show(|ui| self.sprites_menu(ui, session));
            Popup::menu(&text_button(left, Icon::Palette, tr!(grid_looks)))
                .show(|ui| self.looks_menu(ui, session, presets));
            let snapshot = left.add_enabled_ui(Command::Export.is_enabled(session), |ui| {
                text_button(ui, Icon::Camera, tr!(grid_snapshot)).on_hover_text(tr!(grid_snapshot_tip))
            });
            if snapshot.inner.clicked() {
                self.snapshot_name = Some(String::new());
            }
            if icon_button(right, Icon::X, tr!(grid_close)).clicked() {
                session.send(Command::ToggleGrid);
            }
            if icon_button(right, Icon::Share, tr!(grid_export)).clicked() {
                self.begin_export(session);
            }
            Command::ZoomIn.icon_button(right, session, Icon::ZoomIn, false);
            Command::ZoomOut.icon_button(right, session, Icon::ZoomOut, false);
            Command::Fit.icon_button(right, session, Icon::Maximize, self.zoom.is_fitted);
            right.add_space(GAP);
            right.weak(format!("{:.0}%", self.zoom.scale * 100.0));
            // Each step of a drag is a short load.
            if self.is_busy() && !right.input(|input| input.pointer.any_down()) {
                right.weak(Icon::Hourglass.unicode().to_string()).accessible_name(tr!(grid_loading));
            }
        });
    }

    fn sprites_menu(&self, ui: &mut Ui, session: &mut Session) {
        if ui.button(tr!(grid_add_sprites)).clicked() {
            self.choose_sprites(session);
        }
        if ui.button(tr!(grid_add_folder)).clicked() {
            let dialog = session.dialog(tr!(grid_sprites));
            self.pick(session, Pick::Folder, dialog);
        }
        if ui.button(tr!(grid_add_open_sprite)).clicked() {
            self.change(session, Change::AddSprites(vec![Subject::of_stage(&session.document.preset.stage)]));
        }
        let atlas = session.shot().and_then(|shot| shot.scene.sprite.frames.clone());
        if let Some(atlas) = atlas
            && AssetKind::of(&atlas.path) == Some(AssetKind::Atlas)
            && ui.button(tr!(grid_add_open_atlas)).clicked()
        {
            self.add(session, vec![atlas.path.clone()]);
        }
        if !self.choices.subjects.is_empty() && ui.button(tr!(grid_remove_all_sprites)).clicked() {
            self.change(session, Change::RemoveAllSprites);
        }
    }

    pub(super) fn choose_sprites(&self, session: &mut Session) {
        let extensions: Vec<&str> = Image::EXTENSIONS.into_iter().chain(["plist", "anim"]).collect();
        let dialog = session.dialog(tr!(grid_sprites)).add_filter(tr!(dialog_pictures_and_atlases), &extensions);
        self.pick(session, Pick::Files, dialog);
    }

    fn pick(&self, session: &mut Session, pick: Pick, dialog: rfd::AsyncFileDialog) {
        let changes = self.changes.0.clone();
        session.pick_all(pick, dialog, move |session, picked| choices::add(session, changes, picked));
    }

    fn looks_menu(&self, ui: &mut Ui, session: &mut Session, presets: &[Known]) {
        if ui.button(tr!(grid_add_looks)).clicked() {
            let extensions: Vec<&str> =
                ["json", "mtl", "effect", "js", "ts"].into_iter().chain(effect::shadertoy::EXTENSIONS).collect();
            let dialog =
                session.dialog(tr!(grid_looks)).add_filter(tr!(dialog_effects_presets_and_materials), &extensions);
            self.pick(session, Pick::Files, dialog);
        }
        if !presets.is_empty() && ui.button(tr!(grid_add_presets)).clicked() {
            self.change(session, Change::AddLooks(presets.iter().map(|known| known.path.clone()).collect()));
        }
        if ui.button(tr!(grid_add_snapshots)).clicked() {
            self.add_snapshots(session);
        }
        if self.choices.hides_open && ui.button(tr!(grid_add_open_look)).clicked() {
            self.change(session, Change::ShowOpen);
        }
    }

    pub(super) fn snapshot_dialog_ui(&mut self, ctx: &egui::Context, session: &mut Session) {
        let Some(mut name) = self.snapshot_name.take() else { return };
        let taken = self.choices.looks.iter().filter(|path| snapshots::is_snapshot(&session.home, path)).count();
        let usual = tr!(grid_snapshot_usual_name, number = taken + 1);
        let (mut is_taken, mut is_cancelled) = (false, false);
        let is_dismissed = dialog(ctx, tr!(grid_snapshot), DIALOG_WIDTH, |ui| {
            name_field(ui, &mut name, tr!(grid_snapshot_name), &usual);
            ui.weak(tr!(grid_snapshot_hint));
            is_taken =
                ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
            dialog_buttons(ui, |ui| {
                is_taken |= primary_button(ui, tr!(grid_take_snapshot)).clicked();
                is_cancelled = ui.button(tr!(window_cancel)).clicked();
            });
        });
        if is_taken {
            let name = if name.trim().is_empty() { usual } else { name.trim().to_owned() };
            let (home, preset) = (session.home.clone(), session.document.preset.clone());
            self.change_later(session, move || {
                snapshots::take(&home, &preset, &name).map_or_else(Change::Failed, |path| Change::AddLooks(vec![path]))
            });
        } else if !is_cancelled && !is_dismissed {
            self.snapshot_name = Some(name);
        }
    }
}
