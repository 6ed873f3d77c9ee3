//! An effect or chunk of Creator 3.0 to 3.5, or a 3.x one with words of 2.x in it, as 3.8 wants it.
//!
//! Its header and its uniforms mean what they did, so its materials need no change.

use std::collections::HashSet;

use super::code::{Code, FreeNames, Text, end, start};
use super::names::{self, Renames};
use super::{ConvertProblem, Converted, directives, engine, entry, moved_chunks, notes};
use crate::effect::{self, Effect, Unit};
use crate::glsl::macros::split_definition;
use crate::glsl::tree::SymbolKind;
use crate::glsl::{self, Kind, Token};
use crate::project::Version;
use crate::shader::ShaderStage;
use crate::source::Diagnostic;
use crate::source::edit::{Edits, Overlap};
use crate::words::text;

/// Before it, the effect compiler expanded every `#define` itself, as that of 2.4 does.
const LEAVES_DEFINES_TO_GLSL: Version = Version { major: 3, minor: 5 };
/// Before it, `cc_time.w` was zero.
const FILLS_TIME_W: Version = Version { major: 3, minor: 7 };
/// Where 3.8 binds the sprite's picture. It was 10, then 11.
const SPRITE_BINDING: &str = "12";

/// What the chunk `common` has gained since 3.0, and an author may have written too.
#[rustfmt::skip]
const NEWER_IN_COMMON: &[&str] = &[
    "QUATER_PI", "HALF_PI", "PI4", "INV_QUATER_PI", "INV_HALF_PI", "INV_PI", "INV_PI2", "INV_PI4", "EPSILON_LOWP",
    "EXP_VALUE", "GRAY_VECTOR", "equalf", "equalf_lowp", "equalf_epsilon", "clip", "lerp",
];

/// What the rewrites of one program need to know of the rest.
#[derive(Default)]
struct Context<'a> {
    expanded_defines: bool,
    /// They hide the engine's chunks.
    own_programs: HashSet<&'a str>,
    /// With `cc-local` outside an `#if`, a Sprite is not drawn at all. A mesh needs it.
    drops_local: bool,
    renames: Renames,
}

/// Whether an effect shows any sign of being older than 3.8.
pub fn is_dated(effect: &Effect) -> bool {
    let is_old_include = |include: &effect::Include| {
        include.own.is_none() && (moved_chunks::new_path(&include.name).is_some() || is_retired(&include.name))
    };
    let has_old_words = |tokens: Vec<Token>| {
        tokens.iter().any(|token| {
            token.kind == Kind::Continuation || token.is("gl_FragColor") || is_old_read(token) || token.is("a_uv0")
        }) || old_binding(&tokens).is_some()
            || glsl::directives(&tokens).any(|directive| effect::is_old_annotation(&directive))
    };
    // The engine's chunks include each other too, and are blamed on the author's include.
    let includes = effect.units().flat_map(|unit| &unit.includes);
    includes.filter(|include| include.span.text().contains(&include.name)).any(is_old_include)
        || effect.programs.iter().any(|program| has_old_words(glsl::lex(&program.body)))
}

/// WebGL 2 has neither. Code that asks for `__VERSION__` knows that.
fn is_old_read(token: &Token) -> bool {
    token.is("texture2D") || token.is("textureCube")
}

fn is_retired(chunk: &str) -> bool {
    matches!(chunk, "cc-fog" | "texture")
}

/// `release` is that of its project, if it is in one. With nothing to change, the text is the effect's own.
pub fn upgrade(effect: &Effect, release: Option<Version>) -> Result<Converted, Overlap> {
    let texts =
        Vec::from_iter(effect.programs.iter().map(|program| Text::new(program.body.text().replace("\r\n", "\n"))));
    let codes: Vec<Code<'_>> = texts.iter().map(Text::code).collect();
    let first_mention = |word: &str| authors_tokens(effect).find(|token| token.is(word));
    let mut free = FreeNames(authors_tokens(effect).map(|token| token.text.to_string()).collect());
    let mut context = Context {
        expanded_defines: expanded_defines(release),
        own_programs: effect.programs.iter().map(|program| program.name.as_str()).collect(),
        drops_local: first_mention("cc_spriteTexture").is_some()
            && codes.iter().flat_map(|code| engine::included(code)).any(|include| is_bare_local(&include)),
        renames: clashes_with_common(&codes, &mut free),
    };
    let mut notes = Vec::new();
    if let (Some(old_uv), None) = (first_mention("a_uv0"), first_mention("a_texCoord")) {
        context.renames.insert("a_uv0".into(), "a_texCoord".into());
        notes.push(ConvertProblem::UvWasZero.warning().at(&old_uv.span).with_help(text!(convert_uv_was_zero_help)));
    }
    notes.extend(changed_meanings(effect, release));

    let output = free.take("fragColor");
    let mut edits = Edits::new(&effect.file.text);
    for (program, old) in effect.programs.iter().zip(&texts) {
        let is_in = |unit: &Unit| unit.includes.iter().any(|include| include.name == program.name);
        let stage = match (effect.passes().any(|pass| is_in(&pass.vert)), effect.passes().any(|pass| is_in(&pass.frag)))
        {
            (true, false) => Some(ShaderStage::Vertex),
            (false, true) => Some(ShaderStage::Fragment),
            _ => None,
        };
        let mut new = program_upgraded(old, stage, &context)?;
        if stage == Some(ShaderStage::Fragment) {
            new.rewrite(entry::outputs)?;
            new.rewrite(|code, edits| own_output(code, edits, &output))?;
        }
        if new.as_str() != old.as_str() {
            edits.replace(program.body.range(), new.as_str());
        }
    }
    // A pass may name one of the engine's chunks as its program.
    for unit in effect.units() {
        if let Some(root) = unit.includes.first().filter(|root| root.own.is_none())
            && let Some(path) = moved_chunks::new_path(&root.name)
        {
            edits.replace(unit.span.range(), unit.span.text().replacen(&root.name, &path, 1));
        }
    }
    Ok(Converted { text: edits.apply()?, notes })
}

/// One of a project's own `.chunk` files.
pub fn upgrade_chunk(text: &str, release: Option<Version>) -> Result<String, Diagnostic> {
    let context = Context { expanded_defines: expanded_defines(release), ..Context::default() };
    let old = Text::new(text.replace("\r\n", "\n"));
    let new = program_upgraded(&old, None, &context)?;
    Ok(if new.as_str() == old.as_str() { text.to_owned() } else { super::with_line_ends_of(text, new.as_str()) })
}

fn expanded_defines(release: Option<Version>) -> bool {
    release.is_some_and(|release| release < LEAVES_DEFINES_TO_GLSL)
}

fn authors_tokens(effect: &Effect) -> impl Iterator<Item = &Token> {
    let tokens = effect.units().flat_map(|unit| &unit.tokens);
    // The sprite's sampler may be named only by the engine's chunk.
    tokens.filter(|token| !token.from_engine || token.is("cc_spriteTexture"))
}

fn changed_meanings(effect: &Effect, release: Option<Version>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for program in &effect.programs {
        let tokens = glsl::lex(&program.body);
        if expanded_defines(release) {
            found.extend(notes::redefinitions(&tokens));
        }
        if release.is_some_and(|release| release < FILLS_TIME_W) {
            found.extend(notes::read_of_time_w(&tokens));
        }
    }
    found
}

fn program_upgraded(old: &Text, stage: Option<ShaderStage>, context: &Context<'_>) -> Result<Text, Overlap> {
    let mut text = old.code().rewritten(|code, edits| includes(code, edits, stage, context))?;
    text.rewrite(|code, edits| macros(code, edits, context.expanded_defines))?;
    text.rewrite(|code, edits| {
        if let Some(number) = old_binding(code.tokens) {
            edits.replace(number.span.range(), SPRITE_BINDING);
        }
        if context.drops_local {
            engine::drop_world_matrices(code, edits);
        }
    })?;
    text.rewrite(|code, edits| {
        for token in code.tokens {
            if let Some(new) = context.renames.get(token.text.as_str()) {
                edits.replace(token.span.range(), new);
            } else if is_old_read(token) && !code.mentions("__VERSION__") {
                edits.replace(token.span.range(), "texture");
            }
        }
    })?;
    Ok(text)
}

fn is_bare_local(include: &engine::Included) -> bool {
    !include.is_guarded && matches!(include.name.as_str(), "cc-local" | "builtin/uniforms/cc-local")
}

fn includes(code: &Code<'_>, edits: &mut Edits<'_>, stage: Option<ShaderStage>, context: &Context<'_>) {
    for include in engine::included(code) {
        let name = include.name.as_str();
        let path = match (name, stage) {
            _ if context.own_programs.contains(name) => continue,
            _ if name == "texture" || (context.drops_local && is_bare_local(&include)) => {
                edits.remove(include.bytes);
                continue;
            }
            ("cc-fog", Some(ShaderStage::Vertex)) => Some("legacy/fog-vs".to_owned()),
            ("cc-fog", Some(ShaderStage::Fragment)) => Some("legacy/fog-fs".to_owned()),
            _ => moved_chunks::new_path(name),
        };
        let Some(path) = path else { continue };
        let mut lines = format!("#include <{path}>");
        if name == "common" && code.mentions("decode32") {
            lines += &format!("\n{}#include <common/data/unpack>", edits.indent(include.bytes.start));
        }
        edits.replace(include.bytes, lines);
    }
}

/// Since 3.5, `#pragma define` is a macro that the effect compiler expands, and an annotation is `define-meta`.
fn macros(code: &Code<'_>, edits: &mut Edits<'_>, expanded_defines: bool) {
    let mut compile_time = HashSet::new();
    if expanded_defines {
        compile_time = directives::compile_time_macros(code, true);
    }
    for (directive, range) in code.directives() {
        if directive.name == "pragma" && effect::is_old_annotation(&directive) {
            edits.insert(end(&directive.arguments[0]), "-meta");
        } else if directive.name == "define"
            && let Some((name, parameters, body @ [_, ..])) = split_definition(directive.arguments)
            && (compile_time.contains(name.text.as_str())
                || (expanded_defines && parameters.is_some())
                || body.iter().any(|token| token.kind == Kind::Continuation))
        {
            edits.replace(range.start..start(name), "#pragma define ");
        }
    }
}

/// The number in `binding = 10) uniform sampler2D cc_spriteTexture`, unless it is 3.8's.
fn old_binding(tokens: &[Token]) -> Option<&Token> {
    let run = tokens.windows(7).find(|run| run[0].is("binding") && run[6].is("cc_spriteTexture"))?;
    (!run[2].is(SPRITE_BINDING)).then_some(&run[2])
}

/// WebGL 2 has no `gl_FragColor`. The `main` that Creator writes round an entry function has an output already.
fn own_output(code: &Code<'_>, edits: &mut Edits<'_>, name: &str) {
    if !code.mentions("gl_FragColor") || code.mentions("__VERSION__") {
        return;
    }
    let at = entry::above_functions(code);
    let qualifiers = if code.functions("main").is_empty() { "" } else { "layout(location = 0) out " };
    edits.insert(at, format!("{}{qualifiers}vec4 {name};\n\n", edits.indent(at)));
    for token in code.tokens.iter().filter(|token| token.is("gl_FragColor")) {
        edits.replace(token.span.range(), name);
    }
}

fn clashes_with_common(codes: &[Code<'_>], free: &mut FreeNames) -> Renames {
    let mut renames = Renames::new();
    for code in codes.iter().filter(|code| engine::included(code).iter().any(|include| include.name == "common")) {
        for symbol in &code.tree.symbols {
            let name = symbol.name.text.as_str();
            // A macro that takes arguments leaves a variable of its name alone.
            let is_safe = matches!(symbol.kind, SymbolKind::Variable(_)) && name.starts_with(char::is_lowercase);
            if NEWER_IN_COMMON.contains(&name) && !is_safe && !renames.contains_key(name) {
                renames.insert(name.to_owned(), names::own_name(name, free));
            }
        }
    }
    renames
}
