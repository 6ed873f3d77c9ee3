//! A pass's blending, as each kind of target takes it.
//!
//! The game's screen is opaque, so the engine's own alpha result never shows there. A screen target's alpha channel
//! holds transmittance instead: how much of whatever is behind the canvas still shows. That gives a true transparent picture.

use wgpu::{BlendComponent, BlendFactor, BlendOperation};

use super::TargetKind;
use crate::effect::PassState;
use crate::effect::state::{Blend, Equation, Factor};

pub fn color_target(state: &PassState, kind: TargetKind) -> wgpu::ColorTargetState {
    let is_screen = kind == TargetKind::Screen;
    let [red, green, blue, alpha] = state.color_mask.map(u32::from);
    let write_mask =
        wgpu::ColorWrites::from_bits_truncate(red | green << 1 | blue << 2 | (alpha | u32::from(is_screen)) << 3);
    let blend = if is_screen { Some(on_screen(state.blend)) } else { on_texture(state) };
    wgpu::ColorTargetState { format: kind.format(), blend, write_mask }
}

/// Whether one transmittance for all three channels describes what a pass does to the colour behind it.
pub fn only_covers(state: &PassState) -> bool {
    use Factor::{DstColor, One, OneMinusDstColor, OneMinusSrcAlpha, SrcAlpha, Zero};
    let Blend { enabled, source, destination, equation } = state.blend;
    let is_plain = equation == Equation::Add
        && !matches!(source, DstColor | OneMinusDstColor)
        && matches!(destination, Zero | One | SrcAlpha | OneMinusSrcAlpha);
    state.color_mask[..3] == [true; 3] && (!enabled || is_plain)
}

/// wgpu has no factor for the constant's alpha, so for those the constant is its alpha in every channel.
pub fn constant(state: &PassState) -> wgpu::Color {
    let [r, g, b, a] = state.blend_color.map(|channel| f64::from(channel) / 255.0);
    let uses_alpha = [state.blend.source, state.blend.destination]
        .iter()
        .any(|factor| matches!(factor, Factor::ConstantAlpha | Factor::OneMinusConstantAlpha));
    if uses_alpha { wgpu::Color { r: a, g: a, b: a, a } } else { wgpu::Color { r, g, b, a } }
}

fn on_texture(state: &PassState) -> Option<wgpu::BlendState> {
    state.blend.enabled.then(|| wgpu::BlendState { color: component(state.blend), alpha: component(state.alpha_blend) })
}

fn on_screen(blend: Blend) -> wgpu::BlendState {
    let blend = if blend.enabled { blend } else { Blend::OFF };
    let (source, destination) = (over_opaque(blend.source), over_opaque(blend.destination));
    let passed_on = match destination {
        Factor::One | Factor::SrcAlpha | Factor::OneMinusSrcAlpha => destination,
        _ => Factor::Zero,
    };
    wgpu::BlendState {
        color: component(Blend { source, destination, ..blend }),
        alpha: component(Blend::adding(Factor::Zero, passed_on)),
    }
}

/// What a factor comes to where the destination's alpha is 1.
fn over_opaque(factor: Factor) -> Factor {
    match factor {
        Factor::OneMinusDstAlpha | Factor::SrcAlphaSaturate => Factor::Zero,
        Factor::DstAlpha => Factor::One,
        _ => factor,
    }
}

fn component(Blend { source, destination, equation, .. }: Blend) -> BlendComponent {
    let operation = match equation {
        Equation::Add => BlendOperation::Add,
        Equation::Subtract => BlendOperation::Subtract,
        Equation::ReverseSubtract => BlendOperation::ReverseSubtract,
        Equation::Min => BlendOperation::Min,
        Equation::Max => BlendOperation::Max,
    };
    let ignores_factors = matches!(equation, Equation::Min | Equation::Max);
    let [src_factor, dst_factor] = if ignores_factors { [Factor::One; 2] } else { [source, destination] }.map(factor);
    BlendComponent { src_factor, dst_factor, operation }
}

fn factor(factor: Factor) -> BlendFactor {
    match factor {
        Factor::Zero => BlendFactor::Zero,
        Factor::One => BlendFactor::One,
        Factor::SrcAlpha => BlendFactor::SrcAlpha,
        Factor::DstAlpha => BlendFactor::DstAlpha,
        Factor::OneMinusSrcAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::OneMinusDstAlpha => BlendFactor::OneMinusDstAlpha,
        Factor::SrcColor => BlendFactor::Src,
        Factor::DstColor => BlendFactor::Dst,
        Factor::OneMinusSrcColor => BlendFactor::OneMinusSrc,
        Factor::OneMinusDstColor => BlendFactor::OneMinusDst,
        Factor::SrcAlphaSaturate => BlendFactor::SrcAlphaSaturated,
        Factor::ConstantColor | Factor::ConstantAlpha => BlendFactor::Constant,
        Factor::OneMinusConstantColor | Factor::OneMinusConstantAlpha => BlendFactor::OneMinusConstant,
    }
}
