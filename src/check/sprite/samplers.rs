//! Ways in which the sprite's picture never reaches the result.

use super::{Drawn, SpriteProblem, Switches, expanded, switched};
use crate::check::fixes::{self, Edit};
use crate::effect::{Macro, MacroKind, MacroValue, Unit};
use crate::estimate::{Read, Sources};
use crate::glsl::tree::{Item, ItemKind, Storage};
use crate::glsl::{Origin, Tree};
use crate::material::{Material, Outlook, PassCode, PassUniforms, Passes, TextureChoice, naming};
use crate::source::edit::indent_of;
use crate::source::{Diagnostic, Span};
use crate::words::text;

/// Each try follows the pass's code again.
const MAX_SWITCHES_TRIED: usize = 12;

/// A material that leaves off the macro round the sprite's read. An effect alone leaves its macros to its materials.
pub fn switched_off(drawn: &Drawn<'_>) -> Option<Diagnostic> {
    let Drawn { case, code, outlook } = drawn;
    let owner = case.owner?;
    let declared = hiding_switch(code.passes, code.index, &case.material, outlook)?;
    let (name, switches) = (&declared.name, turned_on(declared));
    let fault = SpriteProblem::ReadSwitchedOff { name: name.clone(), switches }.warning();
    let fault = fault.with_help(text!(sprite_switched_off_help, name));
    let Ok(owner) = case.files.text(owner) else { return Some(fault.at(&declared.span)) };
    let keys = [name, "_defines", "defines"];
    let key = keys.iter().find_map(|key| Some((owner.text.find(&format!("\"{key}\""))? + 1, key.len())));
    Some(fault.at(&owner.span(key.map_or(0..0, |(at, length)| at..at + length))))
}

/// Of a pass whose picture is of no use, a switch that is off and would bring the sprite into it.
pub fn hiding_switch<'a>(
    passes: Passes<'a>,
    index: usize,
    material: &Material,
    outlook: &Outlook,
) -> Option<&'a Macro> {
    if outlook.sources().has_any(Sources::SPRITE | Sources::TEXTURE) || outlook.breakage().is_none() {
        return None;
    }
    let values = material.macro_values(passes, index);
    let is_off = |declared: &&Macro| declared.kind == MacroKind::Bool && !values[&declared.name].is_on();
    let mut off: Vec<&Macro> = passes.all[index].macros.iter().filter(is_off).collect();
    off.sort_by_key(|declared| declared.name != "USE_TEXTURE");
    off.into_iter().take(MAX_SWITCHES_TRIED).find(|declared| {
        let material = switched(material, &turned_on(declared));
        let Some([vertex, fragment]) = expanded(passes, index, &material) else { return false };
        let when_on = PassCode::new(passes, index, [&vertex, &fragment]).outlook(&material, &|_| false);
        when_on.is_some_and(|when_on| when_on.sources().has_any(Sources::SPRITE_COLOR))
    })
}

fn turned_on(declared: &Macro) -> Switches {
    Switches::from([(declared.name.clone(), MacroValue::Bool(true))])
}

/// A sampler with no texture that is read as the picture, in an effect that never reads the sprite.
pub fn stand_in(drawn: &Drawn<'_>) -> Option<Diagnostic> {
    let Drawn { case, code, outlook } = drawn;
    if outlook.sources().has_any(Sources::SPRITE) || !outlook.sources().has_any(Sources::TEXTURE) {
        return None;
    }
    let values = PassUniforms::new(code.passes, code.index, &case.material);
    let is_as_picture = |read: &&Read| {
        let from = Sources::of(&read.place);
        let is_at_own_uv = from.has_any(Sources::UV) && !from.has_any(Sources::COMPUTED);
        naming::is_main_picture(&read.sampler) || (is_at_own_uv && !naming::is_helper_picture(&read.sampler))
    };
    let name = &outlook.fragment.reads.iter().find(is_as_picture)?.sampler;
    if !matches!(values.texture(name, &case.material), TextureChoice::Default { .. }) || drawn.is_set_elsewhere(name) {
        return None;
    }
    let sprite = code.passes.dialect.rules().sprite_sampler;
    let declared = code.trees[1].globals_with(Storage::Uniform).find(|uniform| uniform.name.is(name))?;
    let fault = SpriteProblem::StandInSampler { name: name.clone() }.warning().at(&declared.name.span);
    let fault = fault.with_help(text!(sprite_stand_in_help, name, sprite));
    match renamed(drawn, name) {
        Some(edits) if !drawn.is_set_by_materials(name) => {
            Some(fault.with_fix(text!(sprite_stand_in_fix, sprite), edits))
        }
        _ => Some(fault),
    }
}

/// The sprite's sampler in place of another, in every pass.
fn renamed(drawn: &Drawn<'_>, old: &str) -> Option<Vec<Edit>> {
    let rules = drawn.code.passes.dialect.rules();
    let mut edits = Vec::new();
    for unit in drawn.case.effect.units() {
        rename_in(unit, old, drawn, &mut edits)?;
    }
    for (_, node) in drawn.case.pass_nodes() {
        let Some(properties) = node.get("properties") else { continue };
        let Some(entry) = properties.entry(old) else { continue };
        // In 2.x the sprite's sampler is a property like any other.
        edits.push(if rules.marks_sprite_sampler || properties.entry(rules.sprite_sampler).is_some() {
            fixes::remove_entry(properties, entry)
        } else {
            (entry.key_span.clone(), rules.sprite_sampler.into())
        });
    }
    Some(edits)
}

fn rename_in(unit: &Unit, old: &str, drawn: &Drawn<'_>, edits: &mut Vec<Edit>) -> Option<()> {
    let (tree, rules) = (Tree::parse(&unit.tokens), drawn.code.passes.dialect.rules());
    let sprite = rules.sprite_sampler;
    for word in tree.global_uses().filter(|word| word.is(old)) {
        edits.push((word.written()?.clone(), sprite.into()));
    }
    let declares = |item: &Item<'_>, name: &str| item.variables().iter().any(|variable| variable.name.is(name));
    let existing = tree.items.iter().find(|item| declares(item, sprite));
    let first_use = tree.global_uses().find(|word| word.is(old)).map(|word| tree.index_of(word));
    let mut late = existing.filter(|item| first_use.is_some_and(|first| first < item.range.start));
    for item in tree.items.iter().filter(|item| declares(item, old)) {
        let whole = lone_declaration(&tree, item)?;
        let line = whole.file.line_text(whole.line());
        if let Some(late) = late.take() {
            edits.extend(moved_up(&lone_declaration(&tree, late)?, &whole)?);
        }
        edits.push(if existing.is_some() {
            removal(&whole)
        } else if rules.marks_sprite_sampler {
            let (indent, lead) = (indent_of(line), if line.trim_start().starts_with(whole.text()) { "" } else { "\n" });
            let declaration = format!("layout(set = 2, binding = 12) uniform sampler2D {sprite};");
            (whole.clone(), format!("{lead}#pragma builtin(local)\n{indent}{declaration}"))
        } else {
            (item.variables()[0].name.span.clone(), sprite.into())
        });
    }
    Some(())
}

/// The text of an item that declares one variable, unless a macro made it.
fn lone_declaration(tree: &Tree<'_>, item: &Item<'_>) -> Option<Span> {
    let (ItemKind::Variables(_), [only]) = (&item.kind, item.variables()) else { return None };
    let whole = tree.tokens[item.range.start].span.to(&tree.tokens[item.range.end - 1].span);
    (only.name.origin == Origin::InPlace).then_some(whole)
}

fn removal(span: &Span) -> Edit {
    let is_alone = span.file.line_text(span.line()).trim() == span.text();
    (if is_alone { fixes::whole_lines(span) } else { span.clone() }, String::new())
}

/// Takes a declaration and its pragma to above `earlier`, and above each `#if` round that, so no variant loses it.
fn moved_up(declaration: &Span, earlier: &Span) -> Option<Vec<Edit>> {
    let file = &declaration.file;
    if file.path != earlier.file.path || earlier.file.line_text(earlier.line()).contains("%{") {
        return None;
    }
    let (mut edits, mut lines) = (vec![removal(declaration)], vec![declaration.text()]);
    let before = file.text[..declaration.range().start].trim_end();
    let above = before.lines().next_back()?.trim_start();
    if above.starts_with("#pragma") && above.contains("builtin") {
        edits.push(removal(&file.span(before.len() - above.len()..before.len())));
        lines.insert(0, above);
    }
    let mut start = file.text[..earlier.range().start].rfind('\n')? + 1;
    let (mut top, mut closed) = (start, 0);
    for line in file.text[..top].split_inclusive('\n').rev().take_while(|line| !line.contains("CCProgram")) {
        start -= line.len();
        match line.trim_start().strip_prefix('#').map(str::trim_start) {
            Some(directive) if directive.starts_with("endif") => closed += 1,
            Some(directive) if directive.starts_with("if") && closed > 0 => closed -= 1,
            Some(directive) if directive.starts_with("if") => top = start,
            _ => {}
        }
    }
    let indent = indent_of(file.text[top..].lines().next()?);
    edits.push((file.span(top..top), lines.iter().map(|line| format!("{indent}{line}\n")).collect()));
    Some(edits)
}
