//! The calls that give a material the preset's values.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::script::{Script, literal};
use crate::effect::{Dialect, MacroKind, MacroValue, Property};
use crate::glsl::ValueType;
use crate::material::{CompiledPass, Controls, Material, Motion, PassUniforms, Value};
use crate::render::Scene;
use crate::shader::{Sampler, Uniform};
use crate::source::paths;

/// The statements of `start` and of `update`.
#[derive(Default)]
pub(super) struct Settings {
    pub once: Vec<String>,
    pub each_frame: Vec<String>,
}

/// `material.METHOD(name, value)`, which may be made for one pass or for all.
#[derive(PartialEq, Eq, Hash)]
struct Call {
    method: &'static str,
    name: String,
    value: String,
    /// Without this, the call is skipped.
    condition: Option<String>,
    is_moving: bool,
}

struct Collector<'a> {
    script: &'a mut Script,
    material: &'a Material,
    dialect: Dialect,
    /// What each driver or texture has been written as, so that passes share it.
    motions: HashMap<(String, Vec<u64>), Vec<String>>,
    textures: HashMap<(String, String), String>,
}

impl Settings {
    pub fn new(script: &mut Script, scene: &Scene, material: &Material) -> Self {
        let dialect = scene.effect.dialect;
        let mut collector = Collector { script, material, dialect, motions: HashMap::new(), textures: HashMap::new() };
        let mut calls: IndexMap<Call, Vec<usize>> = IndexMap::new();
        for pass in scene.passes() {
            let place = place_in_material(scene, material, pass.index);
            collector.calls(pass).into_iter().for_each(|call| calls.entry(call).or_default().push(place));
        }
        let mut settings = Self::default();
        for (Call { method, name, value, condition, is_moving }, places) in calls {
            // 2.4 throws when a call for all passes meets one that lacks the name.
            let is_for_all = places.len() == scene.programs.len();
            let passes = if is_for_all {
                vec![String::new()]
            } else {
                places.iter().map(|place| format!(", {place}")).collect()
            };
            let (name, guard) = (literal(name), condition.map(|test| format!("if ({test}) ")).unwrap_or_default());
            let statements = passes.iter().map(|pass| format!("{guard}material.{method}({name}, {value}{pass});"));
            if is_moving { &mut settings.each_frame } else { &mut settings.once }.extend(statements);
        }
        settings
    }
}

/// A material has no place for a pass whose switch is off.
fn place_in_material(scene: &Scene, material: &Material, index: usize) -> usize {
    let earlier = scene.effect.techniques[scene.technique].passes[..index].iter().enumerate();
    let present = earlier.filter(|(index, pass)| {
        let macros = material.macro_values(pass, *index, scene.effect.dialect);
        pass.switch.as_ref().is_none_or(|switch| macros.get(switch).is_some_and(MacroValue::is_on))
    });
    present.count()
}

impl Collector<'_> {
    fn calls(&mut self, pass: CompiledPass<'_>) -> Vec<Call> {
        let values = PassUniforms::new(pass.pass, pass.index, self.dialect.rules());
        let stages = pass.program.stages();
        let is_ours = |name: &str| !Controls::is_engine_name(name, self.dialect);
        let uniforms: IndexMap<&str, &Uniform> = (stages.iter().flat_map(|stage| &stage.uniforms))
            .filter(|uniform| uniform.slot.is_some() && !uniform.is_attribute && is_ours(&uniform.name))
            .map(|uniform| (uniform.name.as_str(), uniform))
            .collect();
        let samplers: IndexMap<&str, &Sampler> = (stages.iter().flat_map(|stage| &stage.samplers))
            .filter(|sampler| is_ours(&sampler.name))
            .map(|sampler| (sampler.name.as_str(), sampler))
            .collect();
        let mut calls = if self.script.engine.makes_material { Vec::new() } else { self.defines(pass) };
        for uniform in uniforms.values() {
            calls.extend(self.numbers(uniform, &values, pass.index));
        }
        calls.extend(samplers.values().filter_map(|sampler| self.texture(sampler, &values, pass.index)));
        calls
    }

    /// Every macro but those that the engine looks after. 2.4 cannot set one to a word.
    fn defines(&self, CompiledPass { index, pass, .. }: CompiledPass<'_>) -> Vec<Call> {
        let values = self.material.macro_values(pass, index, self.dialect);
        let is_engines = |name: &str| name.starts_with("CC_") || self.dialect.rules().forced_macro == Some(name);
        let macros = pass.macros.iter().filter(|own| own.kind != MacroKind::Constant && !is_engines(&own.name));
        let call = |name: &String| {
            let value = match values.get(name)? {
                MacroValue::Bool(on) => on.to_string(),
                MacroValue::Number(number) => number.to_string(),
                MacroValue::Text(_) => return None,
            };
            Some(Call { method: "define", ..Call::property(name, value, false) })
        };
        macros.filter_map(|own| call(&own.name)).collect()
    }

    /// The whole uniform first, then the properties packed into it, as [`PassUniforms::numbers`] applies them.
    fn numbers(&mut self, uniform: &Uniform, values: &PassUniforms<'_>, pass: usize) -> Vec<Call> {
        let (defaults, properties) = (values.defaults(uniform), values.properties(&uniform.name));
        let whole = properties.first().is_none_or(|first| first.target.is_some()).then_some(None);
        let (mut calls, mut is_whole_moving) = (Vec::new(), false);
        for property in whole.into_iter().chain(properties.iter().copied().map(Some)) {
            let name = property.map_or(&uniform.name, |property| &property.name);
            let part = property.and_then(packed_range).map(|part| part.start..part.end.min(defaults.len()));
            let ty = part.as_ref().map_or(uniform.ty, |part| ValueType::vector(uniform.ty.scalar, part.len()));
            let Some(own) = part.clone().map_or(Some(&defaults[..]), |part| defaults.get(part)) else { continue };
            let driver = self.material.drivers.get(name);
            let mut numbers = match (driver, self.material.value(pass, name).and_then(Value::numbers)) {
                _ if own.is_empty() => continue,
                (Some(driver), _) => (self.motions)
                    .entry((name.clone(), own.iter().map(|number| number.to_bits()).collect()))
                    .or_insert_with(|| self.script.motion(name, &driver.motion, own))
                    .clone(),
                (None, Some(numbers)) => numbers.iter().map(f64::to_string).collect(),
                // The Sprite's own material may hold another value.
                (None, None) if property.is_some() && !self.script.engine.makes_material => Vec::new(),
                (None, None) => continue,
            };
            numbers.truncate(own.len());
            numbers.extend(own[numbers.len()..].iter().map(f64::to_string));
            calls.push(Call::property(name, self.value(ty, &numbers), driver.is_some() || is_whole_moving));
            is_whole_moving |= driver.is_some() && part.is_none();
        }
        calls
    }

    fn value(&mut self, ty: ValueType, numbers: &[String]) -> String {
        let class = self.script.engine.class_of(ty).map(|class| self.script.engine_name(class));
        let element = |numbers: &[String]| match &class {
            Some(class) => format!("new {class}({})", numbers.join(", ")),
            None => numbers.join(", "),
        };
        let elements: Vec<String> = numbers.chunks(ty.components()).map(element).collect();
        match &elements[..] {
            _ if numbers.len() > 1 && !self.script.engine.makes_material => {
                format!("new Float32Array([{}])", elements.join(", "))
            }
            [only] => only.clone(),
            _ => format!("[{}]", elements.join(", ")),
        }
    }

    fn texture(&mut self, sampler: &Sampler, values: &PassUniforms<'_>, pass: usize) -> Option<Call> {
        let names = values.properties(&sampler.name).iter().map(|property| &property.name).chain([&sampler.name]);
        for name in names {
            if self.material.drivers.get(name).is_some_and(|driver| driver.motion == Motion::Sprite) {
                return Some(Call::property(name, self.script.sprite_texture(), true));
            }
            let Some(Value::Texture(path)) = self.material.value(pass, name) else { continue };
            let class = if sampler.is_cube && self.script.engine.makes_material { "TextureCube" } else { "Texture2D" };
            let (class, file) = (self.script.engine_name(class), paths::file_name(path));
            let field = self.textures.entry((name.clone(), file.clone())).or_insert_with(|| {
                let field = self.script.identifier(name, "Texture");
                let tooltip = literal(format!("{file} in the preset. If empty, the material's own."));
                let decorator = format!("@property({{ type: {class}, tooltip: {tooltip} }})");
                self.script.fields.push(format!("{decorator}\n{field}: {class} | null = null;"));
                format!("this.{field}")
            });
            return Some(if self.script.engine.makes_material {
                let value = format!("{field} ?? (source.getProperty({}) as {class} | null)", literal(name.as_str()));
                Call::property(name, value, false)
            } else {
                Call { condition: Some(field.clone()), ..Call::property(name, field.clone(), false) }
            });
        }
        None
    }
}

impl Call {
    fn property(name: &str, value: String, is_moving: bool) -> Self {
        Self { method: "setProperty", name: name.into(), value, condition: None, is_moving }
    }
}

fn packed_range(property: &Property) -> Option<std::ops::Range<usize>> {
    property.target.as_ref().and_then(|target| Some(target.first..target.first + target.count?))
}
