//! The rules for properties: each has a uniform, and a value that fits it.

use std::collections::HashSet;

use super::shape::lacks_space;
use crate::check::fixes::{self, respelling};
use crate::check::programs::{Summary, Uniforms};
use crate::effect::header::{Data, Entry, Node};
use crate::effect::{Importer, Pass, Property};
use crate::glsl::ValueType;
use crate::source::Diagnostic;

const SAMPLER_OPTIONS: [&str; 8] =
    ["minFilter", "magFilter", "mipFilter", "addressU", "addressV", "addressW", "maxAnisotropy", "cmpFunc"];

pub fn check(pass: &Pass, summary: &Summary, importer: &Importer, found: &mut Vec<Diagnostic>) {
    let claimed: HashSet<&str> = pass.properties.iter().map(|property| property.name.as_str()).collect();
    for property in &pass.properties {
        let Some(node) = &property.node else { continue };
        found.extend(node.entry("type").map(|entry| stated_type(node, entry)));
        let options = SAMPLER_OPTIONS.into_iter().chain(importer.more_sampler_options.iter().copied());
        for entry in node.get("sampler").map(Node::entries).unwrap_or_default() {
            if !options.clone().any(|option| option == entry.key) {
                let fault = Diagnostic::error("EFX3301", format!("\"{}\" is not a sampler option", entry.key));
                let fault =
                    fault.at(&entry.key_span).with_help(format!("the options are {}", SAMPLER_OPTIONS.join(", ")));
                found.push(respelling(fault, &entry.key_span, &entry.key, options.clone()));
            }
        }
        if let Some(target) = node.entry("target")
            && !importer.has_property_targets
        {
            let fault = Diagnostic::error("target", "the 2.4 importer crashes on any `target`").at(&target.key_span);
            found.push(fault.with_help("give the property a uniform of its own name"));
        }
        // The loader reports a target that it cannot read.
        if let Some(uniforms) = &summary.uniforms
            && property.target.is_some() == node.get("target").is_some()
        {
            found.extend(misfit(property, node, &claimed, uniforms));
        }
    }
}

fn stated_type(property: &Node, entry: &Entry) -> Diagnostic {
    let fault = Diagnostic::error("EFX3300", "a property takes its type from its uniform, and cannot state one")
        .at(&entry.key_span);
    if entry.value.as_str() == Some("color") && property.entry("editor").is_none() {
        let edit = (entry.key_span.to(&entry.value.span), "editor: { type: color }".into());
        return fault
            .with_help("for a colour picker, write `editor: { type: color }`")
            .with_fix("Move it under \"editor\"", vec![edit]);
    }
    let fault = fault.with_help("remove it; a type for the inspector goes under `editor`");
    if entry.value.as_str().is_some() {
        fault.with_fix("Remove it", vec![fixes::remove_entry(property, entry)])
    } else {
        fault
    }
}

fn misfit(property: &Property, node: &Node, claimed: &HashSet<&str>, uniforms: &Uniforms) -> Option<Diagnostic> {
    let name = property.uniform();
    let Some(ty) = uniforms.get(name) else {
        let unclaimed =
            uniforms.keys().filter(|uniform| property.target.is_some() || !claimed.contains(uniform.as_str()));
        let (code, span, message) = match node.get("target") {
            Some(target) => ("EFX3305", &target.span, format!("there is no uniform \"{name}\" to target")),
            None => ("EFX3302", &property.span, format!("the property \"{name}\" has no uniform")),
        };
        let help = match name {
            "alphaThreshold" => "include the alpha-test chunk in this pass, or remove the property",
            _ if name.starts_with("cc_") => "the engine fills this itself; remove the property",
            _ => "declare a uniform of this name in the pass's programs, or remove the property",
        };
        return Some(respelling(
            Diagnostic::error(code, message).at(span).with_help(help),
            span,
            name,
            unclaimed.map(String::as_str),
        ));
    };
    let entry = node.entry("value").filter(|entry| !lacks_space(entry))?;
    let whole = ty.map_or(1, ValueType::components);
    let wanted = property.target.as_ref().and_then(|target| target.count).map_or(whole, |count| count.min(whole));
    let (value, name) = (&entry.value, &property.name);
    let error = |message: String| Diagnostic::error("EFX3302", message).at(&entry.key_span.to(&value.span));
    let example = if wanted == 1 { "`value: 1.0`".to_owned() } else { format!("a list of {wanted} numbers") };
    let given = match &value.data {
        Data::Number(_) if ty.is_some() && ["-.", "+."].iter().any(|sign| value.span.text().starts_with(sign)) => {
            let start = value.span.range().start + 1;
            let fault =
                error(format!("Creator reads `{}` as text", value.span.text())).with_help("put a 0 before the point");
            return Some(fault.with_fix("Add the 0", vec![(value.span.file.span(start..start), "0".into())]));
        }
        Data::Number(_) | Data::Bool(_) => 1,
        Data::List(items) => items.len(),
        Data::Text(_) if ty.is_none() => return None,
        Data::Text(text) => {
            return Some(
                error(format!("\"{name}\" takes numbers, but \"{text}\" is text"))
                    .with_help(format!("write {example}")),
            );
        }
        Data::Null | Data::Map(_) => {
            let help = ty.map_or("name a texture, as in `value: white`".into(), |_| {
                format!("write {example}, or leave `value` out")
            });
            return Some(error(format!("\"{name}\" has no usable value")).with_help(help));
        }
    };
    (given != wanted).then(|| match ty {
        Some(_) => error(format!("\"{name}\" takes {wanted} number(s), but its value has {given}"))
            .with_help(format!("write {example}")),
        None => error(format!("\"{name}\" is a sampler, but its value is a list"))
            .with_help("name a texture, as in `value: white`"),
    })
}
