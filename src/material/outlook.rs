//! What a pass can draw on a Sprite under a material, worked out from its code alone.

use std::collections::HashMap;

use super::{Controls, Material, Motion, PassUniforms, Passes, TextureChoice};
use crate::effect::state::{Blend, Factor};
use crate::effect::{Pass, PassState};
use crate::estimate::{Estimate, Inputs, Lane, Read, Sources, estimate};
use crate::frame;
use crate::glsl::tree::{ExpressionKind, StatementKind, Storage, Variable};
use crate::glsl::{Token, Tree};
use crate::shader::Uniform;
use crate::source::Span;

/// The programs of one pass, under some macros.
pub struct PassCode<'a> {
    pub passes: Passes<'a>,
    pub index: usize,
    /// Vertex, then fragment.
    pub trees: [Tree<'a>; 2],
}

pub struct Outlook {
    pub vertex: Estimate,
    pub fragment: Estimate,
    pub state: PassState,
    /// What the fragment program gives. Nothing if it discards every pixel.
    pub color: Option<[Lane; 4]>,
}

/// Why a picture is certain to be of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakage {
    Empty,
    /// A NaN or an infinity reaches the colour.
    Undefined,
    /// Its colour is the same in every pixel.
    Flat,
}

impl<'a> PassCode<'a> {
    /// The tokens are as [`crate::shader::expanded`] gives them.
    pub fn new(passes: Passes<'a>, index: usize, programs: [&'a [Token]; 2]) -> Self {
        Self { passes, index, trees: programs.map(Tree::parse) }
    }

    pub fn pass(&self) -> &'a Pass {
        &self.passes.all[self.index]
    }

    /// The author's uniforms of numbers that the code reads, each once.
    pub fn uniforms(&self) -> Vec<Uniform> {
        let mut uniforms = indexmap::IndexMap::new();
        for tree in &self.trees {
            let mentions = tree.global_mentions();
            for uniform in tree.globals_with(Storage::Uniform).filter_map(uniform_of) {
                let is_read = mentions.get(uniform.name.as_str()).is_some_and(|count| *count > 1);
                if is_read && !Controls::is_engine_name(&uniform.name, self.passes.dialect) {
                    uniforms.entry(uniform.name.clone()).or_insert(uniform);
                }
            }
        }
        uniforms.into_values().collect()
    }

    /// A uniform that `is_open` names, or that something moves, may have any value. Nothing if the code cannot be followed.
    pub fn outlook(&self, material: &Material, is_open: &dyn Fn(&str) -> bool) -> Option<Outlook> {
        let values = PassUniforms::new(self.passes, self.index, material);
        let mut feed = Feed { passes: self.passes, material, values, is_open, varyings: None };
        let vertex = estimate(&self.trees[0], &feed)?;
        feed.varyings = Some(vertex.outputs.clone()?.into_iter().collect());
        let fragment = estimate(&self.trees[1], &feed)?;
        let mut color = None;
        if let Some(outputs) = &fragment.outputs {
            let is_varying = |name: &str| feed.varyings.as_ref().is_some_and(|varyings| varyings.contains_key(name));
            let (_, lanes) = outputs.iter().find(|(name, lanes)| lanes.len() == 4 && !is_varying(name))?;
            color = lanes[..].try_into().ok();
        }
        let mut state = self.pass().state;
        if let Some(overrides) = material.passes.get(self.index).and_then(|values| values.states.as_ref()) {
            state.apply(overrides, self.passes.dialect.rules().has_color_mask);
        }
        Some(Outlook { vertex, fragment, state, color })
    }

    /// Where the fragment program last gives its result.
    pub fn result(&self) -> &Span {
        let (tree, unit) = (&self.trees[1], &self.pass().frag);
        let is_output = |name: &Token| {
            name.is("gl_FragColor") || tree.globals_with(Storage::Out).any(|output| output.name.is(&name.text))
        };
        let entry = tree.functions().find(|(function, _)| function.name.is(unit.entry.as_deref().unwrap_or("main")));
        let Some((function, body)) = entry else { return &unit.span };
        for statement in tree.statements_in(body).iter().rev() {
            let first = &tree.tokens[statement.range.start];
            let gives_result = match statement.kind {
                StatementKind::Return(value) => value.is_some(),
                StatementKind::Expression(whole) => {
                    matches!(tree[whole].kind, ExpressionKind::Assignment { .. }) && is_output(first)
                }
                _ => false,
            };
            if gives_result {
                return &first.span;
            }
        }
        &function.name.span
    }
}

impl Outlook {
    pub fn breakage(&self) -> Option<Breakage> {
        let Some(color) = self.color else { return Some(Breakage::Empty) };
        let position = self.vertex.outputs.iter().flatten().find(|(name, _)| name == "gl_Position");
        let has_no_area = position.is_some_and(|(_, lanes)| !Sources::of(lanes).has_any(Sources::PLACE));
        let Blend { enabled, source, destination, .. } = self.state.blend;
        let adds_nothing = match source {
            Factor::SrcAlpha => color[3].high <= 0.0,
            _ => color.iter().all(|lane| lane.high <= 0.0) && destination != Factor::Zero,
        };
        if has_no_area || (enabled && adds_nothing) {
            Some(Breakage::Empty)
        } else if color.iter().any(|lane| lane.is_undefined()) {
            Some(Breakage::Undefined)
        } else if !Sources::of(&color[..3]).has_any(Sources::PLACE) {
            Some(Breakage::Flat)
        } else {
            None
        }
    }

    /// What the colour, and whether there is one, depends on.
    pub fn sources(&self) -> Sources {
        self.color.map_or(Sources::NONE, |color| Sources::of(&color)) | self.fragment.discards_by
    }

    pub fn reads_of<'a>(&'a self, sampler: &'a str) -> impl Iterator<Item = &'a Read> {
        self.fragment.reads.iter().filter(move |read| read.sampler == sampler)
    }
}

/// What the engine and a material give a program.
struct Feed<'a> {
    passes: Passes<'a>,
    material: &'a Material,
    values: PassUniforms<'a>,
    is_open: &'a dyn Fn(&str) -> bool,
    /// Nothing for the vertex program.
    varyings: Option<HashMap<String, Vec<Lane>>>,
}

impl Feed<'_> {
    fn is_clock(&self, uniform: &str) -> bool {
        let mut drivers = self.values.names_of(uniform).filter_map(|name| self.material.drivers.get(name));
        drivers.any(|driver| matches!(driver.motion, Motion::Clock { .. }))
    }
}

impl Inputs for Feed<'_> {
    fn value(&self, variable: &Variable<'_>) -> Vec<Lane> {
        let (name, dialect) = (variable.name.text.as_str(), self.passes.dialect);
        let open = || vec![Lane::any(Sources::OPEN | Sources::PLATEAU)];
        match (variable.storage(), &self.varyings) {
            (Storage::Uniform, _) if name == "cc_time" => {
                vec![Lane::new(0.0, f64::INFINITY, Sources::TIME | Sources::DRIFT)]
            }
            (Storage::Uniform, _) if Controls::is_engine_name(name, dialect) || (self.is_open)(name) => open(),
            (Storage::Uniform, _) if self.is_clock(name) => vec![Lane::any(Sources::OPEN | Sources::DRIFT)],
            (Storage::Uniform, _) => {
                let numbers = uniform_of(variable).and_then(|uniform| self.values.at_rest(&uniform, self.material));
                numbers.map_or_else(open, |numbers| numbers.into_iter().map(Lane::of).collect())
            }
            (_, Some(varyings)) => varyings.get(name).cloned().unwrap_or_else(|| vec![Lane::any(Sources::VERTEX)]),
            (Storage::Varying, None) => vec![Lane::ZERO],
            _ if name == dialect.rules().uv_attribute => vec![Lane::new(0.0, 1.0, Sources::UV)],
            _ if name == "a_color" => vec![Lane::share(Sources::NODE_COLOR)],
            _ => vec![Lane::any(Sources::VERTEX | Sources::PLATEAU)],
        }
    }

    fn is_sprite(&self, sampler: &str) -> bool {
        matches!(self.values.texture(sampler, self.material), TextureChoice::Sprite)
    }

    fn is_authors(&self, function: &Token) -> bool {
        !function.from_engine && !frame::is_in_own_code(&function.text)
    }
}

/// Nothing for an array, a struct or a sampler.
fn uniform_of(variable: &Variable<'_>) -> Option<Uniform> {
    let (name, span) = (variable.name.text.to_string(), variable.name.span.clone());
    Some(Uniform { name, span, ty: variable.resolved.value()?, count: 1, slot: None, is_attribute: false })
}
