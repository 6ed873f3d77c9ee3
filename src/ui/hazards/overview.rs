//! The effect as the editor draws it, under each hazard, and its cost: six cards.

use egui::{Align, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::card::{cure_button_ui, sentence_ui, title_ui};
use super::exposure::Exposure;
use super::switches::Switches;
use super::{cost, words};
use crate::check::runtime::{Cost, Hazard};
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::stage::Stage;
use crate::ui::Session;
use crate::ui::canvas::Canvas;
use crate::ui::derived::{Derived, Follows};
use crate::ui::theme::{CORNER, GAP, PADDING, palette};
use crate::ui::widgets::Icon;
use crate::words::tr;

const CARDS: usize = Hazard::ALL.len() + 2;
const CARD_GAP: f32 = 8.0;
const CARD_MARGIN: f32 = 10.0;
const MIN_CARD_WIDTH: f32 = 190.0;
const MIN_PICTURE_HEIGHT: f32 = 110.0;
/// More than a card shows on any screen.
const MAX_DRAWN_SIDE_PX: u32 = 1024;

#[derive(Default)]
pub struct Overview {
    plain: Canvas,
    exposed: [(Exposure, Canvas); Hazard::ALL.len()],
    cost: Derived<Cost>,
    /// The most that any card needed besides its picture, on the last frame.
    text_height: f32,
}

impl Overview {
    /// When a picture is clicked, returns the switches that show it in the viewport.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        switches: &mut Switches,
        findings: &Derived<Vec<Diagnostic>>,
    ) -> Option<Vec<Hazard>> {
        // Timed only once the search for hazards has left the device alone.
        if findings.is_current() {
            self.cost.update(session, Follows::Values, Cost::measure);
        }
        session.needs_clock |= session.shot().is_some_and(|shot| shot.scene.is_animated(shot.material));
        ui.painter().rect_filled(ui.max_rect(), 0.0, palette(ui).viewport);
        let room = ui.available_size() - vec2(2.0, 2.0) * PADDING + vec2(CARD_GAP, CARD_GAP);
        let columns = ((room.x / (MIN_CARD_WIDTH + CARD_GAP)) as usize).clamp(1, 3);
        let rows = CARDS.div_ceil(columns) as f32;
        let picture_height = (room.y / rows - CARD_GAP - self.text_height).floor().max(MIN_PICTURE_HEIGHT);
        let size = vec2((room.x / columns as f32).floor() - CARD_GAP, picture_height + self.text_height);
        let pitch = size + vec2(CARD_GAP, CARD_GAP);

        let (mut enlarged, mut text_height) = (None, 0.0_f32);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let (_, grid) = ui.allocate_space(vec2(room.x, pitch.y * rows - CARD_GAP + 2.0 * PADDING));
            for index in 0..CARDS {
                let cell = vec2((index % columns) as f32, (index / columns) as f32);
                let rect = Rect::from_min_size(grid.min + vec2(PADDING, PADDING) + cell * pitch, size);
                ui.painter().rect_filled(rect, CORNER + 2.0, palette(ui).panel);
                let inside = UiBuilder::new().id_salt(index).max_rect(rect.shrink(CARD_MARGIN));
                let card = &mut ui.new_child(inside.layout(Layout::top_down(Align::Min)));
                card.spacing_mut().item_spacing.y = GAP - 1.0;
                if index == 0 {
                    if self.plain_ui(card, session, picture_height) {
                        enlarged = Some(Vec::new());
                    }
                } else if let Some(&hazard) = Hazard::ALL.get(index - 1) {
                    if self.hazard_ui(card, session, hazard, switches, findings, picture_height) {
                        enlarged = Some(vec![hazard]);
                    }
                } else {
                    cost::ui(card, &self.cost);
                }
                text_height = text_height.max(card.min_rect().height() + 2.0 * CARD_MARGIN - picture_height);
            }
        });
        if (std::mem::replace(&mut self.text_height, text_height.ceil()) - text_height).abs() > 1.0 {
            ui.ctx().request_discard("the cards' text changed height");
        }
        enlarged
    }

    fn plain_ui(&mut self, ui: &mut Ui, session: &Session, picture_height: f32) -> bool {
        let name = tr!(overview_in_editor);
        title_ui(ui, Icon::Monitor, name, |_| {});
        let is_clicked = picture_ui(ui, session, name, &mut self.plain, session.shot(), picture_height);
        let about = tr!(overview_editor_about);
        sentence_ui(ui, about, palette(ui).subdued);
        is_clicked
    }

    fn hazard_ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        hazard: Hazard,
        switches: &mut Switches,
        findings: &Derived<Vec<Diagnostic>>,
        picture_height: f32,
    ) -> bool {
        let (palette, name, finding) = (palette(ui), words::name(hazard), findings.of(hazard));
        let (exposure, canvas) = &mut self.exposed[hazard as usize];
        let still = exposure.still(session, vec![switches.condition(hazard, findings)]);
        let is_exempt = hazard == Hazard::Atlas && session.shot().is_some_and(|shot| !shot.scene.sprite.can_pack());
        let (icon, ink, verdict) = match (exposure.fault().or(findings.fault()), finding) {
            (Some(fault), _) => (Icon::CircleX, palette.error, fault.message().to_string()),
            (_, Some(finding)) => (Icon::TriangleAlert, palette.warning, words::sentence(finding)),
            _ if !findings.is_current() => (Icon::Ellipsis, palette.subdued, tr!(overview_checking).into()),
            _ if is_exempt => (Icon::CircleCheck, palette.success, tr!(overview_not_packable).into()),
            _ => (Icon::CircleCheck, palette.success, tr!(overview_not_affected).into()),
        };
        title_ui(ui, words::icon(hazard), name, |ui| _ = ui.label(RichText::new(icon.unicode()).size(14.0).color(ink)));
        let is_clicked =
            picture_ui(ui, session, name, canvas, still.as_ref().map(|still| still.shot()), picture_height);
        ui.horizontal(|ui| switches.variants_ui(ui, hazard, findings));
        sentence_ui(ui, &verdict, ink);
        if finding.is_some() {
            sentence_ui(ui, hazard.cause().plain(), palette.subdued);
            cure_button_ui(ui, session, hazard);
        }
        is_clicked
    }
}

/// Returns whether it was clicked.
fn picture_ui(
    ui: &mut Ui,
    session: &Session,
    name: &str,
    canvas: &mut Canvas,
    shot: Option<Shot<'_>>,
    height: f32,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let label = tr!(overview_enlarge, name);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().rect_filled(rect, CORNER, if is_lit { palette(ui).hover } else { palette(ui).band });
    if ui.is_rect_visible(rect)
        && let Some(shot) = shot
        && let Some(target) = canvas.draw(&session.screen, &Shot { stage: &stage_for_card(&shot), ..shot })
    {
        session.screen.paint_fitted(ui, rect.shrink(3.0), target);
    }
    response.on_hover_cursor(egui::CursorIcon::ZoomIn).clicked()
}

/// A node that stands alone is drawn smaller if it is huge. In a backdrop or a canvas of its own, it keeps its place.
fn stage_for_card(shot: &Shot<'_>) -> Stage {
    let mut stage = shot.stage.clone();
    if stage.backdrop.is_none() && stage.screen.is_none() && stage.canvas.is_none() && stage.position.is_none() {
        stage.shrink(&shot.layout(), MAX_DRAWN_SIDE_PX);
    }
    stage
}
