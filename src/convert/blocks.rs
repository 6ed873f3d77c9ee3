//! Puts uniforms into blocks that Creator accepts: no three-component member, and no gap for padding.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;

use super::code::{Code, FreeNames, Text, end, start};
use crate::glsl::tree::{Meaning, Storage, Symbol, SymbolKind, Variable};
use crate::glsl::{Scalar, Token, ValueType, closing, join};
use crate::shader::ShaderStage;
use crate::source::edit::{Edits, Overlap, indented};

/// The type that a block can hold in place of `ty`. A material that sets a `bool` throws as it loads, and an
/// `int` reads 0 on WebGL 1.
pub fn stored_type(ty: ValueType, is_array: bool) -> ValueType {
    let scalar = if matches!(ty.scalar, Scalar::Bool | Scalar::Int) { Scalar::Float } else { ty.scalar };
    match (ty.columns, ty.rows) {
        (1, 1 | 2) if !is_array => ValueType::vector(scalar, ty.rows),
        (1, _) | (2, 2) => ValueType::vector(scalar, 4),
        _ => ValueType { scalar: Scalar::Float, rows: 4, columns: 4 },
    }
}

struct Member<'a> {
    variable: &'a Variable<'a>,
    ty: ValueType,
    /// Its statement, with the comments above and beside it.
    range: Range<usize>,
    above: &'a str,
    beside: &'a str,
    /// An array's length. Creator works it out before it reads any `const`.
    length: Option<String>,
}

impl<'a> Member<'a> {
    fn new(code: &Code<'a>, variable: &'a Variable<'a>) -> Option<Self> {
        let (text, statement) = (code.text, code.bytes(&variable.statement));
        let lines = Edits::new(text).lines(&statement);
        let comments = text[..lines.start].split_inclusive('\n').rev().take_while(|line| line.trim().starts_with("//"));
        let starts_line = text[lines.start..statement.start].trim().is_empty();
        let above =
            if starts_line { &text[lines.start - comments.map(str::len).sum::<usize>()..lines.start] } else { "" };
        let rest = text[statement.end..lines.end].trim_end();
        let is_comment = rest.trim().starts_with("//") || (rest.trim().starts_with("/*") && rest.ends_with("*/"));
        let ends_line = code.next(variable.statement.end - 1).is_none_or(|next| start(next) >= lines.end);
        let beside = if is_comment && ends_line { rest } else { "" };
        let from = if above.is_empty() { statement.start } else { lines.start - above.trim_start().len() };
        // Where one statement declares several, the comments go with the first.
        let is_first = !code.previous(variable.declarator.start).is_some_and(|previous| previous.is(","));
        Some(Self {
            variable,
            ty: variable.resolved.base.value()?,
            range: from..statement.end + beside.len(),
            above: if is_first { above } else { "" },
            beside: if is_first { beside } else { "" },
            length: written_length(code, variable),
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
        let precision = if is_shared { Some("highp") } else { qualifiers.precision.map(|word| word.text.as_str()) };
        let precision = precision.map(|word| format!("{word} ")).unwrap_or_default();
        let length = self.length.as_ref().map(|length| format!("[{length}]")).unwrap_or_default();
        format!("{above}{precision}{} {}{length};{}\n", self.stored(), name.text, self.beside)
    }
}

/// As a number, unless a macro gives it.
fn written_length(code: &Code<'_>, variable: &Variable<'_>) -> Option<String> {
    let written = variable.length?;
    let is_macro = |token: &Token| {
        code.tree.symbol_at(code.tree.index_of(token)).is_some_and(|symbol| symbol.kind == SymbolKind::Macro)
    };
    Some(match variable.resolved.known_length() {
        Some(length) if !written.iter().any(is_macro) => length.to_string(),
        _ => join(written),
    })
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

fn loose<'a>(code: &'a Code<'a>) -> Vec<Member<'a>> {
    let variables = code.tree.items.iter().filter(|item| item.block().is_none()).flat_map(|item| item.variables());
    let uniforms = variables.filter(|variable| variable.storage() == Storage::Uniform);
    uniforms.filter_map(|variable| Member::new(code, variable)).collect()
}

/// The text of each program, packed. A uniform that several declare goes into a block that is the same in all.
pub fn pack(programs: &[(Code<'_>, Option<ShaderStage>)], free: &mut FreeNames) -> Result<Vec<Text>, Overlap> {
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
        let mut edits = Edits::new(code.text);
        let mut groups: IndexMap<_, Vec<Member<'_>>> = IndexMap::new();
        for member in loose(code) {
            let key = (&owners[member.variable.name.text.as_str()], code.guard(member.variable.statement.start));
            groups.entry(key).or_default().push(member);
        }
        for (key, mut members) in groups {
            let is_shared = key.0.len() > 1;
            let name = names.entry(key).or_insert_with(|| match stage {
                _ if is_shared => free.take("SharedParams"),
                Some(ShaderStage::Vertex) => free.take("VertexParams"),
                _ => free.take("Params"),
            });
            let place = remove_all_but_first(&members, &mut edits);
            members.sort_by_key(|member| owners.get_index_of(member.variable.name.text.as_str()));
            let block = format!("uniform {name} {{\n{}}};", indented(&body(&mut members, is_shared), "  "));
            edits.replace(place.clone(), indented(&block, edits.indent(place.start)).trim());
            widened.extend(members.iter().filter_map(widening));
        }
        repair_blocks(code, &mut edits, &mut widened);
        packed.push(Text::new(edits.apply()?));
    }
    packed.iter().map(|text| text.code().rewritten(|code, edits| narrow_uses(code, edits, &widened))).collect()
}

/// Returns the place of the first, where all are to go.
fn remove_all_but_first(members: &[Member<'_>], edits: &mut Edits<'_>) -> Range<usize> {
    let first = members[0].variable;
    for member in members.iter().filter(|member| member.variable.statement != first.statement) {
        edits.remove(member.range.clone());
    }
    members[0].range.clone()
}

/// By name: the type that the code expects, and whether it is an array's element.
type Widened = HashMap<String, (ValueType, bool)>;

fn widening(member: &Member<'_>) -> Option<(String, (ValueType, bool))> {
    let Variable { name, length, .. } = member.variable;
    (member.stored() != member.ty).then(|| (name.text.to_string(), (member.ty, length.is_some())))
}

fn repair_blocks(code: &Code<'_>, edits: &mut Edits<'_>, widened: &mut Widened) {
    for item in &code.tree.items {
        let Some(block) = item.block() else { continue };
        if !block.has_semicolon {
            edits.insert(code.bytes(&item.range).end, ";");
        }
        let members: Option<Vec<_>> = block.members.iter().map(|variable| Member::new(code, variable)).collect();
        let Some(mut members) = members.filter(|members| !is_legal(members)) else { continue };
        let place = remove_all_but_first(&members, edits);
        edits.replace(place.clone(), indented(&body(&mut members, false), edits.indent(place.start)).trim());
        widened.extend(members.iter().filter_map(widening));
    }
}

/// Makes each use of a widened uniform read only the part that it used to be.
fn narrow_uses(code: &Code<'_>, edits: &mut Edits<'_>, widened: &Widened) {
    for at in code.tree.global_words().filter(|at| !matches!(code.tree.meaning(*at), Meaning::Declares(_))) {
        let token = &code.tokens[at];
        let Some(&(ty, is_array)) = widened.get(token.text.as_str()) else { continue };
        // Another program may have something of its own by this name.
        let is_other = |symbol: &Symbol<'_>| {
            symbol.kind != SymbolKind::Variable(Storage::Uniform)
                || symbol.ty.base.value() != Some(stored_type(ty, is_array))
        };
        if code.tree.symbol_at(at).is_some_and(is_other) {
            continue;
        }
        let last =
            if is_array && code.is_followed_by(at, "[") { closing(code.tokens, at + 1).unwrap_or(at) } else { at };
        if ty.columns > 1 || matches!(ty.scalar, Scalar::Bool | Scalar::Int) {
            edits.insert(start(token), format!("{ty}("));
            edits.insert(end(&code.tokens[last]), ")");
        } else if !code.is_followed_by(last, ".") && !code.is_followed_by(last, "[") {
            edits.insert(end(&code.tokens[last]), format!(".{}", &"xyz"[..ty.rows]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(text: &str) -> String {
        let text = Text::new(text.into());
        pack(&[(text.code(), None)], &mut FreeNames(Default::default())).unwrap()[0].as_str().into()
    }

    #[test]
    fn loose_uniforms_gather_widest_first_and_their_uses_narrow() {
        assert_eq!(
            packed(
                "const int N = 2;\nuniform float a[N];\n// Tint.\nuniform vec3 b;\nvoid f (int c) { g(a[c], b, b.x); { int b; b; } }"
            ),
            "const int N = 2;\nuniform Params {\n  vec4 a[2];\n  // Tint.\n  vec4 b;\n};\nvoid f (int c) { g(a[c].x, b.xyz, b.x); { int b; b; } }",
        );
    }

    #[test]
    fn code_between_two_comments_is_no_comment() {
        assert_eq!(
            packed("uniform B {\n  float a; /* x */ vec2 b; /* y */\n};"),
            "uniform B {\n  vec2 b; /* y */\n  float a; /* x */ \n};",
        );
    }

    #[test]
    fn a_block_loses_its_gaps_and_gets_its_semicolon() {
        assert_eq!(
            packed("uniform B {\n  float a, b;\n  mat2 m; // Turns.\n}\nvec2 c = m[0];"),
            "uniform B {\n  vec4 m; // Turns.\n  float a;\n  float b;\n};\nvec2 c = mat2(m)[0];"
        );
    }
}
