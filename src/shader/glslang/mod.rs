//! Runs glslang on tokens. Each token goes on a line of its own, so the line in an error names the very token.

pub mod es100;
mod native;
mod proofs;

use std::ffi::CString;
use std::ops::Range;

use glslang::Compiler;
use glslang::limits::{DEFAULT_LIMITS, ResourceLimits};

use self::native::{Linked, Parsed};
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
        Self::without_bodies(prelude, tokens, stage, &[])
    }

    /// Leaves only the prototypes of the functions whose bodies are given. Every other token keeps its line.
    fn without_bodies(prelude: &str, tokens: &'a [Token], stage: ShaderStage, bodies: &[Range<usize>]) -> Self {
        let mut lines: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
        for body in bodies {
            lines[body.clone()].fill("");
            lines[body.start] = ";";
        }
        let text = prelude.lines().chain(lines).flat_map(|line| [line, "\n"]).collect();
        Self { text, prelude_lines: prelude.lines().count(), tokens, stage }
    }

    /// Checks the code by the rules of its own GLSL version.
    fn parse(&self, limits: &ResourceLimits) -> Result<Parsed, Vec<Diagnostic>> {
        let compiler = Compiler::acquire().ok_or_else(|| ShaderProblem::NoCompiler.error())?;
        let code = CString::new(self.text.as_str()).expect("stray characters have been refused");
        Parsed::new(compiler, &code, self.stage, limits).map_err(|log| self.diagnostics(&log))
    }

    fn link(&self, limits: &ResourceLimits) -> Result<Linked, Vec<Diagnostic>> {
        self.parse(limits)?.link().map_err(|log| self.diagnostics(&log))
    }

    pub fn to_spirv(&self) -> Result<Vec<u32>, Vec<Diagnostic>> {
        self.link(&DEFAULT_LIMITS).map(Linked::into_spirv)
    }

    fn diagnostics(&self, log: &str) -> Vec<Diagnostic> {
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
        explain::errors(&located.collect::<Vec<_>>(), self.tokens, log)
    }
}
