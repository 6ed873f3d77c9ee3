//! Turns each read of the sprite at a UV into a read of the lone image at a place.

use crate::effect::Effect;
use crate::fix::Reason;
use crate::fix::code::{Call, Code};
use crate::fix::draft::Patch;
use crate::fix::flow::Flow;
use crate::fix::layout::indent;
use crate::frame::FRAGMENT_PROGRAM;
use crate::glsl::words;

/// It stands for the engine's helper, which an ETC1 texture needs for its alpha.
const SEPARATED: &str = "fxReadSeparated";
const SEPARATED_CODE: &str = "
vec4 fxReadSeparated (sampler2D picture, highp vec2 place) {
  return CCSampleWithAlphaSeparated(picture, fxImageUv(place)) * fxImageCover(place);
}";
/// A read at what one of these gives has been through the frame already.
const FRAME_UVS: [&str; 4] = ["fxImageUv", "fxTextureUv", "fxWrappedUv", "fxInside"];
/// With no script the frame is the whole texture, whose size only the sampler knows.
const IF_WHOLE: &str = "(v_fxMode.z < 0.5 ? ";

pub struct Read {
    pub call: Call,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Separated,
    /// With a bias, a level or gradients.
    Detailed,
    /// 2.x's macros, which multiply these components of their third argument.
    Multiplying(&'static str),
    Size,
}

/// Outer ones first. Each has at least two arguments.
pub fn of_sprite(code: &Code<'_>, sprite: &Flow) -> Vec<Read> {
    let mut reads = Vec::new();
    for call in code.calls() {
        let [sampler, _, ..] = &call.arguments[..] else { continue };
        if code.sole_name(sampler).is_some_and(|sampler| sprite.is_held_at(code, sampler))
            && code.callees(&call).next().is_none()
            && let Some(form) = form_of(code, &call)
        {
            reads.push(Read { call, form });
        }
    }
    reads
}

fn form_of(code: &Code<'_>, call: &Call) -> Option<Form> {
    let tokens = code.tree.tokens;
    let mut name = &tokens[call.name];
    // As in `#define tex2D texture`.
    if let Some(alias) =
        code.routines.iter().find(|routine| routine.name.text == name.text && routine.parameters.is_none())
    {
        name = &tokens[code.sole_name(alias.macro_body.as_ref()?)?];
    }
    let modern = words::modern_texture_function(&name.text);
    Some(match (modern.as_deref().unwrap_or(&name.text), call.arguments.len()) {
        ("texture", 2) => Form::Plain,
        ("CCSampleWithAlphaSeparated", 2) => Form::Separated,
        ("texture" | "textureLod" | "textureGrad" | "fragTextureLod" | "fragTextureGrad", _) => Form::Detailed,
        ("CCTexture", 3) => Form::Multiplying(""),
        ("CCTextureRGB", 3) => Form::Multiplying(".rgb"),
        ("textureSize", 2) => Form::Size,
        _ => return None,
    })
}

pub fn through_frame(effect: &Effect, code: &Code<'_>, sprite: &Flow) -> Result<Patch, Reason> {
    let tokens = code.tree.tokens;
    let mut reads = of_sprite(code, sprite);
    reads.retain(|read| !FRAME_UVS.contains(&tokens[read.call.arguments[1].start].text.as_str()));
    let mut patch = Patch::default();
    for read in reads.iter().rev() {
        rewrite(code, read, &mut patch)?;
        keep_callees(effect, code, read.call.name, &mut patch);
    }
    if !reads.is_empty() && !code.unit.includes.iter().any(|include| include.name == FRAGMENT_PROGRAM) {
        code.add_includes(&mut patch, &[format!("#include <{FRAGMENT_PROGRAM}>")]);
    }
    if reads.iter().any(|read| read.form == Form::Separated) && !code.mentions(SEPARATED) {
        code.add_declarations(&mut patch, &[SEPARATED_CODE.into()]);
    }
    Ok(patch)
}

fn rewrite(code: &Code<'_>, Read { call, form }: &Read, patch: &mut Patch) -> Result<(), Reason> {
    let tokens = code.tree.tokens;
    let (name, whole) = (&tokens[call.name].span, code.span(&(call.name..call.close + 1)));
    // Gives the place's text, with the reads inside it rewritten.
    let through_uv = |patch: &mut Patch| {
        let span = code.span(&call.arguments[1]);
        let place = patch.take_text(&span)?;
        patch.replace(&span, format!("fxImageUv({place})"));
        Ok::<_, Reason>(place)
    };
    match form {
        Form::Plain => patch.replace(name, "fxReadImage"),
        Form::Separated => patch.replace(name, SEPARATED),
        Form::Size if name.file.text[..name.range().start].ends_with(IF_WHOLE) => {}
        Form::Size => patch.surround(&whole, IF_WHOLE, " : ivec2(fxSize()))"),
        Form::Detailed => {
            let place = through_uv(patch)?;
            patch.surround(&whole, "(", &format!(" * fxImageCover({place}))"));
        }
        Form::Multiplying(components) => {
            let place = through_uv(patch)?;
            let color = code.span(&call.arguments[2]);
            let mut lines = vec![format!("{}{components} *= fxImageCover({place});", color.text())];
            let texel = format!("{}_tmp", code.span(&call.arguments[0]).text());
            if code.mentions(&texel) {
                lines.push(format!("{texel} *= fxImageCover({place});"));
            }
            let end = call.close + usize::from(tokens.get(call.close + 1).is_some_and(|next| next.is(";")));
            // The engine's macro ends in a directive, which swallows the rest of its line.
            match code
                .routines
                .iter()
                .any(|routine| routine.macro_body.as_ref().is_some_and(|body| body.contains(&end)))
            {
                true => patch.replace(&crate::check::fixes::before(name), format!("{} ", lines[0])),
                false => code.add_lines_after(patch, end, indent(name), &lines),
            }
        }
    }
    Ok(())
}

/// Creator 3.x drops a function that only a `#define` calls, but expands a `#pragma define` first.
fn keep_callees(effect: &Effect, code: &Code<'_>, token: usize, patch: &mut Patch) {
    let around =
        code.routines.iter().find(|routine| routine.macro_body.as_ref().is_some_and(|body| body.contains(&token)));
    let Some(routine) = around else { return };
    let directive = &code.tree.tokens[routine.range.start + 1];
    let is_defined_once = code.routines.iter().filter(|other| other.name.text == routine.name.text).count() == 1;
    if directive.is("define") && is_defined_once && !effect.dialect.rules().expands_plain_defines {
        patch.replace(&directive.span, "pragma define");
    }
}
