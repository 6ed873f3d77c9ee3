//! The merged effect's header: every layer's properties, and the top layer's blending.

use std::collections::HashMap;

use super::inputs::is_squared_in_code;
use super::names::Names;
use super::section::Section;
use super::writer::Uniform;
use super::{Defaults, Layer};
use crate::effect::state::{Blend, Cull, Equation, Named};
use crate::effect::{Dialect, Editor, PassState, Property, PropertyDefault};
use crate::frame::{self, Growth, Space};
use crate::material::{Value, layer_key, linearise, tidy};

/// How every merged effect starts.
pub const OPENING: &str = "// A stack of layers";

pub struct Properties {
    lines: Vec<String>,
    /// By its key in the stack's material, each property's name.
    pub names: HashMap<String, String>,
    /// A 2.x property cannot share a uniform, so each wish for the frame has one of its own.
    pub wish_uniforms: Vec<String>,
    dialect: Dialect,
}

pub fn plain_state() -> PassState {
    PassState::new(Blend::NORMAL, Cull::None, false)
}

pub fn introduction(sections: &[Section]) -> String {
    let titles: Vec<&str> = sections.iter().map(|section| section.title.as_str()).collect();
    format!(
        "{OPENING}, from the bottom up: {}.\n// Merged by spritefx. Each layer has a TURN_OFF macro.\n",
        titles.join(", ").replace(['%', '*'], "_")
    )
}

impl Properties {
    pub fn new(
        layers: &[Layer<'_>],
        sections: &[Section],
        dialect: Dialect,
        defaults: Defaults,
        names: &mut Names,
    ) -> Self {
        let mut properties = Self { lines: Vec::new(), names: HashMap::new(), wish_uniforms: Vec::new(), dialect };
        for (layer, section) in layers.iter().zip(sections) {
            if !section.uniforms.is_empty() {
                properties.lines.push(format!("# {}", section.prefix));
            }
            properties.add_layer(layer, section, defaults, names);
        }
        let space = layers.iter().map(|layer| Space::of(layer.compiled.pass)).max().unwrap_or(Space::Image);
        if space != Space::Image {
            properties.add_wish(frame::SPACE_WISH, f64::from(space as u8));
        }
        properties
    }

    fn add_layer(&mut self, layer: &Layer<'_>, section: &Section, defaults: Defaults, names: &mut Names) {
        let pass = layer.compiled.pass;
        let uniforms: HashMap<&str, &Uniform> =
            section.uniforms.iter().map(|uniform| (&*uniform.own_name, uniform)).collect();
        let mut bare = uniforms.clone();
        for property in &pass.properties {
            bare.remove(property.uniform());
        }
        // A uniform gets a property only to carry a value.
        let valued = section.uniforms.iter().filter(|uniform| {
            defaults == Defaults::Tuned
                && !uniform.is_array
                && bare.contains_key(&*uniform.own_name)
                && layer.material.value(layer.compiled.index, &uniform.own_name).is_some()
        });
        let added: Vec<Property> = valued.map(|uniform| Property::named(&uniform.own_name, &pass.span)).collect();
        for property in pass.properties.iter().chain(&added) {
            let Some(uniform) = uniforms.get(property.uniform()) else { continue };
            let name = match property.target {
                Some(_) => names.keep(&property.name, &section.prefix),
                None => uniform.name.clone(),
            };
            let tuned =
                layer.material.value(layer.compiled.index, &property.name).filter(|_| defaults == Defaults::Tuned);
            self.lines.push(format!("{name}: {}", self.entry(property, layer, uniform, tuned)));
            self.names.insert(layer_key(layer.place, &property.name), name);
        }
        for wish in &pass.properties {
            if let Some((prefix, own_name)) = Growth::split_wish(&wish.name)
                && let Some(name) = self.names.get(&layer_key(layer.place, own_name))
                && let Some(PropertyDefault::Numbers(factor)) = &wish.default
            {
                self.add_wish(&format!("{prefix}{name}"), factor.first().copied().unwrap_or_default());
            }
        }
    }

    fn add_wish(&mut self, name: &str, value: f64) {
        self.lines.push(frame::wish_entry(name, &number(value), self.dialect));
        if self.dialect != Dialect::V3 {
            self.wish_uniforms.push(name.to_owned());
        }
    }

    fn entry(&self, property: &Property, layer: &Layer<'_>, uniform: &Uniform, tuned: Option<&Value>) -> String {
        let mut keys = Vec::new();
        let is_linear =
            property.linear && [layer.effect.dialect, self.dialect].iter().all(|dialect| dialect.rules().linear_colors);
        match (&property.default, uniform.ty) {
            (Some(PropertyDefault::Texture(name)), None) => keys.push(format!("value: {}", quoted(name))),
            (_, None) => {}
            (default, Some(ty)) => {
                let stated = if let Some(PropertyDefault::Numbers(numbers)) = default { &numbers[..] } else { &[] };
                let mut numbers = stated.to_vec();
                numbers
                    .resize(property.target.as_ref().and_then(|target| target.count).unwrap_or(ty.components()), 0.0);
                let mut tuned = tuned.and_then(Value::numbers).unwrap_or_default();
                if uniform.is_array {
                    tuned.clear();
                }
                // The engine squares such a colour when it is set, and not when it is a default.
                if ty.rows == 4 && is_squared_in_code(property, layer, self.dialect) {
                    for channel in numbers.iter_mut().take(3) {
                        *channel = channel.abs().sqrt();
                    }
                } else if ty.rows == 4 && is_linear {
                    linearise(&mut tuned);
                }
                for (number, tuned) in numbers.iter_mut().zip(&tuned) {
                    *number = *tuned;
                }
                if !stated.is_empty() || !tuned.is_empty() {
                    let list: Vec<String> = numbers.into_iter().map(number).collect();
                    keys.push(format!(
                        "value: {}",
                        if let [only] = &list[..] { only.clone() } else { format!("[{}]", list.join(", ")) }
                    ));
                }
            }
        }
        if let Some(target) = &property.target {
            let swizzle = target.count.map(|count| format!(".{}", &"xyzw"[target.first..target.first + count]));
            keys.push(format!("target: {}{}", uniform.name, swizzle.unwrap_or_default()));
        }
        keys.extend(is_linear.then(|| "linear: true".to_owned()));
        keys.extend(property.sampler.as_ref().map(|sampler| format!("sampler: {}", quoted_json(sampler))));
        let kind = uniform.held_type.map(|held| if held == "bool" { "boolean" } else { held }.to_owned());
        keys.extend(editor(&Editor { kind: kind.or(property.editor.kind.clone()), ..property.editor.clone() }));
        format!("{{ {} }}", keys.join(", "))
    }

    pub fn header(&self, state: &PassState) -> String {
        let mut text = String::from(
            "CCEffect %{\n  techniques:\n  - passes:\n    - vert: stack-vs:vert\n      frag: stack-fs:frag\n      \
             depthStencilState: { depthTest: false, depthWrite: false }\n      rasterizerState: { cullMode: none }\n      \
             blendState:\n        targets:\n",
        );
        text += &format!("        - blend: {}\n", state.blend.enabled);
        for (blend, suffix, equation_key) in
            [(state.blend, "", "blendEq"), (state.alpha_blend, "Alpha", "blendAlphaEq")]
        {
            text += &format!("          blendSrc{suffix}: {}\n", blend.source.name());
            text += &format!("          blendDst{suffix}: {}\n", blend.destination.name());
            if blend.equation != Equation::Add {
                text += &format!("          {equation_key}: {}\n", blend.equation.name());
            }
        }
        if state.color_mask != [true; 4] {
            let bits: u8 = (0..4).filter(|channel| state.color_mask[*channel]).map(|channel| 1 << channel).sum();
            text += &format!("          blendColorMask: {bits}\n");
        }
        if state.blend_color != [0; 4] {
            let levels = state.blend_color.map(|level| number(f64::from(level) / 255.0));
            text += &format!("        blendColor: [{}]\n", levels.join(", "));
        }
        let mut lines = self.lines.clone();
        if !self.dialect.rules().marks_sprite_sampler {
            lines.insert(0, format!("{}: {{ value: white }}", self.dialect.rules().sprite_sampler));
        }
        if lines.iter().any(|line| !line.starts_with('#')) {
            text += "      properties:\n";
            text.extend(lines.iter().map(|line| format!("        {line}\n")));
        }
        text + "}%\n"
    }
}

/// A layer's macros are settled when it is merged, so a `parent` has no place.
fn editor(editor: &Editor) -> Option<String> {
    let mut keys = Vec::new();
    for (key, words) in [("displayName", &editor.display_name), ("tooltip", &editor.tooltip), ("type", &editor.kind)] {
        keys.extend(words.as_ref().map(|words| format!("{key}: {}", quoted(words))));
    }
    match (editor.min, editor.max) {
        (Some(min), Some(max)) => keys.push(format!("range: [{}, {}], slide: true", number(min), number(max))),
        (Some(min), None) => keys.push(format!("min: {}", number(min))),
        (None, Some(max)) => keys.push(format!("max: {}", number(max))),
        (None, None) => {}
    }
    keys.extend(editor.step.map(|step| format!("step: {}", number(step))));
    keys.extend(editor.hidden.then(|| "visible: false".to_owned()));
    (!keys.is_empty()).then(|| format!("editor: {{ {} }}", keys.join(", ")))
}

fn number(value: f64) -> String {
    let text = tidy(value).to_string();
    if text.contains('.') { text } else { text + ".0" }
}

fn quoted(words: &str) -> String {
    quoted_json(&words.into())
}

/// Creator cuts a header at `#` and ends it at a `%` by a brace, even inside quotes.
fn quoted_json(value: &serde_json::Value) -> String {
    value.to_string().replace("\":", "\": ").replace('#', "\\x23").replace("}%", "}\\x25").replace("%}", "\\x25}")
}
