//! The rules for what the two programs of a pass declare together: block names, bindings and locations.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::blocks::{is_engine_name, is_opaque, is_second_name, length};
use super::macros::labels;
use super::reading::Reading;
use crate::check::fixes;
use crate::glsl::declarations::{Block, Item, ItemKind, Storage, Variable};
use crate::glsl::{Token, ValueType};
use crate::shader::ShaderStage;
use crate::source::Diagnostic;

const MAX_2X_BLOCKS: usize = 17;
const FIRST_2X_SAMPLER_BINDING: usize = 30;

/// A program with its declarations.
pub type Stage<'a> = (&'a Reading<'a>, &'a [Item<'a>]);

/// The uniforms that a property can name, with their types; a sampler has none.
pub type Uniforms = IndexMap<String, Option<ValueType>>;

/// In the order in which Creator numbers them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
enum Class {
    Block,
    Combined,
    Sampler,
    Texture,
    Image,
    Attribute,
    Varying,
}

struct Resource<'a> {
    class: Class,
    name: &'a Token,
    layout: &'a [Token],
    /// Whether `#pragma builtin` stands just before it.
    is_marked: bool,
    start: &'a Token,
}

pub fn uniforms(stages: [Stage<'_>; 2]) -> Option<Uniforms> {
    let is_readable = |(reading, items): Stage<'_>| {
        let mut unread = items
            .iter()
            .filter(|item| matches!(item.kind, ItemKind::Other))
            .flat_map(|item| &reading.code[item.range.clone()]);
        reading.is_complete && !unread.any(|token| token.is("uniform") || token.is("{"))
    };
    if !stages.into_iter().all(is_readable) {
        return None;
    }
    let mut uniforms = Uniforms::new();
    let mut add = |own: &Variable<'_>| {
        uniforms.entry(own.name.text.to_string()).or_insert(ValueType::parse(&own.ty.text));
    };
    for item in stages.iter().flat_map(|(_, items)| *items) {
        match &item.kind {
            ItemKind::Block(block) if is_engine_name(&block.name.text) => {}
            ItemKind::Block(block) => {
                let is_seen = |(index, _): &(usize, _)| !is_second_name(block, *index);
                block.members.iter().enumerate().filter(is_seen).for_each(|(_, member)| add(member));
            }
            _ => (item.variables().iter())
                .filter(|own| own.qualifiers.storage == Storage::Uniform && !is_engine_name(&own.name.text))
                .for_each(&mut add),
        }
    }
    Some(uniforms)
}

pub fn check(stages: [Stage<'_>; 2], found: &mut Vec<Diagnostic>) {
    let mut blocks: HashMap<&str, &Block<'_>> = HashMap::new();
    for item in stages.iter().flat_map(|(_, items)| *items) {
        if let ItemKind::Block(block) = &item.kind {
            found.extend(clash(blocks.entry(&block.name.text).or_insert(block), block));
        }
    }
    let is_3x = stages[0].0.is_3x;
    let (of_engine, own): (Vec<_>, Vec<_>) =
        stages.into_iter().flat_map(resources).partition(|own| is_engine_name(&own.name.text));
    found.extend(of_engine.iter().filter_map(|resource| unmarked(resource, is_3x)));
    if stages.iter().all(|(reading, _)| reading.is_whole) {
        bindings(&own, is_3x, found);
    }
}

fn clash(first: &Block<'_>, second: &Block<'_>) -> Option<Diagnostic> {
    let shape = |block: &Block<'_>| -> Vec<_> {
        let precision = |own: &Variable<'_>| own.qualifiers.precision.map(|precision| precision.text.clone());
        block
            .members
            .iter()
            .map(|own| (own.name.text.clone(), own.ty.text.clone(), length(own), precision(own)))
            .collect()
    };
    // Our chunks need not list the engine's members as the engine does.
    let is_ours = is_engine_name(&first.name.text) && (first.name.from_engine || second.name.from_engine);
    let message = format!("two different uniform blocks are called \"{}\"", second.name.text);
    let help = format!("rename this one, or make it the same as the one on line {}", first.name.span.line());
    (!is_ours && shape(first) != shape(second))
        .then(|| Diagnostic::error("EFX2207", message).at(&second.name.span).with_help(help))
}

fn resources<'a>((reading, items): Stage<'a>) -> Vec<Resource<'a>> {
    let is_mark = |words: &[Token]| labels(words).iter().any(|(label, _)| label.is("builtin"));
    let marks: Vec<usize> = reading
        .directives()
        .filter(|(_, own)| own.name == "pragma" && is_mark(own.arguments))
        .map(|(at, _)| at)
        .collect();
    let resource = |item: &Item<'a>| {
        let (class, name, qualifiers) = match &item.kind {
            ItemKind::Block(block) => (Class::Block, block.name, block.qualifiers),
            _ => {
                let Variable { qualifiers, ty, name, .. } = *item.variables().first()?;
                let class = match (qualifiers.storage, reading.stage) {
                    (Storage::Uniform, _) if ty.is("sampler") => Class::Sampler,
                    (Storage::Uniform, _) if ty.text.starts_with("texture") => Class::Texture,
                    (Storage::Uniform, _) if ty.text.contains("image") => Class::Image,
                    (Storage::Uniform, _) if is_opaque(ty) => Class::Combined,
                    (Storage::In, ShaderStage::Vertex) => Class::Attribute,
                    (Storage::In, _) | (Storage::Out, ShaderStage::Vertex) => Class::Varying,
                    _ => return None,
                };
                (class, name, qualifiers)
            }
        };
        let (layout, start) = (qualifiers.layout.unwrap_or_default(), &reading.code[item.range.start]);
        Some(Resource { class, name, layout, is_marked: marks.binary_search(&item.range.start).is_ok(), start })
    };
    items.iter().filter_map(resource).collect()
}

fn unmarked(resource: &Resource<'_>, is_3x: bool) -> Option<Diagnostic> {
    let name = resource.name;
    if resource.is_marked || name.from_engine || resource.class >= Class::Attribute {
        return None;
    }
    if !is_3x {
        let fault = Diagnostic::error(
            "EFX2500",
            format!("\"{}\" starts with `cc`, which marks the engine's own uniforms", name.text),
        );
        return Some(
            fault
                .at(&name.span)
                .with_help("rename it, or if it is the engine's, put `#pragma builtin(global)` above it"),
        );
    }
    let line = "#pragma builtin(local)";
    name.is("cc_spriteTexture").then(|| {
        Diagnostic::warning(
            "sprite-texture",
            "the engine does not bind this sampler to the Sprite's picture, so nothing is drawn",
        )
        .at(&name.span)
        .with_help(format!("put `{line}` on the line above it"))
        .with_fix("Add the line", vec![fixes::line_above(&resource.start.span, line)])
    })
}

fn bindings(resources: &[Resource<'_>], is_3x: bool, found: &mut Vec<Diagnostic>) {
    let distinct: IndexMap<(Class, &str), &Token> =
        resources.iter().map(|own| ((own.class, own.name.text.as_str()), own.name)).collect();
    let mut counts: HashMap<Class, usize> = HashMap::new();
    distinct.keys().for_each(|(class, _)| *counts.entry(*class).or_default() += 1);
    let count = |test: &dyn Fn(Class) -> bool| {
        counts.iter().filter(|(class, _)| test(**class)).map(|(_, count)| count).sum::<usize>()
    };
    if let Some((_, name)) =
        distinct.iter().filter(|((class, _), _)| !is_3x && *class == Class::Block).nth(MAX_2X_BLOCKS)
    {
        let fault = Diagnostic::error("EFX2501", format!("a pass may have at most {MAX_2X_BLOCKS} uniform blocks"));
        found.push(fault.at(&name.span).with_help("merge some of them"));
    }
    let mut taken: HashMap<(Class, usize), &Token> = HashMap::new();
    for Resource { class, name, layout, start, .. } in resources {
        let is_set = |run: &&[Token]| (run[0].is("binding") || run[0].is("location")) && run[1].is("=");
        let Some((word, number)) =
            layout.windows(3).find(is_set).and_then(|run| Some((&run[0], run[2].text.parse().ok()?)))
        else {
            continue;
        };
        let (code, first) = match (class, is_3x) {
            (Class::Block, false) => ("EFX2600", 0),
            (Class::Combined, false) => ("EFX2601", FIRST_2X_SAMPLER_BINDING),
            (_, false) => continue,
            (Class::Attribute | Class::Varying, _) => ("EFX2607", 0),
            (_, _) => {
                (["EFX2601", "EFX2602", "EFX2606", "EFX2605", "EFX2604"][*class as usize], count(&|own| own < *class))
            }
        };
        let last = first + count(&|own| own == *class) - 1;
        let earlier = *taken.entry((*class, number)).or_insert(name);
        let fault = if !(first..=last).contains(&number) {
            let allowed = if first == last { first.to_string() } else { format!("from {first} to {last}") };
            Diagnostic::error(code, format!("the {} of \"{}\" must be {allowed}", word.text, name.text))
        } else if is_3x && earlier.text != name.text {
            Diagnostic::error(
                "EFX2600",
                format!("\"{}\" has the same {} as \"{}\"", name.text, word.text, earlier.text),
            )
        } else {
            continue;
        };
        let fault = fault.at(&word.span).with_help("remove `layout(...)`, and Creator numbers it for you");
        let start = start.is("layout").then_some(start);
        let end = layout.last().and_then(|last| {
            let rest = last.span.file.text[last.span.range().end..].trim_start().strip_prefix(')')?.trim_start();
            Some(last.span.file.text.len() - rest.len())
        });
        found.push(match start.zip(end) {
            Some((start, end)) => fault.with_fix(
                "Remove the layout",
                vec![(start.span.file.span(start.span.range().start..end), String::new())],
            ),
            None => fault,
        });
    }
}
