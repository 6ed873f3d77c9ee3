//! Effects that no compiler of Creator's ever sees, which are held only to GLSL's own rules.

use super::programs::link;
use super::{CheckProblem, rules};
use crate::effect::{self, Effect, EffectProblem, MacroKind, MacroValue, Pass};
use crate::glsl::{self, Tree};
use crate::material::{Material, Passes};
use crate::shader::explain::{errors_despite_missing_code, without_strays};
use crate::shader::{self, Cache, ShaderStage, es100};
use crate::source::{Diagnostic, Severity};

const EXTENSIONS: [&str; 2] = ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"];

pub fn check(effect: &Effect, cache: &Cache, found: &mut Vec<Diagnostic>) {
    let start = found.len();
    for pass in effect.passes() {
        let mut material = Material::default();
        for switch in &pass.macros {
            material.set_define(&switch.name, switch.suggested.clone());
        }
        let mut errors = compile(effect, pass, &material, cache);
        if !pass.macros.is_empty() {
            for switch in pass.macros.iter().filter(|switch| switch.kind == MacroKind::Bool) {
                material.set_define(&switch.name, Some(MacroValue::Bool(true)));
            }
            let with_all_on = compile(effect, pass, &material, cache);
            // Code that only one setting of the switches breaks may never run that way.
            let fails_both_ways = !errors.is_empty() && !with_all_on.is_empty();
            errors = with_all_on;
            if !fails_both_ways {
                for fault in &mut errors {
                    fault.severity = Severity::Warning;
                }
            }
        }
        found.extend(errors);
    }
    for fault in &mut found[start..] {
        if rules::broken_by(fault).is_some() {
            *fault = fault.clone().restated(CheckProblem::PlainGlsl { fault: fault.clone() });
        }
    }
}

fn compile(effect: &Effect, pass: &Pass, material: &Material, cache: &Cache) -> Vec<Diagnostic> {
    let defines = material.defines_of(Passes::lone(pass, effect.dialect), 0).unwrap_or_default();
    if effect::is_shadertoy_path(&effect.file.path) {
        return shader::compile(pass, effect.dialect, &defines, shader::Options::default(), cache)
            .err()
            .unwrap_or_default();
    }
    let mut found = Vec::new();
    let defines: Vec<_> = es100::defines(&EXTENSIONS).chain(defines).collect();
    let units = [&pass.vert, &pass.frag];
    if units.iter().flat_map(|unit| &unit.includes).any(|include| !include.found) {
        return units.iter().flat_map(|unit| errors_despite_missing_code(&unit.tokens, &defines)).collect();
    }
    let stages = [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)].map(|(unit, stage)| {
        let code = glsl::preprocess(&unit.tokens, &defines).map_err(|fault| found.push(fault)).ok()?.code;
        let code = without_strays(code, &mut found);
        let errors = es100::validate(
            &glsl::Tree::parse(&code),
            stage,
            es100::Options { extensions: &EXTENSIONS, adds_precision: true },
            cache,
        );
        // Our chunks are written for 2.4, with blocks; the ones of this engine were not.
        let is_authors =
            |fault: &Diagnostic| unit.includes.iter().skip(1).all(|include| fault.span.as_ref() != Some(&include.span));
        found.extend(
            errors
                .into_iter()
                .filter(is_authors)
                .map(|fault| if fault.span.is_some() { fault } else { fault.at(&unit.span) }),
        );
        Some(code)
    });
    // The script's own vertex program may pass on more than the one that stands in for it.
    if let [Some(vertex), Some(fragment)] = &stages
        && !effect.diagnostics.iter().any(|note| note.is(&EffectProblem::UsualVertex))
    {
        link::check(&Tree::parse(vertex), &Tree::parse(fragment), &mut found);
    }
    found
}
