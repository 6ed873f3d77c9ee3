//! Rewritten GLSL into a checked naga module, with a cache so that a stage that did not change is not compiled again.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::glslang::Input;
use super::{Options, ShaderStage, bindings, limits, local_constants, spirv};
use crate::glsl::Token;
use crate::source::{Diagnostic, lock};

/// Each keeps its pipelines alive, which cost a software renderer over half a megabyte.
const CACHED_MODULES: usize = 16;

/// glslang builds the built-in functions of a version on first use, several times faster for ES than for desktop GLSL.
const ES_PRELUDE: &str = "#version 310 es\n#extension GL_EXT_shader_non_constant_global_initializers : enable\nprecision highp float; precision highp int;";
/// ES 1.00 lets a program overload a built-in function. Of the versions that Vulkan takes, only desktop GLSL does too.
const DESKTOP_PRELUDE: &str = "#version 450\nprecision highp float; precision highp int;";

#[derive(Debug)]
pub struct Module {
    /// Two modules with the same id are the same.
    pub id: u64,
    pub ir: naga::Module,
}

pub fn compile(
    tokens: &[Token],
    stage: ShaderStage,
    overloads_builtins: bool,
    options: Options,
) -> Result<Arc<Module>, Vec<Diagnostic>> {
    static RECENT: Mutex<VecDeque<(String, Options, Arc<Module>)>> = Mutex::new(VecDeque::new());
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    let recent = || lock(&RECENT);

    let input = Input::new(if overloads_builtins { DESKTOP_PRELUDE } else { ES_PRELUDE }, tokens, stage);
    let cached = {
        let mut recent = recent();
        recent
            .iter()
            .position(|(text, own, _)| *text == input.text && *own == options)
            .and_then(|index| recent.remove(index))
    };
    let module = match cached {
        Some((.., module)) => module,
        None => {
            let ir = to_naga(&input.to_spirv()?, stage, options).map_err(|reason| unsupported(&reason, tokens))?;
            Arc::new(Module { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), ir })
        }
    };
    let mut recent = recent();
    recent.push_front((input.text, options, module.clone()));
    recent.truncate(CACHED_MODULES);
    Ok(module)
}

fn to_naga(words: &[u32], stage: ShaderStage, options: Options) -> Result<naga::Module, String> {
    let words = local_constants::apply(spirv::patch(words, options)?)?;
    let words = spirv_webgpu_transform::combimgsampsplitter(&words, &mut Default::default())
        .map_err(|()| "its samplers cannot be split")?;
    let options = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let mut module =
        naga::front::spv::Frontend::new(words.into_iter(), &options).parse().map_err(|error| error.to_string())?;
    if limits::is_too_large(&module) {
        return Err("it has a variable of more than 1 MiB".into());
    }
    assign_bindings(&mut module, stage);
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| causes(error.as_inner()))?;
    Ok(module)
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

fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn unsupported(reason: &str, tokens: &[Token]) -> Diagnostic {
    let fault = Diagnostic::error("unsupported", format!("this is valid GLSL, but spritefx cannot run it: {reason}"));
    tokens.last().map_or_else(|| fault.clone(), |token| fault.clone().at(&token.span))
}
