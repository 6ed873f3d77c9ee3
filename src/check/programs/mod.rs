//! What Creator 3.8 and 2.4 make of an effect's programs.

mod blocks;
mod cures;
mod engine_names;
pub mod link;
mod lower;
mod macros;
mod pitfalls;
mod problem;
mod reading;
mod resources;
mod text;
mod unset_globals;
mod webgl1;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
pub use macros::Trial;
pub use problem::ProgramProblem;
use reading::Reading;
pub use resources::Uniforms;

use crate::effect::{self, Effect, Importer, Pass, Unit};
use crate::glsl::Tree;
use crate::shader::{Cache, ShaderStage};
use crate::source::Diagnostic;

/// What the rules for a pass's header need to know of its programs.
pub struct Summary {
    /// Nothing when some of the code is missing, or cannot be read.
    pub uniforms: Option<Uniforms>,
    pub macros: Trial,
    pub mistaken: engine_names::Mistaken,
    pub is_for_models: bool,
}

/// Each pair of programs, by the addresses of its units.
pub struct Summaries(HashMap<[*const Unit; 2], Summary>);

impl Summaries {
    pub fn of(&self, pass: &Pass) -> &Summary {
        &self.0[&key(pass)]
    }
}

fn key(pass: &Pass) -> [*const Unit; 2] {
    [Arc::as_ptr(&pass.vert), Arc::as_ptr(&pass.frag)]
}

/// Reads each program once, and tries each pair once, however many passes share them.
pub fn check(effect: &Effect, importer: &'static Importer, cache: &Cache, found: &mut Vec<Diagnostic>) -> Summaries {
    let mut readings = IndexMap::new();
    for pass in effect.passes() {
        for (unit, stage) in [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)] {
            readings
                .entry((Arc::as_ptr(unit), stage))
                .or_insert_with(|| Reading::new(unit, stage, effect.dialect, importer, found));
        }
    }
    let lost_macros = macros::check_compile_time_macros(effect, &readings.values().collect::<Vec<_>>(), found);
    let mut programs = HashMap::new();
    for (key, reading) in &readings {
        let tree = Tree::parse(&reading.code);
        macros::check(reading, found);
        text::check(reading, &tree, found);
        blocks::check(reading, &tree, found);
        pitfalls::check((reading, &tree), found);
        programs.insert(*key, (reading, tree, lower::texture_calls(reading, found)));
    }

    let (mut summaries, mut of_webgl) = (HashMap::new(), Vec::new());
    for pass in effect.passes() {
        let [vertex, fragment] = key(pass);
        summaries.entry([vertex, fragment]).or_insert_with(|| {
            let pair = [&programs[&(vertex, ShaderStage::Vertex)], &programs[&(fragment, ShaderStage::Fragment)]];
            let (stages, readings) = (pair.map(|(reading, tree, _)| (*reading, tree)), pair.map(|program| program.0));
            let trial = Trial::new(readings);
            resources::check(stages, found);
            found.extend(readings.into_iter().flat_map(|reading| webgl1::syntax_alone(reading, &trial)));
            let lowered = pair.map(|(reading, tree, tokens)| {
                macros::check_conditions(reading, &trial, found);
                reading.is_whole.then(|| webgl1::lowered((reading, tree), tokens, &trial, &mut of_webgl))?
            });
            let trees = [0, 1].map(|at| Some(webgl1::compile(stages[at], lowered[at].as_ref()?, cache, &mut of_webgl)));
            if let [Some(vertex), Some(fragment)] = &trees {
                link::check(vertex, fragment, &mut of_webgl);
            }
            let is_for_models = pitfalls::is_for_models(readings);
            if pass.in_default_phase && !is_for_models && effect::other_renderer(pass).is_none() {
                pitfalls::check_pass(stages, found);
            }
            let mistaken = engine_names::mistaken(stages);
            Summary { uniforms: resources::uniforms(stages), macros: trial, mistaken, is_for_models }
        });
    }

    // A line that breaks one of Creator's own rules usually upsets WebGL too.
    let place = |fault: &Diagnostic| (fault.path.clone(), fault.line());
    let refused: HashSet<_> = found.iter().filter(|fault| fault.is_error()).map(place).collect();
    let is_about_lost_macro =
        |fault: &Diagnostic| fault.span.as_ref().is_some_and(|span| lost_macros.iter().any(|name| name == span.text()));
    found.extend(of_webgl.into_iter().filter(|fault| !refused.contains(&place(fault)) && !is_about_lost_macro(fault)));
    Summaries(summaries)
}
