//! The values that an effect opened alone starts with, standing in for what a game's scripts would set.

mod main_switch;

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{
    CompiledPass, Control, ControlKind, Controls, Material, Motion, Numbers, SizeOf, Value, WaveShape, naming, put,
};
use crate::effect::{Dialect, MacroKind, MacroValue, Pass};
use crate::glsl::{Scalar, Token, closing};
use crate::source::builtin;
use crate::stage::TEST_TEXTURE;

/// How long the clock runs before it starts again, for an effect that plays once and would then stand still.
const REPLAY_SECS: f64 = 2.0;
/// A stated range longer than this only means "as long as you like".
const MAX_REPLAY_SECS: f64 = 20.0;
/// How long a transition takes, there and back.
const SWEEP_SECS: f64 = 4.0;

/// `USE_TEXTURE` on, and the values that a script lists; then the switch, if any, that turns the effect itself on.
pub fn starter_macros(passes: &[Pass], dialect: Dialect) -> (IndexMap<String, MacroValue>, Option<&str>) {
    let macros =
        passes.iter().flat_map(|pass| &pass.macros).filter(|own| dialect.rules().forced_macro != Some(&own.name));
    let starter = |own: &crate::effect::Macro| match own.name.as_str() {
        "USE_TEXTURE" if own.kind == MacroKind::Bool => Some(MacroValue::Bool(true)),
        _ => own.suggested.clone(),
    };
    let defines = macros.filter_map(|own| Some((own.name.clone(), starter(own)?))).collect();
    let main_switch = passes.first().and_then(|pass| main_switch::find(pass, &defines, dialect));
    (defines, main_switch)
}

/// Values and drivers for the controls that would otherwise leave the effect blank or still.
pub fn starter_values(controls: &Controls, passes: &[CompiledPass<'_>], dialect: Dialect) -> Material {
    let stages = || passes.iter().flat_map(|pass| pass.program.stages());
    let code = Code {
        divisors: stages().flat_map(|stage| divisors(&stage.source)).collect(),
        factors: stages().flat_map(|stage| factors(&stage.source)).collect(),
        is_periodic: stages()
            .flat_map(|stage| &stage.source)
            .any(|token| matches!(token.text.as_str(), "sin" | "cos" | "tan" | "fract" | "mod")),
        dialect,
    };
    let is_sprite = |token: &Token| token.is(dialect.rules().sprite_sampler);
    let mut shows_sprite = stages()
        .any(|stage| stage.source.windows(2).any(|pair| is_sprite(&pair[0]) && (pair[1].is(",") || pair[1].is(")"))));
    let mut starters = Material::default();
    for control in controls.properties.values().filter(|control| control.active) {
        let name = control.name.clone();
        let (motion, value) = match &control.kind {
            ControlKind::Numbers(numbers) => match motion(control, numbers, &code) {
                None => (None, start_numbers(control, numbers, &code).map(|start| numbers.value(&start))),
                motion => (motion, None),
            },
            ControlKind::Texture { default, .. } => match texture(&name, default, &mut shows_sprite) {
                Some(Slot::Sprite) => (Some(Motion::Sprite), None),
                Some(Slot::Builtin(picture)) => (None, Some(Value::Texture(builtin::path(picture)))),
                None => (None, None),
            },
        };
        starters.drivers.extend(motion.map(|motion| (name.clone(), motion.into())));
        starters.properties.extend(value.map(|value| (name, value)));
    }
    starters
}

/// After the effect changed: whatever still has its old starter takes the new one, and tuned values stay.
pub fn follow_starters(material: &mut Material, old: &Material, new: &Material) {
    for name in old.defines.keys().chain(new.defines.keys()) {
        if material.defines.get(name) == old.defines.get(name) {
            put(&mut material.defines, name, new.defines.get(name).cloned());
        }
    }
    for name in [old, new].into_iter().flat_map(|starters| starters.properties.keys().chain(starters.drivers.keys())) {
        if material.properties.get(name) == old.properties.get(name)
            && material.drivers.get(name) == old.drivers.get(name)
        {
            put(&mut material.properties, name, new.properties.get(name).cloned());
            put(&mut material.drivers, name, new.drivers.get(name).cloned());
        }
    }
}

struct Code<'a> {
    divisors: HashSet<&'a str>,
    factors: HashSet<&'a str>,
    is_periodic: bool,
    dialect: Dialect,
}

fn motion(control: &Control, numbers: &Numbers, code: &Code<'_>) -> Option<Motion> {
    let name = &control.name;
    let size = |of: SizeOf, axis: Option<usize>, inverse: bool| Some(Motion::Size { of, axis, inverse });
    // A size that defaults to a fraction is a share of the sprite, not its pixels.
    let could_be_pixels = numbers.default().iter().take(2).all(|side| *side == 0.0 || *side >= 1.0);
    match numbers.ty.rows {
        _ if numbers.count > 1
            || numbers.ty.columns > 1
            || numbers.ty.scalar == Scalar::Bool
            || control.is_attribute =>
        {
            None
        }
        1 if naming::is_time(name) => {
            let stated = Some(numbers.range.max).filter(|max| numbers.range.stated && *max > 0.0);
            let wrap = stated.filter(|max| *max <= MAX_REPLAY_SECS).or((!code.is_periodic).then_some(REPLAY_SECS));
            Some(Motion::Clock { scale: 1.0, offset: 0.0, wrap })
        }
        // A transition that rests at one end shows nothing of itself.
        1 if naming::is_progress(name) && is_share(numbers) && [0.0, 1.0].contains(&numbers.default()[0]) => {
            let [from, to] = [numbers.default()[0], 1.0 - numbers.default()[0]].map(|end| numbers.value(&[end]));
            Some(Motion::Wave { shape: WaveShape::Triangle, from, to, period: SWEEP_SECS, phase: 0.0 })
        }
        1 => naming::sprite_axis(name)
            .filter(|_| could_be_pixels)
            .and_then(|axis| size(SizeOf::Sprite, Some(axis), false)),
        4 if name == "color" && !control.has_default && !code.dialect.rules().es300_syntax => Some(Motion::NodeColor),
        _ if naming::is_texel_size(name) => size(SizeOf::Sprite, None, true),
        _ if naming::words(name) == ["node", "size"] && could_be_pixels => size(SizeOf::Node, None, false),
        _ if naming::is_canvas_size(name) => size(SizeOf::Canvas, None, false),
        _ if naming::is_sprite_size(name) && could_be_pixels => size(SizeOf::Sprite, None, false),
        _ => None,
    }
}

fn is_share(numbers: &Numbers) -> bool {
    let Numbers { range, is_whole, is_toggle, .. } = numbers;
    !is_whole && !is_toggle && (!range.stated || (range.min, range.max) == (0.0, 1.0))
}

fn start_numbers(control: &Control, numbers: &Numbers, code: &Code<'_>) -> Option<Vec<f64>> {
    let (name, default) = (control.name.as_str(), numbers.default());
    let is_zero = default.iter().all(|number| *number == 0.0);
    let counts_things = naming::has_word(name, &["size", "count", "num", "steps", "levels", "segments"]);
    // A stated zero may be meant, as for an offset, unless the code multiplies by it.
    let is_scale = naming::is_uv_scale(name) && (!control.has_default || code.factors.contains(name));
    let all = |number: f64| Some(vec![number; default.len()]);
    match name {
        "a_normal" if control.is_attribute => Some([0.0, 0.0, 1.0, 0.0].into_iter().take(default.len()).collect()),
        "a_tangent" if control.is_attribute => Some([1.0, 0.0, 0.0, 1.0].into_iter().take(default.len()).collect()),
        _ if numbers.ty.columns > 1 => {
            let identity = (0..numbers.ty.components())
                .map(|index| f64::from(u8::from(index / numbers.ty.rows == index % numbers.ty.rows)));
            (is_zero && !control.has_default).then(|| identity.collect::<Vec<_>>().repeat(numbers.count))
        }
        _ if numbers.is_toggle => None,
        _ if numbers.is_color && !control.has_default && numbers.count == 1 => all(1.0),
        // At zero, these shrink the whole picture to one texel.
        _ if is_zero && is_scale && numbers.count == 1 => {
            Some([1.0, 1.0, 0.0, 0.0].into_iter().take(default.len()).collect())
        }
        _ if is_zero && code.divisors.contains(name) => {
            let Numbers { range, .. } = numbers;
            let middle = (range.min.max(0.0) + range.max) / 2.0;
            all(if range.stated && middle > 0.0 && !numbers.is_whole {
                middle
            } else if counts_things {
                8.0
            } else {
                1.0
            })
        }
        // With no header to give defaults, a script's uniforms are all meant to be set.
        _ if !control.has_default && !control.is_attribute && code.dialect == Dialect::V20 && numbers.count == 1 => {
            all(if counts_things {
                8.0
            } else if numbers.is_whole {
                1.0
            } else {
                0.5
            })
        }
        _ => None,
    }
}

enum Slot {
    Sprite,
    Builtin(&'static str),
}

/// `shows_sprite` says whether some sampler already has the sprite's picture.
fn texture(name: &str, default: &str, shows_sprite: &mut bool) -> Option<Slot> {
    let lower = name.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    if mentions(&["noise", "dissolve", "distort", "cloud", "displace", "burn"]) {
        Some(Slot::Builtin("noise"))
    } else if mentions(&["ramp", "gradient", "palette"]) {
        Some(Slot::Builtin("rainbow-ramp"))
    } else if mentions(&["maintex", "albedo", "diffuse", "ichannel0"])
        || naming::is_input_picture(name)
        || !std::mem::replace(shows_sprite, true)
    {
        *shows_sprite = true;
        Some(Slot::Sprite)
    } else {
        // White, grey and flat normals are the author's neutral choices. Black and the checker only show a gap.
        let holds_levels = mentions(&["mask", "depth", "height", "map", "drop", "alpha", "channel"]);
        matches!(default, "black" | "default").then_some(Slot::Builtin(if holds_levels {
            "noise"
        } else {
            TEST_TEXTURE
        }))
    }
}

/// The names that stand beside a `*`, with or without a swizzle.
fn factors(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is("*") || token.is("*=") {
            let swizzle_length = if at >= 2 && tokens[at - 2].is(".") { 2 } else { 0 };
            let neighbours = [at.checked_sub(1 + swizzle_length), Some(at + 1)];
            names.extend(neighbours.iter().filter_map(|at| Some(tokens.get((*at)?)?.text.as_str())));
        }
    }
    names
}

/// The names that stand alone after `/`, or as the last argument of `mod`.
fn divisors(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is("/") || token.is("/=") {
            let opens = (at + 1..tokens.len().min(at + 3))
                .find(|&open| tokens[open].is("(") && (open == at + 1 || tokens[at + 1].is_word()));
            let divisor =
                &tokens[at + 1..opens.and_then(|open| closing(tokens, open)).unwrap_or(at + 2).min(tokens.len())];
            // A sum need not be zero when one of its terms is.
            if !divisor.iter().any(|token| token.is("+") || token.is("-") || token.is("max")) {
                names.extend(divisor.iter().filter(|token| token.is_word()).map(|token| token.text.as_str()));
            }
        } else if token.is("mod")
            && let Some(close) = closing(tokens, at + 1).filter(|close| *close > at + 3 && tokens[close - 2].is(","))
        {
            names.push(&tokens[close - 1].text);
        }
    }
    names
}
