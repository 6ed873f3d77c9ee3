//! The right panel: which node is picked, and what the sliders change in the scene.

use egui::{Button, ScrollArea, Ui};

use super::SceneView;
use crate::source::{builtin, paths};
use crate::ui::used_by::UsedBy;
use crate::ui::widgets::{Icon, empty_state, padded, row, section, switch, wide_row_with};
use crate::ui::{Command, Session, inspector};
use crate::words::tr;

impl SceneView {
    pub fn inspector_ui(&mut self, ui: &mut Ui, session: &mut Session, used_by: &UsedBy) {
        if self.shows_batches {
            return self.batches_ui(ui, session);
        }
        ScrollArea::vertical().id_salt("picked").auto_shrink(false).show(ui, |ui| {
            self.picked_ui(ui, session);
            if self.shows_document() {
                inspector::effect_ui(ui, session);
                used_by.ui(ui, session);
            }
        });
    }

    fn picked_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(world) = self.world.clone() else { return };
        let Some(picked) = self.picked else {
            return empty_state(ui, Icon::MousePointerClick, tr!(scene_pick_a_node), tr!(scene_pick_hint), |_| {});
        };
        let path = session.document.path();
        let name = builtin::name(path).map_or_else(|| paths::file_name(path), str::to_owned);
        let value_row = |ui: &mut Ui, label: &str, value: String| {
            row(ui, label, |ui| _ = ui.add(egui::Label::new(value).truncate()));
        };
        section(ui, tr!(scene_picked_node), |ui| {
            let node = &world.tree.nodes[picked];
            value_row(ui, tr!(scene_node), world.tree.path_of(picked));
            if node.file.path != self.path {
                value_row(ui, tr!(scene_prefab), paths::file_name(&node.file.path));
            }
            if let Some(undrawn) = node.undrawn {
                value_row(ui, tr!(scene_not_drawn), undrawn.name().to_string());
            }
            let (is_worn, can_try) = (self.wearers.contains(&picked), self.picked_renderer().is_some());
            match world.material_of(picked).map(paths::file_name) {
                Some(material) if is_worn => value_row(ui, tr!(scene_material), material),
                Some(material) => {
                    row(ui, tr!(scene_material), |ui| {
                        if ui.add(Button::new(tr!(scene_tune, name = material)).truncate()).clicked() {
                            session.send(Command::TuneNode(picked));
                        }
                    });
                }
                None if node.renderer.is_some() => {
                    value_row(ui, tr!(scene_material), tr!(scene_built_in_material).into())
                }
                None => {}
            }
            if can_try && !is_worn {
                let label = tr!(scene_try, name);
                wide_row_with(ui, &label, self.is_trying, |ui, _| _ = switch(ui, &label, &mut self.is_trying));
            }
            padded(ui, |ui| {
                if node.is_hidden {
                    ui.weak(tr!(scene_inactive));
                }
                ui.weak(match self.wearers.len() {
                    _ if self.is_trying && can_try && !is_worn => tr!(scene_only_tried).to_owned(),
                    0 => tr!(scene_nothing_tuned).to_owned(),
                    count => tr!(scene_tuning, name, count),
                });
            });
        });
    }
}
