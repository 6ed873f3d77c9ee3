//! Zoom and pan. They move only the finished picture, which never depends on them.

use egui::emath::GuiRounding;
use egui::{Rect, Response, Ui, Vec2, vec2};

use crate::ui::widgets::Icon;
use crate::ui::{Command, Session};

const MARGIN: f32 = 28.0;
const SCALES: std::ops::RangeInclusive<f32> = 0.02..=64.0;

/// Scrolling this far zooms by a factor of e, which makes a wheel's notch a small step.
const SCROLL_POINTS: f32 = 300.0;
/// A whole magnification keeps pixels square, so fitting takes one that is at least this share of the largest.
const MIN_WHOLE_SHARE: f32 = 0.78;

pub struct Camera {
    /// Screen pixels for each pixel of the canvas.
    pub scale: f32,
    /// Points from the area's centre to the picture's. Nothing while the picture is fitted.
    pan: Option<Vec2>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { scale: 1.0, pan: None }
    }
}

impl Camera {
    pub fn is_fitted(&self) -> bool {
        self.pan.is_none()
    }

    pub fn fit(&mut self) {
        self.pan = None;
    }

    pub fn actual_size(&mut self) {
        (self.scale, self.pan) = (1.0, Some(Vec2::ZERO));
    }

    /// To the next power of two, up or down.
    pub fn step(&mut self, direction: f32) {
        self.zoom((((self.scale.log2() * direction + 0.01).floor() + 1.0) * direction).exp2() / self.scale, Vec2::ZERO);
    }

    fn zoom(&mut self, factor: f32, fixed: Vec2) {
        let scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        self.pan = Some(fixed + (self.pan.unwrap_or_default() - fixed) * (scale / self.scale));
        self.scale = scale;
    }

    /// The start of a bar.
    pub fn buttons_ui(&self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.x = 2.0;
        Command::Fit.icon_button(ui, session, Icon::Maximize, self.is_fitted());
        let zoom = egui::Button::new(format!("{:.0}%", self.scale * 100.0))
            .frame_when_inactive(false)
            .min_size(vec2(50.0, 0.0));
        if ui
            .add(zoom)
            .accessible_name(Command::ActualSize.label())
            .on_hover_text(format!("{} (1)", Command::ActualSize.label()))
            .clicked()
        {
            session.send(Command::ActualSize);
        }
        ui.add_space(8.0);
    }

    /// Follows the wheel and drags, and returns where the picture goes.
    pub fn place(&mut self, ui: &Ui, response: &Response, area: Rect, size_px: Vec2) -> Rect {
        let pixels_per_point = ui.pixels_per_point();
        if response.double_clicked() {
            self.fit();
        } else if response.dragged() {
            self.pan = Some(self.pan.unwrap_or_default() + response.drag_delta());
        }
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_POINTS).exp());
        if factor != 1.0
            && let Some(pointer) = response.hover_pos()
        {
            let in_main_pane = if pointer.x > area.right() { pointer - Vec2::X * area.width() } else { pointer };
            self.zoom(factor, in_main_pane - area.center());
        }
        if self.is_fitted() {
            let largest = ((area.size() - Vec2::splat(2.0 * MARGIN)) * pixels_per_point / size_px)
                .min_elem()
                .max(*SCALES.start());
            self.scale = if largest.floor() >= largest * MIN_WHOLE_SHARE { largest.floor() } else { largest };
        }
        let size = size_px * self.scale / pixels_per_point;
        Rect::from_min_size(
            (area.center() + self.pan.unwrap_or_default() - size / 2.0).round_to_pixels(pixels_per_point),
            size,
        )
    }
}
