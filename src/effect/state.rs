//! The fixed-function state of a pass, and the names and numbers by which Cocos writes it.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    Zero,
    One,
    SrcAlpha,
    DstAlpha,
    OneMinusSrcAlpha,
    OneMinusDstAlpha,
    SrcColor,
    DstColor,
    OneMinusSrcColor,
    OneMinusDstColor,
    SrcAlphaSaturate,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Equation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cull {
    None,
    Front,
    Back,
}

/// An enum that headers write by name, and materials by position (3.x) or by WebGL's constant (2.x).
pub trait Named: Copy + PartialEq + 'static {
    /// In the order of the 3.x engine's enum.
    const NAMES: &'static [(Self, &'static str, u32)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(variant, ..)| *variant == self).map_or("", |(_, name, _)| name)
    }

    fn read(value: &Value) -> Option<Self> {
        let matches = |(position, (_, name, gl)): &(usize, &(Self, &str, u32))| match value {
            Value::String(text) => text.eq_ignore_ascii_case(name),
            _ => value.as_f64().is_some_and(|number| number == *position as f64 || number == f64::from(*gl)),
        };
        Self::NAMES.iter().enumerate().find(matches).map(|(_, (variant, ..))| *variant)
    }
}

impl Named for Factor {
    const NAMES: &'static [(Self, &'static str, u32)] = &[
        (Self::Zero, "zero", 0),
        (Self::One, "one", 1),
        (Self::SrcAlpha, "src_alpha", 0x302),
        (Self::DstAlpha, "dst_alpha", 0x304),
        (Self::OneMinusSrcAlpha, "one_minus_src_alpha", 0x303),
        (Self::OneMinusDstAlpha, "one_minus_dst_alpha", 0x305),
        (Self::SrcColor, "src_color", 0x300),
        (Self::DstColor, "dst_color", 0x306),
        (Self::OneMinusSrcColor, "one_minus_src_color", 0x301),
        (Self::OneMinusDstColor, "one_minus_dst_color", 0x307),
        (Self::SrcAlphaSaturate, "src_alpha_saturate", 0x308),
        (Self::ConstantColor, "constant_color", 0x8001),
        (Self::OneMinusConstantColor, "one_minus_constant_color", 0x8002),
        (Self::ConstantAlpha, "constant_alpha", 0x8003),
        (Self::OneMinusConstantAlpha, "one_minus_constant_alpha", 0x8004),
    ];
}

impl Named for Equation {
    const NAMES: &'static [(Self, &'static str, u32)] = &[
        (Self::Add, "add", 0x8006),
        (Self::Subtract, "sub", 0x800a),
        (Self::ReverseSubtract, "rev_sub", 0x800b),
        (Self::Min, "min", 0x8007),
        (Self::Max, "max", 0x8008),
    ];
}

impl Named for Compare {
    const NAMES: &'static [(Self, &'static str, u32)] = &[
        (Self::Never, "never", 0x200),
        (Self::Less, "less", 0x201),
        (Self::Equal, "equal", 0x202),
        (Self::LessEqual, "less_equal", 0x203),
        (Self::Greater, "greater", 0x204),
        (Self::NotEqual, "not_equal", 0x205),
        (Self::GreaterEqual, "greater_equal", 0x206),
        (Self::Always, "always", 0x207),
    ];
}

impl Named for Cull {
    const NAMES: &'static [(Self, &'static str, u32)] =
        &[(Self::None, "none", 0), (Self::Front, "front", 0x404), (Self::Back, "back", 0x405)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    pub enabled: bool,
    pub source: Factor,
    pub destination: Factor,
    pub equation: Equation,
}

impl Blend {
    pub const OFF: Self = Self { enabled: false, ..Self::adding(Factor::One, Factor::Zero) };
    pub const NORMAL: Self = Self::adding(Factor::SrcAlpha, Factor::OneMinusSrcAlpha);

    pub const fn adding(source: Factor, destination: Factor) -> Self {
        Self { enabled: true, source, destination, equation: Equation::Add }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Depth {
    pub test: bool,
    pub write: bool,
    pub compare: Compare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PassState {
    pub blend: Blend,
    /// How alpha is blended while `blend` is enabled. It shows only in a render texture, since the screen is opaque.
    pub alpha_blend: Blend,
    pub blend_color: [u8; 4],
    /// Whether red, green, blue and alpha are written.
    pub color_mask: [bool; 4],
    pub cull: Cull,
    pub front_is_counter_clockwise: bool,
    pub depth: Depth,
}

impl PassState {
    pub const fn new(blend: Blend, cull: Cull, depth: bool) -> Self {
        let depth = Depth { test: depth, write: depth, compare: Compare::Less };
        Self {
            blend,
            alpha_blend: blend,
            blend_color: [0; 4],
            color_mask: [true; 4],
            cull,
            front_is_counter_clockwise: true,
            depth,
        }
    }

    /// Takes what a pass of a header, or a material's overrides, state. The rest stays.
    pub fn apply(&mut self, pass: &Value, has_color_mask: bool) {
        let target = &pass["blendState"]["targets"][0];
        self.apply_groups(target, &pass["rasterizerState"], &pass["depthStencilState"]);
        if has_color_mask && let Some(bits) = color_mask_bits(&target["blendColorMask"]) {
            self.color_mask = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        }
        let color = &pass["blendState"]["blendColor"];
        for (index, (channel, name)) in self.blend_color.iter_mut().zip(["x", "y", "z", "w"]).enumerate() {
            set(channel, color[index].as_f64().or(color[name].as_f64()).map(|level| (level * 255.0).round() as u8));
        }
    }

    /// Creator 2.1 writes the same keys directly in the pass.
    pub fn apply_flat(&mut self, pass: &Value) {
        self.apply_groups(pass, pass, pass);
    }

    fn apply_groups(&mut self, blend: &Value, rasterizer: &Value, depth: &Value) {
        set(&mut self.blend.enabled, flag(&blend["blend"]));
        set(&mut self.blend.source, Factor::read(&blend["blendSrc"]));
        set(&mut self.blend.destination, Factor::read(&blend["blendDst"]));
        set(&mut self.blend.equation, Equation::read(&blend["blendEq"]));
        set(&mut self.alpha_blend.source, Factor::read(&blend["blendSrcAlpha"]));
        set(&mut self.alpha_blend.destination, Factor::read(&blend["blendDstAlpha"]));
        set(&mut self.alpha_blend.equation, Equation::read(&blend["blendAlphaEq"]));
        set(&mut self.cull, Cull::read(&rasterizer["cullMode"]));
        set(&mut self.front_is_counter_clockwise, flag(&rasterizer["isFrontFaceCCW"]));
        set(&mut self.depth.test, flag(&depth["depthTest"]));
        set(&mut self.depth.write, flag(&depth["depthWrite"]));
        set(&mut self.depth.compare, Compare::read(&depth["depthFunc"]));
    }
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

/// As JavaScript sees it: a misspelt `flase` is a non-empty string, and so true.
pub fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or(value.as_f64().map(|number| number != 0.0)).or(value.as_str().map(|text| !text.is_empty()))
}

/// Red is the lowest bit, then green, blue and alpha.
pub fn color_mask_bits(value: &Value) -> Option<u32> {
    match value.as_str().map(str::to_lowercase).as_deref() {
        Some("all") => Some(0b1111),
        Some("none") => Some(0),
        Some(channels) => {
            Some("rgba".chars().zip(0..).map(|(name, bit)| u32::from(channels.contains(name)) << bit).sum())
        }
        None => value.as_f64().map(|bits| bits as u32),
    }
}
