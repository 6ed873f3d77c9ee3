//! Runs glslang on tokens. Each token goes on a line of its own, so the line in an error names the very token.

pub mod es100;

use glslang::error::GlslangError;
use glslang::limits::{DEFAULT_LIMITS, ResourceLimits};
use glslang::{Compiler, CompilerOptions, Shader, ShaderInput, ShaderMessage, ShaderSource, Target};

use super::explain;
use super::stage::ShaderStage;
use crate::glsl::Token;
use crate::shader::ShaderProblem;
use crate::source::Diagnostic;

/// Tokens laid out for glslang, after `#version` and `#extension` lines.
pub struct Input<'a> {
    pub text: String,
    prelude_lines: usize,
    tokens: &'a [Token],
    stage: ShaderStage,
}

impl<'a> Input<'a> {
    pub fn new(prelude: &str, tokens: &'a [Token], stage: ShaderStage) -> Self {
        let lines = prelude.lines().chain(tokens.iter().map(|token| token.text.as_str()));
        Self {
            text: lines.flat_map(|line| [line, "\n"]).collect(),
            prelude_lines: prelude.lines().count(),
            tokens,
            stage,
        }
    }

    /// Checks the code by the rules of its own GLSL version, and makes nothing.
    pub fn validate(&self, limits: &ResourceLimits) -> Result<(), Vec<Diagnostic>> {
        // Recursion and missing bodies show only when linking.
        self.run(Target::None(None), limits, |compiler, shader| {
            let mut program = compiler.create_program();
            program.add_shader(shader);
            program.link()
        })
    }

    pub fn to_spirv(&self) -> Result<Vec<u32>, Vec<Diagnostic>> {
        self.run(CompilerOptions::default().target, &DEFAULT_LIMITS, |_, shader| shader.compile())
    }

    fn run<T>(
        &self,
        target: Target,
        limits: &ResourceLimits,
        then: impl FnOnce(&Compiler, &Shader<'_>) -> Result<T, GlslangError>,
    ) -> Result<T, Vec<Diagnostic>> {
        let compiler = Compiler::acquire().ok_or_else(|| ShaderProblem::NoCompiler.error())?;
        let source = ShaderSource::from(self.text.as_str());
        let stage = match self.stage {
            ShaderStage::Vertex => glslang::ShaderStage::Vertex,
            ShaderStage::Fragment => glslang::ShaderStage::Fragment,
        };
        let options =
            CompilerOptions { target, messages: ShaderMessage::CASCADING_ERRORS, ..CompilerOptions::default() };
        ShaderInput::new_with_limits(&source, limits, stage, &options, None::<&[(&str, Option<&str>)]>, None)
            .and_then(|input| then(compiler, &compiler.create_shader(input)?))
            .map_err(|error| self.diagnostics(&error))
    }

    fn diagnostics(&self, error: &GlslangError) -> Vec<Diagnostic> {
        let log = match error {
            GlslangError::ParseError(log) | GlslangError::PreprocessError(log) | GlslangError::LinkError(log) => {
                log.log.clone()
            }
            other => format!("ERROR: {other}"),
        };
        let errors = log.lines().filter_map(|line| line.strip_prefix("ERROR: "));
        let errors =
            errors.filter(|error| !error.contains("compilation terminated") && !error.contains("No code generated"));
        let located = errors.map(|error| {
            let place = error.strip_prefix("0:").and_then(|rest| rest.split_once(": "));
            match place.and_then(|(line, message)| Some((line.parse::<usize>().ok()?, message))) {
                Some((line, message)) => (Some(line.saturating_sub(self.prelude_lines + 1)), message),
                None => (None, error),
            }
        });
        explain::errors(&located.collect::<Vec<_>>(), self.tokens, &log)
    }
}
