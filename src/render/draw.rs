//! Records and submits one frame.

use std::ops::Range;
use std::sync::Arc;

use wgpu::util::DeviceExt;

use super::bands::bands;
use super::pipeline::Pipeline;
use super::target::{Needs, Overrun};
use super::{Draw, DrawSource, Frame, Gpu, Stencil, Step, Target, TargetKind, blending};
use crate::source::Diagnostic;
use crate::stage;

const TRIAL_SIZE_PX: [u32; 2] = [8, 8];

/// A draw, with all that it needs on the device.
pub(super) struct Prepared {
    pipeline: Arc<Pipeline>,
    groups: [wgpu::BindGroup; 2],
    blend_constant: wgpu::Color,
    stencil_reference: u32,
    vertices: wgpu::Buffer,
    pub vertex_count: u32,
}

impl Prepared {
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline.raw);
        pass.set_blend_constant(self.blend_constant);
        pass.set_stencil_reference(self.stencil_reference);
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass.set_bind_group(1, &self.groups[1], &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
    }
}

impl Gpu {
    /// Draws into `reuse` if it fits, otherwise into a new target. Returns once the work is queued.
    pub fn draw(&self, source: &impl DrawSource, reuse: Option<Target>) -> Result<Target, Diagnostic> {
        let frame = source.frame()?;
        self.draw_rows(&frame, reuse, frame.canvas_px, 0..frame.canvas_px[1])
    }

    /// Draws the frame a few pixels wide and waits for it. Drivers finish compiling only at the first draw, and
    /// an endless loop shows here at almost no cost.
    pub fn try_out(&self, source: &impl DrawSource) -> Result<(), Diagnostic> {
        self.read(&self.draw_trial(&*source.frame()?)?)?.wait().map(drop)
    }

    /// The same, but a quick frame with no loop to report on is not waited for, since a refusal shows at once.
    pub fn begin_try_out(&self, source: &impl DrawSource) -> Result<(), Diagnostic> {
        let frame = source.frame()?;
        let target = self.draw_trial(&frame)?;
        // A slow frame's bands are sized by timing the first, which must not include the compile.
        let may_be_slow = self.may_be_slow(frame.draws.iter().map(|draw| draw.material.program), frame.canvas_px);
        if may_be_slow || target.can_overrun() {
            self.read(&target)?.wait()?;
        }
        Ok(())
    }

    fn draw_trial(&self, frame: &Frame<'_>) -> Result<Target, Diagnostic> {
        self.draw_rows(frame, None, TRIAL_SIZE_PX, 0..TRIAL_SIZE_PX[1])
    }

    /// The rows from 0 start the frame, and later ones add to it.
    pub(super) fn draw_rows(
        &self,
        frame: &Frame<'_>,
        reuse: Option<Target>,
        size_px: [u32; 2],
        rows: Range<u32>,
    ) -> Result<Target, Diagnostic> {
        stage::check_size(frame.canvas_px)?;
        let materials = || frame.draws.iter().map(|draw| &draw.material);
        let is_transparent_screen = frame.target == TargetKind::Screen && frame.background.is_none();
        let needs = Needs {
            kind: frame.target,
            size_px,
            on_white: is_transparent_screen && !materials().all(|material| blending::only_covers(&material.state)),
            depth: frame.draws.iter().any(|draw| draw.material.state.depth.test || draw.stencil != Stencil::Off),
            overrun: frame.has_loops(),
        };
        self.checked(|| {
            let mut target = reuse.filter(|target| target.has() == needs).unwrap_or_else(|| Target::new(self, needs));
            let draws = frame.draws.iter().map(|draw| self.prepare(frame, draw, &target));
            self.submit(frame, &draws.collect::<Result<Vec<_>, _>>()?, &target, rows);
            target.inherit_overruns_of_textures(frame);
            Ok(target)
        })
    }

    pub(super) fn prepare(&self, frame: &Frame<'_>, draw: &Draw<'_>, target: &Target) -> Result<Prepared, Diagnostic> {
        let program = draw.material.program;
        let pipeline = self.pipeline(frame, draw, target).map_err(|fault| fault.at(draw.material.span))?;
        let groups = [
            self.bind_group(frame, draw, &program.vertex, &pipeline.layouts[0], target)?,
            self.bind_group(frame, draw, &program.fragment, &pipeline.layouts[1], target)?,
        ];
        Ok(Prepared {
            pipeline,
            groups,
            blend_constant: blending::constant(&draw.material.state),
            stencil_reference: draw.stencil.reference(),
            vertices: self.buffer(&draw.mesh.interleaved(&program.attributes), wgpu::BufferUsages::VERTEX),
            vertex_count: draw.mesh.vertex_count() as u32,
        })
    }

    fn submit(&self, frame: &Frame<'_>, draws: &[Prepared], target: &Target, rows: Range<u32>) {
        let mut views = vec![(&target.color, clear_color(frame))];
        if let Some(on_white) = &target.on_white {
            views.push((on_white, wgpu::Color { a: 0.0, ..wgpu::Color::WHITE }));
        }
        let whole = |(draw, prepared): (usize, &Prepared)| Step { draw, vertices: 0..prepared.vertex_count };
        let steps = frame.order.clone().unwrap_or_else(|| draws.iter().enumerate().map(whole).collect());
        let [width, _] = target.size_px();
        for rows in bands(width, rows, target.overrun.is_some()) {
            let is_first = rows.start == 0;
            let mut encoder =
                self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
            if let Some(Overrun { flag, earlier }) = &target.overrun {
                if is_first {
                    encoder.clear_buffer(flag, 0, None);
                }
                encoder.copy_buffer_to_buffer(flag, 0, earlier, 0, None);
            }
            for &(view, clear) in &views {
                let mut load = if is_first { wgpu::LoadOp::Clear(clear) } else { wgpu::LoadOp::Load };
                if is_first && let Some(backdrop) = &frame.backdrop {
                    self.draw_backdrop(&mut begin(&mut encoder, view, load, None), backdrop, frame);
                    load = wgpu::LoadOp::Load;
                }
                let mut pass = begin(&mut encoder, view, load, target.depth.as_ref());
                pass.set_scissor_rect(0, rows.start, width, rows.end - rows.start);
                for Step { draw, vertices } in steps.iter().filter(|step| !step.vertices.is_empty()) {
                    draws[*draw].bind(&mut pass);
                    pass.draw(vertices.clone(), 0..1);
                }
            }
            self.submit_commands(encoder);
        }
    }

    pub fn buffer<T: bytemuck::Pod>(&self, contents: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("frame"),
            contents: bytemuck::cast_slice(contents),
            usage,
        })
    }
}

pub(super) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("canvas"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
        }),
        ..Default::default()
    })
}

fn clear_color(frame: &Frame<'_>) -> wgpu::Color {
    let [r, g, b, opacity] = frame.background.map_or([0.0; 4], |color| color.levels().map(f64::from));
    // A screen keeps transmittance, and its background is opaque whatever its alpha says.
    let transmittance = if frame.background.is_some() { 0.0 } else { 1.0 };
    wgpu::Color { r, g, b, a: if frame.target == TargetKind::Screen { transmittance } else { opacity } }
}
