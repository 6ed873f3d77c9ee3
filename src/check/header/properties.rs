//! The rules for properties: each has a uniform, and a value that fits it.

use std::collections::HashSet;

use super::shape::lacks_space;
use crate::check::HeaderProblem;
use crate::check::fixes::{self, respelling};
use crate::check::programs::{Summary, Uniforms};
use crate::effect::header::{Data, Entry, Node};
use crate::effect::{Importer, Pass, Property};
use crate::glsl::ValueType;
use crate::source::Diagnostic;
use crate::words::text;

pub const SAMPLER_OPTIONS: [&str; 8] =
    ["minFilter", "magFilter", "mipFilter", "addressU", "addressV", "addressW", "maxAnisotropy", "cmpFunc"];

pub fn check(pass: &Pass, summary: &Summary, importer: &Importer, found: &mut Vec<Diagnostic>) {
    let claimed: HashSet<&str> = pass.properties.iter().map(|property| property.name.as_str()).collect();
    for property in &pass.properties {
        let Some(node) = &property.node else { continue };
        found.extend(node.entry("type").map(|entry| stated_type(node, entry)));
        let options = SAMPLER_OPTIONS.into_iter().chain(importer.more_sampler_options.iter().copied());
        for entry in node.get("sampler").map(Node::entries).unwrap_or_default() {
            if !options.clone().any(|option| option == entry.key) {
                let fault = HeaderProblem::UnknownSamplerOption { name: entry.key.to_string() }.error();
                let fault = fault
                    .at(&entry.key_span)
                    .with_help(text!(check_unknown_sampler_option_help, options = SAMPLER_OPTIONS.to_vec()));
                found.push(respelling(fault, &entry.key_span, &entry.key, options.clone()));
            }
        }
        if let Some(target) = node.entry("target")
            && !importer.has_property_targets
        {
            let fault = HeaderProblem::TargetCrashes.error().at(&target.key_span);
            found.push(fault.with_help(text!(check_target_crashes_help)));
        }
        // The loader reports a target that it cannot read.
        if let Some(uniforms) = &summary.uniforms
            && property.target.is_some() == node.get("target").is_some()
        {
            let misfit = misfit(property, node, &claimed, uniforms);
            found.extend(misfit.map(|misfit| with_cause(misfit, summary.mistaken.get(property.uniform()))));
        }
    }
    // In 2.4 the name is an error already, and so is a property that loses its uniform to it.
    if !importer.refuses_unmarked_engine_names {
        let told: Vec<_> =
            pass.properties.iter().filter_map(|property| summary.mistaken.get(property.uniform())).collect();
        found.extend(summary.mistaken.values().filter(|warning| !told.contains(warning)).cloned());
    }
}

/// `cause` says that the uniform is there, and Creator takes it for the engine's.
fn with_cause(mut misfit: Diagnostic, cause: Option<&Diagnostic>) -> Diagnostic {
    let Some((cause, cure)) = cause.and_then(|cause| Some((cause, cause.help()?))) else { return misfit };
    misfit.fix.clone_from(&cause.fix);
    misfit.with_help(text!(check_cause_and_cure, cause = cause.message(), cure))
}

fn stated_type(property: &Node, entry: &Entry) -> Diagnostic {
    let fault = HeaderProblem::StatedType.error().at(&entry.key_span);
    if entry.value.as_str() == Some("color") && property.entry("editor").is_none() {
        let edit = (entry.key_span.to(&entry.value.span), "editor: { type: color }".into());
        return fault.with_help(text!(check_colour_picker_help)).with_fix(text!(check_move_under_editor), vec![edit]);
    }
    let fault = fault.with_help(text!(check_stated_type_help));
    if entry.value.as_str().is_some() {
        fault.with_fix(text!(check_remove_it), vec![fixes::remove_entry(property, entry)])
    } else {
        fault
    }
}

fn misfit(property: &Property, node: &Node, claimed: &HashSet<&str>, uniforms: &Uniforms) -> Option<Diagnostic> {
    let name = property.uniform();
    let Some(ty) = uniforms.get(name) else {
        let unclaimed =
            uniforms.keys().filter(|uniform| property.target.is_some() || !claimed.contains(uniform.as_str()));
        let (span, problem) = match node.get("target") {
            Some(target) => (&target.span, HeaderProblem::NoTargetUniform { name: name.to_string() }),
            None => (&property.span, HeaderProblem::NoUniform { name: name.to_string() }),
        };
        let help = match name {
            "alphaThreshold" => text!(check_alpha_test_help),
            _ if name.starts_with("cc_") => text!(check_engine_fills_help),
            _ => text!(check_no_uniform_help),
        };
        return Some(respelling(problem.error().at(span).with_help(help), span, name, unclaimed.map(String::as_str)));
    };
    let entry = node.entry("value").filter(|entry| !lacks_space(entry))?;
    let whole = ty.map_or(1, ValueType::components);
    let wanted = property.target.as_ref().and_then(|target| target.count).map_or(whole, |count| count.min(whole));
    let (value, name) = (&entry.value, &property.name);
    let error = |problem: HeaderProblem| problem.error().at(&entry.key_span.to(&value.span));
    let example = if wanted == 1 { text!(check_example_number) } else { text!(check_example_list, wanted) };
    let given = match &value.data {
        Data::Number(_) if ty.is_some() && ["-.", "+."].iter().any(|sign| value.span.text().starts_with(sign)) => {
            let start = value.span.range().start + 1;
            let fault = error(HeaderProblem::NumberReadAsText { written: value.span.text().to_string() })
                .with_help(text!(check_number_read_as_text_help));
            return Some(fault.with_fix(
                text!(check_number_read_as_text_fix),
                vec![(value.span.file.span(start..start), "0".into())],
            ));
        }
        Data::Number(_) | Data::Bool(_) => 1,
        Data::List(items) => items.len(),
        Data::Text(_) if ty.is_none() => return None,
        Data::Text(text) => {
            return Some(
                error(HeaderProblem::TextForNumbers { name: name.to_string(), written: text.to_string() })
                    .with_help(text!(check_write_value_help, example)),
            );
        }
        Data::Null | Data::Map(_) => {
            let help = ty.map_or(text!(check_name_texture_help), |_| text!(check_unusable_value_help, example));
            return Some(error(HeaderProblem::UnusableValue { name: name.to_string() }).with_help(help));
        }
    };
    (given != wanted).then(|| match ty {
        Some(_) => error(HeaderProblem::WrongCount { name: name.to_string(), wanted, given })
            .with_help(text!(check_write_value_help, example)),
        None => {
            error(HeaderProblem::ListForSampler { name: name.to_string() }).with_help(text!(check_name_texture_help))
        }
    })
}
