//! The scene's draw calls, each with what broke the batch before it.

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::SceneView;
use super::still::WorldStill;
use crate::ui::job::Job;
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::widgets::{Icon, ListRow, padded, segmented};
use crate::ui::{Command, Session};
use crate::words::tr;
use crate::world::{Batch, Trial, World};

#[derive(Default)]
pub struct Batches {
    /// Whether to count as in a native or mini game, where the engine turns the dynamic atlas off.
    is_native: bool,
    /// What was last asked about. A slider's value changes no batch.
    asked: Option<WorldStill>,
    counting: Job<(Arc<World>, Vec<Batch>)>,
    /// With the world whose nodes they name.
    counted: Option<(Arc<World>, Vec<Batch>)>,
}

impl Batches {
    pub fn update(&mut self, session: &Session, world: &Arc<World>, trial: Option<Trial<'_>>) {
        if let Some(counted) = self.counting.take() {
            self.counted = counted.ok();
        }
        if !self.asked.as_ref().is_some_and(|asked| asked.has_draws_of(world, trial)) {
            let still = self.asked.insert(WorldStill::new(world, trial, 0.0)).clone();
            let count = if self.is_native { World::batches_without_atlas } else { World::batches };
            self.counting
                .start(&session.workers, move || (still.world.clone(), count(&still.world, still.shot().trial)));
        }
    }

    pub fn draw_calls(&self) -> Option<usize> {
        Some(self.counted.as_ref()?.1.iter().map(|batch| batch.draw_calls).sum())
    }
}

impl SceneView {
    pub(super) fn batches_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        padded(ui, |ui| {
            let games = [(false, tr!(scene_in_browser)), (true, tr!(scene_in_native))];
            if ui.horizontal(|ui| segmented(ui, &mut self.batches.is_native, &games)).inner {
                self.batches.asked = None;
            }
            ui.weak(tr!(scene_batches_hint));
        });
        let Some((world, list)) = &self.batches.counted else { return };
        ScrollArea::vertical().id_salt("batches").auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            list.len(),
            |ui, shown| {
                for (number, batch) in shown.clone().zip(&list[shown]) {
                    let Some(&first) = batch.nodes.first() else { continue };
                    let name = &world.tree.nodes[first].name;
                    let name = match batch.nodes.len() - 1 {
                        0 => format!("{}  {name}", number + 1),
                        more => format!("{}  {name} +{more}", number + 1),
                    };
                    let cause = batch.cause.text().to_string();
                    let is_chosen = self.picked.is_some_and(|picked| batch.nodes.contains(&picked));
                    let response = ListRow { is_chosen, ..ListRow::new(Icon::Layers, &name, &cause) }.show(ui);
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} ({cause})"))
                    });
                    if response.hovered() {
                        self.pointed.clone_from(&batch.nodes);
                    }
                    if response.on_hover_text(&cause).clicked() {
                        session.send(Command::PickNode(first));
                    }
                }
            },
        );
    }
}
