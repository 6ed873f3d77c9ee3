//! What the user can tune, worked out from the effect and its compiled programs.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;

use super::declared::Declared;
use super::uniforms::{part, split_element};
use super::{CompiledPass, Material, PassUniforms, Passes, Range, Value, naming};
use crate::effect::{Dialect, Editor, Macro, MacroKind, Property, PropertyDefault};
use crate::frame;
use crate::glsl::{Scalar, ValueType};
use crate::shader::{Program, Uniform};

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub properties: IndexMap<String, Control>,
    pub macros: IndexMap<String, Macro>,
}

#[derive(Clone, Debug)]
pub struct Control {
    pub name: String,
    pub editor: Editor,
    pub kind: ControlKind,
    /// The passes that have it, by their place in the technique.
    pub passes: Vec<usize>,
    /// For each of them, the passes whose values it takes, strongest first.
    sources: Vec<Vec<usize>>,
    /// Whether a program declares it under the present macros.
    pub active: bool,
    /// Whether it is a property, rather than a uniform that has none.
    pub is_in_header: bool,
    /// Whether the header gives it a default.
    pub has_default: bool,
    /// Whether it stands for a vertex attribute, which a material cannot set.
    pub is_attribute: bool,
}

#[derive(Clone, Debug)]
pub enum ControlKind {
    Numbers(Numbers),
    Texture { is_cube: bool, default: String },
}

#[derive(Clone, Debug)]
pub struct Numbers {
    pub ty: ValueType,
    /// The number of array elements.
    pub count: usize,
    /// One list for each of [`Control::passes`].
    pub defaults: Vec<Vec<f64>>,
    pub range: Range,
    pub is_color: bool,
    pub is_toggle: bool,
    pub is_whole: bool,
}

impl Control {
    pub fn label(&self) -> &str {
        self.editor.display_name.as_deref().filter(|label| !label.trim().is_empty()).unwrap_or(&self.name)
    }

    pub fn numbers(&self) -> Option<&Numbers> {
        if let ControlKind::Numbers(numbers) = &self.kind { Some(numbers) } else { None }
    }

    /// Whether the game's script can move it: a number or a vector that a material holds.
    pub fn can_move_in_game(&self) -> bool {
        let is_plain = |kind: &Numbers| {
            kind.count <= 1 && kind.ty.columns == 1 && matches!(kind.ty.scalar, Scalar::Float | Scalar::Int)
        };
        !self.is_attribute && self.numbers().is_some_and(is_plain)
    }

    pub fn is_cube(&self) -> bool {
        matches!(self.kind, ControlKind::Texture { is_cube: true, .. })
    }

    /// Where a pass is among [`Self::passes`]. The first stands in for one that is not.
    pub(super) fn place_of(&self, pass: usize) -> usize {
        self.passes.iter().position(|known| *known == pass).unwrap_or(0)
    }

    /// Its numbers in one of its passes, drivers aside.
    pub fn current(&self, material: &Material, pass: usize) -> Vec<f64> {
        let which = self.place_of(pass);
        let mut numbers = self.numbers().map(|numbers| numbers.defaults[which].clone()).unwrap_or_default();
        let set = material.value_from(&self.sources[which], &self.name).and_then(Value::numbers).unwrap_or_default();
        for (number, set) in numbers.iter_mut().zip(set) {
            *number = set;
        }
        numbers
    }
}

impl Numbers {
    pub fn default(&self) -> &[f64] {
        &self.defaults[0]
    }

    /// The numbers as a preset stores them for this type.
    pub fn value(&self, numbers: &[f64]) -> Value {
        match numbers {
            [number] if self.ty.scalar == Scalar::Bool => Value::Bool(*number != 0.0),
            _ => Value::from_numbers(numbers),
        }
    }

    fn kind(name: &str, editor: &Editor, ty: ValueType, count: usize, default: Vec<f64>) -> ControlKind {
        let stated = |kinds: &[&str]| editor.kind.as_deref().is_some_and(|kind| kinds.contains(&kind));
        let is_whole = ty.scalar != Scalar::Float || stated(&["int", "integer"]);
        let could_be_color = ty.scalar == Scalar::Float && ty.columns == 1 && ty.rows >= 3;
        let is_color = could_be_color && is_color_property(name, editor, &default);
        ControlKind::Numbers(Self {
            ty,
            count,
            range: Range::of(name, editor, &default, is_whole),
            defaults: vec![default],
            is_color,
            is_toggle: ty.scalar == Scalar::Bool || stated(&["boolean", "bool"]),
            is_whole,
        })
    }
}

/// Of a vector of three or four floats: whether the header says that it is a colour, or it looks like one.
pub fn is_color_property(name: &str, editor: &Editor, default: &[f64]) -> bool {
    match editor.kind.as_deref() {
        Some("color" | "color3" | "color4") => true,
        Some("vector") => false,
        _ => naming::is_color(name) && default.iter().all(|channel| (0.0..=1.0).contains(channel)),
    }
}

impl Controls {
    /// `compiled` are the passes that are drawn.
    pub fn new(passes: Passes<'_>, compiled: &[CompiledPass<'_>]) -> Self {
        let mut controls = Self::default();
        for (index, pass) in passes.all.iter().enumerate().filter(|(_, pass)| pass.in_default_phase) {
            let is_fixed = |declared: &Macro| {
                declared.kind == MacroKind::Constant
                    || passes.dialect.rules().forced_macro == Some(&declared.name)
                    || pass.embedded_macros.iter().any(|(name, _)| *name == declared.name)
            };
            for declared in &pass.macros {
                if !is_fixed(declared) {
                    controls.macros.entry(declared.name.clone()).or_insert_with(|| declared.clone());
                }
            }
            let program = compiled.iter().find(|compiled| compiled.index == index).map(|compiled| compiled.program);
            for control in of_pass(passes, index, program) {
                controls.merge(control);
            }
        }
        controls
    }

    fn merge(&mut self, control: Control) {
        match self.properties.get_mut(&control.name) {
            Some(known) if known.active || !control.active => {
                if let (ControlKind::Numbers(known), ControlKind::Numbers(new)) = (&mut known.kind, &control.kind) {
                    known.defaults.push(
                        if new.default().len() == known.default().len() { new.default() } else { known.default() }
                            .to_vec(),
                    );
                } else if known.numbers().is_some() {
                    return;
                }
                known.passes.extend(control.passes);
                known.sources.extend(control.sources);
            }
            _ => drop(self.properties.insert(control.name.clone(), control)),
        }
    }

    /// Whether the material gives this picture to a cube sampler.
    pub fn reads_as_cube(&self, material: &Material, picture: &Path) -> bool {
        let cubes = self.properties.values().filter(|control| control.is_cube());
        let mut values = cubes.flat_map(|cube| cube.passes.iter().map(|pass| material.value(*pass, &cube.name)));
        values.any(|value| matches!(value, Some(Value::Texture(path)) if path == picture))
    }

    /// Whether the engine, or our script in it, fills a uniform or sampler of this name.
    pub fn is_engine_name(name: &str, dialect: Dialect) -> bool {
        name.starts_with("cc_")
            || frame::is_own_name(name)
            || name == dialect.rules().sprite_sampler
            || dialect.rules().unprefixed_uniforms.contains(&name)
    }
}

/// The properties in the header's order, then the uniforms that have none.
fn of_pass(passes: Passes<'_>, index: usize, program: Option<&Program>) -> Vec<Control> {
    let (pass, sources) = (&passes.all[index], passes.sources_of(index));
    let values = PassUniforms::new(passes, index, &Material::default());
    let declared = LazyCell::new(|| Declared::of(pass));
    let stages = || program.into_iter().flat_map(|program| program.stages());
    let is_wanted = |uniform: &&Uniform| uniform.slot.is_some() || !uniform.is_attribute;
    let uniforms: IndexMap<&str, &Uniform> = stages()
        .flat_map(|stage| &stage.uniforms)
        .filter(is_wanted)
        .map(|uniform| (uniform.name.as_str(), uniform))
        .collect();
    let samplers: IndexMap<&str, bool> =
        stages().flat_map(|stage| &stage.samplers).map(|sampler| (sampler.name.as_str(), sampler.is_cube)).collect();
    let covered: HashSet<&str> = pass.properties.iter().map(Property::uniform).collect();
    let bare = uniforms.keys().chain(samplers.keys()).filter(|name| !covered.contains(*name)).map(|name| (*name, None));
    // An array of samplers has a control for each element, and none for the whole.
    let arrays: HashSet<&str> = samplers.keys().filter_map(|name| Some(split_element(name)?.0)).collect();
    let single = pass.properties.iter().filter(|property| !arrays.contains(property.uniform()));
    let named = single.map(|property| (property.name.as_str(), Some(property)));

    let control = |(name, property): (&str, Option<&Property>)| {
        let target = property.map_or(name, Property::uniform);
        let editor = property.map(|property| property.editor.clone()).unwrap_or_default();
        let texture = |is_cube: bool| ControlKind::Texture { is_cube, default: values.default_texture(target).into() };
        let default = property.and_then(|property| property.default.as_ref());
        let active = uniforms.contains_key(target) || samplers.contains_key(target);
        let (uniform, is_cube) = if active {
            (uniforms.get(target).copied(), samplers.get(target))
        } else {
            (declared.uniforms.get(target), declared.samplers.get(target))
        };
        let kind = match (uniform, is_cube, default) {
            (Some(uniform), ..) => {
                let mut numbers = values.defaults(uniform);
                match property.filter(|property| property.target.as_ref().is_some_and(|target| target.count.is_some()))
                {
                    Some(property) => {
                        let packed = part(&mut numbers, property).to_vec();
                        Numbers::kind(
                            name,
                            &editor,
                            ValueType::vector(uniform.ty.scalar, packed.len().max(1)),
                            1,
                            if packed.is_empty() { vec![0.0] } else { packed },
                        )
                    }
                    None => Numbers::kind(name, &editor, uniform.ty, uniform.count, numbers),
                }
            }
            (None, Some(is_cube), _) => texture(*is_cube),
            (None, None, Some(PropertyDefault::Texture(_))) => texture(false),
            (None, None, Some(PropertyDefault::Numbers(numbers))) if (1..=4).contains(&numbers.len()) => {
                Numbers::kind(name, &editor, ValueType::vector(Scalar::Float, numbers.len()), 1, numbers.clone())
            }
            (None, None, _) => Numbers::kind(name, &editor, ValueType::vector(Scalar::Float, 1), 1, vec![0.0]),
        };
        let is_attribute = uniform.is_some_and(|uniform| uniform.is_attribute);
        Control {
            name: name.into(),
            editor,
            kind,
            passes: vec![index],
            sources: vec![sources.clone()],
            // One that targets the frame's uniforms counts only in a game without the script.
            active: active && !frame::is_own_uniform(target),
            is_in_header: property.is_some(),
            has_default: default.is_some(),
            is_attribute,
        }
    };
    named.chain(bare).filter(|(name, _)| !Controls::is_engine_name(name, passes.dialect)).map(control).collect()
}
