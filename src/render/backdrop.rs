//! Draws the picture behind the node.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Frame, Gpu, TargetKind, blending};
use crate::effect::PassState;
use crate::effect::state::{Blend, Cull, Factor};
use crate::source::lock;
use crate::stage::Image;

#[derive(Default)]
struct Backdrops(Mutex<HashMap<TargetKind, wgpu::RenderPipeline>>);

impl Gpu {
    pub(super) fn draw_backdrop(&self, pass: &mut wgpu::RenderPass<'_>, image: &Arc<Image>, frame: &Frame<'_>) {
        let pipeline = lock(&self.caches.get::<Backdrops>().0)
            .entry(frame.target)
            .or_insert_with(|| self.backdrop_pipeline(frame.target))
            .clone();
        let ([width, height], [canvas_width, canvas_height]) =
            (image.size_px().map(u32::cast_signed), frame.canvas_px.map(u32::cast_signed));
        let top = (canvas_height - height) / 2 + height - 1;
        let (first_row, down) = if frame.starts_at_top() { (canvas_height - 1 - top, 1) } else { (top, -1) };
        let placement = [(canvas_width - width) / 2, first_row, down, 0];
        let (view, buffer) = (self.view(image, false, false), self.buffer(&placement, wgpu::BufferUsages::UNIFORM));
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: buffer.as_entire_binding() },
        ];
        let layout = pipeline.get_bind_group_layout(0);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            &self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("backdrop"),
                layout: &layout,
                entries: &entries,
            }),
            &[],
        );
        pass.draw(0..3, 0..1);
    }

    fn backdrop_pipeline(&self, target: TargetKind) -> wgpu::RenderPipeline {
        let alpha_blend = Blend::adding(Factor::One, Factor::OneMinusSrcAlpha);
        let over = PassState { alpha_blend, ..PassState::new(Blend::NORMAL, Cull::None, false) };
        self.covering_pipeline(wgpu::include_wgsl!("backdrop.wgsl"), &[], blending::color_target(&over, target))
    }

    /// A pipeline for a WGSL file that has one vertex function, which needs no buffer, and one fragment function.
    pub fn covering_pipeline(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        constants: &[(&str, f64)],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        let label = shader.label;
        let module = self.device.create_shader_module(shader);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
