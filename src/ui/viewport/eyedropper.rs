//! Takes a colour from the sprite's own picture, whatever the effect makes of it.

use egui::{Align2, CursorIcon, Pos2, Rect, Response, Stroke, Ui, Vec2, vec2};

use crate::scene::Shot;
use crate::stage::{self, Color};
use crate::ui::canvas::size_of_px;
use crate::ui::overlay::tag;
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE};
use crate::ui::widgets::{Eyedropper, shown};
use crate::words::tr;

const LOUPE_RADIUS: f32 = 14.0;
/// From the pointer, so that it hides nothing there.
const LOUPE_OFFSET: Vec2 = vec2(26.0, -26.0);

/// `canvas` is where the canvas is on screen.
pub fn ui(ui: &Ui, response: &Response, canvas: Rect, shot: &Shot<'_>) {
    tag(ui, ui.max_rect().center_top() + vec2(0.0, 12.0), Align2::CENTER_TOP, tr!(recipe_eyedropper_hint));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let Some(pointer) = pointer.filter(|pointer| ui.max_rect().contains(*pointer)) else { return };
    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    let from_corner = vec2(pointer.x - canvas.left(), canvas.bottom() - pointer.y);
    let in_canvas = from_corner / canvas.size() * size_of_px(shot.layout().canvas);
    let Some(Color([red, green, blue, 1..=255])) = color_under(shot, in_canvas.to_pos2()) else { return };
    let (color, loupe) = (Color([red, green, blue, 255]), pointer + LOUPE_OFFSET);
    ui.painter().circle_filled(loupe, LOUPE_RADIUS + 3.0, OVERLAY_SHADE);
    ui.painter().circle(loupe, LOUPE_RADIUS, shown(color), Stroke::new(1.5, OVERLAY_INK));
    tag(ui, loupe + vec2(LOUPE_RADIUS + 12.0, 0.0), Align2::LEFT_CENTER, &color.to_string());
    if response.clicked() {
        Eyedropper::give(ui.ctx(), color);
    }
}

/// Through the Sprite's own triangles, so that it holds for a sliced, tiled or turned frame.
fn color_under(shot: &Shot<'_>, point: Pos2) -> Option<Color> {
    let sprite = shot.scene.sprite.at(shot.time_secs);
    let vertices = stage::mesh(&sprite, shot.stage, &shot.layout());
    sprite.color_at(stage::uv_at(&vertices, point.into())?)
}
