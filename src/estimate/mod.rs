//! Runs a program on ranges in place of numbers, to learn what it can give in any pixel. Knows nothing of Cocos or a GPU.
//!
//! Both ways of a branch that may go either way are run, and joined. A loop is run until its ranges hold still. An array
//! or a struct is one lane, which stands for any of its parts.

mod builtins;
mod expressions;
mod lane;
mod memory;
mod statements;

use std::collections::HashMap;

pub use self::lane::{Lane, Sources};
use self::memory::{Memory, Slot, Value};
use crate::glsl::tree::{ExpressionId, Function, Statement, Storage, SymbolId, Variable};
use crate::glsl::{Base, Token, Tree};
use crate::source::Span;

/// Statements, expressions and variables copied. It takes some tens of milliseconds, and is far past any real effect.
const MAX_STEPS: usize = 400_000;
/// GLSL has no recursion, but this code may not have been compiled.
const MAX_CALL_DEPTH: usize = 32;

/// What a program gets from outside.
pub trait Inputs {
    /// A uniform, an attribute or a varying. One lane stands for all of its components.
    fn value(&self, variable: &Variable<'_>) -> Vec<Lane>;

    fn is_sprite(&self, sampler: &str) -> bool;

    /// Whether every texel's alpha is taken to be 1.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Whether the author wrote the function of this name. What any other does is laid to its call.
    fn is_authors(&self, function: &Token) -> bool;
}

#[derive(Debug, Default)]
pub struct Estimate {
    /// Each output and `gl_` variable at the end, in order of declaration. Nothing if every pixel is discarded.
    pub outputs: Option<Vec<(String, Vec<Lane>)>>,
    /// What decides whether a pixel is discarded.
    pub discards_by: Sources,
    /// What the conditions round each `discard` test, without those that merely come before it.
    pub discard_tests: Sources,
    pub reads: Vec<Read>,
    pub divides_by_zero: bool,
    /// The author's first arithmetic on a UV.
    pub uv_arithmetic: Option<Span>,
    /// Where the sprite's colour is last multiplied by its alpha, or else each place where a channel or a grey is.
    pub premultiplying: Vec<Premultiplying>,
    /// Where `gl_FragCoord` is divided by constants, and by which.
    pub screen_divisions: Vec<(Span, Vec<f64>)>,
}

/// A read of a texture that can be reached. One in a loop comes several times.
#[derive(Debug)]
pub struct Read {
    pub sampler: String,
    pub place: Vec<Lane>,
    /// The name of the author's call that leads to it.
    pub call: Span,
    /// That call's second argument, unless a macro made it.
    pub place_text: Option<Span>,
}

#[derive(Debug)]
pub struct Premultiplying {
    pub operator: Span,
    pub is_of_whole_color: bool,
    /// The text of the alpha, unless a macro made it.
    pub factor: Option<Span>,
    /// The text of the whole operation, if it is a `*=` that a block can do without. The bare body of an `if` is not.
    pub statement: Option<Span>,
}

struct Run<'t, 'a> {
    tree: &'t Tree<'a>,
    inputs: &'t dyn Inputs,
    functions: HashMap<SymbolId, (&'t Function<'a>, &'t Statement<'a>)>,
    /// A sampler's value is its place here.
    samplers: Vec<&'a str>,
    memory: Memory<'a>,
    call: Call<'a>,
    /// The author's call that is being made.
    site: Option<ExpressionId>,
    /// What the conditions round this point test, in the callers too.
    tests: Sources,
    steps: usize,
    found: Estimate,
}

/// The function that is running.
#[derive(Default)]
struct Call<'a> {
    depth: usize,
    is_authors: bool,
    /// What has decided its way so far.
    guards: Sources,
    /// The expression of the latest statement that stands directly in a block.
    block_statement: Option<ExpressionId>,
    result: Option<Value>,
    at_return: Memory<'a>,
    at_break: Memory<'a>,
    at_continue: Memory<'a>,
}

/// The tree is of preprocessed code. Nothing if it has a syntax error or no `main`, or is too long to follow.
pub fn estimate(tree: &Tree<'_>, inputs: &dyn Inputs) -> Option<Estimate> {
    let main = tree.functions().find(|(function, _)| function.name.is("main"))?;
    if !tree.faults.is_empty() {
        return None;
    }
    let mut run = Run {
        tree,
        inputs,
        functions: tree.functions().map(|(function, body)| (function.symbol, (function, body))).collect(),
        samplers: Vec::new(),
        memory: Memory::at_start(),
        call: Call::default(),
        site: None,
        tests: Sources::NONE,
        steps: 0,
        found: Estimate::default(),
    };
    for variable in tree.globals() {
        run.declare_global(variable);
    }
    run.enter(main, &[]);
    if run.memory.is_reached() {
        let declared = tree.globals().filter(|variable| matches!(variable.storage(), Storage::Out | Storage::Varying));
        let declared = declared.map(|variable| (variable.name.text.as_str(), Slot::Declared(variable.symbol)));
        let built_in = ["gl_Position", "gl_FragColor", "gl_FragData"].map(|name| (name, Slot::BuiltIn(name)));
        let value_of = |(name, slot): (&str, Slot<'_>)| Some((name.to_owned(), run.memory.get(slot)?.to_vec()));
        run.found.outputs = Some(declared.chain(built_in).filter_map(value_of).collect());
    }
    (run.steps <= MAX_STEPS).then_some(run.found)
}

impl<'a> Run<'_, 'a> {
    fn declare_global(&mut self, variable: &Variable<'a>) {
        let lanes = match variable.storage() {
            _ if matches!(variable.resolved.base, Base::Sampler(_)) => {
                self.samplers.push(&variable.name.text);
                vec![Lane::of((self.samplers.len() - 1) as f64)]
            }
            Storage::Uniform | Storage::In | Storage::Varying => self.inputs.value(variable),
            _ => return self.declare(variable),
        };
        self.memory.set(Slot::Declared(variable.symbol), memory::fitted(&lanes, variable.resolved));
    }
}
