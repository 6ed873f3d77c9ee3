//! The text of the effect round a piece of code, with only the inputs that the code uses.

use std::cmp::Reverse;

use super::port::{FRAG_COLOR, FRAG_COORD, MAIN, MAIN_IMAGE};
use super::{Port, channels};
use crate::effect::{Dialect, frame_code};
use crate::glsl::tree::Storage;
use crate::source::edit::indented;

/// It has to run before anything of the author's.
pub const SET_INPUTS: &str = "setSpriteInputs";

/// What the wrapper declares at its top level, besides the channels' functions and the frame's code.
#[rustfmt::skip]
const OWN_NAMES: [&str; 12] = [
    "nodeSize", "SpriteInputs", "shadeSprite", "sprite_uv", "sprite_size", "sprite_color", "sprite_resolution",
    "sprite_early", SET_INPUTS, MAIN, FRAG_COORD, FRAG_COLOR,
];

/// Whether a global of the author's would clash with one of the wrapper's.
pub fn declares(name: &str) -> bool {
    let is_of_frame = || {
        let code = frame_code::programs(Dialect::V3);
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
    };
    OWN_NAMES.contains(&name)
        || channels::declares(name)
        || (name.starts_with("fx") || name.starts_with("v_fx")) && is_of_frame()
}

impl Port<'_> {
    /// `top` goes before the fragment program's precision line. Both it and `code` end their last line.
    pub fn effect(&self, top: &str, code: &str) -> String {
        let inputs = &self.inputs;
        let textures = self.channels.others.iter().map(|name| format!("{name}: {{ value: black }}"));
        let mut properties: Vec<String> = textures.chain(inputs.properties.iter().cloned()).collect();
        // A sprite's wrap mode and size are known only where places run over its image.
        let unset_size = if self.channels.sprite.is_some() { "image" } else { "node" };
        if self.channels.sprite.is_none() {
            properties.push("fxSpace: { value: 2.0, target: fxNotes.x, editor: { visible: false } }".into());
        }
        let mut members = inputs.members.clone();
        members.push((2, "vec2 nodeSize;".into()));
        members.sort_by_key(|(components, _)| Reverse(*components));
        let members: Vec<String> = members.into_iter().map(|(_, member)| member).collect();

        let lines = |lines: &[String], depth: usize| indented(&lines.join("\n"), &"  ".repeat(depth));
        let (properties, members) = (lines(&properties, 4), lines(&members, 2));
        let (globals, assignments) = (lines(&inputs.globals, 1), lines(&inputs.assignments, 2));
        let channels = indented(&self.channels.declarations(inputs.needs_channel_size()), "  ");
        let (output, call) = (self.output_declaration(), indented(&self.call(), "    "));
        let frame = frame_code::programs(Dialect::V3);
        format!(
            "CCEffect %{{
  techniques:
  - passes:
    - vert: sprite-vs:vert
      frag: sprite-fs:shadeSprite
      depthStencilState: {{ depthTest: false, depthWrite: false }}
      rasterizerState: {{ cullMode: none }}
      blendState:
        targets:
        - blend: true
          blendSrc: src_alpha
          blendDst: one_minus_src_alpha
          blendDstAlpha: one_minus_src_alpha
      properties:
        nodeSize:
          value: [0.0, 0.0]
          editor: {{ tooltip: \"The resolution, in pixels. At zero it is the size of the {unset_size}.\" }}
{properties}}}%

CCProgram sprite-vs %{{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  #include <fx-frame-vs>

  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;

  out vec2 sprite_uv;
  out vec3 sprite_size;
  out vec4 sprite_color;

  vec4 vert () {{
    fxReadFrame(a_position, a_texCoord);
    sprite_uv = vec2(fxPlace.x, 1.0 - fxPlace.y);
    // Without the SpriteFx script, the sprite is taken to fill the screen.
    bool hasScript = fxIsGiven(a_fxPlace.z) || fxIsGiven(fxOrigin.z);
    sprite_size = hasScript ? vec3(v_fxSize.xy, 1.0) : vec3(cc_screenSize.xy, 0.0);
    sprite_color = a_color;
    return cc_matViewProj * vec4(fxPosition, 1.0);
  }}
}}%

CCProgram sprite-fs %{{
{top}  precision highp float;
  precision highp int;
  #include <builtin/uniforms/cc-global>
  #include <fx-frame-fs>

  in vec2 sprite_uv;
  in vec3 sprite_size;
  in vec4 sprite_color;

  uniform SpriteInputs {{
{members}  }};
{channels}
  // What the code's own player gave it.
{output}{globals}
  void {SET_INPUTS} () {{
{assignments}  }}

{code}
  vec4 shadeSprite () {{
    {SET_INPUTS}();
{call}  }}
}}%

{frame}"
        )
    }

    /// The output that a plain shader declares and writes.
    pub(super) fn own_output(&self) -> Option<&str> {
        let outputs = self.declared.iter().filter(|variable| variable.storage() == Storage::Out);
        outputs.map(|output| output.name.text.as_str()).find(|name| self.first_use(name).is_some())
    }

    fn output_declaration(&self) -> String {
        let is_needed = self.is_plain() && (self.own_output().is_none() || self.first_use("gl_FragColor").is_some());
        if is_needed { format!("  vec4 {FRAG_COLOR};\n") } else { String::new() }
    }

    fn call(&self) -> String {
        let (call, result) = if self.is_plain() {
            (format!("{MAIN}();"), self.own_output().unwrap_or(FRAG_COLOR))
        } else {
            (format!("vec4 {FRAG_COLOR} = vec4(0.0);\n{MAIN_IMAGE}({FRAG_COLOR}, {FRAG_COORD}.xy);"), FRAG_COLOR)
        };
        if self.alpha.counts() {
            return format!("{call}\nreturn clamp({result}, 0.0, 1.0) * sprite_color;");
        }
        format!("{call}\n// Shadertoy ignores alpha.\nreturn vec4(clamp({result}.rgb, 0.0, 1.0), 1.0) * sprite_color;")
    }
}
