//! The settings of noise, under a strip of it.

use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui};

use super::strip;
use crate::material::Range;
use crate::recipe::{MAX_SCALE, Noise, NoiseKind, Recipe, RecipePictures};
use crate::stage::Image;
use crate::ui::inspector::rows::{setting, setting_with};
use crate::ui::widgets::{Icon, choice, icon_button, slider_field, whole_field};
use crate::words::tr;

const STRIP_HEIGHT: f32 = 48.0;
/// The side of one tile in the strip, which shows more than one to show that they meet.
const TILE_POINTS: f32 = 128.0;
const SCALE: Range = Range { min: 1.0, max: MAX_SCALE, step: Some(0.5), stated: true };

pub fn ui(ui: &mut Ui, pictures: &RecipePictures, noise: &mut Noise) {
    picture_ui(ui, pictures.kept(&Recipe::Noise(*noise)));
    let kinds = [
        (NoiseKind::Clouds, tr!(recipe_clouds)),
        (NoiseKind::Smooth, tr!(recipe_smooth)),
        (NoiseKind::Veins, tr!(recipe_veins)),
        (NoiseKind::Cells, tr!(recipe_cells)),
        (NoiseKind::Shards, tr!(recipe_shards)),
    ];
    setting(ui, tr!(recipe_kind), |ui, label| choice(ui, label, &mut noise.kind, &kinds));
    setting(ui, tr!(recipe_scale), |ui, label| slider_field(ui, label, &mut noise.scale, SCALE));
    setting_with(ui, tr!(recipe_seed), |ui, actions, label| {
        whole_field(ui, label, &mut noise.seed, 0..=u32::MAX, ui.available_width());
        if icon_button(actions, Icon::Dices, tr!(recipe_next_seed)).clicked() {
            noise.seed = noise.seed.wrapping_add(1);
        }
    });
}

/// The last picture stays while the next one is being made.
fn picture_ui(ui: &mut Ui, newest: Option<Arc<Image>>) {
    let (rect, id) = (strip(ui, STRIP_HEIGHT), ui.scope_id().with("noise"));
    let mut shown: Option<(Arc<Image>, TextureHandle)> = ui.data(|data| data.get_temp(id));
    if let Some(image) = newest
        && shown.as_ref().is_none_or(|(last, _)| !Arc::ptr_eq(last, &image))
    {
        let pixels = ColorImage::from_rgba_unmultiplied(image.size_px().map(|side| side as usize), &image.pixels);
        let made = (image, ui.ctx().load_texture("noise", pixels, TextureOptions::LINEAR_REPEAT));
        ui.data_mut(|data| data.insert_temp(id, made.clone()));
        shown = Some(made);
    }
    if let Some((_, texture)) = shown {
        let uv = Rect::from_min_size(Pos2::ZERO, rect.size() / TILE_POINTS);
        ui.painter().image(texture.id(), rect, uv, Color32::WHITE);
    }
}
