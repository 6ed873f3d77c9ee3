//! Code pasted from another tool gets this engine's way to say the same. The usual cure, to declare the name, would
//! compile and then read zero for ever.

mod names;
mod sprite;

use std::collections::HashMap;

use self::names::{Equivalent, OWN_OLDER_TOOL, PLAINLY_NAMING_TOOL, look_up};
use super::is_syntax_error;
use crate::effect::{self, Pass, Rules};
use crate::glsl::tree::{ItemKind, Meaning, Storage};
use crate::glsl::{Token, Tree, closing, words};
use crate::shader::ShaderStage;
use crate::source::{Diagnostic, Span};
use crate::words::{Text, text};

type Edit = (Span, String);

/// Replaces the help and the fix of each error that is about another tool's name in this pass.
pub fn with_equivalents(found: &mut [Diagnostic], pass: &Pass, rules: &'static Rules) {
    let mut errors_at: HashMap<(usize, usize), Vec<usize>> = HashMap::new();
    for (index, fault) in found.iter().enumerate() {
        if let Some(span) = &fault.span
            && fault.is_error()
        {
            errors_at.entry(place(span)).or_default().push(index);
        }
    }
    if errors_at.is_empty() {
        return;
    }
    for (unit, stage) in [(&pass.vert, ShaderStage::Vertex), (&pass.frag, ShaderStage::Fragment)] {
        let mut program = None;
        for (at, token) in unit.tokens.iter().enumerate() {
            for index in errors_at.get(&place(&token.span)).into_iter().flatten() {
                let fault = &mut found[*index];
                // After a type that it does not know, a compiler stumbles on the next word.
                let follows_type = at > 0 && is_syntax_error(fault) && is_foreign_type(&unit.tokens[at - 1..]);
                let precedes_hint = token.is(":") && is_syntax_error(fault) && at + 1 < unit.tokens.len();
                let name = if precedes_hint { at + 1 } else { at - usize::from(follows_type) };
                if token.from_engine || look_up(&unit.tokens[name].text).is_none() {
                    continue;
                }
                program.get_or_insert_with(|| Code::new(&unit.tokens, stage, pass, rules)).advise(fault, name);
            }
        }
    }
}

/// The file, by its address, and where the span starts in it.
fn place(span: &Span) -> (usize, usize) {
    (std::sync::Arc::as_ptr(&span.file).addr(), span.range().start)
}

/// `half` may also be a variable's name, which is another mistake.
fn is_foreign_type(tokens: &[Token]) -> bool {
    let [name, next, ..] = tokens else { return false };
    matches!(look_up(&name.text), Some((_, Equivalent::Type(_)))) && (next.is_word() || next.is("("))
}

/// One program as its author wrote it.
struct Code<'a> {
    tree: Tree<'a>,
    pass: &'a Pass,
    rules: &'static Rules,
    is_framed: bool,
    /// The input that means what other tools call the UV.
    uv: Option<String>,
}

impl<'a> Code<'a> {
    fn new(tokens: &'a [Token], stage: ShaderStage, pass: &'a Pass, rules: &'static Rules) -> Self {
        let (tree, is_framed) = (Tree::parse(tokens), sprite::is_framed(pass));
        let source = if is_framed { sprite::PLACE } else { rules.uv_attribute };
        let uv = match &sprite::inputs_from(source, &tree, stage, pass)[..] {
            [only] => Some(only.clone()),
            _ => None,
        };
        Self { tree, pass, rules, is_framed, uv }
    }

    fn advise(&self, fault: &mut Diagnostic, at: usize) {
        let name = self.tree.tokens[at].text.as_str();
        let declaration = self.loose_uniform(at);
        if declaration.is_none() && self.tree.symbol_at(at).is_some() {
            return;
        }
        let Some((tool, equivalent, _)) = self.entry(at) else { return };
        let may_be_own = declaration.is_some() || fault.fix.is_some() || self.rules.scripts_set_uniforms;
        if (tool == PLAINLY_NAMING_TOOL && may_be_own) || (tool == OWN_OLDER_TOOL && !self.rules.marks_sprite_sampler) {
            return;
        }
        let Some(advice) = self.advice(equivalent, at) else { return };
        let help = match declaration {
            // Moving it into a block is the cure for this one.
            Some(_) if matches!(equivalent, Equivalent::Property(_)) => return,
            Some(_) => text!(shader_foreign_uniform_help, name, tool, advice),
            None => text!(shader_foreign_name_help, name, tool, advice),
        };
        *fault = fault.clone().with_help(help);
        fault.fix = None;
        if let Some(mut edits) = self.edits(at).and_then(|edits| self.with_framed_reads(edits, equivalent))
            && let Some(code) = self.replacement(equivalent)
        {
            edits.extend(declaration.map(|span| (span, String::new())));
            *fault = fault.clone().with_fix(text!(shader_change_to_code, code), edits);
        }
    }

    /// The whole statement, if the token declares a uniform by itself that no property sets.
    fn loose_uniform(&self, at: usize) -> Option<Span> {
        let item = self.tree.item_at(at).filter(|item| matches!(item.kind, ItemKind::Variables(_)))?;
        let [variable] = item.variables() else { return None };
        let is_unset = variable.storage() == Storage::Uniform
            && self.tree.index_of(variable.name) == at
            && !words::is_sampler(&variable.ty.text)
            && !self.pass.properties.iter().any(|property| variable.name.is(property.uniform()));
        let tokens = &self.tree.tokens[item.range.clone()];
        if is_unset { Some(tokens.first()?.span.to(&tokens.last()?.span)) } else { None }
    }

    /// The tool, the equivalent, and how many tokens that stands for.
    fn entry(&self, at: usize) -> Option<(&'static str, Equivalent, usize)> {
        if let [name, dot, component, ..] = &self.tree.tokens[at..]
            && dot.is(".")
            && let Some((tool, equivalent)) = look_up(&format!("{}.{}", name.text, component.text))
        {
            return Some((tool, equivalent, 3));
        }
        look_up(&self.tree.tokens[at].text).map(|(tool, equivalent)| (tool, equivalent, 1))
    }

    fn advice(&self, equivalent: Equivalent, at: usize) -> Option<Text> {
        use Equivalent::*;
        let (rules, token) = (self.rules, &self.tree.tokens[at]);
        let is_glsl = matches!(equivalent, Word(_) | Type(_) | Call { .. } | TextureRead | Code(_));
        // Such a file has Shadertoy's inputs, and none of the engine's.
        if !is_glsl && effect::is_shadertoy_path(&token.span.file.path) {
            return None;
        }
        let write = |code: &str| text!(shader_foreign_write, code);
        Some(match (equivalent, self.replacement(equivalent)) {
            (Type(_), _) if !is_foreign_type(&self.tree.tokens[at..]) => return None,
            (Call { function, more }, _) => write(&format!("{function}(x, {more})")),
            (Sprite, _) if self.is_framed => write(&format!("{}({}, uv)", sprite::READ, rules.sprite_sampler)),
            (Clock(_) | Screen(_), Some(code)) => text!(shader_foreign_global, code),
            (_, Some(code)) | (Code(code), _) => write(code),
            (Clock(_), None) => text!(shader_foreign_no_clock),
            (Uv, None) if self.is_framed => text!(shader_foreign_pass_on, attribute = sprite::PLACE),
            (Uv, None) => text!(shader_foreign_pass_on, attribute = rules.uv_attribute),
            (NodeColor, None) => text!(shader_foreign_pass_on, attribute = "a_color"),
            (Output, _) if self.pass.frag.entry.is_some() => text!(shader_foreign_return),
            (Output, _) => write("gl_FragColor"),
            (Canvas, _) => text!(shader_foreign_canvas),
            (Property(ty), _) => text!(shader_foreign_property, ty),
            (Screen(_), None) => text!(shader_foreign_property, ty = "vec2"),
            (Texture, _) => text!(shader_foreign_texture),
            (PassState, _) => text!(shader_foreign_pass_state),
            (Hint, _) => text!(shader_foreign_hint),
            (Backdrop, _) => text!(shader_foreign_backdrop),
            (Word(_) | Type(_) | TextureRead | Sprite, None) => return None,
        })
    }

    /// What can take the name's place just as it stands.
    fn replacement(&self, equivalent: Equivalent) -> Option<&str> {
        use Equivalent::*;
        match equivalent {
            Word(code) | Type(code) | Call { function: code, .. } => Some(code),
            TextureRead => Some(if self.rules.es300_syntax { "texture" } else { "texture2D" }),
            Clock(code) if !self.rules.scripts_set_uniforms => Some(code),
            Screen(code) if self.rules.fills_screen_values => Some(code),
            Sprite => Some(self.rules.sprite_sampler),
            Uv => self.uv.as_deref(),
            _ => None,
        }
    }

    /// For every use of the name, since a compiler reports only the first. Nothing if one cannot be changed.
    fn edits(&self, first: usize) -> Option<Vec<Edit>> {
        let tokens = self.tree.tokens;
        let (name, symbol) = (&tokens[first].text, self.tree.symbol_at(first).map(|symbol| symbol.name));
        let mut edits = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_use = token.is(name)
                && !token.from_engine
                && !tokens[..at].last().is_some_and(|before| before.is("."))
                && !matches!(self.tree.meaning(at), Meaning::Declares(_))
                && self.tree.symbol_at(at).map(|symbol| symbol.name) == symbol;
            if !is_use {
                continue;
            }
            let (_, equivalent, length) = self.entry(at)?;
            let written = as_written(token)?.to(as_written(&tokens[at + length - 1])?);
            edits.push((written, self.replacement(equivalent)?.to_owned()));
            if let Equivalent::Call { more, .. } = equivalent {
                let last_argument = &tokens[closing(tokens, at + 1)? - 1];
                edits.push((as_written(last_argument)?.after(), format!(", {more}")));
            }
        }
        // The body of a macro is met at each of its calls.
        edits.sort_by_key(|(span, _)| (place(span), span.range().end));
        edits.dedup();
        Some(edits)
    }
}

fn as_written(token: &Token) -> Option<&Span> {
    token.written().filter(|span| span.text() == token.text)
}
