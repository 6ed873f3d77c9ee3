//! Reads at a level, at an offset or by texel, and a texture's size.

use super::functions::unless_webgl1;
use super::plan::Plan;
use super::program::Program;
use super::sizes;
use crate::glsl::Base;
use crate::glsl::tree::ExpressionId;
use crate::shader::ShaderStage;

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    // Where WebGL 1 is all that there is, no such code ever drew.
    if !program.dialect.rules().prefers_webgl2() {
        return;
    }
    for expression in &program.tree.expressions {
        let Some((name, arguments)) = program.built_in_call(expression) else { continue };
        let at = expression.range.start;
        match (name, arguments) {
            ("textureLod" | "textureGrad", _) if program.stage == ShaderStage::Fragment => {
                if !program.unit.includes.iter().any(|include| include.name.ends_with("texture-lod")) {
                    plan.need(at, "#include <common/texture/texture-lod>".into());
                }
                plan.rename(at, &name.replace("texture", "fragTexture"));
            }
            ("textureOffset", [_, _, _]) => plan.expression(at, expression, |site| {
                let [sampler, uv, offset] = &site.arguments(arguments)?[..] else { return None };
                Some(format!("texture({sampler}, ({uv}) + vec2({offset}) / vec2(textureSize({sampler}, 0)))"))
            }),
            ("texelFetchOffset", [_, _, _, _]) => plan.expression(at, expression, |site| {
                let [sampler, texel, level, offset] = &site.arguments(arguments)?[..] else { return None };
                Some(format!("texelFetch({sampler}, ({texel}) + ({offset}), {level})"))
            }),
            ("textureSize" | "texelFetch", [sampler, ..]) => {
                let Some(sampler) = global_sampler(program, *sampler) else { continue };
                let (helper, code) = sized_helper(program, name);
                let size = program.helper_name(&sizes::uniform_name(sampler));
                let comment = format!("// {size}: WebGL 1 cannot ask a texture for its size.");
                plan.need(at, format!("{comment}\nuniform {}{sampler} {{ vec2 {size}; }};", sizes::BLOCK));
                plan.need(at, code);
                plan.expression(at, expression, |site| {
                    Some(format!("{helper}({}, {size})", site.arguments(arguments)?.join(", ")))
                });
            }
            _ => {}
        }
    }
}

/// A parameter may stand for any sampler, so its size has no one name.
fn global_sampler<'a>(program: &Program<'a>, sampler: ExpressionId) -> Option<&'a str> {
    let ([name], own) = (program.tree.tokens_of(sampler), &program.tree[sampler]) else { return None };
    let is_global = program.tree.is_global_word(own.range.start);
    (is_global && own.ty.base == Base::Sampler("sampler2D")).then_some(name.text.as_str())
}

/// Its name and its code.
fn sized_helper(program: &Program<'_>, function: &str) -> (String, String) {
    let at_level = "max(floor(size / exp2(float(level))), 1.0)";
    let (wanted, returns, texel, body) = if function == "textureSize" {
        (
            "sizeInTexels",
            "ivec2",
            "",
            unless_webgl1("textureSize(picture, level)", &format!("return ivec2({at_level});")),
        )
    } else {
        let fallback = format!("return texture(picture, (vec2(texel) + 0.5) / {at_level});");
        ("readTexel", "vec4", "ivec2 texel, ", unless_webgl1("texelFetch(picture, texel, level)", &fallback))
    };
    let name = program.helper_name(wanted);
    let head = format!("{returns} {name} (sampler2D picture, {texel}int level, vec2 size)");
    let code = format!("// {name}: WebGL 1 has no `{function}`.\n{head} {body}");
    (name, code)
}
