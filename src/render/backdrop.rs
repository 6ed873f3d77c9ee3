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
        let resources = [wgpu::BindingResource::TextureView(&view), buffer.as_entire_binding()];
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &self.wgsl_bind_group(&pipeline, &resources), &[]);
        pass.draw(0..3, 0..1);
    }

    fn backdrop_pipeline(&self, target: TargetKind) -> wgpu::RenderPipeline {
        let alpha_blend = Blend::adding(Factor::One, Factor::OneMinusSrcAlpha);
        let over = PassState { alpha_blend, ..PassState::new(Blend::NORMAL, Cull::None, false) };
        self.wgsl_pipeline(wgpu::include_wgsl!("backdrop.wgsl"), &[], &[], blending::color_target(&over, target))
    }
}
