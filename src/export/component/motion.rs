//! A driver as TypeScript.

use super::script::Script;
use crate::material::{Ease, Key, Motion, Repeat, SizeOf, Value, WaveShape};

impl Script {
    /// An expression for each number that the driver gives a property, as [`Motion::numbers`] works them out.
    pub(super) fn motion(&mut self, property: &str, motion: &Motion, defaults: &[f64]) -> Vec<String> {
        match motion {
            Motion::Clock { scale, offset, wrap } => {
                let mut value = plus(if *scale == 1.0 { "time".into() } else { format!("time * {scale}") }, *offset);
                if let Some(length) = wrap.filter(|length| *length > 0.0) {
                    value = format!("{}({value}, {length})", self.helper("wrap"));
                }
                vec![value; defaults.len()]
            }
            Motion::Size { of, axis, inverse } => {
                let size = self.size(*of);
                let sides = ["width", "height"].map(|side| format!("{size}.{side}"));
                let mut sizes = [sides.clone(), sides.map(|side| format!("1 / {side}"))].concat();
                sizes.rotate_left(if *inverse { 2 } else { 0 } + axis.unwrap_or(0).min(1));
                sizes
            }
            Motion::Wave { shape, from, to, period, phase } => {
                let turns = match *period {
                    1.0 => plus("time".into(), *phase),
                    period if period > 0.0 => plus(format!("time / {period}"), *phase),
                    _ => phase.to_string(),
                };
                let (amount, shape) = (self.identifier(property, "Wave"), self.helper(shape_name(*shape)));
                self.locals.insert(format!("const {amount} = {shape}({turns});"));
                let lerp = self.helper("lerp");
                let ends = numbers(from).into_iter().zip(numbers(to));
                ends.map(
                    |(from, to)| if from == to { from.to_string() } else { format!("{lerp}({from}, {to}, {amount})") },
                )
                .collect()
            }
            Motion::Keyframes { keys, repeat } => self.keyframes(property, keys, *repeat, defaults),
            Motion::NodeColor => {
                let (color, opacity) = (self.snippet(self.engine.node_color), self.snippet(self.engine.node_opacity));
                self.locals.insert(format!("const tint = {color};"));
                ["tint.r / 255", "tint.g / 255", "tint.b / 255", opacity].map(String::from).into()
            }
            Motion::Sprite => Vec::new(),
        }
    }

    pub(super) fn sprite_texture(&mut self) -> String {
        self.declare_frame();
        let pack = self.snippet(self.engine.pack_frame);
        if !self.engine.makes_material {
            self.helper("Packer");
        }
        self.locals.insert(format!(
            "// The engine would only pack a new frame after this, and so change its texture.\n{pack};"
        ));
        self.engine.frame_texture.into()
    }

    fn declare_frame(&mut self) {
        self.locals.insert("const frame = sprite.spriteFrame;\nif (!frame) return;".into());
    }

    fn size(&mut self, of: SizeOf) -> &'static str {
        let (name, expression) = match of {
            SizeOf::Sprite => {
                self.declare_frame();
                ("spriteSize", self.engine.frame_size)
            }
            SizeOf::Node => ("nodeSize", self.snippet(self.engine.node_size)),
            SizeOf::Canvas => ("canvasSize", self.snippet(self.engine.canvas_size)),
        };
        self.locals.insert(format!("const {name} = {expression};"));
        name
    }

    fn keyframes(&mut self, property: &str, keys: &[Key], repeat: Repeat, defaults: &[f64]) -> Vec<String> {
        let Some(length) = keys.last().map(|last| last.time) else { return Vec::new() };
        let (list, now) = (self.identifier(property, "Keys"), self.identifier(property, "Now"));
        let mut rows = String::new();
        for Key { time, value, ease, .. } in keys {
            let value = numbers(value).iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
            rows += &format!("    {{ time: {time}, value: [{value}], ease: {} }},\n", self.helper(ease_name(*ease)));
        }
        self.constants.push(format!("const {list}: Key[] = [\n{rows}];"));
        let time = match repeat {
            Repeat::Loop if length > 0.0 => format!("{}(time, {length})", self.helper("wrap")),
            Repeat::PingPong if length > 0.0 => format!("{}(time, {length})", self.helper("pingPong")),
            _ => "time".into(),
        };
        let keyframes = self.helper("keyframes");
        self.locals.insert(format!("const {now} = {keyframes}({list}, {time});"));
        let lengths = keys.iter().map(|key| numbers(&key.value).len());
        let (in_all, in_any) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
        let component = |(index, default): (usize, &f64)| {
            let number = format!("{now}[{index}]");
            if index < in_all { number } else { format!("{now}.length > {index} ? {number} : {default}") }
        };
        defaults.iter().take(in_any).enumerate().map(component).collect()
    }
}

fn numbers(value: &Value) -> Vec<f64> {
    value.numbers().unwrap_or_default()
}

fn plus(expression: String, number: f64) -> String {
    match number {
        0.0 => expression,
        _ => format!("{expression} {} {}", if number < 0.0 { '-' } else { '+' }, number.abs()),
    }
}

fn shape_name(shape: WaveShape) -> &'static str {
    match shape {
        WaveShape::Sine => "sine",
        WaveShape::Triangle => "triangle",
        WaveShape::Square => "square",
        WaveShape::Saw => "saw",
    }
}

fn ease_name(ease: Ease) -> &'static str {
    match ease {
        Ease::Linear => "linear",
        Ease::In => "easeIn",
        Ease::Out => "easeOut",
        Ease::InOut => "easeInOut",
        Ease::Hold => "hold",
    }
}
