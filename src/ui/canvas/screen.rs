//! Puts drawn frames on the screen, through an egui_wgpu paint callback.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use egui::emath::GuiRounding;
use egui::{Color32, Rect, Ui, Vec2, vec2};

use crate::render::{Gpu, Target};
use crate::source::lock;
use crate::stage::{Sampling, Wrap};
use crate::ui::job::Workers;
use crate::ui::theme::palette;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Channel {
    #[default]
    All,
    Red,
    Green,
    Blue,
    Alpha,
}

/// Enlarged this much, a canvas is being looked at for its pixels, and uneven ones no longer show.
const SHARP_MAGNIFICATION: f32 = 3.0;

/// Cheap to clone.
#[derive(Clone)]
pub struct Screen {
    pub(super) workers: Workers,
    pub(super) gpu: Gpu,
    format: wgpu::TextureFormat,
    pipelines: Arc<Mutex<HashMap<Variant, wgpu::RenderPipeline>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variant {
    Frame { is_sharp: bool, is_plain: bool },
    Fill(Color32),
}

impl Screen {
    pub fn new(workers: Workers, gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self { workers, gpu, format, pipelines: Arc::default() }
    }

    /// Shows a frame in `rect`, within the `ui`'s clip rectangle.
    pub fn paint(&self, ui: &Ui, rect: Rect, target: &Target, channel: Channel) {
        let scale = ui.pixels_per_point();
        let rect = rect.round_to_pixels(scale);
        let texels = size_of_px(target.size_px()) / (rect.size() * scale).round();
        // At whole and at large magnifications, each pixel of the canvas stays a sharp square.
        let is_sharp = texels.x <= 1.0 / SHARP_MAGNIFICATION || texels.x.recip().fract() == 0.0;
        let pipeline =
            self.pipeline(Variant::Frame { is_sharp, is_plain: channel == Channel::All && target.on_white.is_none() });
        let [a, b] = palette(ui).checker.map(|color| color.to_normalized_gamma_f32());
        let options =
            [(8.0 * scale).round().recip(), f32::from(channel as u8), f32::from(target.on_white.is_some()), 0.0];
        let look = [[rect.left() * scale, rect.top() * scale, texels.x, texels.y], a, b, options];
        let (buffer, sampler) =
            (self.gpu.buffer(&look, wgpu::BufferUsages::UNIFORM), self.gpu.sampler(Sampling::linear(Wrap::Clamp)));
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::TextureView(&target.color),
            wgpu::BindingResource::TextureView(target.on_white.as_ref().unwrap_or(&target.color)),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let group = self.gpu.wgsl_bind_group(&pipeline, &resources);
        Paint { pipeline, group: Some(group) }.add(ui, rect);
    }

    /// Fills the area around a picture. On a software renderer, egui's own fill would cost a good part of the frame.
    pub fn surround(&self, ui: &Ui, area: Rect, picture: Rect) {
        let hole = picture.shrink(1.0).intersect(area);
        let strips = [
            area.with_max_y(hole.top()),
            area.with_min_y(hole.bottom()),
            hole.with_min_x(area.left()).with_max_x(hole.left()),
            hole.with_min_x(hole.right()).with_max_x(area.right()),
        ];
        for strip in if hole.is_positive() { &strips[..] } else { std::slice::from_ref(&area) } {
            Paint { pipeline: self.pipeline(Variant::Fill(palette(ui).viewport)), group: None }.add(ui, *strip);
        }
    }

    fn pipeline(&self, variant: Variant) -> wgpu::RenderPipeline {
        let build = || match variant {
            Variant::Frame { is_sharp, is_plain } => {
                let constants = [("is_sharp", f64::from(is_sharp)), ("is_plain", f64::from(is_plain))];
                self.gpu.wgsl_pipeline(wgpu::include_wgsl!("frame.wgsl"), &constants, &[], self.format.into())
            }
            Variant::Fill(color) => {
                let [red, green, blue, _] = color.to_normalized_gamma_f32().map(f64::from);
                self.gpu.wgsl_pipeline(
                    wgpu::include_wgsl!("fill.wgsl"),
                    &[("red", red), ("green", green), ("blue", blue)],
                    &[],
                    self.format.into(),
                )
            }
        };
        lock(&self.pipelines).entry(variant).or_insert_with(build).clone()
    }

    /// Shows a frame as large as fits in `rect`. A thin strip, such as a colour ramp, is made thick enough to see.
    pub fn paint_fitted(&self, ui: &Ui, rect: Rect, target: &Target) {
        const THINNEST: f32 = 8.0;
        let size = size_of_px(target.size_px());
        let fitted = (size * (rect.size() / size).min_elem()).max(Vec2::splat(THINNEST)).min(rect.size());
        self.paint(ui, Rect::from_center_size(rect.center(), fitted), target, Channel::All);
    }
}

pub fn size_of_px([width, height]: [u32; 2]) -> Vec2 {
    vec2(width as f32, height as f32)
}

struct Paint {
    pipeline: wgpu::RenderPipeline,
    group: Option<wgpu::BindGroup>,
}

impl Paint {
    fn add(self, ui: &Ui, rect: Rect) {
        let visible = rect.intersect(ui.clip_rect());
        if visible.is_positive() {
            ui.painter().add(egui_wgpu::Callback::new_paint_callback(visible, self));
        }
    }
}

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        if let Some(group) = &self.group {
            pass.set_bind_group(0, group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}
