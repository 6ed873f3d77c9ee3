//! The rules for what the two programs of a pass declare together: block names, bindings and locations.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::blocks::{is_engine_name, is_opaque, is_second_name, length};
use super::macros::labels;
use super::reading::Reading;
use crate::check::{ProgramProblem, fixes};
use crate::effect::Importer;
use crate::glsl::tree::{Block, Item, ItemKind, Storage, Variable};
use crate::glsl::{Token, Tree, ValueType};
use crate::shader::ShaderStage;
use crate::source::Diagnostic;
use crate::words::text;

/// A program with the tree of its code.
pub type Stage<'a> = (&'a Reading<'a>, &'a Tree<'a>);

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
    if !stages.into_iter().all(is_readable) {
        return None;
    }
    let mut uniforms = Uniforms::new();
    for item in stages.iter().flat_map(|(_, tree)| &tree.items) {
        for (index, variable) in item.variables().iter().enumerate() {
            let is_seen = match item.block() {
                Some(block) => !is_engine_name(&block.name.text) && !is_second_name(block, index),
                None => variable.storage() == Storage::Uniform && !is_engine_name(&variable.name.text),
            };
            if is_seen {
                uniforms.entry(variable.name.text.to_string()).or_insert(variable.resolved.base.value());
            }
        }
    }
    Some(uniforms)
}

/// Whether no uniform can be hidden in a missing include, or in code that does not parse.
fn is_readable((reading, tree): Stage<'_>) -> bool {
    let may_hide = |item: &Item<'_>| match &item.kind {
        ItemKind::Function(function) => !function.is_ended,
        ItemKind::Variables(_) | ItemKind::Block(_) if !item.is_broken => false,
        _ => reading.code[item.range.clone()].iter().any(|token| token.is("uniform") || token.is("{")),
    };
    reading.is_complete && !tree.items.iter().any(may_hide)
}

pub fn check(stages: [Stage<'_>; 2], found: &mut Vec<Diagnostic>) {
    let mut blocks: HashMap<&str, &Block<'_>> = HashMap::new();
    for block in stages.iter().flat_map(|(_, tree)| &tree.items).filter_map(Item::block) {
        found.extend(clash(blocks.entry(&block.name.text).or_insert(block), block));
    }
    let importer = stages[0].0.importer;
    let (of_engine, of_author): (Vec<_>, Vec<_>) =
        stages.into_iter().flat_map(resources).partition(|resource| is_engine_name(&resource.name.text));
    found.extend(of_engine.iter().filter_map(|resource| unmarked(resource, importer)));
    if stages.iter().all(|(reading, _)| reading.is_whole) {
        bindings(&of_author, importer, found);
    }
}

fn clash(first: &Block<'_>, second: &Block<'_>) -> Option<Diagnostic> {
    let shape = |block: &Block<'_>| -> Vec<_> {
        let precision = |member: &Variable<'_>| member.qualifiers.precision.map(|precision| precision.text.clone());
        block
            .members
            .iter()
            .map(|member| (member.name.text.clone(), member.ty.text.clone(), length(member), precision(member)))
            .collect()
    };
    // Our chunks need not list the engine's members as the engine does.
    let is_ours = is_engine_name(&first.name.text) && (first.name.from_engine || second.name.from_engine);
    let problem = ProgramProblem::BlockNameClash { name: second.name.text.to_string() };
    let help = text!(check_block_name_clash_help, line = first.name.span.line());
    (!is_ours && shape(first) != shape(second)).then(|| problem.error().at(&second.name.span).with_help(help))
}

fn resources<'a>((reading, tree): Stage<'a>) -> Vec<Resource<'a>> {
    let is_mark = |words: &[Token]| labels(words).iter().any(|(label, _)| label.is("builtin"));
    let marks: Vec<usize> = reading
        .directives()
        .filter(|(_, line)| line.name == "pragma" && is_mark(line.arguments))
        .map(|(at, _)| at)
        .collect();
    let resource = |item: &Item<'a>| {
        let (class, name, qualifiers) = match item.block() {
            Some(block) => (Class::Block, block.name, block.qualifiers),
            None => {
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
    tree.items.iter().filter_map(resource).collect()
}

/// The blocks and samplers that `#pragma builtin` leaves to the engine, or to a pipeline of the author's.
pub fn marked_names(stage: Stage<'_>) -> impl Iterator<Item = &Token> {
    resources(stage).into_iter().filter(|resource| resource.is_marked).map(|resource| resource.name)
}

fn unmarked(resource: &Resource<'_>, importer: &Importer) -> Option<Diagnostic> {
    let name = resource.name;
    if resource.is_marked || name.from_engine || resource.class >= Class::Attribute {
        return None;
    }
    if importer.refuses_unmarked_engine_names {
        let fault = ProgramProblem::EngineName { name: name.text.to_string() }.error();
        return Some(fault.at(&name.span).with_help(text!(check_engine_name_help)));
    }
    let line = "#pragma builtin(local)";
    name.is("cc_spriteTexture").then(|| {
        ProgramProblem::UnboundSpriteSampler
            .warning()
            .at(&name.span)
            .with_help(text!(check_unbound_sprite_sampler_help, line))
            .with_fix(text!(check_unbound_sprite_sampler_fix), vec![fixes::line_above(&resource.start.span, line)])
    })
}

fn bindings(resources: &[Resource<'_>], importer: &Importer, found: &mut Vec<Diagnostic>) {
    let distinct: IndexMap<(Class, &str), &Token> =
        resources.iter().map(|resource| ((resource.class, resource.name.text.as_str()), resource.name)).collect();
    let mut counts: HashMap<Class, usize> = HashMap::new();
    for (class, _) in distinct.keys() {
        *counts.entry(*class).or_default() += 1;
    }
    let count = |test: &dyn Fn(Class) -> bool| {
        counts.iter().filter(|(class, _)| test(**class)).map(|(_, count)| count).sum::<usize>()
    };
    if let Some(max_blocks) = importer.max_blocks
        && let Some((_, name)) = distinct.iter().filter(|((class, _), _)| *class == Class::Block).nth(max_blocks)
    {
        let fault = ProgramProblem::TooManyBlocks { limit: max_blocks }.error();
        found.push(fault.at(&name.span).with_help(text!(check_too_many_blocks_help)));
    }
    let mut taken: HashMap<(Class, usize), &Token> = HashMap::new();
    for Resource { class, name, layout, start, .. } in resources {
        let is_set = |run: &&[Token]| (run[0].is("binding") || run[0].is("location")) && run[1].is("=");
        let Some((word, number)) =
            layout.windows(3).find(is_set).and_then(|run| Some((&run[0], run[2].text.parse().ok()?)))
        else {
            continue;
        };
        let (code, first) = match (class, importer.first_sampler_binding) {
            (Class::Block, Some(_)) => ("EFX2600", 0),
            (Class::Combined, Some(first)) => ("EFX2601", first),
            (_, Some(_)) => continue,
            (Class::Attribute | Class::Varying, _) => ("EFX2607", 0),
            (_, _) => (
                ["EFX2601", "EFX2602", "EFX2606", "EFX2605", "EFX2604"][*class as usize],
                count(&|other| other < *class),
            ),
        };
        let last = first + count(&|other| other == *class) - 1;
        let earlier = *taken.entry((*class, number)).or_insert(name);
        let fault = if !(first..=last).contains(&number) {
            let problem = if first == last {
                ProgramProblem::WrongNumber {
                    qualifier: word.text.to_string(),
                    name: name.text.to_string(),
                    number: first,
                    code,
                }
            } else {
                ProgramProblem::NumberOutOfRange {
                    qualifier: word.text.to_string(),
                    name: name.text.to_string(),
                    first,
                    last,
                    code,
                }
            };
            problem.error()
        } else if importer.first_sampler_binding.is_none() && earlier.text != name.text {
            ProgramProblem::NumberTaken {
                name: name.text.to_string(),
                qualifier: word.text.to_string(),
                other: earlier.text.to_string(),
            }
            .error()
        } else {
            continue;
        };
        let fault = fault.at(&word.span).with_help(text!(check_remove_layout_help));
        let start = start.is("layout").then_some(start);
        let end = layout.last().and_then(|last| {
            let rest = last.span.file.text[last.span.range().end..].trim_start().strip_prefix(')')?.trim_start();
            Some(last.span.file.text.len() - rest.len())
        });
        found.push(match start.zip(end) {
            Some((start, end)) => fault.with_fix(
                text!(check_remove_layout),
                vec![(start.span.file.span(start.span.range().start..end), String::new())],
            ),
            None => fault,
        });
    }
}
