//! The merged effect's own programs, round the layers' sections.

use std::cmp::Reverse;

use super::Layer;
use super::layout::indented;
use super::reads::Readers;
use super::section::Section;
use super::writer::Uniform;
use crate::effect::state::Factor;
use crate::effect::{Dialect, PassState};
use crate::frame::{FRAGMENT_PROGRAM, PER_SPRITE_BLOCK, VERTEX_PROGRAM};
use crate::glsl::Scalar;

/// How many numbers of its own a sprite's vertices carry.
const PER_SPRITE_NUMBERS: usize = 4;

const CLEAR_OUTSIDE: &str = "\
// Clear past the image's edge, for a layer that draws round what is below it.
vec4 clearOutside (vec4 color, vec2 place) {
  vec2 depth = min(place, 1.0 - place) * fxSize();
  vec2 cover = v_fxMode.y > 0.5 ? step(0.0, depth) : clamp(depth + 0.5, 0.0, 1.0);
  return vec4(color.rgb, color.a * cover.x * cover.y);
}

";

/// The uniforms that travel with each sprite: first those that clips move, then the smallest that the layers ask for.
pub fn per_sprite<'s>(layers: &[Layer<'_>], sections: &'s [Section]) -> Vec<&'s Uniform> {
    let mut wanted = Vec::new();
    for (layer, section) in layers.iter().zip(sections) {
        for uniform in &section.uniforms {
            let is_in_clip = layer.material.clips.values().any(|clip| clip.keys.contains_key(&uniform.own_name));
            let is_plain = uniform.ty.is_some_and(|ty| ty.scalar == Scalar::Float && ty.columns == 1 && ty.rows != 3);
            if (is_in_clip || uniform.is_per_sprite) && is_plain && !uniform.is_array && !uniform.moves_the_quad {
                wanted.push((!is_in_clip, uniform));
            }
        }
    }
    wanted.sort_by_key(|(is_optional, uniform)| (*is_optional, size_of(uniform)));
    let (mut chosen, mut spare) = (Vec::new(), PER_SPRITE_NUMBERS);
    for (_, uniform) in wanted {
        if size_of(uniform) <= spare {
            spare -= size_of(uniform);
            chosen.push(uniform);
        }
    }
    chosen.sort_by_key(|uniform| Reverse(size_of(uniform)));
    chosen
}

fn size_of(uniform: &Uniform) -> usize {
    uniform.ty.map_or(0, |ty| ty.components())
}

pub struct Programs<'a> {
    pub sections: &'a [Section],
    /// For each section, how the one above reads it.
    pub readers: &'a [Readers],
    pub per_sprite: &'a [&'a Uniform],
    pub wish_uniforms: &'a [String],
    pub state: &'a PassState,
    pub dialect: Dialect,
}

impl Programs<'_> {
    pub fn text(&self) -> String {
        let program = |name: &str, code: String| format!("CCProgram {name} %{{\n{}}}%\n", indented(&code));
        program("stack-vs", self.vertex()) + "\n" + &program("stack-fs", self.fragment())
    }

    fn vertex(&self) -> String {
        let uv = self.dialect.rules().uv_attribute;
        let mut code =
            self.opening(VERTEX_PROGRAM) + &format!("in vec3 a_position;\nin vec2 {uv};\nin vec4 a_color;\n\n");
        code += &self.varyings("out");
        let mut body = format!("fxReadFrame(a_position, {uv});\nv_stackPlace = fxPlace;\nv_stackColor = a_color;\n");
        if self.needs_position() {
            body += "v_stackPosition = fxPosition;\n";
        }
        if !self.per_sprite.is_empty() {
            code += "// Sprites that differ only in these still batch.\n";
            code += &block(PER_SPRITE_BLOCK, self.per_sprite.iter().map(|uniform| uniform.declaration.clone()));
            let mut values: Vec<&str> = self.per_sprite.iter().map(|uniform| uniform.name.as_str()).collect();
            let spare = PER_SPRITE_NUMBERS - self.per_sprite.iter().map(|uniform| size_of(uniform)).sum::<usize>();
            values.extend(["0.0"].repeat(spare));
            body += &format!("v_stackValues = fxSpriteValues(vec4({}));\n", values.join(", "));
        }
        let plain = "cc_matViewProj * vec4(fxPosition, 1.0)";
        if self.sections.iter().all(|section| section.vertex_code.is_none()) {
            return code + &format!("vec4 vert () {{\n{}  return {plain};\n}}\n", indented(&body));
        }
        code += &self.params();
        body += &format!("vec4 plain = {plain};\nvec4 moved = plain;\n");
        for (index, section) in self.sections.iter().enumerate() {
            if let Some((own, function)) = &section.vertex_code {
                code += &format!("{}{own}\n", heading(index, section));
                body += &format!("#if !{}\n  moved += {function}() - plain;\n#endif\n", section.switch);
            }
        }
        code + &format!("vec4 vert () {{\n{}  return moved;\n}}\n", indented(&body))
    }

    fn fragment(&self) -> String {
        let rules = self.dialect.rules();
        let mut code = self.opening(FRAGMENT_PROGRAM) + &self.varyings("in");
        if rules.marks_sprite_sampler {
            code += "#pragma builtin(local)\nlayout(set = 2, binding = 12) ";
        }
        code += &format!("uniform sampler2D {};\n\n{}", rules.sprite_sampler, self.params());
        let mut body = String::new();
        let mut first = 0;
        for uniform in self.per_sprite {
            code += &format!("{};\n", uniform.declaration);
            body += &format!("{} = v_stackValues.{};\n", uniform.name, &"xyzw"[first..first + size_of(uniform)]);
            first += size_of(uniform);
        }
        if self.mentions("stackPlace") {
            code += "vec2 stackPlace;\n";
        }
        if !code.ends_with("\n\n") {
            code += "\n";
        }
        let is_called = |function: &&String| self.mentions(&format!("{function}("));
        if self.readers.iter().filter_map(|readers| readers.clearing_function.as_ref()).any(|name| is_called(&name)) {
            code += CLEAR_OUTSIDE;
        }
        for (index, (section, readers)) in self.sections.iter().zip(self.readers).enumerate() {
            code += &format!("{}{}\n", heading(index, section), section.fragment_code);
            if let Some(name) = readers.clearing_function.as_ref().filter(is_called) {
                code += &format!(
                    "vec4 {name} (vec2 place) {{\n  return clearOutside({}(place), place);\n}}\n\n",
                    section.function
                );
            }
        }
        let top = self.readers.last().cloned().unwrap_or_else(|| Readers::of_sprite(self.dialect));
        // Where blending does not weigh the colour by its alpha, the node's opacity has to.
        let is_premultiplied = self.state.blend.enabled && self.state.blend.source != Factor::SrcAlpha;
        let node_color = if is_premultiplied { "vec4(v_stackColor.rgb, 1.0) * v_stackColor.a" } else { "v_stackColor" };
        body += &format!("return {}v_stackPlace) * {node_color};\n", top.image);
        code + &format!("// ---- The top layer, in the node's colour ----\n\nvec4 frag () {{\n{}}}\n", indented(&body))
    }

    fn opening(&self, frame_program: &str) -> String {
        let globals = if self.dialect == Dialect::V3 { "builtin/uniforms/cc-global" } else { "cc-global" };
        let has_derivatives = crate::glsl::words::DERIVATIVES.iter().any(|name| self.mentions(&format!("{name}(")));
        let extension = match self.dialect {
            _ if !has_derivatives || frame_program == VERTEX_PROGRAM => "",
            Dialect::V3 => "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300, enable])\n",
            _ => "#extension GL_OES_standard_derivatives : enable\n",
        };
        format!(
            "{extension}precision highp float;\nprecision highp int;\n#include <{globals}>\n#include <{frame_program}>\n\n"
        )
    }

    fn varyings(&self, storage: &str) -> String {
        let mut code = format!("{storage} vec2 v_stackPlace;\n{storage} vec4 v_stackColor;\n");
        if self.needs_position() {
            code += &format!("{storage} vec3 v_stackPosition;\n");
        }
        if !self.per_sprite.is_empty() {
            code += &format!("{storage} vec4 v_stackValues;\n");
        }
        code + "\n"
    }

    /// Larger members come first, since Creator refuses a block that needs padding.
    fn params(&self) -> String {
        let is_shared =
            |uniform: &&Uniform| uniform.ty.is_some() && !self.per_sprite.iter().any(|own| own.name == uniform.name);
        let mut uniforms: Vec<&Uniform> =
            self.sections.iter().flat_map(|section| &section.uniforms).filter(is_shared).collect();
        uniforms.sort_by_key(|uniform| Reverse(if uniform.is_array { 4 } else { size_of(uniform).min(4) }));
        let wishes = self.wish_uniforms.iter().map(|name| format!("float {name}"));
        block("Params", uniforms.iter().map(|uniform| uniform.declaration.clone()).chain(wishes))
    }

    fn needs_position(&self) -> bool {
        self.mentions("v_stackPosition")
    }

    fn mentions(&self, code: &str) -> bool {
        self.sections.iter().any(|section| section.fragment_code.contains(code))
    }
}

fn heading(index: usize, section: &Section) -> String {
    format!("// ---- Layer {}: {} ----\n\n", index + 1, section.title.replace(['%', '*'], "_"))
}

/// Nothing if it would be empty.
fn block(name: &str, members: impl Iterator<Item = String>) -> String {
    let members: String = members.map(|member| format!("  {member};\n")).collect();
    if members.is_empty() { members } else { format!("uniform {name} {{\n{members}}};\n\n") }
}
