//! The old and the new picture, side by side.

use egui::{ColorImage, Image, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use image::RgbaImage;

use crate::export::conversion::Comparison;
use crate::ui::theme::{CORNER, GAP, palette};
use crate::words::tr;

const HEIGHT: f32 = 200.0;
/// Twice the place that a picture gets, for dense screens.
const MAX_SIDE_PX: u32 = 600;

pub struct Pictures([TextureHandle; 2]);

impl Pictures {
    /// Scales the pictures down, so call it off the window's thread.
    pub fn new(ctx: &egui::Context, comparison: &Comparison) -> Self {
        Self([&comparison.old, &comparison.new].map(|picture| texture(ctx, picture)))
    }

    pub fn ui(&self, ui: &mut Ui, old_kind: &str) {
        let captions = [tr!(converter_original, old_kind), tr!(converter_converted_creator).to_owned()];
        ui.columns(2, |columns| {
            for ((ui, texture), caption) in columns.iter_mut().zip(&self.0).zip(captions) {
                let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
                ui.painter().rect_filled(frame, CORNER + 2.0, palette(ui).viewport);
                let scale = ((frame.size() - Vec2::splat(2.0 * GAP)) / texture.resolution_vec2()).min_elem();
                Image::new(texture)
                    .paint_at(ui, Rect::from_center_size(frame.center(), texture.resolution_vec2() * scale));
                ui.vertical_centered(|ui| ui.weak(caption));
            }
        });
    }
}

pub fn texture(ctx: &egui::Context, picture: &RgbaImage) -> TextureHandle {
    let shrink = picture.width().max(picture.height()).div_ceil(MAX_SIDE_PX);
    let [width, height] = [picture.width(), picture.height()].map(|side| side.div_ceil(shrink));
    let small = image::imageops::thumbnail(picture, width, height);
    let pixels = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small);
    ctx.load_texture("conversion", pixels, TextureOptions::LINEAR)
}
