//! SPIR-V into a checked naga module.

use std::sync::atomic::{AtomicU64, Ordering};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use rspirv::binary::Assemble;

use super::layout::{Sampler, bindings, names_in_code};
use super::options::Options;
use super::problem::translator_said;
use super::spirv::loop_gradients::{self, LoopGradients};
use super::stage::ShaderStage;
use super::{limits, local_constants, one_discard, spirv};
use crate::words::{Text, text};

#[derive(Debug)]
pub struct Module {
    /// Two modules with the same id are the same.
    pub id: u64,
    pub ir: naga::Module,
    pub loop_gradients: LoopGradients,
    /// The SPIR-V of a module that has gradients in its loops.
    words: Vec<u32>,
    stage: ShaderStage,
}

impl Module {
    pub(super) fn new(words: &[u32], stage: ShaderStage, samplers: &[Sampler], options: Options) -> Result<Self, Text> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let patched = spirv::patch(words, samplers, options).map_err(translator_said)?;
        let loop_gradients = loop_gradients::find(&patched);
        let words = patched.assemble();
        let kept = if loop_gradients == LoopGradients::None { Vec::new() } else { words.clone() };
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Ok(Self { id, ir: to_naga(words, stage)?, loop_gradients, words: kept, stage })
    }

    /// The same code in a form that Direct3D's compiler takes. It must unroll any loop that keeps a gradient.
    pub fn for_direct3d(&self, keeps_loop_gradients: bool) -> Result<naga::Module, Text> {
        let mut ir = if keeps_loop_gradients || self.loop_gradients == LoopGradients::None {
            self.ir.clone()
        } else {
            let mut module = rspirv::dr::load_words(&self.words).map_err(translator_said)?;
            loop_gradients::remove(&mut module);
            to_naga(module.assemble(), self.stage)?
        };
        one_discard::apply(&mut ir);
        Ok(ir)
    }
}

fn to_naga(words: Vec<u32>, stage: ShaderStage) -> Result<naga::Module, Text> {
    let words = local_constants::apply(words)?;
    let words = spirv_webgpu_transform::combimgsampsplitter(&words, &mut Default::default())
        .map_err(|()| text!(shader_samplers_not_split))?;
    let options = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let mut module = naga::front::spv::Frontend::new(words.into_iter(), &options).parse().map_err(translator_said)?;
    if limits::is_too_large(&module) {
        return Err(text!(shader_variable_too_large));
    }
    share_overrun_flag(&mut module);
    assign_bindings(&mut module, stage);
    end_with_returns(&mut module);
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| translator_said(causes(error.as_inner())))?;
    Ok(module)
}

/// GLSL ES 3.00 has no buffer that a pixel can write, so the code has a plain global in its place.
fn share_overrun_flag(module: &mut naga::Module) {
    for (_, variable) in module.global_variables.iter_mut() {
        if variable.name.as_deref() == Some(names_in_code::OVERRUN) {
            variable.space =
                naga::AddressSpace::Storage { access: naga::StorageAccess::LOAD | naga::StorageAccess::STORE };
            variable.binding = Some(naga::ResourceBinding { group: 0, binding: bindings::OVERRUN });
        }
    }
}

/// Splitting renumbers the bindings but keeps their order: each texture, then its sampler.
fn assign_bindings(module: &mut naga::Module, stage: ShaderStage) {
    let mut handles = Vec::new();
    for (_, variable) in module.global_variables.iter_mut() {
        let Some(binding) = &mut variable.binding else { continue };
        binding.group = bindings::group(stage);
        if variable.space == naga::AddressSpace::Handle {
            handles.push(binding);
        }
    }
    handles.sort_by_key(|binding| binding.binding);
    for (number, binding) in (bindings::texture(0)..).zip(handles) {
        binding.binding = number;
    }
}

/// FXC refuses a function that does not end in a `return` (X3507), even if every path has returned or discarded.
fn end_with_returns(module: &mut naga::Module) {
    for (_, function) in module.functions.iter_mut() {
        if let Some(result) = &function.result
            && !matches!(function.body.last(), Some(naga::Statement::Return { .. }))
        {
            let zero = function.expressions.append(naga::Expression::ZeroValue(result.ty), naga::Span::UNDEFINED);
            function.body.push(naga::Statement::Return { value: Some(zero) }, naga::Span::UNDEFINED);
        }
    }
}

fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
