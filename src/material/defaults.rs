//! The edits to an effect's header that make a material's values its defaults, and change no other byte.

use std::collections::BTreeMap;
use std::ops::Range;

use super::uniforms::{array_default, linearise};
use super::{Control, Controls, Material, tidy};
use crate::effect::header::{Data, Node};
use crate::effect::{Effect, Property};

type Edit = (Range<usize>, String);

#[derive(Default)]
pub struct Plan {
    pub edits: Vec<Edit>,
    /// The properties that the edits cover.
    pub written: Vec<String>,
    /// Those with a value that a header cannot hold.
    pub left_out: Vec<String>,
}

pub fn plan(effect: &Effect, controls: &Controls, material: &Material) -> Plan {
    let passes = &effect.techniques[material.technique].passes;
    let mut plan = Plan::default();
    let mut edits: BTreeMap<usize, Edit> = BTreeMap::new();
    let is_tuned = |control: &&Control| {
        control.active && control.passes.iter().any(|pass| material.value(*pass, &control.name).is_some())
    };
    for control in
        controls.properties.values().filter(is_tuned).filter(|control| !material.drivers.contains_key(&control.name))
    {
        let of_pass = |pass: &usize| {
            let property = passes[*pass].properties.iter().find(|property| property.name == control.name)?;
            let (kind, mut numbers) = (control.numbers()?, control.current(material, *pass));
            // The engine squares a linear colour that is set, but not a default.
            if property.linear
                && effect.dialect.rules().linear_colors
                && numbers.len() == 4
                && material.value(*pass, &control.name).is_some()
            {
                linearise(&mut numbers);
            }
            let element = &numbers[..kind.ty.components()];
            let is_shared_with_another = passes.iter().flat_map(|pass| &pass.properties).any(|other| {
                other.name != property.name && value_span(other).is_some() && value_span(other) == value_span(property)
            });
            if is_shared_with_another || numbers != array_default(element, kind.count, effect.dialect) {
                return None;
            }
            edits_for(property, element)
        };
        let wanted: Option<Vec<Edit>> =
            control.passes.iter().map(of_pass).collect::<Option<Vec<_>>>().map(|edits| edits.concat());
        // Passes that share one header entry through an anchor cannot get different values.
        match wanted.filter(|wanted| wanted.iter().all(|a| wanted.iter().all(|b| a.0 != b.0 || a.1 == b.1))) {
            Some(wanted) => {
                plan.written.push(control.name.clone());
                edits.extend(wanted.into_iter().map(|edit| (edit.0.start, edit)));
            }
            None => plan.left_out.push(control.name.clone()),
        }
    }
    plan.edits = edits.into_values().collect();
    plan
}

fn value_span(property: &Property) -> Option<Range<usize>> {
    Some(property.node.as_ref()?.get("value")?.span.range())
}

fn edits_for(property: &Property, numbers: &[f64]) -> Option<Vec<Edit>> {
    let node = property.node.as_ref()?;
    let texts: Vec<String> = numbers.iter().map(|number| tidy(*number).to_string()).collect();
    let whole = if let [only] = &texts[..] { only.clone() } else { format!("[{}]", texts.join(", ")) };
    let replace = |old: &Node, number: f64| {
        let text = match (&old.data, tidy(number).to_string()) {
            (Data::Bool(_), _) => (number != 0.0).to_string(),
            (_, text) if old.span.text().contains('.') && !text.contains('.') => text + ".0",
            (_, text) => text,
        };
        (old.span.range(), if old.as_number() == Some(number) { old.span.text().to_owned() } else { text })
    };
    match node.get("value") {
        Some(list) if list.items().len() == numbers.len() => {
            Some(list.items().iter().zip(numbers).map(|(item, number)| replace(item, *number)).collect())
        }
        Some(old) if numbers.len() == 1 && old.items().is_empty() => Some(vec![replace(old, numbers[0])]),
        None if node.span.text().starts_with('{') && node.entry("value").is_none() => {
            let after_brace = node.span.range().start + 1;
            Some(vec![(
                after_brace..after_brace,
                format!(" value: {whole}{}", if node.entries().is_empty() { " " } else { "," }),
            )])
        }
        None if node.entry("value").is_none() => {
            let (first, file) = (&node.entries().first()?.key_span, &node.span.file);
            let indent = &file.text[file.line_range(first.line()).start..first.range().start];
            let line_end = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
            if !indent.trim().is_empty() {
                return None;
            }
            let at = first.range().start;
            Some(vec![(at..at, format!("value: {whole}{line_end}{indent}"))])
        }
        _ => None,
    }
}
