//! Puts drawn frames on the screen, through an egui_wgpu paint callback.

use std::sync::{Arc, OnceLock};

use egui::{Rect, Ui, Vec2, vec2};

use super::theme::palette;
use crate::material::Material;
use crate::render::{Gpu, Scene, Shot, Target};
use crate::source::Diagnostic;
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Channel {
    #[default]
    All,
    Red,
    Green,
    Blue,
    Alpha,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Screen {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pipeline: Arc<OnceLock<wgpu::RenderPipeline>>,
}

impl Screen {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu, format, pipeline: Arc::default() }
    }

    /// Shows a frame in `rect`, within the `ui`'s clip rectangle.
    pub fn paint(&self, ui: &Ui, rect: Rect, target: &Target, channel: Channel) {
        let visible = rect.intersect(ui.clip_rect());
        if !visible.is_positive() {
            return;
        }
        let pipeline = self
            .pipeline
            .get_or_init(|| self.gpu.covering_pipeline(wgpu::include_wgsl!("canvas.wgsl"), self.format.into()))
            .clone();
        let scale = ui.pixels_per_point();
        let [a, b] = palette(ui).checker.map(|color| color.to_normalized_gamma_f32());
        let place = [rect.left(), rect.top(), rect.width(), rect.height()].map(|length| (length * scale).round());
        let look =
            [place, a, b, [(8.0 * scale).round(), f32::from(channel as u8), f32::from(target.on_white.is_some()), 0.0]];
        // At whole and at large magnifications, each pixel of the canvas stays a sharp square.
        let zoom = place[2] / target.size_px()[0] as f32;
        let filter = if zoom >= 3.0 || zoom.fract() == 0.0 {
            crate::stage::Filter::Nearest
        } else {
            crate::stage::Filter::Linear
        };
        let sampler = self.gpu.sampler(crate::stage::Sampling {
            min: filter,
            mag: filter,
            ..crate::stage::Sampling::linear(crate::stage::Wrap::Clamp)
        });
        let buffer = self.gpu.buffer(&look, wgpu::BufferUsages::UNIFORM);
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::TextureView(&target.color),
            wgpu::BindingResource::TextureView(target.on_white.as_ref().unwrap_or(&target.color)),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("screen"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(visible, Paint { pipeline, group }));
    }

    /// Shows a frame as large as fits in `rect`.
    pub fn paint_fitted(&self, ui: &Ui, rect: Rect, target: &Target) {
        let size = size_of_px(target.size_px());
        self.paint(
            ui,
            Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem()),
            target,
            Channel::All,
        );
    }
}

pub fn size_of_px([width, height]: [u32; 2]) -> Vec2 {
    vec2(width as f32, height as f32)
}

struct Paint {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// A frame that is drawn again only when something that it depends on has changed.
#[derive(Default)]
pub struct Canvas {
    drawn: Option<(Scene, Material, Stage, f64)>,
    target: Option<Target>,
    fault: Option<Diagnostic>,
    /// Goes up with each drawing.
    pub version: u64,
}

impl Canvas {
    /// The frame, or if it cannot be drawn the last one that could.
    pub fn draw(&mut self, gpu: &Gpu, shot: &Shot<'_>) -> Option<&Target> {
        let time = if shot.scene.is_animated(shot.material) { shot.time_secs } else { 0.0 };
        let is_current = |(scene, material, stage, at): &(Scene, Material, Stage, f64)| {
            *at == time && scene.is_same(shot.scene) && material == shot.material && stage == shot.stage
        };
        if !self.drawn.as_ref().is_some_and(is_current) {
            self.fault = gpu.draw(shot, self.target.clone()).map(|target| self.target = Some(target)).err();
            self.drawn = Some((shot.scene.clone(), shot.material.clone(), shot.stage.clone(), time));
            self.version += 1;
        }
        self.target.as_ref()
    }

    /// Why the last drawing failed.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }
}
