//! A program and a pass state as a wgpu pipeline.
//!
//! The target's alpha channel holds transmittance: how much of whatever is behind the canvas still shows. The game's
//! screen is opaque, so the engine's own alpha result never matters, while this one gives a true transparent picture.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use wgpu::{BlendComponent, BlendFactor, BlendOperation};

use super::{Gpu, target};
use crate::effect::PassState;
use crate::effect::state::{Blend, Compare, Cull, Equation, Factor};
use crate::shader::{LoopGradients, Module, Program, StageProgram, bindings};
use crate::source::{Diagnostic, lock};

/// Position, texture coordinate and colour.
const VERTEX_ATTRIBUTES: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4];

pub struct Pipeline {
    pub raw: wgpu::RenderPipeline,
    /// For the vertex stage, then the fragment stage.
    pub layouts: [wgpu::BindGroupLayout; 2],
    modules: [Weak<Module>; 2],
}

/// Each pipeline is kept while both of its modules live.
#[derive(Default)]
pub struct Pipelines(Mutex<HashMap<Key, Arc<Pipeline>>>);

/// The modules' ids, the state, whether the target has a depth buffer, and whether loops keep their gradients.
type Key = ([u64; 2], PassState, bool, bool);

impl Gpu {
    pub(super) fn pipeline(
        &self,
        program: &Program,
        state: PassState,
        has_depth: bool,
        reads_need_gradients: bool,
    ) -> Result<Arc<Pipeline>, Diagnostic> {
        let module = &program.fragment.module;
        let may_drop_gradients = self.backend == wgpu::Backend::Dx12 && module.loop_gradients != LoopGradients::None;
        let keeps_gradients =
            !may_drop_gradients || reads_need_gradients || module.loop_gradients == LoopGradients::Derivatives;
        let key = (program.stages().map(|stage| stage.module.id), state, has_depth, keeps_gradients);
        if let Some(known) = lock(&self.caches.pipelines.0).get(&key) {
            return Ok(known.clone());
        }
        // Built with no lock held, so that a slow build on one thread never holds up a frame on another.
        let build = |fragment: naga::Module| self.checked(|| Ok(self.build(program, fragment, state, has_depth)));
        let build_without_gradients =
            || build(module.without_loop_gradients().map_err(|reason| Diagnostic::error("gpu", reason))?);
        let pipeline = Arc::new(match keeps_gradients.then(|| build(module.ir.clone())) {
            Some(Err(_)) if may_drop_gradients => build_without_gradients()?,
            Some(outcome) => outcome?,
            None => build_without_gradients()?,
        });
        let mut pipelines = lock(&self.caches.pipelines.0);
        pipelines.retain(|_, known| known.modules.iter().all(|module| module.strong_count() > 0));
        pipelines.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    fn build(&self, program: &Program, fragment: naga::Module, state: PassState, has_depth: bool) -> Pipeline {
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
        let [vertex, fragment] = [program.vertex.module.ir.clone(), fragment].map(|ir| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(ir));
            let checks =
                wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
            // SAFETY: the loop budget makes every loop end. wgpu's own counter beside it would only slow the compilers.
            unsafe { self.device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label, source }, checks) }
        });
        let [red, green, blue] = state.color_mask.map(u32::from);
        let write_mask = wgpu::ColorWrites::from_bits_truncate(red | green << 1 | blue << 2) | wgpu::ColorWrites::ALPHA;
        let raw = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 32,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &VERTEX_ATTRIBUTES,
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
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: target::FORMAT,
                    blend: Some(blend_state(state.blend)),
                    write_mask,
                })],
            }),
            multiview_mask: None,
            cache: None,
        });
        Pipeline { raw, layouts, modules: program.stages().map(|stage| Arc::downgrade(&stage.module)) }
    }

    fn bind_layout(&self, stage: &StageProgram, visibility: wgpu::ShaderStages) -> wgpu::BindGroupLayout {
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let mut types = Vec::new();
        if stage.slots > 0 {
            types.push((bindings::UNIFORMS, buffer(wgpu::BufferBindingType::Uniform)));
        }
        if stage.reports_overrun {
            types.push((bindings::OVERRUN, buffer(wgpu::BufferBindingType::Storage { read_only: false })));
            types.push((bindings::EARLIER_OVERRUN, buffer(wgpu::BufferBindingType::Uniform)));
        }
        for (index, sampler) in stage.samplers.iter().enumerate() {
            let view_dimension =
                if sampler.is_cube { wgpu::TextureViewDimension::Cube } else { wgpu::TextureViewDimension::D2 };
            let sample_type = wgpu::TextureSampleType::Float { filterable: true };
            types.push((
                bindings::texture(index),
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false },
            ));
            types.push((bindings::texture(index) + 1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)));
        }
        let entries: Vec<_> = types
            .into_iter()
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("effect"), entries: &entries })
    }
}

/// Whether one transmittance for all three channels describes what a pass does to the colour behind it.
pub fn only_covers(state: &PassState) -> bool {
    use Factor::{DstColor, One, OneMinusDstColor, OneMinusSrcAlpha, SrcAlpha, Zero};
    let Blend { enabled, source, destination, equation } = state.blend;
    let is_plain = equation == Equation::Add
        && !matches!(source, DstColor | OneMinusDstColor)
        && matches!(destination, Zero | One | SrcAlpha | OneMinusSrcAlpha);
    state.color_mask == [true; 3] && (!enabled || is_plain)
}

/// wgpu has no factor for the constant's alpha, so for those the constant is its alpha in every channel.
pub fn blend_constant(state: &PassState) -> wgpu::Color {
    let [r, g, b, a] = state.blend_color.map(|channel| f64::from(channel) / 255.0);
    let uses_alpha = [state.blend.source, state.blend.destination]
        .iter()
        .any(|factor| matches!(factor, Factor::ConstantAlpha | Factor::OneMinusConstantAlpha));
    if uses_alpha { wgpu::Color { r: a, g: a, b: a, a } } else { wgpu::Color { r, g, b, a } }
}

pub fn blend_state(blend: Blend) -> wgpu::BlendState {
    let blend = if blend.enabled { blend } else { Blend::OFF };
    let (source, destination) = (factor(blend.source), factor(blend.destination));
    let component = |src_factor, dst_factor, operation| BlendComponent { src_factor, dst_factor, operation };
    let color = match blend.equation {
        Equation::Add => component(source, destination, BlendOperation::Add),
        Equation::Subtract => component(source, destination, BlendOperation::Subtract),
        Equation::ReverseSubtract => component(source, destination, BlendOperation::ReverseSubtract),
        Equation::Min => component(BlendFactor::One, BlendFactor::One, BlendOperation::Min),
        Equation::Max => component(BlendFactor::One, BlendFactor::One, BlendOperation::Max),
    };
    let passed_on = Some(destination)
        .filter(|factor| matches!(factor, BlendFactor::One | BlendFactor::SrcAlpha | BlendFactor::OneMinusSrcAlpha));
    wgpu::BlendState {
        color,
        alpha: component(BlendFactor::Zero, passed_on.unwrap_or(BlendFactor::Zero), BlendOperation::Add),
    }
}

fn factor(factor: Factor) -> BlendFactor {
    match factor {
        // The screen's alpha is 1.
        Factor::Zero | Factor::OneMinusDstAlpha | Factor::SrcAlphaSaturate => BlendFactor::Zero,
        Factor::One | Factor::DstAlpha => BlendFactor::One,
        Factor::SrcAlpha => BlendFactor::SrcAlpha,
        Factor::OneMinusSrcAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::SrcColor => BlendFactor::Src,
        Factor::DstColor => BlendFactor::Dst,
        Factor::OneMinusSrcColor => BlendFactor::OneMinusSrc,
        Factor::OneMinusDstColor => BlendFactor::OneMinusDst,
        Factor::ConstantColor | Factor::ConstantAlpha => BlendFactor::Constant,
        Factor::OneMinusConstantColor | Factor::OneMinusConstantAlpha => BlendFactor::OneMinusConstant,
    }
}

fn compare(compare: Compare) -> wgpu::CompareFunction {
    use wgpu::CompareFunction::{Always, Equal, Greater, GreaterEqual, Less, LessEqual, Never, NotEqual};
    [Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always][compare as usize]
}
