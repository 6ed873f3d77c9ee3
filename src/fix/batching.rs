//! Moves the uniforms that clips animate into the `PerSprite` block, so that sprites with different values share a draw.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::Reason;
use super::chunks::{Step, rewritten};
use super::code::{Code, Sources, unused_name};
use super::draft::Patch;
use super::layout::indent;
use super::proof::{Attempt, Subject};
use crate::check::ProgramProblem;
use crate::effect::{Effect, Unit};
use crate::frame::{self, PER_SPRITE_BLOCK};
use crate::glsl::tree::{Block, Item, Variable};
use crate::glsl::{Scalar, Tree, ValueType};
use crate::shader::ShaderStage;

/// The numbers that a vertex has room for.
const ROOM: usize = 4;

/// By name, how many numbers each has.
type Members = IndexMap<String, usize>;

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    let effect = &subject.shot().scene.effect;
    let Some(pass) = effect.passes().find(|pass| frame::is_held_by(pass)) else { return Ok(Attempt::Needless) };
    let held = members(&pass.vert, |block| block.name.is(PER_SPRITE_BLOCK));
    let mut room = ROOM.saturating_sub(held.values().sum());
    let plain: Members = effect.units().flat_map(|unit| members(unit, |_| true)).collect();
    let (mut moved, mut left) = (Members::new(), Vec::new());
    for name in subject.material().clips.values().flat_map(|clip| clip.keys.keys()) {
        // The engine works on a packed or linear property's value on its way to the uniform.
        let mut properties = effect.passes().flat_map(|pass| &pass.properties);
        let is_indirect =
            properties.any(|property| property.uniform() == name && (property.linear || property.target.is_some()));
        match plain.get(name) {
            _ if is_indirect || held.contains_key(name) || moved.contains_key(name) || left.contains(name) => {}
            Some(&size) if size <= room => {
                room -= size;
                moved.insert(name.clone(), size);
            }
            Some(_) => left.push(name.clone()),
            None => {}
        }
    }
    // One value that stays a uniform would part the sprites all the same.
    if !left.is_empty() {
        return Err(Reason::TooManyValues(left));
    }
    if moved.is_empty() {
        return Ok(Attempt::Needless);
    }
    let mut draft = rewritten(&subject.draft, |effect| Ok(Step::Finish(moving(effect, &held, &moved))))?;
    // A member that leaves its block may leave a gap there. The order of `PerSprite` itself must stay.
    let mut gaps = Patch::default();
    for fault in draft.verdict() {
        if let (Some(ProgramProblem::Gap { .. }), Some(fix)) = (fault.problem(), &fault.fix)
            && held.is_empty()
        {
            gaps.edits.extend(fix.edits.iter().cloned());
        }
    }
    draft = draft.with(&gaps)?;
    subject.judge(draft, None)
}

/// The floats and float vectors of some of a program's blocks.
fn members(unit: &Unit, is_wanted: impl Fn(&Block<'_>) -> bool) -> Members {
    let tree = Tree::parse(&unit.tokens);
    let mut members = Members::new();
    for block in tree.items.iter().filter_map(Item::block).filter(|block| is_wanted(block)) {
        for member in block.members.iter().filter(|member| !member.name.from_engine) {
            if let Some(ValueType { scalar: Scalar::Float, rows, columns: 1 }) = member.resolved.value() {
                members.insert(member.name.text.to_string(), rows);
            }
        }
    }
    members
}

fn moving(effect: &Effect, held: &Members, moved: &Members) -> Patch {
    let mut moved = moved.clone();
    moved.sort_by_cached_key(|_, size| Reverse(*size));
    let (mut patch, mut first) = (Patch::default(), held.values().sum::<usize>());
    let (mut members, mut varyings, mut assignments) = (Vec::new(), Vec::new(), Vec::new());
    let [vertex, fragment] = [ShaderStage::Vertex, ShaderStage::Fragment].map(|stage| Sources::of(effect, stage));
    let (vertex, fragment) = (vertex.codes(), fragment.codes());
    for (name, &size) in &moved {
        let (ty, varying) = (
            ValueType::vector(Scalar::Float, size),
            unused_name(effect, &format!("v_{}", name.trim_start_matches('_'))),
        );
        let arguments = [vec!["0.0"; first], vec![name], vec!["0.0"; ROOM - first - size]].concat().join(", ");
        assignments.push(format!("{varying} = fxSpriteValues(vec4({arguments})).{};", &"xyzw"[first..first + size]));
        members.push(format!("{ty} {name};"));
        varyings.push(format!("{ty} {varying};"));
        first += size;
        for code in vertex.iter().chain(&fragment) {
            for at in code.uses(name) {
                patch.replace(&code.tree.tokens[at].span, &varying);
            }
        }
    }
    for code in vertex.iter().chain(&fragment) {
        remove_members(code, &moved, &mut patch);
    }
    for code in &fragment {
        code.add_declarations(&mut patch, &Vec::from_iter(varyings.iter().map(|varying| format!("in {varying}"))));
    }
    for code in &vertex {
        let mut lines = Vec::from_iter(varyings.iter().map(|varying| format!("out {varying}")));
        let block = code.tree.items.iter().filter_map(Item::block).find(|block| block.name.is(PER_SPRITE_BLOCK));
        match block.and_then(|block| block.members.last()) {
            Some(last) => {
                code.add_statements_after(&mut patch, last.statement.end - 1, indent(&last.name.span), &members)
            }
            None => lines.push(format!("uniform {PER_SPRITE_BLOCK} {{ {} }};", members.join(" "))),
        }
        code.add_declarations(&mut patch, &lines);
        for (_, body) in code.entries() {
            code.add_first_statements(&mut patch, body, &assignments);
        }
    }
    patch
}

/// A block that would be left empty goes too.
fn remove_members(code: &Code<'_>, moved: &Members, patch: &mut Patch) {
    let is_moved = |member: &&Variable<'_>| moved.contains_key(member.name.text.as_str());
    for item in &code.tree.items {
        let Some(block) = item.block() else { continue };
        if block.members.iter().all(|member| is_moved(&member)) {
            patch.removals.push(code.span(&item.range));
        } else {
            patch.removals.extend(block.members.iter().filter(is_moved).map(|member| code.span(&member.statement)));
        }
    }
}
