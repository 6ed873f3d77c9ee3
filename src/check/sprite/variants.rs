//! Macros under which the code does not compile. Creator tries it only with every switch on.

use super::{Case, SpriteProblem, Switches, is_whole, switched};
use crate::check::fixes::{self, Edit};
use crate::document;
use crate::effect::{Macro, MacroKind, MacroValue};
use crate::glsl::directives;
use crate::material::{Controls, Material};
use crate::shader::{self, ShaderProblem};
use crate::source::{Diagnostic, Severity, paths};
use crate::words::text;

/// Each try compiles the technique again.
const MAX_TRIED: usize = 24;

/// With the least change of macros that compiles. If there is none, the fault is no variant's, and is told elsewhere.
pub fn check(case: &Case<'_>) -> Option<(Diagnostic, Switches)> {
    let macros = Controls::new(case.passes(), &[]).macros;
    if macros.is_empty() || !case.passes().all.iter().all(is_whole) {
        return None;
    }
    let error = first_error(case, &case.material)?;
    let compiles = |switches: &Switches| first_error(case, &switched(&case.material, switches)).is_none();
    let mut singles: Vec<(String, MacroValue)> = macros.values().filter_map(|one| other_value(case, one)).collect();
    singles.sort_by_key(|(name, _)| name != "USE_TEXTURE");
    let all_on: Switches = singles.iter().filter(|(_, value)| *value == MacroValue::Bool(true)).cloned().collect();
    let single = singles.into_iter().take(MAX_TRIED).map(|one| Switches::from([one])).find(compiles);
    let switches = single.or_else(|| fewest(all_on.clone(), compiles))?;
    let settings = SpriteProblem::settings(&switches);
    let mut fault = error.clone();
    fault.fix = None;
    if let Some(owner) = case.owner {
        let owner = paths::file_name(owner);
        let problem = SpriteProblem::ChosenVariant { owner, error: error.message(), switches: switches.clone() };
        fault = fault.restated(problem).with_help(text!(sprite_chosen_variant_help, settings));
        fault.severity = Severity::Error;
        return Some((fault, switches));
    }
    fault = fault.restated(SpriteProblem::FreshVariant { error: error.message() });
    fault = fault.with_help(text!(sprite_fresh_variant_help, settings)).into_warning();
    // The project's materials are judged themselves, so this is only for whoever makes the next one.
    if case.setters.has_material() {
        fault.severity = Severity::Note;
        return Some((fault, switches));
    }
    // A switch is fixed only if no other can stand in for it.
    let is_needed = |name: &String| {
        let mut others = all_on.clone();
        others.shift_remove(name).is_some() && !compiles(&others)
    };
    if switches.keys().all(is_needed)
        && let Some(edits) = fixed_on(case, &switches)
    {
        fault = fault.with_fix(text!(sprite_fresh_variant_fix, names = Vec::from_iter(switches.keys())), edits);
    }
    Some((fault, switches))
}

fn first_error(case: &Case<'_>, material: &Material) -> Option<Diagnostic> {
    match document::compile(case.effect, material, shader::Options::default(), &case.files.cache()) {
        Err(errors) => errors.into_iter().next(),
        // The preview declares such a sampler itself, and the engine does not.
        Ok(programs) => {
            let mut liberties = programs.iter().flat_map(|(_, program)| &program.diagnostics);
            liberties.find(|one| matches!(one.problem(), Some(ShaderProblem::UndeclaredSampler { .. }))).cloned()
        }
    }
}

fn other_value(case: &Case<'_>, declared: &Macro) -> Option<(String, MacroValue)> {
    let present = case.material.define(0, &declared.name).unwrap_or(&declared.default);
    let other = match &declared.kind {
        MacroKind::Bool => MacroValue::Bool(!present.is_on()),
        _ if *present != declared.default => declared.default.clone(),
        MacroKind::Number { max, .. } => MacroValue::Number(*max),
        MacroKind::Options(_) | MacroKind::Constant => return None,
    };
    Some((declared.name.clone(), other))
}

/// Leaves out each switch that the rest compile without.
fn fewest(mut switches: Switches, compiles: impl Fn(&Switches) -> bool) -> Option<Switches> {
    if !compiles(&switches) {
        return None;
    }
    for name in switches.clone().keys().take(MAX_TRIED) {
        let mut fewer = switches.clone();
        fewer.shift_remove(name);
        if compiles(&fewer) {
            switches = fewer;
        }
    }
    Some(switches)
}

/// 3.x fixes a macro in the header. 2.x has no such key, so there each test of it becomes true.
fn fixed_on(case: &Case<'_>, switches: &Switches) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for (pass, node) in case.pass_nodes() {
        let is_tested = |name: &&String| pass.macros.iter().any(|declared| declared.name == **name);
        let pairs: Vec<String> = switches.keys().filter(is_tested).map(|name| format!("{name}: true")).collect();
        if pairs.is_empty() || !case.passes().all.iter().any(|chosen| std::ptr::eq(chosen, pass)) {
            continue;
        }
        if case.effect.dialect.rules().forced_macro.is_none() {
            edits.push(fixes::add_to_pass(node, "embeddedMacros", &pairs)?);
            continue;
        }
        for directive in directives(&pass.vert.tokens).chain(directives(&pass.frag.tokens)) {
            for word in directive.arguments {
                if matches!(directive.name, "if" | "elif") && switches.contains_key(word.text.as_str()) {
                    edits.push((word.written()?.clone(), "1".to_owned()));
                }
            }
        }
    }
    Some(edits)
}
