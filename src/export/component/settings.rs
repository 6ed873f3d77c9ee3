//! The calls that give a material the preset's values.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::script::{Script, literal};
use crate::effect::{MacroKind, MacroValue, Property};
use crate::glsl::{Scalar, ValueType};
use crate::material::{
    CompiledPass, Controls, Material, Motion, PassUniforms, Passes, Value, engine_states, split_element,
};
use crate::scene::Scene;
use crate::shader::{Sampler, Uniform};
use crate::source::paths;

#[derive(Default)]
pub(super) struct Settings {
    pub technique: usize,
    /// What 3.x makes a material from, its effect aside: the fields of an `IMaterialInfo`.
    pub material_info: Vec<String>,
    /// The statements for a material that has just been taken over.
    pub once: Vec<String>,
    pub each_frame: Vec<String>,
    /// For each pass of the technique, the properties that are set, as literals.
    pub names: Vec<Vec<String>>,
    pub sets_macros: bool,
    /// Whether anything moves with the time.
    pub is_timed: bool,
}

/// Gives a name a value, in one pass or in all.
#[derive(PartialEq, Eq, Hash)]
struct Call {
    method: Method,
    name: String,
    value: String,
    /// Without this, the call is skipped.
    condition: Option<String>,
    is_moving: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Method {
    Define,
    SetProperty,
    /// 3.x throws if `setProperty` meets bools or unsigned numbers. They are stored as ints, this many to an element.
    SetAsInts(usize),
}

struct Collector<'a> {
    script: &'a mut Script,
    material: &'a Material,
    passes: Passes<'a>,
    /// What each driver or texture has been written as, so that passes share it.
    motions: HashMap<(String, Vec<u64>), Vec<String>>,
    textures: HashMap<(String, String), String>,
}

impl Settings {
    pub fn new(script: &mut Script, scene: &Scene, material: &Material) -> Self {
        let passes = Passes::of(&scene.effect, scene.technique);
        // A material has no place for a pass whose switch is off.
        let present: Vec<usize> =
            (0..passes.all.len()).filter(|index| material.is_switched_on(passes, *index)).collect();
        let mut settings = Self {
            technique: scene.technique,
            material_info: material_info(passes, scene.technique, material),
            names: vec![Vec::new(); passes.all.len()],
            ..Self::default()
        };
        let mut collector = Collector { script, material, passes, motions: HashMap::new(), textures: HashMap::new() };
        let mut calls: IndexMap<Call, Vec<usize>> = IndexMap::new();
        for pass in scene.passes() {
            for call in collector.calls(pass) {
                if call.method == Method::Define {
                    settings.sets_macros = true;
                } else {
                    settings.names[pass.index].push(literal(call.name.as_str()));
                }
                calls.entry(call).or_default().push(present.partition_point(|earlier| *earlier < pass.index));
            }
        }
        let is_timed = |(name, _): &(String, _)| material.drivers[name].motion.depends_on_time();
        settings.is_timed = collector.motions.keys().any(is_timed);
        for (call, places) in calls {
            // 2.4 throws when a call for all passes meets one that lacks the name, as a pass that is not drawn may.
            let is_for_all = script.engine.makes_material && places.len() == present.len();
            let statements = if call.is_moving { &mut settings.each_frame } else { &mut settings.once };
            if is_for_all && call.method == Method::SetProperty {
                statements.push(call.statement(None, script));
            } else {
                statements.extend(places.into_iter().map(|place| call.statement(Some(place), script)));
            }
        }
        settings
    }
}

fn material_info(passes: Passes<'_>, technique: usize, material: &Material) -> Vec<String> {
    let (mut defines, mut states) = (Vec::new(), Vec::new());
    for index in 0..passes.all.len() {
        let mut entries = Vec::new();
        for (name, value) in material.macro_values(passes, index) {
            if material.define_in(passes, index, &name).is_some() {
                entries.push(format!("{}: {}", literal(name), literal(json!(value))));
            }
        }
        defines.push(record(&entries));
        let overrides = material.passes.get(index).and_then(|values| values.states.as_ref());
        states.push(overrides.map_or("{}".into(), |overrides| states_literal(&engine_states(overrides))));
    }
    let by_pass = |field: &str, records: Vec<String>| match &records[..] {
        _ if records.iter().all(|record| record == "{}") => None,
        [first, rest @ ..] if rest.iter().all(|record| record == first) => Some(format!("{field}: {first},")),
        _ => Some(format!("{field}: [{}],", records.join(", "))),
    };
    let technique = if technique > 0 { Some(format!("technique: {technique},")) } else { None };
    [technique, by_pass("defines", defines), by_pass("states", states)].into_iter().flatten().collect()
}

fn record(entries: &[String]) -> String {
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}

fn states_literal(states: &Json) -> String {
    let entry = |(key, state): (&String, &Json)| match (key.as_str(), state.as_u64()) {
        // TypeScript takes a number for an enum only if it is one of the members, or is put together from them.
        ("blendColorMask", Some(mask @ 1..15)) => {
            let bits: Vec<String> = [1, 2, 4, 8].iter().filter(|bit| mask & *bit != 0).map(u64::to_string).collect();
            format!("\"blendColorMask\": {}", bits.join(" | "))
        }
        _ => format!("{}: {}", literal(key.as_str()), states_literal(state)),
    };
    match states {
        Json::Object(group) => record(&group.iter().map(entry).collect::<Vec<_>>()),
        Json::Array(targets) => format!("[{}]", targets.iter().map(states_literal).collect::<Vec<_>>().join(", ")),
        other => literal(other.clone()),
    }
}

impl Collector<'_> {
    fn calls(&mut self, pass: CompiledPass<'_>) -> IndexSet<Call> {
        let values = PassUniforms::new(self.passes, pass.index, self.material);
        let stages = pass.program.stages();
        let is_ours = |name: &str| !Controls::is_engine_name(name, self.passes.dialect);
        let uniforms: IndexMap<&str, &Uniform> = (stages.iter().flat_map(|stage| &stage.uniforms))
            .filter(|uniform| uniform.slot.is_some() && !uniform.is_attribute && is_ours(&uniform.name))
            .map(|uniform| (uniform.name.as_str(), uniform))
            .collect();
        let samplers: IndexMap<&str, &Sampler> = (stages.iter().flat_map(|stage| &stage.samplers))
            .filter(|sampler| is_ours(&sampler.name) && self.script.engine.can_set(sampler))
            .map(|sampler| (sampler.name.as_str(), sampler))
            .collect();
        let mut calls = IndexSet::new();
        if !self.script.engine.makes_material {
            calls.extend(self.defines(pass));
        }
        for uniform in uniforms.values() {
            calls.extend(self.numbers(uniform, &values));
        }
        for sampler in samplers.values() {
            calls.extend(self.texture(sampler, &values));
        }
        calls
    }

    /// Every macro of 2.4 but those that the engine looks after. It cannot set one to a word, and knows no `switch`.
    fn defines(&self, CompiledPass { index, pass, .. }: CompiledPass<'_>) -> Vec<Call> {
        let values = self.material.macro_values(self.passes, index);
        let mut calls = Vec::new();
        for declared in &pass.macros {
            let name = declared.name.as_str();
            let is_engines = name.starts_with("CC_") || self.passes.dialect.rules().forced_macro == Some(name);
            if is_engines || declared.kind == MacroKind::Constant || pass.switch.as_deref() == Some(name) {
                continue;
            }
            if let Some(value @ (MacroValue::Bool(_) | MacroValue::Number(_))) = values.get(name) {
                calls.push(Call { method: Method::Define, ..Call::property(name, literal(json!(value)), false) });
            }
        }
        calls
    }

    /// The whole uniform first, then the properties packed into it, as [`PassUniforms::numbers`] applies them.
    fn numbers(&mut self, uniform: &Uniform, values: &PassUniforms<'_>) -> Vec<Call> {
        let (defaults, properties) = (values.defaults(uniform), values.properties(&uniform.name));
        let mut parts: Vec<Option<&Property>> = properties.iter().copied().map(Some).collect();
        if properties.first().is_none_or(|first| first.target.is_some()) {
            parts.insert(0, None);
        }
        let (mut calls, mut is_whole_moving) = (Vec::new(), false);
        for property in parts {
            let name = property.map_or(&uniform.name, |property| &property.name);
            let part = property.and_then(packed_range).map(|part| part.start..part.end.min(defaults.len()));
            let ty = part.as_ref().map_or(uniform.ty, |part| ValueType::vector(uniform.ty.scalar, part.len()));
            let Some(default) = defaults.get(part.clone().unwrap_or(0..defaults.len())) else { continue };
            let driver = self.material.drivers.get(name);
            let mut numbers = match (driver, values.value(self.material, name).and_then(Value::numbers)) {
                _ if default.is_empty() => continue,
                (Some(driver), _) => (self.motions)
                    .entry((name.clone(), default.iter().map(|number| number.to_bits()).collect()))
                    .or_insert_with(|| self.script.motion(name, &driver.motion, default))
                    .clone(),
                (None, Some(numbers)) => numbers.iter().map(f64::to_string).collect(),
                // The Sprite's own material may hold another value.
                (None, None) if property.is_some() && !self.script.engine.makes_material => Vec::new(),
                (None, None) => continue,
            };
            numbers.truncate(default.len());
            numbers.extend(default[numbers.len()..].iter().map(f64::to_string));
            let mut call = Call::property(name, self.value(ty, &numbers), driver.is_some() || is_whole_moving);
            if self.script.engine.makes_material && matches!(ty.scalar, Scalar::Bool | Scalar::Uint) {
                call.method = Method::SetAsInts(ty.rows);
            }
            calls.push(call);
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

    /// A picture comes from a field of the component, and if that is empty, from the Sprite's own material.
    fn texture(&mut self, sampler: &Sampler, values: &PassUniforms<'_>) -> Vec<Call> {
        for name in values.names_of(&sampler.name) {
            // An array is set as a whole, and a null in it leaves that element as it is.
            let element = split_element(name);
            let property = element.map_or(name, |(array, _)| array);
            let in_place = |texture: &str| match element {
                Some((_, index)) => format!("[{}{texture}]", "null, ".repeat(index)),
                None => texture.to_owned(),
            };
            if self.material.drivers.get(name).is_some_and(|driver| driver.motion == Motion::Sprite) {
                return vec![Call::property(property, in_place(&self.script.sprite_texture()), true)];
            }
            let Some(Value::Texture(path)) = values.value(self.material, name) else { continue };
            let class = self.script.engine_name(if sampler.is_cube { "TextureCube" } else { "Texture2D" });
            let file = paths::file_name(path);
            let field = self.textures.entry((name.to_owned(), file.clone())).or_insert_with(|| {
                let field = self.script.identifier(name, "Texture");
                let tooltip = literal(format!("{file} in the preset. If empty, the material's own."));
                let decorator = format!("@property({{ type: {class}, tooltip: {tooltip} }})");
                self.script.fields.push(format!("{decorator}\n{field}: {class} | null = null;"));
                format!("this.{field}")
            });
            // On each frame, since a script may fill the field in after adding the component.
            let mut calls =
                vec![Call { condition: Some(field.clone()), ..Call::property(property, in_place(field), true) }];
            if self.script.engine.makes_material {
                let list = if element.is_some() { "[]" } else { "" };
                let inherited = format!("source.getProperty({}) as {class}{list} | null", literal(property));
                calls.push(Call::property(property, inherited, false));
            }
            return calls;
        }
        Vec::new()
    }
}

impl Call {
    fn property(name: &str, value: String, is_moving: bool) -> Self {
        Self { method: Method::SetProperty, name: name.into(), value, condition: None, is_moving }
    }

    /// `place` is that of a pass in the material. With none, the call is for every pass.
    fn statement(&self, place: Option<usize>, script: &mut Script) -> String {
        let (name, value) = (literal(self.name.as_str()), &self.value);
        let guard = self.condition.as_ref().map(|test| format!("if ({test}) ")).unwrap_or_default();
        let only = place.map(|place| format!(", {place}")).unwrap_or_default();
        match self.method {
            Method::Define => format!("material.define({name}, {value}{only});"),
            Method::SetProperty => format!("{guard}material.setProperty({name}, {value}{only});"),
            Method::SetAsInts(count) => {
                let (pass, gfx) = (format!("material.passes[{}]", place.unwrap_or(0)), script.engine_name("gfx"));
                let ty = if count == 1 { "INT".into() } else { format!("INT{count}") };
                let list = if value.starts_with('[') { value.clone() } else { format!("[{value}]") };
                format!("{pass}.setUniformArray({pass}.getHandle({name}, 0, {gfx}.Type.{ty}), {list});")
            }
        }
    }
}

fn packed_range(property: &Property) -> Option<std::ops::Range<usize>> {
    property.target.as_ref().and_then(|target| Some(target.first..target.first + target.count?))
}
