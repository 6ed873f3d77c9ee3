//! Rewritten GLSL into a module, through glslang or from the cache.

use std::sync::Arc;

use super::cache::Cache;
use super::glslang::Input;
use super::layout::Sampler;
use super::module::Module;
use super::options::Options;
use super::problem::ShaderProblem;
use super::stage::ShaderStage;
use crate::glsl::Token;
use crate::source::Diagnostic;
use crate::words::Text;

const PRELUDE: &str = "#version 300 es\n#extension GL_EXT_shader_non_constant_global_initializers : enable\nprecision highp float; precision highp int;";

pub fn compile(
    tokens: &[Token],
    stage: ShaderStage,
    samplers: &[Sampler],
    options: Options,
    cache: &Cache,
) -> Result<Arc<Module>, Vec<Diagnostic>> {
    let input = Input::new(PRELUDE, tokens, stage);
    if let Some(module) = cache.module(&input.text, options) {
        return Ok(module);
    }
    let module = Arc::new(
        Module::new(&input.to_spirv()?, stage, samplers, options).map_err(|reason| unsupported(reason, tokens))?,
    );
    cache.add_module(input.text, options, module.clone());
    Ok(module)
}

fn unsupported(reason: Text, tokens: &[Token]) -> Diagnostic {
    let fault = ShaderProblem::CannotRun { reason }.error();
    match tokens.last() {
        Some(token) => fault.at(&token.span),
        None => fault,
    }
}
