//! Draws egui's text and shapes with a shorter shader, for software renderers.
//!
//! They run both sides of every branch, and egui's shader has a long one that the window never takes. That side alone
//! costs a third of a frame.

use std::ops::Range;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::{ClippedShape, Primitive, Vertex};
use egui::{ClippedPrimitive, FullOutput, Mesh, Shape, TextureId};
use egui_wgpu::{Callback, RenderState};

use crate::render::Gpu;
use crate::stage::{Sampling, Wrap};

/// Shapes of one colour use it too, for its white corner.
const FONT: TextureId = TextureId::Managed(0);

pub struct PlainMeshes {
    gpu: Gpu,
    state: RenderState,
    pipeline: wgpu::RenderPipeline,
}

impl PlainMeshes {
    pub fn new(gpu: &Gpu, state: &RenderState) -> Self {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { blend, ..state.target_format.into() };
        let pipeline = gpu.wgsl_pipeline(wgpu::include_wgsl!("meshes.wgsl"), &[], &[Some(vertices)], target);
        Self { gpu: gpu.clone(), state: state.clone(), pipeline }
    }

    /// Takes the font's changes out of `output`, since a texture that has grown is needed before egui would make it.
    fn bind_font(&self, output: &mut FullOutput) -> Option<wgpu::BindGroup> {
        let mut renderer = self.state.renderer.write();
        for change in output.textures_delta.set.remove(&FONT).unwrap_or_default() {
            renderer.update_texture(&self.gpu.device, &self.gpu.queue, FONT, &change);
        }
        let view = renderer.texture(&FONT)?.texture.as_ref()?.create_view(&Default::default());
        let sampler = self.gpu.sampler(Sampling::linear(Wrap::Clamp));
        let resources = [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        Some(self.gpu.wgsl_bind_group(&self.pipeline, &resources))
    }
}

impl egui::Plugin for PlainMeshes {
    fn debug_name(&self) -> &'static str {
        "plain meshes"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut FullOutput) {
        let Some(font) = self.bind_font(output) else { return };
        let primitives = ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let window = ctx.viewport_rect().round_to_pixels(output.pixels_per_point);
        let mut joined = Mesh::default();
        for ClippedPrimitive { primitive, .. } in &primitives {
            if let Primitive::Mesh(mesh) = primitive
                && mesh.texture_id == FONT
            {
                joined.append_ref(mesh);
            }
        }
        for vertex in &mut joined.vertices {
            vertex.pos = ((vertex.pos - window.min) / window.size()).to_pos2();
        }
        let batch = Arc::new(Batch {
            pipeline: self.pipeline.clone(),
            font,
            vertices: self.gpu.buffer(&joined.vertices, wgpu::BufferUsages::VERTEX),
            indices: self.gpu.buffer(&joined.indices, wgpu::BufferUsages::INDEX),
        });
        let mut indices = 0..0;
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let shape = match primitive {
                Primitive::Mesh(mesh) if mesh.texture_id == FONT => {
                    indices = indices.end..indices.end + mesh.indices.len() as u32;
                    Callback::new_paint_callback(window, Part { batch: batch.clone(), indices: indices.clone() }).into()
                }
                Primitive::Mesh(mesh) => Shape::mesh(mesh),
                Primitive::Callback(callback) => Shape::Callback(callback),
                Primitive::Clear(rect) => Shape::Clear(rect),
            };
            output.shapes.push(ClippedShape::new(clip_rect, shape));
        }
    }
}

/// A frame's meshes on the device.
struct Batch {
    pipeline: wgpu::RenderPipeline,
    font: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

struct Part {
    batch: Arc<Batch>,
    indices: Range<u32>,
}

impl egui_wgpu::CallbackTrait for Part {
    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        // A growing window is laid out before its surface has grown, and egui's viewport would squeeze it to fit.
        let size_px = (info.viewport.size() * info.pixels_per_point).round();
        pass.set_viewport(0.0, 0.0, size_px.x, size_px.y, 0.0, 1.0);
        pass.set_pipeline(&self.batch.pipeline);
        pass.set_bind_group(0, &self.batch.font, &[]);
        pass.set_vertex_buffer(0, self.batch.vertices.slice(..));
        pass.set_index_buffer(self.batch.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.indices.clone(), 0, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, ColorImage, RichText, TextureHandle, TextureOptions, vec2};
    use egui_kittest::Harness;
    use image::RgbaImage;

    use super::*;

    struct Sample {
        picture: TextureHandle,
        /// At a large size, the letters outgrow the font's texture.
        text_size: f32,
    }

    impl eframe::App for Sample {
        fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
            drop(ui.button("A button"));
            let picture = ui.image((self.picture.id(), vec2(60.0, 40.0))).rect;
            ui.painter().circle_filled(picture.right_center(), 15.0, Color32::from_white_alpha(90));
            egui::ScrollArea::vertical().max_height(90.0).show(ui, |ui| {
                ui.label(RichText::new(String::from_iter('!'..='~')).size(self.text_size).color(Color32::YELLOW));
            });
        }
    }

    fn pictures(gpu: &Gpu, scale: f32, is_plain: bool) -> [RgbaImage; 3] {
        let Gpu { instance, adapter, device, queue, .. } = gpu.clone();
        let setup = egui_wgpu::WgpuSetup::Existing(egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue });
        let builder = Harness::builder().with_size([400.0, 200.0]).with_pixels_per_point(scale).wgpu_setup(setup);
        let mut harness = builder.build_eframe(|context| {
            if is_plain {
                context.egui_ctx.add_plugin(PlainMeshes::new(gpu, context.wgpu_render_state.as_ref().unwrap()));
            }
            let blue = ColorImage::filled([2, 2], Color32::BLUE);
            Sample { picture: context.egui_ctx.load_texture("blue", blue, TextureOptions::NEAREST), text_size: 12.0 }
        });
        [12.0, 13.0, 120.0].map(|text_size| {
            harness.state_mut().text_size = text_size;
            harness.step();
            let has_callbacks = harness.output().shapes.iter().any(|part| matches!(part.shape, Shape::Callback(_)));
            assert_eq!(has_callbacks, is_plain);
            harness.render().unwrap()
        })
    }

    #[test]
    fn the_window_looks_as_egui_draws_it() {
        let gpu = Gpu::new().unwrap();
        for scale in [1.0, 1.5] {
            for (ours, eguis) in pictures(&gpu, scale, true).iter().zip(pictures(&gpu, scale, false)) {
                let worst = ours.iter().zip(eguis.iter()).map(|(ours, eguis)| ours.abs_diff(*eguis)).max();
                assert!(worst <= Some(2), "{worst:?} at {scale}");
                assert!(ours.pixels().any(|pixel| pixel[0] > 200 && pixel[2] < 50), "no letters at {scale}");
            }
        }
    }
}
