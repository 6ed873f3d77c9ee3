//! What the old engine supplied, as Creator 3.8 supplies it: chunks, matrices, the sprite's picture and its UVs.

use std::collections::HashSet;
use std::ops::Range;

use super::code::{Code, end, range, start};
use crate::effect::Dialect;
use crate::glsl::tree::{Declaration, Item, ItemKind, Storage, Variable};
use crate::glsl::{Token, closing, join, split_on};
use crate::source::edit::Edits;

pub const SPRITE_DECLARATION: &str =
    "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;";

/// The 2.x chunks, and what each became. With `cc-local` included, a 3.8 Sprite is not drawn at all.
const CHUNKS: [(&str, Option<&str>); 8] = [
    ("cc-global", Some("builtin/uniforms/cc-global")),
    ("cc-local", None),
    ("alpha-test", Some("builtin/internal/alpha-test")),
    ("texture", None),
    ("common", Some("common/common-define")),
    ("gamma", Some("common/color/gamma")),
    ("output", Some("legacy/output")),
    ("packing", Some("common/data/packing")),
];

const MATRICES_2_0: [(&str, &str); 4] =
    [("viewProj", "cc_matViewProj"), ("view", "cc_matView"), ("proj", "cc_matProj"), ("model", "cc_matWorld")];

/// An `#include` line.
pub struct Included {
    /// Without a chunk's extension.
    pub name: String,
    pub bytes: Range<usize>,
    /// Whether it is inside an `#if`.
    pub is_guarded: bool,
}

pub fn included(code: &Code<'_>) -> Vec<Included> {
    let mut found = Vec::new();
    for (directive, bytes) in code.directives().filter(|(directive, _)| directive.name == "include") {
        let written = join(directive.arguments);
        let name = written.trim_matches(['<', '>', '"', ' ']).trim_end_matches(".inc").trim_end_matches(".chunk");
        let is_guarded = code.branch(code.tree.index_of(directive.hash)).is_some();
        found.push(Included { name: name.to_owned(), bytes, is_guarded });
    }
    found
}

/// `programs` are the names of the effect's own, which hide the engine's chunks.
pub fn includes(code: &Code<'_>, edits: &mut Edits<'_>, programs: &HashSet<String>) {
    for Included { name, bytes, .. } in included(code) {
        match CHUNKS.iter().find(|(old, _)| *old == name && !programs.contains(&name)) {
            Some((_, Some(new))) => edits.replace(bytes, format!("#include <{new}>")),
            Some((_, None)) => edits.remove(bytes),
            None => {}
        }
    }
}

/// What 2.x called the chunk at a path of 3.8.
pub fn old_chunk_name(path: &str) -> Option<&'static str> {
    let has_moved_there = |old: &str| path.strip_prefix("builtin/uniforms/") == Some(old);
    CHUNKS.iter().find(|(old, new)| *new == Some(path) || has_moved_there(old)).map(|(old, _)| *old)
}

/// Spells out the 2.x macros `CCTexture(picture, at, pixel)` and `CCTextureRGB`.
pub fn texture_macros(code: &Code<'_>, edits: &mut Edits<'_>) {
    let is_texture_macro = |token: &Token| token.is("CCTexture") || token.is("CCTextureRGB");
    if code.tree.symbols.iter().any(|symbol| is_texture_macro(symbol.name)) {
        return;
    }
    let words: HashSet<&str> = code.tokens.iter().map(|token| token.text.as_str()).collect();
    for (at, call) in code.tokens.iter().enumerate().filter(|(_, token)| is_texture_macro(token)) {
        let Some(close) = closing(code.tokens, at + 1).filter(|close| *close > at + 1) else { continue };
        let [picture, place, pixel] = split_on(&code.tokens[at + 2..close], ",")[..] else { continue };
        let [picture, place, pixel] = [picture, place, pixel].map(|tokens| code.text[range(tokens)].trim());
        let function = if picture == "texture" { "CCSampleWithAlphaSeparated" } else { "texture" };
        let read = format!("{function}({picture}, {place})");
        let channels = if call.is("CCTextureRGB") { ".rgb" } else { "" };
        // The macro leaves a variable behind, and some effects read it.
        let texel = format!("{picture}_tmp");
        let statements = if words.contains(texel.as_str()) {
            format!("vec4 {texel} = {read};\n{}{pixel}{channels} *= {texel}{channels};", edits.indent(start(call)))
        } else {
            format!("{pixel}{channels} *= {read}{channels};")
        };
        let last = code.tokens.get(close + 1).filter(|next| next.is(";")).unwrap_or(&code.tokens[close]);
        edits.replace(start(call)..end(last), statements);
    }
}

/// Gives each loose uniform a declaration of its own, for later rewrites to move or remove.
pub fn one_uniform_a_line(code: &Code<'_>, edits: &mut Edits<'_>) {
    for variables in loose_uniforms(code) {
        let from = code.bytes(&variables[0].statement).start;
        let opening = format!(";\n{}{}", edits.indent(from), &code.text[from..start(variables[0].name)]);
        for variable in &variables[1..] {
            let Some(comma) = code.previous(variable.declarator.start) else { continue };
            edits.replace(start(comma)..start(variable.name), opening.clone());
        }
    }
}

/// The variables of each declaration of uniforms that has no braces.
fn loose_uniforms<'c, 'a>(code: &'c Code<'a>) -> impl Iterator<Item = &'c [Variable<'a>]> {
    let is_plain = |item: &&Item<'_>| matches!(item.kind, ItemKind::Variables(Declaration { definition: None, .. }));
    let declarations = code.tree.items.iter().filter(is_plain).map(Item::variables);
    declarations.filter(|variables| variables.first().is_some_and(|first| first.storage() == Storage::Uniform))
}

/// Renames the engine's inputs, and drops the declarations that a chunk now makes.
pub fn inputs(code: &Code<'_>, edits: &mut Edits<'_>, dialect: Dialect, sprite_sampler: &str) {
    let (old, new) = (dialect.rules(), Dialect::V3.rules());
    let mut renamed = vec![
        (sprite_sampler, new.sprite_sampler),
        (old.uv_attribute, new.uv_attribute),
        ("CC_USE_ALPHA_ATLAS_TEXTURE", "CC_USE_EMBEDDED_ALPHA"),
    ];
    for variables in loose_uniforms(code) {
        let [variable] = variables else { continue };
        let (name, range) = (variable.name.text.as_str(), code.bytes(&variable.statement));
        let matrix = MATRICES_2_0.iter().find(|(old, _)| *old == name && variable.ty.is("mat4"));
        if name == sprite_sampler && variable.ty.is("sampler2D") {
            let indent = edits.indent(range.start);
            let is_first = edits.lines(&range).start + indent.len() == range.start;
            let declaration = format!("{}{SPRITE_DECLARATION}", if is_first { "" } else { "\n" });
            edits.replace(range, declaration.replace('\n', &format!("\n{indent}")));
        } else if matrix.is_some() || name.starts_with("cc_") {
            renamed.extend(matrix);
            edits.remove(range);
        }
    }
    let new_name = |token: &Token| renamed.iter().find(|(old, _)| token.is(old)).map(|(_, new)| *new);
    let is_world = |token: &Token| is_world_matrix(new_name(token).unwrap_or(&token.text));
    for at in code.tree.global_words().filter(|at| !code.is_followed_by(*at, "(")) {
        let token = &code.tokens[at];
        if is_world(token) {
            drop_world_matrix(code, edits, at, is_world);
        } else if let Some(name) = new_name(token) {
            edits.touch_up(token.span.range(), name);
        }
    }
}

fn is_world_matrix(name: &str) -> bool {
    matches!(name, "cc_matWorld" | "cc_matWorldIT")
}

pub fn drop_world_matrices(code: &Code<'_>, edits: &mut Edits<'_>) {
    let is_world = |token: &Token| is_world_matrix(&token.text);
    for at in code.tree.global_words().filter(|at| is_world(&code.tokens[*at])) {
        drop_world_matrix(code, edits, at, is_world);
    }
}

/// A Sprite's vertices are already in world space, so its world matrix is the identity.
fn drop_world_matrix(code: &Code<'_>, edits: &mut Edits<'_>, at: usize, is_world: impl Fn(&Token) -> bool) {
    let token = &code.tokens[at];
    match (&code.tokens[..at], &code.tokens[at + 1..]) {
        (_, [times, right, ..]) if times.is("*") && right.is_word() => edits.touch_up(start(token)..start(right), ""),
        ([.., left, times], _)
            if times.is("*") && left.is_word() && !is_world(left) && !code.is_followed_by(at, "[") =>
        {
            edits.touch_up(end(left)..end(token), "");
        }
        _ => edits.touch_up(token.span.range(), "mat4(1.0)"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn old_chunks_get_their_new_paths() {
        assert_rewrites(
            |code, edits| includes(code, edits, &["common".into()].into()),
            "#include <cc-global>\n#include <cc-local>\n#include <common>\n",
            "#include <builtin/uniforms/cc-global>\n#include <common>\n",
        );
    }

    #[test]
    fn texture_macros_are_spelt_out_unless_they_are_the_authors() {
        assert_rewrites(texture_macros, "CCTextureRGB(map, f(a, b), o);", "o.rgb *= texture(map, f(a, b)).rgb;");
        let own = "void CCTexture (int a, int b, int c) {} void f () { CCTexture(1, 2, 3); }";
        assert_rewrites(texture_macros, own, own);
    }

    #[test]
    fn loose_uniforms_are_split() {
        assert_rewrites(
            one_uniform_a_line,
            "  uniform lowp float a, b[2];\nfloat c, d;",
            "  uniform lowp float a;\n  uniform lowp float b[2];\nfloat c, d;",
        );
    }

    #[test]
    fn inputs_are_renamed_where_no_local_hides_them() {
        assert_rewrites(
            |code, edits| inputs(code, edits, Dialect::V20, "texture"),
            "uniform mat4 proj;\nvoid f () { for (int proj; ; ) proj; p = proj * cc_matWorld * cc_matWorldIT; s.proj = a_uv0; }",
            "void f () { for (int proj; ; ) proj; p = cc_matProj * mat4(1.0); s.proj = a_texCoord; }",
        );
    }
}
