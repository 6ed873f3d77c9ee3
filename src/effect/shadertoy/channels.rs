//! The code's textures. Each becomes a number, so that a function which is handed one still knows whether it is the
//! sprite, which may lie in an atlas.

use std::collections::HashSet;

use super::Port;
use crate::effect::Dialect;
use crate::glsl::tree::{ExpressionKind, Storage, Variable};
use crate::glsl::{self, Base, Scalar, Token, Tree, Type, words};
use crate::source::Span;

pub const SHADERTOY: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
/// The names that the players give their first texture.
const FIRST: [&str; 2] = [SHADERTOY[0], "u_tex0"];
pub const SIZE: &str = "channelSize";

/// Each function of GLSL, the wrapper's own, and those of the wrapper that this calls.
const READS: [(&str, &str, &[&str]); 9] = [
    ("texture", "readChannel", &[]),
    ("textureLod", "readChannelLod", &[]),
    ("textureGrad", "readChannelGrad", &[]),
    ("textureSize", SIZE, &[]),
    ("textureProj", "readChannelProj", &["readChannel"]),
    ("textureOffset", "readChannelOffset", &["readChannel", SIZE]),
    ("textureLodOffset", "readChannelLodOffset", &["readChannelLod", SIZE]),
    ("texelFetch", "readChannelTexel", &["readChannelLod", SIZE]),
    ("texelFetchOffset", "readChannelTexelOffset", &["readChannelTexel", "readChannelLod", SIZE]),
];

/// Those that only call others: the name, the parameters after the channel, and the result.
#[rustfmt::skip]
const DERIVED: [(&str, &str, &str); 6] = [
    ("readChannelProj", "vec3 uv", "readChannel(channel, uv.xy / uv.z)"),
    ("readChannelProj", "vec4 uv", "readChannel(channel, uv.xy / uv.w)"),
    ("readChannelOffset", "vec2 uv, ivec2 by", "readChannel(channel, uv + vec2(by) / vec2(channelSize(channel, 0)))"),
    ("readChannelLodOffset", "vec2 uv, float level, ivec2 by",
        "readChannelLod(channel, uv + vec2(by) / vec2(channelSize(channel, int(level))), level)"),
    ("readChannelTexel", "ivec2 at, int level",
        "readChannelLod(channel, (vec2(at) + 0.5) / vec2(channelSize(channel, level)), float(level))"),
    ("readChannelTexelOffset", "ivec2 at, int level, ivec2 by", "readChannelTexel(channel, at + by, level)"),
];

#[rustfmt::skip]
const BY_DIRECTION: [(&str, &str, &str); 3] = [
    ("readChannel", "vec3 way", "readChannel(channel, panoramaUv(way))"),
    ("readChannel", "vec3 way, float bias", "readChannel(channel, panoramaUv(way), bias)"),
    ("readChannelLod", "vec3 way, float level", "readChannelLod(channel, panoramaUv(way), level)"),
];

const PANORAMA: &str = "// A Sprite has no cube maps, so a direction looks into the picture as into a panorama.
vec2 panoramaUv (vec3 way) {
  return 0.5 + vec2(0.5 * atan(way.x, -way.z), atan(way.y, length(way.xz))) / 3.14159265;
}
";

/// Those that the code uses.
#[derive(Default)]
pub struct Channels {
    pub sprite: Option<String>,
    pub others: Vec<String>,
    /// The first read of a cube map or a volume.
    pub read_by_direction: Option<Span>,
    functions: HashSet<&'static str>,
}

pub fn is_channel(variable: &Variable<'_>) -> bool {
    variable.storage() == Storage::Uniform
        && variable.length.is_none()
        && matches!(variable.resolved.base, Base::Sampler(_))
}

/// The constant that stands for a channel.
pub fn id(channel: &str) -> String {
    format!("{channel}Id")
}

pub fn declares(name: &str) -> bool {
    READS.iter().any(|read| read.1 == name) || matches!(name, "channelFullSize" | "panoramaUv")
}

pub fn read_for(word: &str) -> Option<&'static str> {
    let modern = words::modern_texture_function(word);
    READS.iter().find(|(name, ..)| *name == modern.as_deref().unwrap_or(word)).map(|read| read.1)
}

impl Channels {
    pub fn of(port: &Port<'_>) -> Self {
        let declared = port.declared.iter().filter(|own| is_channel(own)).map(|own| own.name.text.as_str());
        let sized = sized(port);
        let is_used = |name: &&str| {
            sized.contains(name) || port.first_use(name).or(port.first_use(&format!("{name}Resolution"))).is_some()
        };
        let all: indexmap::IndexSet<&str> =
            SHADERTOY.into_iter().chain(declared).chain([FIRST[1]]).filter(is_used).collect();
        // Under any other name, a lone texture is still the picture that the code works on.
        let lone = all.first().copied().filter(|name| all.len() == 1 && !name.ends_with(['1', '2', '3']));
        let sprite = FIRST.into_iter().find(|name| all.contains(name)).or(lone);

        let mut functions: HashSet<&str> = (0..port.tree.tokens.len()).filter_map(|at| port.read_at(at)).collect();
        for (_, read, needs) in READS {
            if functions.contains(read) {
                functions.extend(needs);
            }
        }
        Self {
            sprite: sprite.map(Into::into),
            others: all.iter().filter(|name| Some(**name) != sprite).map(|name| name.to_string()).collect(),
            read_by_direction: if all.is_empty() { None } else { read_by_direction(port) },
            functions,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.sprite.iter().chain(&self.others).any(|own| own == name)
    }

    /// The samplers and their numbers.
    pub fn declarations(&self, needs_size: bool) -> String {
        let mut code = String::new();
        if self.sprite.is_some() {
            code += "#include <builtin/internal/sprite-texture>\n";
        }
        if self.functions.contains("readChannelLod") || self.functions.contains("readChannelGrad") {
            code += "#include <common/texture/texture-lod>\n";
        }
        for name in &self.others {
            code += &format!("uniform sampler2D {name};\n");
        }
        let functions = self.functions(needs_size);
        if !functions.is_empty() || self.sprite.is_some() || !self.others.is_empty() {
            code += "\n// The code knows a texture by its number, and from its bottom-left. Creator starts at the top-left.\n";
        }
        for (number, name) in self.sprite.iter().chain(&self.others).enumerate() {
            code += &format!("const int {} = {number};\n", id(name));
        }
        code + &functions
    }

    fn functions(&self, needs_size: bool) -> String {
        let mut code = String::new();
        if needs_size || self.functions.contains(SIZE) {
            code += &self.size();
        }
        for (name, function, parameters, arguments) in [
            ("readChannel", "texture", "", ""),
            ("readChannel", "texture", ", float bias", ", bias"),
            ("readChannelLod", "fragTextureLod", ", float level", ", level"),
            ("readChannelGrad", "fragTextureGrad", ", vec2 dx, vec2 dy", ", dx, dy"),
        ] {
            if self.functions.contains(name) {
                let sprite = Dialect::V3.rules().sprite_sampler;
                let of_sprite =
                    format!("return {function}({sprite}, fxImageUv(place){arguments}) * fxImageCover(place);");
                let choice = self.choice(of_sprite, |own| format!("{function}({own}, place{arguments})"), "vec4(0.0)");
                let head = format!("vec4 {name} (int channel, vec2 uv{parameters})");
                code += &format!("{head} {{\n  vec2 place = vec2(uv.x, 1.0 - uv.y);\n{choice}}}\n");
            }
        }
        let mut derived = DERIVED.to_vec();
        if self.read_by_direction.is_some() {
            code += PANORAMA;
            derived.extend(BY_DIRECTION);
        }
        for (name, parameters, result) in derived.iter().filter(|(name, ..)| self.functions.contains(name)) {
            code += &format!("vec4 {name} (int channel, {parameters}) {{\n  return {result};\n}}\n");
        }
        code
    }

    fn size(&self) -> String {
        let of_sprite = format!(
            "#if __VERSION__ >= 300
    // A frame that is its whole texture needs no script to tell its size.
    if (v_fxMode.z < 0.5) return textureSize({0}, 0);
  #endif
  // No script has told it.
  if (sprite_size.z < 0.5) return textureSize({0}, 0);
  return ivec2(fxSize() + 0.5);",
            Dialect::V3.rules().sprite_sampler
        );
        let choice = self.choice(of_sprite, |own| format!("textureSize({own}, 0)"), "ivec2(0)");
        // Shadertoy's textures have mipmaps, and one without has no size at any other level.
        let at_level = "ivec2(max(vec2(channelFullSize(channel)) / exp2(float(level)), 1.0))";
        format!(
            "ivec2 channelFullSize (int channel) {{\n{choice}}}
ivec2 {SIZE} (int channel, int level) {{\n  return {at_level};\n}}\n"
        )
    }

    /// Statements that return what belongs to `channel`. The last channel needs no test.
    fn choice(&self, of_sprite: String, of_other: impl Fn(&str) -> String, of_none: &str) -> String {
        let (tested, last) = match (&self.sprite, self.others.split_last()) {
            (Some(_), _) => (&self.others[..], of_sprite),
            (None, Some((last, rest))) => (rest, format!("return {};", of_other(last))),
            (None, None) => (&[][..], format!("return {of_none};")),
        };
        let tests = tested.iter().map(|name| format!("  if (channel == {}) return {};\n", id(name), of_other(name)));
        tests.chain([format!("  {last}\n")]).collect()
    }
}

/// The channels whose sizes the code may take from `iChannelResolution`.
fn sized(port: &Port<'_>) -> HashSet<&'static str> {
    let mut sized = HashSet::new();
    for (at, [list, open, index, close]) in port.tree.tokens.array_windows().enumerate() {
        if !list.is("iChannelResolution") || port.is_superseded(at) {
            continue;
        }
        match index.text.parse::<usize>() {
            Ok(index) if open.is("[") && close.is("]") => sized.extend(SHADERTOY.get(index).copied()),
            _ => sized.extend(SHADERTOY),
        }
    }
    sized
}

/// Only with the macros expanded are the types known.
fn read_by_direction(port: &Port<'_>) -> Option<Span> {
    let inputs = "vec3 iResolution; vec4 iMouse, iDate; float iTime, iGlobalTime; vec3 iChannelResolution[4];\n";
    let mut tokens = glsl::tokens_at(inputs, &port.entry.span);
    let kept = port.tree.tokens.iter().enumerate().filter(|(at, _)| !port.is_superseded(*at));
    tokens.extend(kept.map(|(_, token)| token.clone()));
    let code: Vec<Token> = glsl::preprocess(&tokens, &[]).ok()?.code;
    let tree = Tree::parse(&code);
    tree.expressions.iter().find_map(|expression| {
        let ExpressionKind::Call { name, arguments } = &expression.kind else { return None };
        let is_read = matches!(read_for(&name.text)?, "readChannel" | "readChannelLod");
        let is_direction = tree[*arguments.get(1)?].ty == Type::vector(Scalar::Float, 3);
        (is_read && is_direction && tree.symbol_at(expression.range.start).is_none()).then(|| name.span.clone())
    })
}
