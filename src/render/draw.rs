//! Records and submits one frame.

use std::sync::Arc;

use wgpu::util::DeviceExt;

use super::bands::bands;
use super::engine_values::engine_value;
use super::pipeline::{self, Pipeline};
use super::target::{Needs, Overrun};
use super::textures::default_texture;
use super::{Gpu, Shot, Target};
use crate::effect::PassState;
use crate::glsl::Scalar;
use crate::material::{CompiledPass, Controls, PassUniforms, Passes, TextureChoice};
use crate::shader::{Sampler, StageProgram, bindings};
use crate::source::Diagnostic;
use crate::stage::{self, Layout, MAX_SIDE_PX, Texture};

struct Draw {
    pipeline: Arc<Pipeline>,
    groups: [wgpu::BindGroup; 2],
    blend_constant: wgpu::Color,
}

impl Gpu {
    /// Draws into `reuse` if it fits, otherwise into a new target. Returns once the work is queued.
    pub fn draw(&self, shot: &Shot<'_>, reuse: Option<Target>) -> Result<Target, Diagnostic> {
        self.draw_sized(shot, reuse, shot.layout().canvas)
    }

    /// Draws the frame a few pixels wide and waits for it. Drivers finish compiling only at the first draw, and
    /// an endless loop shows here at almost no cost.
    pub fn try_out(&self, shot: &Shot<'_>) -> Result<(), Diagnostic> {
        self.read(&self.draw_sized(shot, None, [8, 8])?)?.wait().map(drop)
    }

    fn draw_sized(&self, shot: &Shot<'_>, reuse: Option<Target>, size_px: [u32; 2]) -> Result<Target, Diagnostic> {
        let layout = shot.layout();
        if let Some([width, height]) = [layout.node, layout.canvas]
            .into_iter()
            .find(|size| size.iter().any(|side| !(1..=MAX_SIDE_PX).contains(side)))
        {
            return Err(Diagnostic::error(
                "limit",
                format!("cannot draw at {width}x{height}: each side must be from 1 to {MAX_SIDE_PX} pixels"),
            ));
        }
        stage::check_mesh(&shot.scene.sprite, shot.stage, &layout)?;
        let (passes, states) = (shot.scene.passes(), shot.states());
        let needs = Needs {
            size_px,
            on_white: shot.stage.background.is_none() && !states.iter().all(pipeline::only_covers),
            depth: states.iter().any(|state| state.depth.test),
            overrun: passes.iter().any(|pass| pass.program.fragment.reports_overrun),
        };
        self.checked(|| {
            let target = reuse.filter(|target| target.has() == needs).unwrap_or_else(|| Target::new(self, needs));
            let draws = passes.iter().zip(states).map(|(pass, state)| self.prepare(shot, pass, state, &target));
            self.submit(shot, &layout, &draws.collect::<Result<Vec<_>, _>>()?, &target);
            Ok(target)
        })
    }

    fn prepare(
        &self,
        shot: &Shot<'_>,
        pass: &CompiledPass<'_>,
        state: PassState,
        target: &Target,
    ) -> Result<Draw, Diagnostic> {
        let values = PassUniforms::new(Passes::of(&shot.scene.effect, shot.scene.technique), pass.index, shot.material);
        let stages = pass.program.stages();
        let textures = stages.map(|stage| textures(shot, stage, &values));
        let reads_need_gradients = textures[1].iter().any(|texture| texture.sampling.depends_on_scale());
        let pipeline = self
            .pipeline(pass.program, state, target.depth.is_some(), reads_need_gradients)
            .map_err(|fault| fault.at(&pass.pass.frag.span))?;
        let groups = [0, 1].map(|at| {
            let slots = uniform_slots(shot, stages[at], &values);
            self.bind_group(stages[at], &slots, &textures[at], &pipeline.layouts[at], target)
        });
        Ok(Draw { pipeline, groups, blend_constant: pipeline::blend_constant(&state) })
    }

    fn bind_group(
        &self,
        stage: &StageProgram,
        slots: &[[u32; 4]],
        textures: &[Texture],
        layout: &wgpu::BindGroupLayout,
        target: &Target,
    ) -> wgpu::BindGroup {
        let uniforms = (!slots.is_empty()).then(|| self.buffer(slots, wgpu::BufferUsages::UNIFORM));
        let on_device = |(sampler, Texture { image, sampling }): (&Sampler, &Texture)| {
            (self.view(image, sampler.is_cube, sampling.mip.is_some()), self.sampler(*sampling))
        };
        let textures: Vec<_> = stage.samplers.iter().zip(textures).map(on_device).collect();
        let mut resources = Vec::new();
        if let Some(uniforms) = &uniforms {
            resources.push((bindings::UNIFORMS, uniforms.as_entire_binding()));
        }
        if stage.reports_overrun
            && let Some(overrun) = &target.overrun
        {
            resources.push((bindings::OVERRUN, overrun.flag.as_entire_binding()));
            resources.push((bindings::EARLIER_OVERRUN, overrun.earlier.as_entire_binding()));
        }
        for (index, (view, sampler)) in textures.iter().enumerate() {
            resources.push((bindings::texture(index), wgpu::BindingResource::TextureView(view)));
            resources.push((bindings::texture(index) + 1, wgpu::BindingResource::Sampler(sampler)));
        }
        let entries: Vec<_> =
            resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("effect"), layout, entries: &entries })
    }

    fn submit(&self, shot: &Shot<'_>, layout: &Layout, draws: &[Draw], target: &Target) {
        let [red, green, blue, opacity] = shot.stage.node_color().levels();
        // The engine skips a node whose opacity is zero.
        let mesh = if opacity > 0.0 {
            stage::mesh(&shot.scene.sprite.at(shot.time_secs), shot.stage, layout)
        } else {
            Vec::new()
        };
        let vertices: Vec<[f32; 8]> = mesh
            .iter()
            .map(|stage::Vertex { position: [x, y], uv: [u, v] }| [*x, *y, *u, *v, red, green, blue, opacity])
            .collect();
        let buffer = (!vertices.is_empty()).then(|| self.buffer(&vertices, wgpu::BufferUsages::VERTEX));

        let opaque = |[r, g, b]: [f64; 3]| wgpu::Color { r, g, b, a: 0.0 };
        let background = shot
            .stage
            .background
            .map_or(wgpu::Color::BLACK, |color| opaque([0, 1, 2].map(|channel| f64::from(color.levels()[channel]))));
        let mut views = vec![(&target.color, background)];
        views.extend(target.on_white.iter().map(|view| (view, opaque([1.0; 3]))));

        let [width, _] = target.size_px();
        for rows in bands(target.size_px(), target.can_overrun()) {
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
                if is_first && let Some(backdrop) = &shot.scene.backdrop {
                    self.draw_backdrop(&mut begin(&mut encoder, view, load, None), backdrop, layout.canvas);
                    load = wgpu::LoadOp::Load;
                }
                let mut pass = begin(&mut encoder, view, load, target.depth.as_ref());
                let Some(buffer) = &buffer else { continue };
                pass.set_scissor_rect(0, rows.start, width, rows.end - rows.start);
                pass.set_vertex_buffer(0, buffer.slice(..));
                for draw in draws {
                    pass.set_pipeline(&draw.pipeline.raw);
                    pass.set_blend_constant(draw.blend_constant);
                    pass.set_bind_group(0, &draw.groups[0], &[]);
                    pass.set_bind_group(1, &draw.groups[1], &[]);
                    pass.draw(0..vertices.len() as u32, 0..1);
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

fn begin<'a>(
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
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// What each of a stage's samplers reads.
fn textures(shot: &Shot<'_>, stage: &StageProgram, values: &PassUniforms<'_>) -> Vec<Texture> {
    let texture = |sampler: &Sampler| match values.texture(&sampler.name, shot.material) {
        TextureChoice::Sprite => shot.scene.sprite.texture.clone(),
        TextureChoice::File(path) => match shot.scene.textures.get(path) {
            Some(texture) => texture.clone(),
            None => default_texture(values.default_texture(&sampler.name), None),
        },
        TextureChoice::Default { name, sampler } => default_texture(name, sampler),
    };
    stage.samplers.iter().map(texture).collect()
}

/// The contents of a stage's uniform buffer.
fn uniform_slots(shot: &Shot<'_>, stage: &StageProgram, values: &PassUniforms<'_>) -> Vec<[u32; 4]> {
    let dialect = shot.scene.effect.dialect;
    let inputs = shot.driver_inputs();
    let mut slots = vec![[0; 4]; stage.slots];
    for (uniform, first) in stage.uniforms.iter().filter_map(|uniform| Some((uniform, uniform.slot?))) {
        let is_engines = Controls::is_engine_name(&uniform.name, dialect);
        let numbers = if is_engines {
            engine_value(&uniform.name, dialect, &inputs)
        } else {
            values.numbers(uniform, shot.material, &inputs)
        };
        for (slot, column) in
            slots[first..].iter_mut().zip(numbers.chunks(uniform.ty.rows)).take(uniform.ty.columns * uniform.count)
        {
            for (bits, number) in slot.iter_mut().zip(column) {
                *bits = match uniform.ty.scalar {
                    Scalar::Float => (*number as f32).to_bits(),
                    Scalar::Int => (*number as i32).cast_unsigned(),
                    Scalar::Uint => *number as u32,
                    Scalar::Bool => (*number != 0.0).into(),
                };
            }
        }
    }
    slots
}
