//! The rules for a pass's own settings, and the settings that import but draw wrongly.

use super::shape::given;
use crate::check::programs::{Summaries, Summary};
use crate::check::{HeaderProblem, fixes};
use crate::effect::header::Node;
use crate::effect::state::Compare;
use crate::effect::{Importer, Pass};
use crate::source::Diagnostic;
use crate::words::text;

pub fn check(node: &Node, summary: &Summary, importer: &Importer, found: &mut Vec<Diagnostic>) {
    if let Some(entry) = given(node, "priority")
        && entry
            .value
            .to_text()
            .and_then(|text| priority(&text, importer))
            .is_none_or(|value| !(0..=255).contains(&value))
    {
        let fault = HeaderProblem::BadPriority.error().at(&entry.value.span);
        found.push(fault.with_help(text!(check_bad_priority_help)));
    }
    if let Some(switch) =
        node.get("switch").filter(|switch| switch.as_str().is_some_and(|name| summary.macros.has(name)))
    {
        let fault = HeaderProblem::TestedSwitch.error();
        found.push(fault.at(&switch.span).with_help(text!(check_tested_switch_help)));
    }
    if let Some(state) = node.get("depthStencilState") {
        for (code, key) in [("EFX3100", "stencilWriteMask"), ("EFX3101", "stencilReadMask"), ("EFX3102", "stencilRef")]
        {
            let [front, back] = ["Front", "Back"].map(|side| state.entry(key).or(state.entry(&format!("{key}{side}"))));
            let differs = front.map(|entry| entry.value.to_json()) != back.map(|entry| entry.value.to_json());
            if let Some(entry) = back.or(front)
                && differs
            {
                let fault = HeaderProblem::StencilSidesDiffer { key: key.to_string(), code }.error();
                found.push(fault.at(&entry.key_span).with_help(text!(check_stencil_sides_differ_help, key)));
            }
        }
    }
    if importer.blend_needs_factors && !summary.is_for_models {
        found.extend(blend_without_factors(node));
    }
}

/// A name, a number, or a name plus or minus a number. Creator 2.4 does not take a name alone.
fn priority(text: &str, importer: &Importer) -> Option<i64> {
    let text = text.replace(' ', "").to_lowercase();
    let (name, offset) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let base = match name {
        "" | "min" => 0,
        "default" => 128,
        "max" => 255,
        _ => return None,
    };
    let digits = offset.trim_start_matches(['+', '-']);
    let size = match digits.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None if offset.is_empty() && importer.takes_bare_priority => 0,
        None => digits.parse().ok()?,
    };
    Some(if offset.starts_with('-') { base - i64::from(size) } else { base + i64::from(size) })
}

fn blend_without_factors(pass: &Node) -> Option<Diagnostic> {
    let target = pass.get("blendState")?.get("targets")?.items().first()?;
    let has_factor = |key: &str| target.get(key).is_some();
    if ["blendSrc", "blendDst", "blendEq"].into_iter().any(has_factor) {
        return None;
    }
    let blend = given(target, "blend")?;
    let factors = ["blendSrc: src_alpha", "blendDst: one_minus_src_alpha"];
    Some(
        HeaderProblem::BlendWithoutFactors
            .warning()
            .at(&blend.key_span.to(&blend.value.span))
            .with_help(text!(check_blend_without_factors_help, source = factors[0], destination = factors[1]))
            .with_fix(text!(check_blend_without_factors_fix), vec![fixes::add_entries(target, blend, &factors)]),
    )
}

/// In 3.x a Sprite draws every pass with the first one's depth state.
pub fn hidden_by_depth(passes: &[(&Pass, &Node)], summaries: &Summaries) -> Option<Diagnostic> {
    let (first, node) = passes.first().filter(|(first, _)| !summaries.of(first).is_for_models)?;
    let (second, _) = passes.iter().filter(|(pass, _)| pass.in_default_phase).nth(1)?;
    let depth = first.state.depth;
    if !(depth.test && depth.write && depth.compare == Compare::Less) {
        return None;
    }
    let line = "depthStencilState: { depthTest: false, depthWrite: false }";
    let fault = HeaderProblem::HiddenPass.warning();
    let fault = fault.at(&second.span).with_help(text!(check_hidden_pass_help, line));
    let edit = match node.get("depthStencilState") {
        None => node.entry("frag").map(|frag| fixes::add_entries(node, frag, &[line])),
        Some(state) => state.get("depthTest").map(|test| (test.span.clone(), "false".into())),
    };
    Some(match edit {
        Some(edit) => fault.with_fix(text!(check_hidden_pass_fix), vec![edit]),
        None => fault,
    })
}
