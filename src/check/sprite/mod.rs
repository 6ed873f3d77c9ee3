//! What Creator imports, and a Sprite then draws white, black or not at all. All of it is told from the code.

mod blending;
mod problem;
mod samplers;
mod screen;
mod setters;
mod types;
mod variants;
mod zeros;

use std::path::Path;

use indexmap::IndexMap;
pub use problem::SpriteProblem;
pub use samplers::hiding_switch;
pub use screen::fixed_screen;
pub use setters::{Setters, read_projects_once};
pub use zeros::breaking_zeros;

use crate::document::{Document, Request};
use crate::effect::header::Node;
use crate::effect::{self, Effect, LoadOptions, MacroValue, Pass};
use crate::glsl::Token;
use crate::material::{Material, Outlook, PassCode, Passes, follow_starters, starter_macros};
use crate::shader::{self, ShaderStage};
use crate::source::{Diagnostic, Files, builtin, on_large_stack, sort_and_dedup};

/// Macros, and the values that a material is to give them.
pub type Switches = IndexMap<String, MacroValue>;

/// Only a model's code has these.
const MODEL_WORDS: [&str; 6] =
    ["a_normal", "CCGetWorldMatrix", "CCGetWorldMatrixFull", "CCVertInput", "CCDecode", "CCFragOutput"];

/// An effect with the values that the game gives it.
struct Case<'a> {
    effect: &'a Effect,
    material: Material,
    /// The material or preset that has the values. An effect alone has none, and stands for a fresh material.
    owner: Option<&'a Path>,
    setters: Setters<'a>,
    files: &'a Files,
}

/// One pass of a case.
struct Drawn<'a> {
    case: &'a Case<'a>,
    code: &'a PassCode<'a>,
    outlook: Outlook,
}

/// For a material or a preset with its values, or for an effect in a fresh material.
pub fn on_sprite(document: &Document, files: &Files) -> Vec<Diagnostic> {
    on_sprite_of(&document.request(), document.path(), files)
}

/// `owner` is the file that the request's values are from. What does not load has other problems first.
pub fn on_sprite_of(request: &Request, owner: &Path, files: &Files) -> Vec<Diagnostic> {
    let work =
        || if request.preset.is_stack() { of_layers(request, owner, files) } else { alone(request, owner, files) };
    let mut found = on_large_stack(work).unwrap_or_else(|bug| vec![bug.in_file(owner)]);
    sort_and_dedup(&mut found);
    found
}

fn of_layers(request: &Request, owner: &Path, files: &Files) -> Vec<Diagnostic> {
    let layers = request.preset.all_layers();
    let top = layers.iter().rposition(|layer| !layer.hidden);
    let mut found = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        if layer.hidden || builtin::name(&layer.effect).is_some() {
            continue;
        }
        let mut own = alone(&request.preset.layer_alone(place).into(), owner, files);
        own.retain(|fault| Some(place) == top || !fault.is(&SpriteProblem::NoBlending));
        found.extend(own.into_iter().map(|fault| problem::in_layer(fault, place)));
    }
    found
}

fn alone(request: &Request, owner: &Path, files: &Files) -> Vec<Diagnostic> {
    let preset = &request.preset;
    let options = LoadOptions { dialect: preset.dialect, shader: preset.shader.clone() };
    let Ok(effect) = effect::load(&preset.effect, &options, files) else { return Vec::new() };
    // Older effects get all their values from scripts.
    if super::judge(&effect).is_none() {
        return Vec::new();
    }
    let mut material = preset.material.clone();
    if let Some(starters) = &request.starters {
        follow_starters(&mut material, starters, &Material::default());
    }
    let owner = if request.starters.is_some() { None } else { Some(owner) };
    let setters = Setters::of(&effect.file.path, files.workspace());
    let mut case = Case { effect: &effect, material, owner, setters, files };
    let mut found = types::check(&effect);
    found.extend(types::bool_values(&case));
    if let Some((fault, switches)) = variants::check(&case) {
        found.push(fault);
        case.material = switched(&case.material, &switches);
    }
    let passes = case.passes();
    if case.owner.is_none() {
        // Whoever makes a material turns these on.
        let (usual, main_switch) = starter_macros(passes.all, effect.dialect);
        for (name, value) in usual.into_iter().chain(main_switch.map(|name| (name.into(), MacroValue::Bool(true)))) {
            case.material.defines.entry(name).or_insert(value);
        }
    }
    for index in 0..passes.all.len() {
        let Some([vertex, fragment]) = expanded(passes, index, &case.material) else { continue };
        let code = PassCode::new(passes, index, [&vertex, &fragment]);
        if is_for_sprites(&code)
            && let Some(outlook) = code.outlook(&case.material, &|_| false)
        {
            let drawn = Drawn { case: &case, code: &code, outlook };
            found.extend(samplers::switched_off(&drawn).or_else(|| samplers::stand_in(&drawn)));
            found.extend(zeros::check(&drawn));
            found.extend(blending::check(&drawn));
            found.extend(fixed_screen(&drawn.outlook, None));
        }
    }
    super::silence(&mut found, &[&effect.file], &[]);
    found
}

fn switched(material: &Material, switches: &Switches) -> Material {
    let mut material = material.clone();
    material.set_defines(switches);
    material
}

/// Nothing if a Sprite does not draw the pass.
fn expanded(passes: Passes<'_>, index: usize, material: &Material) -> Option<[Vec<Token>; 2]> {
    let (pass, version) = (&passes.all[index], passes.dialect.rules().glsl_version);
    let defines = material.defines_of(passes, index)?;
    let vertex = shader::expanded(&pass.vert, ShaderStage::Vertex, &defines, version).ok()?;
    Some([vertex, shader::expanded(&pass.frag, ShaderStage::Fragment, &defines, version).ok()?])
}

/// A project also has effects for models, whose samplers, uniforms and blending follow other customs.
fn is_for_sprites(code: &PassCode<'_>) -> bool {
    let (pass, rules) = (code.pass(), code.passes.dialect.rules());
    let mentions = |word: &str| pass.vert.tokens.iter().chain(&pass.frag.tokens).any(|token| token.is(word));
    let is_in_own_space = code.trees[0].global_uses().any(|token| token.is("cc_matWorld"));
    let has_sprite = rules.marks_sprite_sampler && mentions(rules.sprite_sampler);
    let is_for_models = MODEL_WORDS.into_iter().any(mentions) || (is_in_own_space && rules.marks_sprite_sampler);
    is_whole(pass) && (has_sprite || !is_for_models)
}

/// Whether we have all the engine's code that the pass needs.
fn is_whole(pass: &Pass) -> bool {
    pass.vert.faults.is_empty() && pass.frag.faults.is_empty() && effect::out_of_scope(pass).is_none()
}

impl<'a> Case<'a> {
    fn passes(&self) -> Passes<'a> {
        Passes::of(self.effect, self.material.technique)
    }

    /// Each pass of every technique, with its entry in the header.
    fn pass_nodes(&self) -> impl Iterator<Item = (&'a Pass, &'a Node)> {
        let techniques = self.effect.header.iter().flat_map(|header| header.list("techniques"));
        self.effect.passes().zip(techniques.flat_map(|technique| technique.list("passes")))
    }
}

impl<'a> Drawn<'a> {
    fn node(&self) -> Option<&'a Node> {
        self.case.effect.pass_node(self.case.material.technique, self.code.index)
    }

    /// The names by which a material or a script sets a uniform.
    fn names_of(&self, uniform: &str) -> Vec<String> {
        let properties = self.code.pass().properties.iter().filter(|property| property.uniform() == uniform);
        properties.map(|property| property.name.clone()).chain([uniform.to_owned()]).collect()
    }

    /// Whether the project's materials give a uniform its value.
    fn is_set_by_materials(&self, uniform: &str) -> bool {
        self.names_of(uniform).iter().any(|name| self.case.setters.material_names(name))
    }

    /// Whether the game gives a uniform a value that the case lacks.
    fn is_set_elsewhere(&self, uniform: &str) -> bool {
        self.names_of(uniform).iter().any(|name| self.case.setters.script_names(name))
            || (self.case.owner.is_none() && self.is_set_by_materials(uniform))
    }
}
