//! A program and a pass state as a wgpu pipeline.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::{Draw, Frame, Gpu, RenderProblem, Stencil, Target, TargetKind, blending, target};
use crate::effect::PassState;
use crate::effect::state::{Compare, Cull};
use crate::shader::{LoopGradients, Module, Program};
use crate::source::{Diagnostic, lock};

/// Every attribute reaches the program as four floats.
const ATTRIBUTE_FORMAT: wgpu::VertexFormat = wgpu::VertexFormat::Float32x4;

pub struct Pipeline {
    pub raw: wgpu::RenderPipeline,
    /// For the vertex stage, then the fragment stage.
    pub layouts: [wgpu::BindGroupLayout; 2],
    modules: [Weak<Module>; 2],
}

/// Each pipeline is kept while both of its modules live.
#[derive(Default)]
struct Pipelines(Mutex<HashMap<Key, Arc<Pipeline>>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    module_ids: [u64; 2],
    state: PassState,
    target: TargetKind,
    has_depth: bool,
    stencil: Stencil,
    keeps_loop_gradients: bool,
}

impl Gpu {
    pub(super) fn pipeline(
        &self,
        frame: &Frame<'_>,
        draw: &Draw<'_>,
        target: &Target,
    ) -> Result<Arc<Pipeline>, Diagnostic> {
        let program = draw.material.program;
        let module = &program.fragment.module;
        let is_direct3d = self.backend == wgpu::Backend::Dx12;
        let may_drop_gradients = is_direct3d && module.loop_gradients != LoopGradients::None;
        let needs_gradients = module.loop_gradients == LoopGradients::Derivatives
            || draw.textures.values().any(|texture| texture.sampling().depends_on_scale());
        let mut state = draw.material.state;
        state.front_is_counter_clockwise ^= frame.starts_at_top();
        let key = Key {
            module_ids: program.stages().map(|stage| stage.module.id),
            state,
            stencil: draw.stencil.for_pipeline(),
            target: target.kind,
            has_depth: target.depth.is_some(),
            keeps_loop_gradients: needs_gradients || !may_drop_gradients,
        };
        let cache = self.caches.get::<Pipelines>();
        if let Some(known) = lock(&cache.0).get(&key) {
            return Ok(known.clone());
        }
        // Built with no lock held, so that a slow build on one thread never holds up a frame on another.
        let build = |keeps_loop_gradients: bool| {
            let fragment = if is_direct3d { module.for_direct3d(keeps_loop_gradients) } else { Ok(module.ir.clone()) };
            let fragment = fragment.map_err(|reason| RenderProblem::Untranslatable { reason }.error())?;
            self.checked(|| Ok(self.build(program, fragment, key)))
        };
        let pipeline = Arc::new(match build(key.keeps_loop_gradients) {
            Err(_) if key.keeps_loop_gradients && may_drop_gradients => build(false)?,
            outcome => outcome?,
        });
        let mut pipelines = lock(&cache.0);
        pipelines.retain(|_, known| known.modules.iter().all(|module| module.strong_count() > 0));
        pipelines.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    fn build(&self, program: &Program, fragment: naga::Module, key: Key) -> Pipeline {
        let Key { state, target, has_depth, stencil, .. } = key;
        let label = Some("effect");
        let layouts = [
            self.bind_layout(&program.vertex, wgpu::ShaderStages::VERTEX),
            self.bind_layout(&program.fragment, wgpu::ShaderStages::FRAGMENT),
        ];
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts.each_ref().map(Some),
            immediate_size: 0,
        });
        // wgpu's own bound on loops stays beside our budget: without it, FXC miscompiles some (X8000).
        let [vertex, fragment] = [program.vertex.module.ir.clone(), fragment].map(|ir| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(ir));
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        });
        let attribute = |location: u32| wgpu::VertexAttribute {
            format: ATTRIBUTE_FORMAT,
            offset: u64::from(location) * ATTRIBUTE_FORMAT.size(),
            shader_location: location,
        };
        let attributes: Vec<_> = (0..program.attributes.len() as u32).map(attribute).collect();
        let mut color_target = blending::color_target(&state, target);
        if !stencil.draws_color() {
            color_target.write_mask = wgpu::ColorWrites::empty();
        }
        let raw = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: attributes.len() as u64 * ATTRIBUTE_FORMAT.size(),
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &attributes,
                })],
            },
            primitive: wgpu::PrimitiveState {
                // The picture is upside down, which reverses the winding.
                front_face: if state.front_is_counter_clockwise { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: match state.cull {
                    Cull::None => None,
                    Cull::Front => Some(wgpu::Face::Front),
                    Cull::Back => Some(wgpu::Face::Back),
                },
                ..Default::default()
            },
            depth_stencil: has_depth.then(|| wgpu::DepthStencilState {
                format: target::DEPTH_FORMAT,
                depth_write_enabled: Some(state.depth.test && state.depth.write),
                depth_compare: Some(compare(if state.depth.test { state.depth.compare } else { Compare::Always })),
                stencil: stencil.state(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(color_target)],
            }),
            multiview_mask: None,
            cache: None,
        });
        Pipeline { raw, layouts, modules: program.stages().map(|stage| Arc::downgrade(&stage.module)) }
    }
}

fn compare(compare: Compare) -> wgpu::CompareFunction {
    use wgpu::CompareFunction::{Always, Equal, Greater, GreaterEqual, Less, LessEqual, Never, NotEqual};
    [Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always][compare as usize]
}
