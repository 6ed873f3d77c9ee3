//! Creator's rules for uniforms: all but samplers in blocks, packed with no gaps.

use std::cmp::Reverse;

use super::reading::Reading;
use crate::check::ProgramProblem;
use crate::check::fixes::{self, Edit};
use crate::glsl::tree::{Block, Storage, Variable};
use crate::glsl::{self, Directive, Token, Tree, join};
use crate::shader::repairs::unended_block;
use crate::source::{Diagnostic, Span};
use crate::words::{Text, text};

pub fn check(reading: &Reading<'_>, tree: &Tree<'_>, found: &mut Vec<Diagnostic>) {
    let directives: Vec<_> = reading.directives().collect();
    for item in tree.items.iter().filter(|item| !item.is_broken && !reading.code[item.range.start].from_engine) {
        let tokens = &reading.code[item.range.clone()];
        for variable in item.variables() {
            found.extend(unfixed_length(reading, &directives, variable));
        }
        let Some(block) = item.block() else {
            found.extend(loose(reading, item.variables(), tokens));
            continue;
        };
        let inside = item.range.start + 1..item.range.end - usize::from(block.has_semicolon);
        let directive = directives
            .get(directives.partition_point(|(position, _)| *position < inside.start))
            .filter(|(position, _)| inside.contains(position));
        found.extend(ending(reading, block, tokens));
        found.extend(block.members.iter().filter_map(|member| unpackable(reading, member)));
        found.extend(second_names(reading, block));
        found.extend(match directive {
            Some((_, directive)) => Some(
                ProgramProblem::DirectiveInBlock
                    .error()
                    .at(&directive.span())
                    .with_help(text!(check_directive_in_block_help)),
            ),
            None => gap(reading, block),
        });
    }
}

pub fn is_opaque(ty: &Token) -> bool {
    ["sampler", "texture", "image", "subpassInput"].iter().any(|word| ty.text.contains(word))
}

/// Names that start with `cc` belong to the engine, in any letter case.
pub fn is_engine_name(name: &str) -> bool {
    name.len() > 2 && name.as_bytes()[..2].eq_ignore_ascii_case(b"cc")
}

pub fn length(variable: &Variable<'_>) -> Option<i64> {
    let is_arithmetic = |token: &Token| token.text.chars().all(|c| c.is_ascii_digit() || "+-*/%".contains(c));
    variable
        .length
        .map_or(Some(1), |length| length.iter().all(is_arithmetic).then(|| glsl::evaluate(length, &|_| None))?)
}

fn unfixed_length(
    reading: &Reading<'_>,
    directives: &[(usize, Directive<'_>)],
    variable: &Variable<'_>,
) -> Option<Diagnostic> {
    let is_read = match variable.storage() {
        Storage::Uniform => true,
        Storage::In | Storage::Out => reading.importer.reads_varying_lengths,
        _ => false,
    };
    if !is_read || length(variable).is_some() || is_engine_name(&variable.name.text) {
        return None;
    }
    let written = variable.length?;
    let problem = ProgramProblem::UnfixedLength { name: variable.name.text.to_string(), written: join(written) };
    let fault = problem.error().at(&variable.name.span);
    let define = reading.dialect.rules().compile_time_define();
    let fault = fault.with_help(text!(check_unfixed_length_help, define));
    let sets_it = |words: &[Token]| matches!((words, written), ([name, value], [used]) if name.is(&used.text) && !value.is_word());
    Some(match directives.iter().find(|(_, line)| line.name == "define" && sets_it(line.arguments)) {
        Some((_, line)) => {
            fault.with_fix(text!(check_use_pragma_define), vec![(line.hash.span.after(), "pragma ".into())])
        }
        None => fault,
    })
}

fn loose(reading: &Reading<'_>, variables: &[Variable<'_>], tokens: &[Token]) -> Option<Diagnostic> {
    let first = variables.first().filter(|first| first.qualifiers.storage == Storage::Uniform)?;
    if is_opaque(first.ty) {
        if reading.importer.samplers_take_precision {
            return None;
        }
        let precision = first.qualifiers.precision?;
        let fault = ProgramProblem::SamplerPrecision.error();
        let edit = (precision.span.to(&first.ty.span), first.ty.text.to_string());
        return Some(
            fault
                .at(&precision.span)
                .with_help(text!(check_sampler_precision_help))
                .with_fix(text!(check_remove_it), vec![edit]),
        );
    }
    let name = &first.name.text;
    let block = format!("{}{}Block", name[..1].to_uppercase(), &name[1..]);
    let members = tokens.iter().position(|token| token.is("uniform")).map_or(tokens, |at| &tokens[at + 1..]);
    let cure = format!("uniform {block} {{ {} }};", join(members));
    let fault = ProgramProblem::LooseUniform { name: name.to_string() }.error().at(&first.name.span);
    if is_engine_name(name) {
        return Some(fault.with_help(text!(check_include_engine_uniforms_help)));
    }
    let fault = fault.with_help(text!(check_loose_uniform_help, cure));
    let is_mechanical = variables.len() == 1 && first.initializer.is_none() && unpackable(reading, first).is_none();
    let edits = vec![
        (members.first()?.span.clone(), format!("{block} {{ {}", members[0].span.text())),
        (members.last()?.span.after(), " };".into()),
    ];
    Some(if is_mechanical { fault.with_fix(text!(check_loose_uniform_fix), edits) } else { fault })
}

fn ending(reading: &Reading<'_>, block: &Block<'_>, tokens: &[Token]) -> Option<Diagnostic> {
    let Some(instance) = block.instance else {
        return (!block.has_semicolon).then(|| unended_block(block));
    };
    let problem = ProgramProblem::InstanceName { name: block.name.text.to_string() };
    let fault = problem.error().at(&instance.span);
    let fault = fault.with_help(text!(check_instance_name_help, name = instance.text));
    let uses = reading.unit.tokens.windows(2).filter(|pair| pair[0].is(&instance.text) && pair[1].is("."));
    let mut edits: Vec<Edit> = uses.map(|pair| (pair[0].span.to(&pair[1].span), String::new())).collect();
    edits.push((block.closing_brace.span.to(&instance.span), "}".into()));
    Some(if tokens[tokens.len() - 2] == *instance {
        fault.with_fix(text!(check_instance_name_fix), edits)
    } else {
        fault
    })
}

/// The alignment and size of one element, in bytes, as this Creator counts them.
fn element(reading: &Reading<'_>, member: &Variable<'_>) -> Option<(i64, i64)> {
    let ty = member.resolved.base.value()?;
    let size = 4 * ty.components() as i64;
    Some((
        if reading.importer.aligns_matrices_by_column && ty.rows == ty.columns {
            size / ty.columns as i64
        } else {
            size
        },
        size,
    ))
}

fn unpackable(reading: &Reading<'_>, member: &Variable<'_>) -> Option<Diagnostic> {
    let (name, ty) = (&member.name.text, &member.ty.text);
    let error = |problem: ProgramProblem, help: Text| {
        Some(problem.error().at(&member.ty.span.to(&member.name.span)).with_help(help))
    };
    let is_matrix = ty.starts_with("mat");
    match element(reading, member) {
        None if is_opaque(member.ty) => error(
            ProgramProblem::SamplerInBlock { name: name.to_string() },
            text!(check_sampler_in_block_help, ty, name),
        ),
        None if reading.importer.limits_member_types => {
            let fault = error(
                ProgramProblem::MemberType { name: name.to_string(), ty: ty.to_string() },
                text!(check_member_type_help),
            )?;
            Some(fixes::respelling(fault, &member.ty.span, ty, ["float", "vec2", "vec4", "mat4", "int", "bool"]))
        }
        Some((alignment, _)) if alignment < 16 && length(member).is_some_and(|length| length > 1) => error(
            ProgramProblem::NarrowArray { name: name.to_string(), ty: ty.to_string() },
            text!(check_narrow_array_help),
        ),
        Some((12, _)) => error(
            ProgramProblem::ThreeComponents { name: name.to_string(), ty: ty.to_string() },
            if is_matrix { text!(check_make_mat4_help) } else { text!(check_three_components_help) },
        ),
        Some(_) if reading.importer.limits_member_types && is_matrix && !matches!(ty.as_str(), "mat4" | "mat4x4") => {
            error(
                ProgramProblem::SmallMatrix { name: name.to_string(), ty: ty.to_string() },
                text!(check_small_matrix_help),
            )
        }
        _ => None,
    }
}

/// Whether a member follows a comma. Creator reads only the first name of each declaration in a block.
pub fn is_second_name(block: &Block<'_>, index: usize) -> bool {
    index > 0 && !block.name.from_engine && std::ptr::eq(block.members[index - 1].ty, block.members[index].ty)
}

fn second_names(reading: &Reading<'_>, block: &Block<'_>) -> Vec<Diagnostic> {
    let lost = (1..block.members.len()).filter(|&index| is_second_name(block, index));
    let fault = |index: usize| {
        let Variable { name, ty, qualifiers, .. } = block.members[index];
        let fault = if reading.is_read(name) {
            ProgramProblem::LostMember { name: name.text.to_string() }.error()
        } else {
            ProgramProblem::LostUnreadMember { name: name.text.to_string() }.warning()
        };
        let fault = fault.at(&name.span).with_help(text!(check_lost_member_help));
        let Some(comma) = name.span.file.text[..name.span.range().start].trim_end().strip_suffix(',') else {
            return fault;
        };
        let precision = qualifiers.precision.map(|precision| format!("{} ", precision.text)).unwrap_or_default();
        let edit = (name.span.file.span(comma.len()..name.span.range().start), format!("; {precision}{} ", ty.text));
        fault.with_fix(text!(check_lost_member_fix), vec![edit])
    };
    lost.map(fault).collect()
}

fn gap(reading: &Reading<'_>, block: &Block<'_>) -> Option<Diagnostic> {
    // A member that is refused for its type counts as the vec4 that it will become.
    let packed = |member: &Variable<'_>| {
        let (alignment, size) = element(reading, member)?;
        let (alignment, size) = if unpackable(reading, member).is_some() { (16, 16) } else { (alignment, size) };
        Some((alignment, size.saturating_mul(length(member).unwrap_or(1))))
    };
    let seen = block.members.iter().enumerate().filter(|(index, _)| !is_second_name(block, *index));
    let mut members = seen.map(|(index, member)| Some((index, packed(member)?))).collect::<Option<Vec<_>>>()?;
    let first_gap = |members: &[(usize, (i64, i64))]| {
        let mut offset = 0_i64;
        members.iter().find_map(|(index, (alignment, size))| {
            let gap = (-offset).rem_euclid(*alignment);
            offset = offset.saturating_add(*size).max(0);
            (gap > 0).then_some((*index, gap))
        })
    };
    // Such a member has its own error, and where it goes depends on what it becomes.
    let (index, bytes) =
        first_gap(&members).filter(|(index, _)| unpackable(reading, &block.members[*index]).is_none())?;
    let member = &block.members[index];
    let problem = ProgramProblem::Gap { bytes, name: member.name.text.to_string() };
    let fault = problem.error().at(&member.ty.span.to(&member.name.span));
    members.sort_by_key(|(_, (alignment, _))| Reverse(*alignment));
    let order: Vec<usize> = members.iter().map(|(index, _)| *index).collect();
    let names: Vec<&str> = order.iter().map(|index| block.members[*index].name.text.as_str()).collect();
    let fault = fault.with_help(text!(check_gap_help, names));
    Some(match statements(block) {
        Some(places) if order.len() == block.members.len() => {
            let edits = places.iter().zip(order).map(|(place, index)| (place.clone(), places[index].text().to_owned()));
            fault.with_fix(text!(check_gap_fix), edits.collect())
        }
        _ => fault,
    })
}

/// Where each member is written. If each has a line to itself, that takes in the comments above and beside it.
fn statements(block: &Block<'_>) -> Option<Vec<Span>> {
    let file = &block.name.span.file;
    let statement = |member: &Variable<'_>| {
        let start = member.qualifiers.precision.unwrap_or(member.ty).span.range().start;
        let name = member.name.span.range();
        let rest = file.text.get(name.end..block.closing_brace.span.range().start)?;
        (member.name.span.text() == member.name.text).then_some(file.span(start..name.end + rest.find(';')? + 1))
    };
    let statements = block.members.iter().map(statement).collect::<Option<Vec<_>>>()?;
    let opening = block.name.span.range().end + file.text[block.name.span.range().end..].find('{')?;
    let lines: Vec<usize> = std::iter::once(file.line_of(opening))
        .chain(statements.iter().map(|statement| file.line_of(statement.range().end)))
        .chain([block.closing_brace.span.line()])
        .collect();
    let has_open_comment =
        lines.iter().any(|line| file.line_text(*line).contains("/*") && !file.line_text(*line).contains("*/"));
    if has_open_comment || !lines.is_sorted_by(|a, b| a < b) {
        return Some(statements);
    }
    let own_lines = |pair: &[usize]| file.span(file.line_range(pair[0] + 1).start..file.line_range(pair[1]).end);
    Some(lines[..lines.len() - 1].windows(2).map(own_lines).collect())
}
