//! Puts uniforms into blocks that Creator accepts: no three-component member, and no gap for padding.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;

use super::code::{Code, FreeNames, end, start};
use super::edits::{Edits, indented};
use crate::glsl::declarations::{Item, ItemKind, Storage, Variable};
use crate::glsl::{Scalar, Token, ValueType, closing, evaluate, join};
use crate::shader::ShaderStage;

/// The type that a block can hold in place of `ty`. A material that sets a `bool` throws as it loads.
pub fn stored_type(ty: ValueType, is_array: bool) -> ValueType {
    let scalar = if ty.scalar == Scalar::Bool { Scalar::Float } else { ty.scalar };
    match (ty.columns, ty.rows) {
        (1, 1 | 2) if !is_array => ValueType::vector(scalar, ty.rows),
        (1, _) | (2, 2) => ValueType::vector(scalar, 4),
        _ => ValueType { scalar: Scalar::Float, rows: 4, columns: 4 },
    }
}

struct Member<'a> {
    variable: Variable<'a>,
    ty: ValueType,
    /// Its statement, with the comments above and beside it.
    range: Range<usize>,
    above: &'a str,
    beside: &'a str,
    /// An array's length. Creator works it out before it reads any `const`.
    length: Option<String>,
}

impl<'a> Member<'a> {
    fn new(code: &'a Code, variable: &Variable<'a>, constants: &Constants<'_>) -> Option<Self> {
        let (text, edits) = (code.text(), code.edits());
        let at = code.tokens.partition_point(|token| start(token) < start(variable.name));
        let first = code.tokens[..at].iter().rposition(|own| own.is(";") || own.is("{") || own.is("}"));
        let first = first.map_or(0, |at| at + 1);
        let statement = start(&code.tokens[first])..end(code.tokens[at..].iter().find(|token| token.is(";"))?);
        let lines = edits.lines(&statement);
        let comments = text[..lines.start].split_inclusive('\n').rev().take_while(|own| own.trim().starts_with("//"));
        let starts_line = text[lines.start..statement.start].trim().is_empty();
        let above =
            if starts_line { &text[lines.start - comments.map(str::len).sum::<usize>()..lines.start] } else { "" };
        let rest = text[statement.end..lines.end].trim_end();
        let is_comment = rest.trim().starts_with("//") || (rest.trim().starts_with("/*") && rest.ends_with("*/"));
        let beside = if is_comment { rest } else { "" };
        let from = if above.is_empty() { statement.start } else { lines.start - above.trim_start().len() };
        // Where one statement declares several, the comments go with the first.
        let is_first = !code.tokens[at - 1].is(",");
        Some(Self {
            variable: *variable,
            ty: ValueType::parse(&variable.ty.text)?,
            range: from..statement.end + beside.len(),
            above: if is_first { above } else { "" },
            beside: if is_first { beside } else { "" },
            length: variable
                .length
                .map(|length| value_of(length, constants).map_or_else(|| join(length), |own| own.to_string())),
        })
    }

    fn stored(&self) -> ValueType {
        stored_type(self.ty, self.variable.length.is_some())
    }

    /// In numbers of four bytes. It is also the size, as far as padding goes.
    fn alignment(&self) -> usize {
        self.stored().rows
    }

    /// A block that both stages declare must agree on precision, whatever their defaults are.
    fn text(&self, is_shared: bool) -> String {
        let Variable { qualifiers, name, .. } = self.variable;
        let above: String = self.above.lines().map(|line| format!("{}\n", line.trim())).collect();
        let precision = if is_shared { Some("highp") } else { qualifiers.precision.map(|own| own.text.as_str()) };
        let precision = precision.map(|own| format!("{own} ")).unwrap_or_default();
        let length = self.length.as_ref().map(|length| format!("[{length}]")).unwrap_or_default();
        format!("{above}{precision}{} {}{length};{}\n", self.stored(), name.text, self.beside)
    }
}

type Constants<'a> = HashMap<&'a str, i64>;

fn constants<'a>(items: &[Item<'a>]) -> Constants<'a> {
    let mut constants = Constants::new();
    for own in items.iter().flat_map(Item::variables).filter(|own| own.qualifiers.storage == Storage::Const) {
        let value = own.initializer.and_then(|value| value_of(value, &constants));
        constants.extend(value.map(|value| (own.name.text.as_str(), value)));
    }
    constants
}

fn value_of(tokens: &[Token], constants: &Constants<'_>) -> Option<i64> {
    evaluate(tokens, &|name| constants.get(name).copied())
}

fn is_legal(members: &[Member<'_>]) -> bool {
    let mut offset = 0;
    members.iter().all(|member| {
        offset += member.alignment();
        member.stored() == member.ty && offset % member.alignment() == 0
    })
}

/// Widest first, which leaves no gaps.
fn body(members: &mut [Member<'_>], is_shared: bool) -> String {
    members.sort_by_key(|member| std::cmp::Reverse(member.alignment()));
    members.iter().map(|member| member.text(is_shared)).collect()
}

fn loose(code: &Code) -> Vec<Member<'_>> {
    let items = code.items();
    let variables =
        items.iter().filter(|item| !matches!(item.kind, ItemKind::Block(_))).flat_map(|item| item.variables());
    let uniforms = variables.filter(|variable| variable.qualifiers.storage == Storage::Uniform);
    let constants = constants(&items);
    uniforms.filter_map(|variable| Member::new(code, variable, &constants)).collect()
}

/// The text of each program, packed. A uniform that several declare goes into a block that is the same in all.
pub fn pack(programs: &[(Code, Option<ShaderStage>)], free: &mut FreeNames) -> Vec<String> {
    let mut owners: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, (code, _)) in programs.iter().enumerate() {
        for member in loose(code) {
            owners.entry(member.variable.name.text.as_str()).or_default().push(index);
        }
    }
    let mut names = HashMap::new();
    let mut widened = HashMap::new();
    let mut packed = Vec::new();
    for (code, stage) in programs {
        let mut edits = code.edits();
        let mut groups: IndexMap<_, Vec<Member<'_>>> = IndexMap::new();
        for member in loose(code) {
            let key = (&owners[member.variable.name.text.as_str()], code.guard(member.range.start));
            groups.entry(key).or_default().push(member);
        }
        for (key, mut members) in groups {
            let name = names.entry(key).or_insert_with(|| match stage {
                _ if key.0.len() > 1 => free.take("SharedParams"),
                Some(ShaderStage::Vertex) => free.take("VertexParams"),
                _ => free.take("Params"),
            });
            let place = members[0].range.clone();
            members[1..].iter().for_each(|member| edits.remove(member.range.clone()));
            members.sort_by_key(|member| owners.get_index_of(member.variable.name.text.as_str()));
            let block = format!("uniform {name} {{\n{}}};", indented(&body(&mut members, key.0.len() > 1), "  "));
            edits.replace(place.clone(), indented(&block, edits.indent(place.start)).trim());
            widened.extend(members.iter().filter_map(widening));
        }
        repair_blocks(code, &mut edits, &mut widened);
        packed.push(edits.apply());
    }
    packed.iter().map(|text| narrow_uses(&Code::new(text), &widened)).collect()
}

/// By name: the type that the code expects, and whether it is an array's element.
type Widened = HashMap<String, (ValueType, bool)>;

fn widening(member: &Member<'_>) -> Option<(String, (ValueType, bool))> {
    let Variable { name, length, .. } = member.variable;
    (member.stored() != member.ty).then(|| (name.text.to_string(), (member.ty, length.is_some())))
}

fn repair_blocks(code: &Code, edits: &mut Edits<'_>, widened: &mut Widened) {
    let items = code.items();
    let constants = constants(&items);
    for item in &items {
        let ItemKind::Block(block) = &item.kind else { continue };
        if !block.has_semicolon {
            edits.insert(code.range_of(item).end, ";");
        }
        let members: Option<Vec<_>> =
            block.members.iter().map(|variable| Member::new(code, variable, &constants)).collect();
        let Some(mut members) = members.filter(|members| !is_legal(members)) else { continue };
        let place = members[0].range.clone();
        members.iter().filter(|own| own.range != place).for_each(|member| edits.remove(member.range.clone()));
        edits.replace(place.clone(), indented(&body(&mut members, false), edits.indent(place.start)).trim());
        widened.extend(members.iter().filter_map(widening));
    }
}

/// Makes each use of a widened uniform read only the part that it used to be.
fn narrow_uses(code: &Code, widened: &Widened) -> String {
    let mut edits = code.edits();
    let items = code.items();
    let declared: HashMap<&str, &Variable<'_>> =
        items.iter().flat_map(|item| item.variables()).map(|own| (own.name.text.as_str(), own)).collect();
    for at in code.global_words() {
        let token = &code.all[at];
        let Some(&(ty, is_array)) = widened.get(token.text.as_str()) else { continue };
        // Another program may have a variable of its own by this name.
        let is_other = |own: &&Variable<'_>| {
            own.qualifiers.storage != Storage::Uniform
                || ValueType::parse(&own.ty.text) != Some(stored_type(ty, is_array))
        };
        let is_declaration = at > 0 && ValueType::parse(&code.all[at - 1].text).is_some();
        if is_declaration || declared.get(token.text.as_str()).is_some_and(is_other) {
            continue;
        }
        let last = if is_array && code.is_followed_by(at, "[") { closing(&code.all, at + 1).unwrap_or(at) } else { at };
        if ty.columns > 1 || ty.scalar == Scalar::Bool {
            edits.insert(start(token), format!("{ty}("));
            edits.insert(end(&code.all[last]), ")");
        } else if !code.is_followed_by(last, ".") && !code.is_followed_by(last, "[") {
            edits.insert(end(&code.all[last]), format!(".{}", &"xyz"[..ty.rows]));
        }
    }
    edits.apply()
}
