//! A second picture beside or over the first: the plain sprite or another preset, on the same stage at the same time.

use std::path::PathBuf;

use egui::{Align2, CursorIcon, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, vec2};

use crate::document::Document;
use crate::document::presets::Known;
use crate::live::Preview;
use crate::source::{Workspace, paths};
use crate::stage::Stage;
use crate::ui::Session;
use crate::ui::canvas::{Canvas, Channel};
use crate::ui::overlay::{clipped, tag};
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE};
use crate::ui::widgets::{Icon, choice, segmented};
use crate::words::tr;

#[derive(Default)]
pub struct Compare {
    pub is_on: bool,
    pub is_side_by_side: bool,
    /// The other preset; nothing for the plain sprite.
    pub against: Option<PathBuf>,
    /// How far the wipe is from the picture's middle, as a share of its width.
    wipe: f32,
    other: Option<Other>,
}

struct Other {
    path: Option<PathBuf>,
    document: Document,
    preview: Preview,
    canvas: Canvas,
}

impl Compare {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn is_loading(&self) -> bool {
        self.other.as_ref().map_or(self.is_on, |other| other.preview.is_loading())
    }

    pub fn toggle(&mut self) {
        self.is_on ^= true;
    }

    pub fn against(&mut self, preset: PathBuf) {
        (self.is_on, self.against) = (true, Some(preset));
    }

    pub(super) fn update(&mut self, session: &mut Session) {
        self.other.take_if(|other| !self.is_on || other.path != self.against);
        if self.is_on && self.other.is_none() {
            match self.open(&session.workspace) {
                Ok(mut document) => {
                    document.preset.stage = shared_stage(&document, session);
                    let (gpu, ctx) = (session.gpu.clone(), session.ctx.clone());
                    let preview = Preview::start(
                        &document,
                        session.workspace.clone(),
                        move || gpu,
                        move || ctx.request_repaint(),
                    );
                    self.other =
                        Some(Other { path: self.against.clone(), document, preview, canvas: Canvas::default() });
                }
                Err(fault) => {
                    session.report(&fault);
                    self.against = None;
                }
            }
        }
        let Some(other) = &mut self.other else { return };
        other.document.preset.stage = shared_stage(&other.document, session);
        if other.preview.update(&mut other.document) {
            if let Some(fault) = other.preview.faults().first() {
                session.report(fault);
            }
            if other.document.changed_outside() {
                self.other = None;
                session.ctx.request_repaint();
            }
        }
    }

    fn open(&self, workspace: &Workspace) -> Result<Document, crate::source::Diagnostic> {
        match &self.against {
            Some(preset) => Document::open(preset, workspace),
            None => Ok(Document::plain_sprite()),
        }
    }

    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, presets: &[Known]) {
        ui.add_space(4.0);
        ui.weak(tr!(viewport_compare_with));
        let mut options = vec![(None, tr!(viewport_plain_sprite).to_owned())];
        options.extend(presets.iter().map(|known| (Some(known.path.clone()), known.name.clone())));
        ui.allocate_ui(vec2(160.0, 22.0), |ui| choice(ui, tr!(viewport_compare_with), &mut self.against, &options));
        ui.add_space(8.0);
        segmented(ui, &mut self.is_side_by_side, &[(false, tr!(viewport_wipe)), (true, tr!(viewport_side_by_side))]);
    }

    /// The room for the document's picture, and for the other.
    pub(super) fn panes(&self, area: Rect) -> [Rect; 2] {
        if self.is_on && self.is_side_by_side { area.split_left_right_at_fraction(0.5).into() } else { [area; 2] }
    }

    /// Whether the other picture is what shows at a point of the document's.
    pub(super) fn covers(&self, point: Pos2, picture: Rect) -> bool {
        self.is_on && !self.is_side_by_side && point.x > self.wipe_x(picture)
    }

    fn wipe_x(&self, picture: Rect) -> f32 {
        lerp(picture.x_range(), 0.5 + self.wipe).round()
    }

    /// Returns whether the other picture moves.
    pub(super) fn ui(&mut self, ui: &mut Ui, session: &Session, area: Rect, picture: Rect, channel: Channel) -> bool {
        let ([main_pane, other_pane], wipe_x) = (self.panes(area), self.wipe_x(picture));
        let Some(Other { path, document, preview, canvas }) = &mut self.other else { return false };
        let rect = picture.translate(other_pane.min - main_pane.min);
        let visible =
            if self.is_side_by_side { other_pane } else { area.with_min_x(wipe_x.clamp(area.left(), area.right())) };
        let shot = preview.shot(&document.preset, session.clock.time_secs);
        if self.is_side_by_side {
            session.screen.surround(ui, other_pane, rect);
        }
        if let Some(target) = shot.and_then(|shot| canvas.draw(&session.screen, &shot)) {
            session.screen.paint(&clipped(ui, visible), rect, target, channel);
        }
        let name = |document: &Document| document.preset.name.clone().unwrap_or_else(|| paths::stem(document.path()));
        let other_name = if path.is_some() { name(document) } else { tr!(viewport_plain_sprite).into() };
        tag(ui, area.left_top() + vec2(14.0, 10.0), Align2::LEFT_TOP, &format!("A  {}", name(&session.document)));
        tag(ui, area.right_top() + vec2(-14.0, 10.0), Align2::RIGHT_TOP, &format!("B  {other_name}"));
        let is_animated = shot.is_some_and(|shot| shot.scene.is_animated(shot.material));
        if !self.is_side_by_side {
            self.wipe_ui(ui, picture.intersect(area), picture);
        }
        is_animated
    }

    fn wipe_ui(&mut self, ui: &mut Ui, visible: Rect, picture: Rect) {
        let x = self.wipe_x(picture);
        let response = ui.interact(
            Rect::from_x_y_ranges(x - 10.0..=x + 10.0, visible.y_range()),
            ui.scope_id().with("wipe"),
            Sense::drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, tr!(viewport_wipe_position)));
        if let Some(pointer) = response.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() {
            self.wipe = ((pointer.x - picture.center().x) / picture.width()).clamp(-0.5, 0.5);
        }
        let knob = pos2(x, lerp(visible.y_range(), 0.85));
        ui.painter().vline(x, visible.y_range(), Stroke::new(3.0, OVERLAY_SHADE));
        ui.painter().vline(x, visible.y_range(), Stroke::new(1.0, OVERLAY_INK));
        ui.painter().circle_filled(knob, 11.0, OVERLAY_INK);
        ui.painter().text(
            knob,
            Align2::CENTER_CENTER,
            Icon::ChevronsLeftRight.unicode(),
            egui::FontId::proportional(14.0),
            egui::Color32::BLACK,
        );
    }
}

/// The document's stage, so that only the values differ, but with the other's own blending.
fn shared_stage(other: &Document, session: &Session) -> Stage {
    Stage { blend: other.preset.stage.blend, ..session.document.preset.stage.clone() }
}
