//! Rewrites what WebGL 1 lacks into what it has, by edits to an effect's text. Knows nothing of the GPU.
//!
//! A rewrite reads a program with its macros expanded, where every type is known, and edits the text that the author
//! wrote. It does one small thing, and may leave work for another, so the effect is read again after each [`Step`].

mod array_declarations;
mod array_values;
mod constants;
mod functions;
mod guard;
mod indices;
mod integers;
mod layout;
mod loops;
mod macro_calls;
mod overloads;
mod plan;
mod problem;
mod program;
mod scopes;
mod site;
mod sizes;
mod source;
mod spelling;
mod switch;
mod textures;

use std::collections::HashSet;
use std::sync::Arc;

pub use problem::{CODE, GUARD_CODE, LowerProblem};
pub use sizes::TextureSizes;

use self::plan::Plan;
use self::program::Program;
use self::source::Source;
use crate::effect::importer::EXTENSIONS;
use crate::effect::{Dialect, Effect, Macro, MacroKind, Unit};
use crate::glsl::{self, Tree};
use crate::shader::{ShaderStage, es100};
use crate::source::{Diagnostic, Span, sort_and_dedup};

/// Each step works all through a program, so only code nested this deeply in what it lacks needs more.
pub const MAX_STEPS: usize = 200;

/// A span and its new text.
pub type Edit = (Span, String);

/// Changes that are made together.
pub type Step = Vec<Edit>;

/// A later one relies on the earlier ones having nothing left to do.
const REWRITES: [fn(&Program<'_>, &mut Plan<'_>); 14] = [
    overloads::rename,
    integers::lower,
    functions::lower,
    textures::lower,
    array_values::lower_lengths,
    scopes::rename,
    scopes::hoist,
    switch::lower,
    constants::lower,
    loops::lower,
    array_declarations::lower,
    array_values::lower,
    indices::lower,
    macro_calls::keep_functions,
];

/// Creator's codes for code that WebGL 1 does not take.
pub const REFUSALS: [&str; 3] = ["EFX2402", "EFX2404", "EFX2406"];

pub fn may_cure(fault: &Diagnostic) -> bool {
    fault.is_error() && REFUSALS.contains(&fault.code())
}

/// Nothing once there is no more to lower.
pub fn next_step(effect: &Effect, sizes: &TextureSizes) -> Option<Step> {
    for stage in stages(effect) {
        let respelt = spelling::lower(&Source::of(stage.unit));
        if !respelt.is_empty() {
            return Some(respelt);
        }
        let step = stage.find(|program| {
            REWRITES.iter().find_map(|rewrite| {
                let mut plan = Plan::new(program);
                rewrite(program, &mut plan);
                plan.finish()
            })
        });
        if step.is_some() {
            return step;
        }
    }
    sizes::add_properties(effect, sizes)
}

/// For a lowered effect: an error where WebGL 1 has no equal, and a note where the equal has a limit.
pub fn remarks(effect: &Effect) -> Vec<Diagnostic> {
    let mut found = sizes::notes(effect);
    for stage in stages(effect) {
        stage.find(|program| {
            found.extend(guard::causes(program));
            found.extend(loops::invented_bounds(program));
            found.extend(integers::first_use_of_bits(program));
            None::<()>
        });
    }
    sort_and_dedup(&mut found);
    found
}

/// A text whose `#if`s choose as they do on WebGL 1, for drawing that code too. Nothing if none would.
pub fn as_on_webgl1(text: &str) -> Option<String> {
    text.contains("#if __VERSION__").then(|| text.replace("#if __VERSION__", "#if 100"))
}

/// Keeps the code that has no equal from WebGL 1, for one program. Nothing once there is none.
pub fn next_guard(effect: &Effect) -> Option<Step> {
    stages(effect).iter().find_map(|stage| stage.find(guard::add))
}

/// One program, with the settings of its macros that it is read under.
struct Stage<'a> {
    unit: &'a Unit,
    stage: ShaderStage,
    dialect: Dialect,
    settings: Vec<Vec<(String, String)>>,
}

fn stages(effect: &Effect) -> Vec<Stage<'_>> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for pass in effect.passes() {
        // Creator tries every switch on, and a fresh material has them all off.
        let mut settings: Vec<Vec<_>> = vec![pass.macros.iter().map(turned_up).collect()];
        settings.push(pass.macros.iter().map(|switch| (switch.name.clone(), switch.default.to_string())).collect());
        settings.dedup();
        for (unit, stage) in [(&pass.frag, ShaderStage::Fragment), (&pass.vert, ShaderStage::Vertex)] {
            if seen.insert(Arc::as_ptr(unit)) {
                all.push(Stage { unit, stage, dialect: effect.dialect, settings: settings.clone() });
            }
        }
    }
    all
}

fn turned_up(switch: &Macro) -> (String, String) {
    let value = match &switch.kind {
        MacroKind::Bool => "1".to_owned(),
        MacroKind::Number { max, .. } => max.to_string(),
        MacroKind::Options(_) | MacroKind::Constant => switch.default.to_string(),
    };
    (switch.name.clone(), value)
}

impl Stage<'_> {
    /// The first answer under any setting.
    fn find<T>(&self, mut ask: impl FnMut(&Program<'_>) -> Option<T>) -> Option<T> {
        let source = Source::of(self.unit);
        self.settings.iter().find_map(|setting| {
            let defines: Vec<_> = es100::defines(&EXTENSIONS).chain(setting.iter().cloned()).collect();
            let code = glsl::preprocess(&self.unit.tokens, &defines).ok()?.code;
            let tree = Tree::parse(&code);
            ask(&Program::new(self.unit, self.stage, self.dialect, &tree, &source))
        })
    }
}
