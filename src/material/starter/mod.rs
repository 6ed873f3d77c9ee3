//! The values that an effect opened alone starts with, standing in for what a game's scripts would set.

mod lengths;
mod main_switch;
mod usage;

use std::cell::LazyCell;
use std::ops::Deref;

use indexmap::IndexMap;

pub use self::lengths::fit_lengths;
use self::usage::Usage;
use super::{
    CompiledPass, Control, ControlKind, Controls, Material, Motion, Numbers, PassCode, Passes, Range, SizeOf, Value,
    WaveShape, naming, put,
};
use crate::effect::{Dialect, MacroKind, MacroValue, Pass, is_shadertoy_path};
use crate::glsl::Scalar;
use crate::recipe::{Recipe, palette_of};
use crate::source::builtin;
use crate::stage::{Sprite, TEST_TEXTURE};

/// How long the clock runs before it starts again, for an effect that plays once and would then stand still.
const REPLAY_SECS: f64 = 2.0;
/// A stated range longer than this only means "as long as you like".
const MAX_REPLAY_SECS: f64 = 20.0;
/// How long a transition takes, there and back.
const SWEEP_SECS: f64 = 4.0;
/// For a number of cells, steps or levels: enough to show the effect, and few enough to tell apart.
const SOME_THINGS: f64 = 8.0;

/// `USE_TEXTURE` on, and the values that a script lists; then the switch, if any, that turns the effect itself on.
pub fn starter_macros(passes: &[Pass], dialect: Dialect) -> (IndexMap<String, MacroValue>, Option<&str>) {
    let mut defines = IndexMap::new();
    for declared in passes.iter().flat_map(|pass| &pass.macros) {
        if dialect.rules().forced_macro == Some(&declared.name) {
            continue;
        }
        if declared.name == "USE_TEXTURE" && declared.kind == MacroKind::Bool {
            defines.insert(declared.name.clone(), MacroValue::Bool(true));
        } else if let Some(suggested) = &declared.suggested {
            defines.insert(declared.name.clone(), suggested.clone());
        }
    }
    let main_switch = passes.first().and_then(|pass| main_switch::find(pass, &defines, dialect));
    (defines, main_switch)
}

/// Values and drivers for the controls that would otherwise leave the effect blank or still.
/// `own_sprite` is the user's, and nothing for a built-in one.
pub fn starter_values(
    controls: &Controls,
    passes: &[CompiledPass<'_>],
    dialect: Dialect,
    own_sprite: Option<&Sprite>,
) -> Material {
    let stages = passes.iter().flat_map(|pass| pass.program.stages());
    // It takes a parse, which an effect that gives all its defaults is spared.
    let usage = LazyCell::new(|| Usage::of(stages.map(|stage| &stage.source[..])));
    let code = Code { usage: &usage, passes, dialect };
    let mut is_sprite_given = false;
    let mut starters = Material::default();
    for control in controls.properties.values().filter(|control| control.active) {
        let name = control.name.clone();
        match &control.kind {
            ControlKind::Numbers(numbers) => {
                if let Some(motion) = motion(control, numbers, &code) {
                    starters.drivers.insert(name, motion.into());
                } else if let Some(start) = start_numbers(control, numbers, &code) {
                    starters.properties.insert(name, numbers.value(&start));
                }
            }
            ControlKind::Texture { default, .. } => {
                let shows_sprite = is_sprite_given || usage.read.contains(dialect.rules().sprite_sampler);
                match texture(&name, default, shows_sprite, own_sprite) {
                    Some(Slot::Sprite) => {
                        starters.drivers.insert(name, Motion::Sprite.into());
                        is_sprite_given = true;
                    }
                    Some(Slot::Builtin(picture)) => {
                        starters.properties.insert(name, Value::Texture(builtin::path(picture)));
                    }
                    Some(Slot::Palette(sprite)) => {
                        starters.properties.insert(name, Value::Recipe(Recipe::Palette(palette_of(sprite, &[]))));
                    }
                    None => {}
                }
            }
        }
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
    usage: &'a dyn Deref<Target = Usage<'a>>,
    passes: &'a [CompiledPass<'a>],
    dialect: Dialect,
}

impl Code<'_> {
    /// Whether a uniform's default is certain to break the picture, whatever the others are, or may for all we can tell.
    fn is_broken_by(&self, uniform: &str) -> bool {
        self.passes.iter().any(|CompiledPass { pass, program, .. }| {
            let code = PassCode::new(Passes::lone(pass, self.dialect), 0, program.stages().map(|one| &one.source[..]));
            let outlook = code.outlook(&Material::default(), &|other| other != uniform);
            outlook.is_none_or(|outlook| outlook.breakage().is_some())
        })
    }

    /// Whether it counts the canvas's pixels, so that no size but the canvas's suits it.
    fn needs_canvas_size(&self) -> bool {
        self.usage.read.contains("gl_FragCoord")
            || self.passes.iter().any(|compiled| is_shadertoy_path(&compiled.pass.span.file.path))
    }
}

fn motion(control: &Control, numbers: &Numbers, code: &Code<'_>) -> Option<Motion> {
    let name = &control.name;
    let size = |of: SizeOf, axis: Option<usize>, inverse: bool| Some(Motion::Size { of, axis, inverse });
    // A size that defaults to a fraction is a share of the sprite, not its pixels.
    let could_be_pixels = numbers.default().iter().take(2).all(|side| *side == 0.0 || *side >= 1.0);
    if numbers.count > 1 || numbers.ty.columns > 1 || numbers.ty.scalar == Scalar::Bool || control.is_attribute {
        return None;
    }
    // A side of one pixel only holds the place for a script's value.
    let is_placeholder = numbers.default().iter().take(2).any(|side| *side == 0.0 || *side == 1.0);
    match numbers.ty.rows {
        1 if naming::is_time(name) => {
            let Range { max, stated, .. } = numbers.range;
            let wrap = if stated && max > 0.0 && max <= MAX_REPLAY_SECS {
                Some(max)
            } else if code.usage.is_periodic {
                None
            } else {
                Some(REPLAY_SECS)
            };
            Some(Motion::Clock { scale: 1.0, offset: numbers.default()[0], wrap })
        }
        // A transition that rests at one end shows nothing of itself.
        1 if naming::is_progress(name) && is_share(numbers) && [0.0, 1.0].contains(&numbers.default()[0]) => {
            let [from, to] = [numbers.default()[0], 1.0 - numbers.default()[0]].map(|end| numbers.value(&[end]));
            Some(Motion::Wave { shape: WaveShape::Triangle, from, to, period: SWEEP_SECS, phase: 0.0 })
        }
        1 if is_placeholder => size(SizeOf::Sprite, Some(naming::sprite_axis(name)?), false),
        1 => None,
        4 if name == "color" && !control.has_default && !code.dialect.rules().es300_syntax => Some(Motion::NodeColor),
        _ if naming::is_canvas_size(name) && code.needs_canvas_size() => size(SizeOf::Canvas, None, false),
        _ if !is_placeholder => None,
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
    let is_scale = naming::is_uv_scale(name) && (!control.has_default || code.usage.factors.contains(name));
    let may_replace = || !control.has_default || code.is_broken_by(name);
    let all = |number: f64| Some(vec![number; default.len()]);
    match name {
        "a_normal" if control.is_attribute => Some([0.0, 0.0, 1.0, 0.0].into_iter().take(default.len()).collect()),
        "a_tangent" if control.is_attribute => Some([1.0, 0.0, 0.0, 1.0].into_iter().take(default.len()).collect()),
        _ if numbers.ty.columns > 1 && is_zero && !control.has_default => {
            let is_diagonal = |index: usize| index / numbers.ty.rows == index % numbers.ty.rows;
            let identity: Vec<f64> = (0..numbers.ty.components()).map(|index| is_diagonal(index).into()).collect();
            Some(identity.repeat(numbers.count))
        }
        _ if numbers.ty.columns > 1 || numbers.is_toggle => None,
        _ if numbers.is_color && !control.has_default && numbers.count == 1 => all(1.0),
        // At zero, these shrink the whole picture to one texel.
        _ if is_zero && is_scale && numbers.count == 1 && may_replace() => {
            Some([1.0, 1.0, 0.0, 0.0].into_iter().take(default.len()).collect())
        }
        _ if is_zero && code.usage.divisors.contains(name) && may_replace() => {
            let Numbers { range, .. } = numbers;
            let middle = (range.min.max(0.0) + range.max) / 2.0;
            all(if range.stated && middle > 0.0 && !numbers.is_whole {
                middle
            } else if counts_things {
                SOME_THINGS
            } else {
                1.0
            })
        }
        // With no header to give defaults, a script's uniforms are all meant to be set.
        _ if !control.has_default
            && !control.is_attribute
            && !code.dialect.rules().has_header
            && numbers.count == 1 =>
        {
            all(if counts_things {
                SOME_THINGS
            } else if numbers.is_whole {
                1.0
            } else {
                0.5
            })
        }
        _ => None,
    }
}

enum Slot<'a> {
    Sprite,
    Palette(&'a Sprite),
    Builtin(&'static str),
}

/// `shows_sprite` says whether some sampler already has the sprite's picture.
fn texture<'a>(name: &str, default: &str, shows_sprite: bool, own_sprite: Option<&'a Sprite>) -> Option<Slot<'a>> {
    let mentions = |parts: &[&str]| naming::mentions(name, parts);
    if let Some(sprite) = own_sprite
        && mentions(&["palette"])
        && !mentions(&["ramp", "gradient"])
    {
        Some(Slot::Palette(sprite))
    } else if name == "paletteTexture" {
        Some(Slot::Builtin("frost-palette"))
    } else if name == "toneRamp" {
        Some(Slot::Builtin("sunset-ramp"))
    } else if naming::is_noise(name) {
        Some(Slot::Builtin("noise"))
    } else if naming::is_ramp(name) {
        Some(Slot::Builtin("rainbow-ramp"))
    } else if naming::is_main_picture(name) || !shows_sprite {
        Some(Slot::Sprite)
    } else if matches!(default, "black" | "default") {
        // Black and the checker only show a gap.
        let holds_levels = mentions(&["mask", "depth", "height", "map", "drop", "alpha", "channel"]);
        Some(Slot::Builtin(if holds_levels { "noise" } else { TEST_TEXTURE }))
    } else {
        // White, grey and flat normals are the author's neutral choices.
        None
    }
}
