//! Single-pass Shadertoy code as an effect: a 3.x one that supplies Shadertoy's inputs and calls `mainImage`.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::container::ProgramSource;
use super::{Dialect, Effect, EffectProblem, LoadOptions, assemble};
use crate::glsl::tree::{ExpressionKind, Storage};
use crate::glsl::{self, Kind, Origin, Token, Tree};
use crate::source::{Diagnostic, Files, SourceFile};
use crate::words::text;

pub const EXTENSIONS: [&str; 4] = ["glsl", "frag", "fs", "shadertoy"];

/// Where the author's tokens go.
const PLACEHOLDER: &str = "SHADERTOY_CODE";

/// Each input that comes from the engine: its name, declaration and assignment.
const INPUTS: [(&str, &str, &str); 10] = [
    ("iResolution", "vec3 iResolution", "iResolution = vec3(nodeSize.x > 0.0 ? nodeSize : cc_screenSize.xy, 1.0)"),
    ("iTime", "float iTime", "iTime = cc_time.x"),
    ("iGlobalTime", "float iGlobalTime", "iGlobalTime = cc_time.x"),
    ("iTimeDelta", "float iTimeDelta", "iTimeDelta = cc_time.y"),
    ("iFrameRate", "float iFrameRate", "iFrameRate = 1.0 / cc_time.y"),
    ("iFrame", "int iFrame", "iFrame = int(cc_time.z)"),
    ("iDate", "vec4 iDate", "iDate = vec4(0.0, 0.0, 0.0, cc_time.x)"),
    ("iSampleRate", "float iSampleRate", "iSampleRate = 44100.0"),
    ("iChannelTime", "float iChannelTime[4]", "for (int i = 0; i < 4; i++) iChannelTime[i] = cc_time.x"),
    (
        "iChannelResolution",
        "vec3 iChannelResolution[4]",
        "for (int i = 0; i < 4; i++) iChannelResolution[i] = iResolution",
    ),
];

const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// Shadertoy's pictures start at the bottom-left and Creator's at the top-left, so each read goes through one of these.
const READS: [(&str, &str, &str); 4] = [
    (
        "texture",
        "readChannel",
        "vec4 readChannel (sampler2D channel, vec2 uv) { return texture(channel, vec2(uv.x, 1.0 - uv.y)); }
  vec4 readChannel (sampler2D channel, vec2 uv, float bias) { return texture(channel, vec2(uv.x, 1.0 - uv.y), bias); }",
    ),
    (
        "textureLod",
        "readChannelLod",
        "#include <common/texture/texture-lod>
  vec4 readChannelLod (sampler2D channel, vec2 uv, float level) {
    return fragTextureLod(channel, vec2(uv.x, 1.0 - uv.y), level);
  }",
    ),
    (
        "textureGrad",
        "readChannelGrad",
        "#include <common/texture/texture-lod>
  vec4 readChannelGrad (sampler2D channel, vec2 uv, vec2 dx, vec2 dy) {
    return fragTextureGrad(channel, vec2(uv.x, 1.0 - uv.y), dx, dy);
  }",
    ),
    (
        "texelFetch",
        "readChannelTexel",
        "vec4 readChannelTexel (sampler2D channel, ivec2 at, int level) {
    return texelFetch(channel, ivec2(at.x, textureSize(channel, level).y - 1 - at.y), level);
  }",
    ),
];

pub fn load(file: Arc<SourceFile>, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    let whole = file.span(0..file.text.len());
    let tokens = glsl::lex(&whole);
    let Some(entry) = tokens.iter().find(|token| token.is("mainImage")).map(|token| token.span.clone()) else {
        let fault = EffectProblem::NoMainImage.error().at(&file.span(0..0));
        return Err(fault.with_help(text!(effect_no_main_image_help)).into());
    };
    let tree = Tree::parse(&tokens);
    let wrapper = SourceFile::new(&file.path, Wrapper::around(&tree).effect("", &format!("{PLACEHOLDER}\n")));
    let mut effect = assemble::load(wrapper, &LoadOptions { dialect: Some(Dialect::V3), ..options.clone() }, files)?;
    for pass in effect.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
        // The author never sees the wrapper, so whatever goes wrong in it is shown at `mainImage`.
        pass.span = entry.clone();
        for property in &mut pass.properties {
            (property.span, property.node) = (entry.clone(), None);
        }
        for unit in [&mut pass.vert, &mut pass.frag].into_iter().filter_map(Arc::get_mut) {
            unit.span = entry.clone();
            for include in &mut unit.includes {
                include.span = entry.clone();
            }
            for token in &mut unit.tokens {
                (token.span, token.origin) = (entry.clone(), Origin::Generated);
            }
            if let Some(at) = unit.tokens.iter().position(|token| token.is(PLACEHOLDER)) {
                unit.tokens.splice(at..=at, adapted(&tree));
            }
        }
    }
    Ok(Effect {
        file,
        header: None,
        programs: vec![ProgramSource { name: "image".into(), body: whole, text: None }],
        ..effect
    })
}

fn adapted(tree: &Tree<'_>) -> Vec<Token> {
    let (tokens, superseded) = (tree.tokens, superseded(tree));
    let is_kept = |token: &Token| {
        let at = token.span.range().start;
        let before = &superseded[..superseded.partition_point(|range| range.start <= at)];
        token.kind == Kind::Newline || before.last().is_none_or(|range| range.end <= at)
    };
    let adapt =
        |(at, token): (usize, &Token)| renamed(tokens, at).map_or_else(|| token.clone(), |name| token.renamed(name));
    tokens.iter().enumerate().filter(|(_, token)| is_kept(token)).map(adapt).collect()
}

/// What the word at an index is called inside the wrapper, if not the same.
pub fn renamed(tokens: &[Token], at: usize) -> Option<&'static str> {
    let word = &tokens[at].text;
    if word == CHANNELS[0] {
        return Some(Dialect::V3.rules().sprite_sampler);
    }
    let modern = glsl::words::modern_texture_function(word);
    let read = READS.iter().find(|(name, ..)| *name == modern.as_deref().unwrap_or(word))?;
    tokens.get(at + 1).is_some_and(|next| next.is("(")).then_some(read.1)
}

/// The bytes, in order, of what code saved from another player declares and the wrapper does too.
pub fn superseded(tree: &Tree<'_>) -> Vec<Range<usize>> {
    let extent = |first: &Token, last: &Token| first.span.range().start..last.span.range().end;
    let is_input =
        |name: &str| name == "iMouse" || CHANNELS.contains(&name) || INPUTS.iter().any(|input| input.0 == name);
    let mut ranges = Vec::new();
    for item in &tree.items {
        let is_supplied = match item.variables() {
            [first, ..] if first.storage() == Storage::Uniform => is_input(&first.name.text),
            [first, ..] => first.storage() == Storage::Out,
            [] => item.function().is_some_and(|function| function.is_ended && function.name.is("main")),
        };
        if is_supplied {
            ranges.push(extent(&tree.tokens[item.range.start], &tree.tokens[item.range.end - 1]));
        }
    }
    let versions = tree.outline.directives().filter(|directive| directive.name == "version");
    ranges.extend(versions.filter_map(|directive| Some(extent(directive.hash, directive.arguments.last()?))));
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// The effect around one piece of code, with only the inputs that the code uses.
pub struct Wrapper<'a> {
    tree: &'a Tree<'a>,
    words: HashSet<&'a str>,
}

impl<'a> Wrapper<'a> {
    pub fn around(tree: &'a Tree<'a>) -> Self {
        let tokens = tree.tokens;
        let own = tokens.iter().map(|token| token.text.as_str());
        let renamed = (0..tokens.len()).filter_map(|at| renamed(tokens, at));
        Self { tree, words: own.chain(renamed).chain(["iResolution"]).collect() }
    }

    /// `top` goes before the fragment program's precision line. Both it and `code` end their last line.
    pub fn effect(&self, top: &str, code: &str) -> String {
        let uses = |word: &str| self.words.contains(word);
        let inputs = || INPUTS.iter().filter(|(name, ..)| uses(name));
        let channels = || CHANNELS[1..].iter().filter(|name| uses(name));
        let when = |word: &str, text: &'static str| if uses(word) { text } else { "" };

        let mut properties: String = channels().map(|name| format!("        {name}: {{ value: black }}\n")).collect();
        properties += when("iMouse", "        iMouse: { value: [0.0, 0.0, 0.0, 0.0] }\n");
        let mut samplers: String = channels().map(|name| format!("  uniform sampler2D {name};\n")).collect();
        samplers += when(CHANNELS[0], "  #include <builtin/internal/sprite-texture>\n");
        let mouse = when("iMouse", "    vec4 iMouse;\n");
        let declarations: String = inputs().map(|(_, declaration, _)| format!("  {declaration};\n")).collect();
        let assignments: String = inputs().map(|(.., assignment)| format!("    {assignment};\n")).collect();
        let mut reads: String =
            READS.iter().filter(|read| uses(read.1)).map(|read| format!("  {}\n", read.2)).collect();
        if !reads.is_empty() {
            reads = format!(
                "  // Shadertoy's pictures start at the bottom-left, and Creator's at the top-left.\n{reads}\n"
            );
        }
        let alpha = if self.keeps_alpha() {
            "    return clamp(color, 0.0, 1.0) * sprite_color;"
        } else {
            "    // Shadertoy ignores alpha.\n    return vec4(clamp(color.rgb, 0.0, 1.0), 1.0) * sprite_color;"
        };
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
          editor: {{ tooltip: \"iResolution, in pixels. At zero it is the size of the screen.\" }}
{properties}}}%

CCProgram sprite-vs %{{
  precision highp float;
  #include <builtin/uniforms/cc-global>

  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;

  out vec2 sprite_uv;
  out vec4 sprite_color;

  vec4 vert () {{
    sprite_uv = vec2(a_texCoord.x, 1.0 - a_texCoord.y);
    sprite_color = a_color;
    return cc_matViewProj * vec4(a_position, 1.0);
  }}
}}%

CCProgram sprite-fs %{{
{top}  precision highp float;
  #include <builtin/uniforms/cc-global>
{samplers}
  in vec2 sprite_uv;
  in vec4 sprite_color;

  uniform ShadertoyInputs {{
{mouse}    vec2 nodeSize;
  }};

  // Shadertoy's inputs.
{declarations}
  void setInputs () {{
{assignments}  }}

{reads}{code}
  vec4 shadeSprite () {{
    setInputs();
    vec4 color = vec4(0.0);
    mainImage(color, sprite_uv * iResolution.xy);
{alpha}
  }}
}}%
"
        )
    }

    /// Shadertoy ignores alpha, so most code leaves anything in it. Code that passes the sprite's on means it.
    fn keeps_alpha(&self) -> bool {
        let tree = self.tree;
        let main = tree.functions().find(|(function, _)| function.name.is("mainImage"));
        let Some(output) = main.and_then(|(function, _)| function.parameters.first()) else { return false };
        let passes_on = tree.expressions.iter().any(|expression| {
            let ExpressionKind::Assignment { target, operator, value } = expression.kind else { return false };
            let sets_output =
                matches!(tree.tokens_of(target), [name] if name.is(&output.name.text) && operator.is("="));
            let is_literal_alpha = matches!(tree.tokens_of(value), [first, .., comma, last, _]
                if first.is("vec4") && (comma.is(",") || comma.is("(")) && last.kind == Kind::Number);
            sets_output && expression.range.start > output.declarator.start && !is_literal_alpha
        });
        self.words.contains(CHANNELS[0]) && passes_on
    }
}
