//! What another tool's UV and picture are here. In an effect that reads its frame, the UV is a place in the image, and
//! a plain read there would draw the whole atlas.

use std::collections::HashSet;

use super::names::{Equivalent, look_up};
use super::{Code, Edit, as_written};
use crate::effect::{self, Pass};
use crate::glsl::tree::{Meaning, Storage};
use crate::glsl::{Token, Tree, closing, split_on};
use crate::shader::ShaderStage;

pub const PLACE: &str = "fxPlace";
pub const READ: &str = "fxReadImage";
const FRAMED_READS: [&str; 2] = [READ, "fxReadSprite"];
const PLAIN_READS: [&str; 3] = ["texture", "texture2D", "tex2D"];
/// They give a point of the texture, which a plain read is right to take.
const TO_TEXTURE: [&str; 4] = ["fxTextureUv", "fxImageUv", "fxWrappedUv", "fxInside"];

pub fn is_framed(pass: &Pass) -> bool {
    !effect::is_shadertoy_path(&pass.frag.span.file.path) && pass.vert.tokens.iter().any(|token| token.is(PLACE))
}

/// The `vec2` inputs that are `source`, or that the vertex program sets to it.
pub fn inputs_from(source: &str, tree: &Tree<'_>, stage: ShaderStage, pass: &Pass) -> Vec<String> {
    let mut copies = HashSet::from([source]);
    if stage == ShaderStage::Fragment {
        for statement in pass.vert.tokens.split(|token| token.is(";")) {
            let value = match statement {
                [value @ .., dot, part] if dot.is(".") && (part.is("xy") || part.is("st")) => value,
                whole => whole,
            };
            if let [.., name, equals, value] = value
                && equals.is("=")
                && value.is(source)
            {
                copies.insert(&name.text);
            }
        }
    }
    let is_input = |storage| matches!(storage, Storage::In | Storage::Varying);
    let inputs = tree.globals().filter(|global| is_input(global.storage()) && global.ty.is("vec2"));
    let mut names: Vec<_> = inputs.map(|input| input.name.text.to_string()).collect();
    names.retain(|name| copies.contains(name.as_str()));
    names.dedup();
    names
}

impl Code<'_> {
    /// Makes each pasted read of the sprite go through the frame. Nothing if it is unsure what a read is given.
    pub(super) fn with_framed_reads(&self, mut edits: Vec<Edit>, equivalent: Equivalent) -> Option<Vec<Edit>> {
        if !self.is_framed || !matches!(equivalent, Equivalent::Sprite | Equivalent::Uv | Equivalent::TextureRead) {
            return Some(edits);
        }
        let tokens = self.tree.tokens;
        let has_read = self.tree.function_names().any(|name| name.is(READ));
        let raw_uvs = inputs_from(self.rules.uv_attribute, &self.tree, ShaderStage::Fragment, self.pass);
        let is_in_texture =
            |token: &Token| TO_TEXTURE.contains(&token.text.as_str()) || raw_uvs.iter().any(|uv| token.is(uv));
        let mut reads = Vec::new();
        for at in (2..tokens.len()).filter(|at| self.is_sprite(*at)) {
            let function = &tokens[at - 2];
            if FRAMED_READS.contains(&function.text.as_str()) {
                continue;
            }
            let is_read = tokens[at - 1].is("(") && PLAIN_READS.contains(&function.text.as_str());
            let end = if is_read { closing(tokens, at - 1)? } else { at };
            if tokens[at..end].iter().any(is_in_texture)
                && !(at..end).any(|at| self.foreign(at) == Some(Equivalent::Uv))
            {
                continue;
            }
            let mut call = if is_read { at - 2..end } else { at..at + 1 };
            let is_pasted = call.any(|at| self.foreign(at).is_some());
            if is_pasted && is_read && has_read && split_on(&tokens[at..end], ",").len() == 2 {
                if tokens[at..end].iter().any(is_in_texture) {
                    return None;
                }
                reads.push(as_written(function)?.clone());
            } else if is_pasted || equivalent == Equivalent::Uv {
                return None;
            }
        }
        let starts: HashSet<_> = reads.iter().map(super::place).collect();
        edits.retain(|(span, _)| !starts.contains(&super::place(span)));
        edits.extend(reads.into_iter().map(|span| (span, READ.to_owned())));
        edits.sort_by_key(|(span, _)| super::place(span));
        edits.dedup();
        Some(edits)
    }

    /// Whether the author uses the sprite's sampler there, by any name. In 2.x a function has that name too.
    fn is_sprite(&self, at: usize) -> bool {
        let tokens = self.tree.tokens;
        let is_own = tokens[at].is(self.rules.sprite_sampler)
            && matches!(self.tree.meaning(at), Meaning::Uses(_) | Meaning::Free)
            && !tokens.get(at + 1).is_some_and(|next| next.is("("));
        !tokens[at].from_engine && (is_own || self.foreign(at) == Some(Equivalent::Sprite))
    }

    /// If the token is another tool's name for the sprite, the UV or a read.
    fn foreign(&self, at: usize) -> Option<Equivalent> {
        if self.tree.meaning(at) != Meaning::Free {
            return None;
        }
        let (_, equivalent) = look_up(&self.tree.tokens[at].text)?;
        matches!(equivalent, Equivalent::Sprite | Equivalent::Uv | Equivalent::TextureRead).then_some(equivalent)
    }
}
