//! What the old engine supplied, as Creator 3.8 supplies it: chunks, matrices, the sprite's picture and its UVs.

use std::collections::HashSet;

use super::code::{Code, end, range, start};
use super::edits::Edits;
use crate::effect::Dialect;
use crate::glsl::declarations::Storage;
use crate::glsl::{Token, closing, join, split_on};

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

/// `programs` are the names of the effect's own, which hide the engine's chunks.
pub fn includes(code: &Code, programs: &HashSet<String>) -> String {
    let mut edits = code.edits();
    for (directive, range) in code.directives().filter(|(directive, _)| directive.name == "include") {
        let written = join(directive.arguments);
        let name = written.trim_matches(['<', '>', '"', ' ']).trim_end_matches(".inc");
        match CHUNKS.iter().find(|(old, _)| *old == name && !programs.contains(name)) {
            Some((_, Some(new))) => edits.replace(range, format!("#include <{new}>")),
            Some((_, None)) => edits.remove(range),
            None => {}
        }
    }
    edits.apply()
}

/// Spells out the 2.x macros `CCTexture(picture, at, pixel)` and `CCTextureRGB`.
pub fn texture_macros(code: &Code) -> String {
    let mut edits = code.edits();
    let words: HashSet<&str> = code.all.iter().map(|token| token.text.as_str()).collect();
    let is_own = |at: usize| at > 0 && (code.all[at - 1].is("define") || code.all[at - 1].is("void"));
    for (at, call) in code.all.iter().enumerate().filter(|(_, own)| own.is("CCTexture") || own.is("CCTextureRGB")) {
        if is_own(at) {
            return code.text().into();
        }
        let Some(close) = closing(&code.all, at + 1).filter(|close| *close > at + 1) else { continue };
        let [picture, place, pixel] = split_on(&code.all[at + 2..close], ",")[..] else { continue };
        let [picture, place, pixel] = [picture, place, pixel].map(|tokens| code.text()[range(tokens)].trim());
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
        let last = code.all.get(close + 1).filter(|next| next.is(";")).unwrap_or(&code.all[close]);
        edits.replace(start(call)..end(last), statements);
    }
    edits.apply()
}

/// Gives each loose uniform a declaration of its own, for later rewrites to move or remove.
pub fn one_uniform_a_line(code: &Code) -> String {
    let mut edits = code.edits();
    for item in code.items().iter().filter(|item| code.tokens[item.range.clone()].iter().all(|own| !own.is("{"))) {
        let [first, rest @ ..] = item.variables() else { continue };
        let from = start(&code.tokens[item.range.start]);
        let opening = format!(";\n{}{}", edits.indent(from), &code.text()[from..start(first.name)]);
        for variable in rest.iter().filter(|variable| variable.qualifiers.storage == Storage::Uniform) {
            let at = code.tokens.partition_point(|token| start(token) < start(variable.name));
            edits.replace(start(&code.tokens[at - 1])..start(variable.name), opening.clone());
        }
    }
    edits.apply()
}

/// Renames the engine's inputs, and drops the declarations that a chunk now makes.
pub fn inputs(code: &Code, dialect: Dialect, sprite_sampler: &str) -> String {
    let (old, new) = (dialect.rules(), Dialect::V3.rules());
    let mut edits = code.edits();
    let mut renamed = vec![
        (sprite_sampler, new.sprite_sampler),
        (old.uv_attribute, new.uv_attribute),
        ("CC_USE_ALPHA_ATLAS_TEXTURE", "CC_USE_EMBEDDED_ALPHA"),
    ];
    for item in code.items() {
        let [variable] = item.variables() else { continue };
        let (name, range) = (variable.name.text.as_str(), code.range_of(&item));
        if variable.qualifiers.storage != Storage::Uniform || code.tokens[item.range.clone()].iter().any(|t| t.is("{"))
        {
            continue;
        }
        let matrix = MATRICES_2_0.iter().find(|(own, _)| *own == name && variable.ty.is("mat4"));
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
    for at in code.global_words().into_iter().filter(|at| !code.is_followed_by(*at, "(")) {
        let token = &code.all[at];
        let name = renamed.iter().find(|(own, _)| token.is(own)).map_or(token.text.as_str(), |(_, new)| new);
        if matches!(name, "cc_matWorld" | "cc_matWorldIT") {
            drop_identity(&code.all, at, &mut edits);
        } else if name != token.text {
            edits.replace(token.span.range(), name);
        }
    }
    edits.apply()
}

/// A Sprite's vertices are already in world space, so its world matrix is the identity.
fn drop_identity(tokens: &[Token], at: usize, edits: &mut Edits<'_>) {
    let is = |index: usize, text: &str| tokens.get(index).is_some_and(|token| token.is(text));
    if is(at + 1, "*") && tokens.get(at + 2).is_some_and(Token::is_word) {
        edits.replace(start(&tokens[at])..start(&tokens[at + 2]), "");
    } else if at > 1 && is(at - 1, "*") && tokens[at - 2].is_word() && !is(at + 1, "[") {
        edits.replace(end(&tokens[at - 2])..end(&tokens[at]), "");
    } else {
        edits.replace(tokens[at].span.range(), "mat4(1.0)");
    }
}
