//! A scene's fragment programs, and the compiling and drawing of changed copies of them.

use std::sync::Arc;

use super::layers::in_layers;
use super::problem::TraceProblem;
use crate::effect::Dialect;
use crate::effect::state::Blend;
use crate::glsl::{Origin, Token};
use crate::render::{Draw, Frame, TargetKind};
use crate::scene::Scene;
use crate::shader::{self, Cache, Program};
use crate::source::{Diagnostic, Span};

pub struct Code {
    /// Those that are drawn, in order.
    pub passes: Vec<PassCode>,
    dialect: Dialect,
    cache: Arc<Cache>,
}

pub struct PassCode {
    /// Its place in the technique.
    pub index: usize,
    /// The fragment program. Those of a stack point into the layers' own files.
    pub tokens: Vec<Token>,
    pub(super) program: Arc<Program>,
}

impl Code {
    pub fn of(scene: &Scene) -> Self {
        let mut passes = Vec::new();
        for (index, program) in &scene.programs {
            passes.push(PassCode { index: *index, tokens: in_layers(program), program: program.clone() });
        }
        Self { passes, dialect: scene.effect.dialect, cache: scene.workspace.cache() }
    }

    /// The pass's program with `tokens` as its fragment stage.
    pub(super) fn compile(&self, pass: &PassCode, tokens: Vec<Token>) -> Result<Program, Diagnostic> {
        shader::with_fragment(&pass.program, tokens, self.dialect, &self.cache).map_err(|mut faults| {
            let fault = faults.swap_remove(0);
            let problem = TraceProblem::CannotTrace { reason: fault.message() };
            fault.restated(problem)
        })
    }
}

/// One of a frame's draws by itself, with another program, whose numbers are written as they are.
pub(super) fn unblended<'a>(frame: &Frame<'a>, draw: usize, program: &'a Program) -> Frame<'a> {
    let mut draw: Draw<'a> = frame.draws[draw].clone();
    draw.material.program = program;
    let state = &mut draw.material.state;
    (state.blend, state.color_mask, state.depth.test) = (Blend::OFF, [true; 4], false);
    Frame { target: TargetKind::FloatTexture, background: None, backdrop: None, draws: vec![draw], ..frame.clone() }
}

/// Whether the author wrote it, and not the engine or we.
pub fn is_authors(token: &Token) -> bool {
    !token.from_engine && token.origin != Origin::Generated
}

/// What the tokens cover of the first one's file. A macro's arguments may stand in any order.
pub fn span_of(tokens: &[Token]) -> Span {
    let first = &tokens[0].span;
    let mut range = first.range();
    for token in tokens.iter().filter(|token| Arc::ptr_eq(&token.span.file, &first.file)) {
        range = range.start.min(token.span.range().start)..range.end.max(token.span.range().end);
    }
    first.file.span(range)
}
