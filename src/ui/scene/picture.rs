//! The scene in the middle of the window, with its bar and the outlines over it.

use egui::{Response, Role, Sense, Ui, UiBuilder, WidgetInfo};

use super::SceneView;
use super::overlay::Overlay;
use super::still::WorldStill;
use super::tree::row_of;
use crate::source::paths;
use crate::ui::canvas::{Canvas, Channel, size_of_px};
use crate::ui::theme::palette;
use crate::ui::viewport::{Camera, messages};
use crate::ui::widgets::{Icon, bar, chip, icon_toggle};
use crate::ui::{Command, Session};
use crate::words::{Text, tr};
use crate::world::{Wearers, World, WorldShot};

const LIST_WIDTH: f32 = 260.0;
/// Of the nodes under the pointer.
const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct Picture {
    canvas: Canvas<WorldStill>,
    hides_undrawn: bool,
    /// The nodes that hold something which is not drawn, each with its name.
    pub undrawn: Vec<(usize, Text)>,
    /// The nodes that lay under the last right click.
    listed: Vec<usize>,
}

impl SceneView {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, camera: &mut Camera) {
        let tuned = self.tuned();
        bar(ui, |left, right| self.toolbar_ui(left, right, session, camera));
        session.notices.remarks_ui(ui, &mut session.commands);
        let area = ui.available_rect_before_wrap();
        let mut inside = ui.new_child(UiBuilder::new().id_salt("scene").max_rect(area));
        inside.set_clip_rect(area);
        if !self.picture_ui(&inside, session, camera, tuned.as_ref()) {
            inside.painter().rect_filled(area, 0.0, palette(ui).viewport);
        }
        let of_document = if tuned.is_some() { session.preview.faults().first() } else { None };
        let fault = self.fault.as_ref().or(of_document).or(self.picture.canvas.fault()).cloned();
        messages::scene_ui(&mut inside, area, session, fault.as_ref(), self.world.is_some());
    }

    fn toolbar_ui(&mut self, left: &mut Ui, right: &mut Ui, session: &mut Session, camera: &Camera) {
        Command::CloseScene.icon_button(right, session, Icon::X, false);
        if let Some(count) = self.batches.draw_calls()
            && chip(right, &tr!(scene_draw_calls, count), palette(right).accent).clicked()
        {
            (self.shows_batches, session.settings.shows_inspector) = (true, true);
        }
        left.set_max_width(right.cursor().right() - left.cursor().left());
        camera.buttons_ui(left, session);
        let hides = &mut self.picture.hides_undrawn;
        *hides ^= icon_toggle(left, Icon::SquareDashed, tr!(scene_outline_undrawn), !*hides).clicked();
        Command::RunOverScene.icon_button(left, session, Icon::Monitor, false);
        left.add_space(8.0);
        left.add(egui::Label::new(paths::file_name(&self.path)).truncate());
    }

    /// Returns whether there is a picture.
    fn picture_ui(&mut self, ui: &Ui, session: &mut Session, camera: &mut Camera, tuned: Option<&Wearers>) -> bool {
        let area = ui.max_rect();
        let response = ui.interact(area, ui.scope_id().with("viewport"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(viewport_viewport)));
        let Some(world) = self.world.clone() else { return false };
        let trial = self.trial(session, tuned);
        let is_animated = WorldShot { world: &world, time_secs: 0.0, background: None, trial }.is_animated();
        let time_secs = if is_animated { session.clock.time_secs } else { 0.0 };
        let keep = || WorldStill::new(&world, trial, time_secs);
        let compare = |drawn: &WorldStill| drawn.sameness(&world, trial, time_secs);
        let Some(target) = self.picture.canvas.show(&session.screen, compare, keep) else { return false };
        let rect = camera.place(ui, &response, area, size_of_px(target.size_px()));
        session.screen.surround(ui, area, rect);
        session.screen.paint(ui, rect, target, Channel::All);
        session.needs_clock |= is_animated;

        let overlay = Overlay::new(ui, &world, rect);
        self.follow_pointer(&response, &overlay, &world, session);
        if !self.picture.hides_undrawn {
            overlay.undrawn_ui(&self.picture.undrawn, self.picked, &self.pointed);
        }
        overlay.choice_ui(self.picked, &self.pointed);
        true
    }

    /// A click picks the node on top, and a right click lists those beneath it too.
    fn follow_pointer(&mut self, response: &Response, overlay: &Overlay<'_>, world: &World, session: &mut Session) {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        if let Some(pixel) = pointer.map(|pointer| overlay.pixel_at(pointer)) {
            self.pointed = Vec::from_iter(world.pick(pixel));
            if response.clicked() {
                session.commands.extend(self.pointed.first().copied().map(Command::PickNode));
            }
            if response.secondary_clicked() {
                self.picture.listed = world.nodes_under(pixel).take(MAX_LISTED).collect();
            }
        }
        self.picture.listed.retain(|node| *node < world.tree.nodes.len());
        if self.picture.listed.is_empty() {
            return;
        }
        response.context_menu(|ui| {
            ui.set_width(LIST_WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            for &node in &self.picture.listed {
                let (row, _) = row_of(ui, world, node, 0, self.picked);
                if row.hovered() {
                    self.pointed = vec![node];
                }
                if row.clicked() {
                    session.send(Command::PickNode(node));
                }
            }
        });
    }
}
