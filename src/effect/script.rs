//! Finds Creator 2.0 shader objects in a script, which is parsed and never run.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AssignmentExpression, CallExpression, Expression, ObjectExpression, ObjectProperty, Program, PropertyDefinition,
    VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use super::container::ProgramSource;
use super::property::{MAX_PROPERTIES, too_many};
use super::script_value::{Constants, ScriptValue, Source};
use super::{
    Dialect, Effect, EffectProblem, LoadOptions, Macro, MacroKind, MacroValue, Pass, Property, PropertyDefault,
    Technique, Unit, switches,
};
use crate::glsl::tokens_at;
use crate::source::{Diagnostic, SourceFile, paths};
use crate::words::text;

/// The parser recurses once per open bracket, and at worst once per byte.
const MAX_NESTING: usize = 1000;
const MAX_BYTES: usize = 1 << 20;
const MAX_SHADERS: usize = 1000;

/// Stands in for a vertex source that the script imports or computes. Nearly all shaders share one like it.
const USUAL_VERTEX: &str = "uniform mat4 viewProj; attribute vec3 a_position; attribute vec2 a_uv0; varying vec2 uv0;
    void main() { uv0 = a_uv0; gl_Position = viewProj * vec4(a_position, 1.0); }";

pub fn load(file: Arc<SourceFile>, options: &LoadOptions) -> Result<Effect, Vec<Diagnostic>> {
    let mut shaders = find_shaders(&file)?;
    let names: Vec<String> = shaders.keys().cloned().collect();
    let chosen = options.shader.as_ref().or(names.first()).and_then(|name| shaders.swap_remove_entry(name));
    let (name, shader) = chosen.ok_or_else(|| no_such_shader(&file, options.shader.as_deref(), &names))?;
    let dialect = options.dialect.unwrap_or(Dialect::V20);
    let mut diagnostics = Vec::new();
    let frag = Unit::plain(&shader.frag.span, shader.frag.tokens());
    let vert_source = shader.object.get("vert").and_then(ScriptValue::source);
    let vert = match vert_source {
        Some(source) => Unit::plain(&source.span, source.tokens()),
        None => {
            let problem = EffectProblem::UsualVertex;
            diagnostics.push(problem.note().at(&frag.span));
            Unit::plain(&frag.span, tokens_at(USUAL_VERTEX, &frag.span))
        }
    };
    if shader.named_items("params").chain(shader.named_items("defines")).nth(MAX_PROPERTIES).is_some() {
        return Err(too_many(&frag.span).into());
    }
    let mut macros = shader.named_items("defines").map(define).map(|switch| (switch.name.clone(), switch)).collect();
    for unit in [&vert, &frag] {
        switches::discover(&unit.tokens, dialect.rules(), &mut macros, &mut diagnostics);
    }
    let program = |name: &str, unit: &Unit, text| ProgramSource {
        text: Some(text),
        ..ProgramSource::new(name, unit.span.clone())
    };
    let programs = vec![
        program("vert", &vert, vert_source.map_or_else(|| USUAL_VERTEX.into(), Source::text)),
        program("frag", &frag, shader.frag.text()),
    ];
    let pass = Pass {
        span: frag.span.clone(),
        vert: Arc::new(vert),
        frag: Arc::new(frag),
        state: dialect.rules().default_state,
        properties: shader.named_items("params").map(|param| shader.property(param)).collect(),
        macros: macros.into_values().collect(),
        embedded_macros: Vec::new(),
        in_default_phase: true,
        switch: None,
    };
    let techniques = vec![Technique { name: None, passes: vec![pass] }];
    Ok(Effect { dialect, file, header: None, programs, techniques, shaders: names, shader: Some(name), diagnostics })
}

fn no_such_shader(file: &SourceFile, wanted: Option<&str>, names: &[String]) -> Diagnostic {
    let fault = match wanted {
        Some(name) if !names.is_empty() => EffectProblem::NoSuchShader { name: name.to_string() }
            .error()
            .with_help(text!(effect_no_such_shader_help, names = names.to_vec())),
        _ if is_for_creator_1(&file.text) => EffectProblem::ForCreator1.error(),
        _ => EffectProblem::NoShader.error().with_help(text!(effect_no_shader_help)),
    };
    fault.in_file(&file.path)
}

fn is_for_creator_1(code: &str) -> bool {
    ["CC_Texture0", "CC_PMatrix", "CC_MVPMatrix"].iter().any(|name| code.contains(name))
}

struct Shader {
    object: ScriptValue,
    frag: Source,
    values_set: HashMap<String, Vec<f64>>,
}

impl Shader {
    fn named_items(&self, key: &str) -> impl Iterator<Item = (&Source, &ScriptValue)> {
        let items = self.object.get(key).map(ScriptValue::items).unwrap_or_default();
        items.iter().filter_map(|item| Some((item.name()?, item)))
    }

    fn property(&self, (name, param): (&Source, &ScriptValue)) -> Property {
        let stated = param.get("defaultValue").and_then(ScriptValue::numbers);
        let default = stated.or_else(|| self.values_set.get(&name.text()).cloned()).map(PropertyDefault::Numbers);
        Property { default, ..Property::named(&name.text(), &name.span) }
    }
}

/// Needs a large stack.
pub fn parse_script<'a>(file: &'a Arc<SourceFile>, allocator: &'a Allocator) -> Result<Program<'a>, Diagnostic> {
    let mut depth = 0_usize;
    let too_deep = file.text.bytes().position(|byte| {
        depth = (depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        depth > MAX_NESTING
    });
    if let Some(at) = too_deep.or((file.text.len() > MAX_BYTES).then_some(MAX_BYTES)) {
        let problem = EffectProblem::ScriptTooLarge { mebibytes: MAX_BYTES >> 20, depth: MAX_NESTING };
        return Err(problem.error().at(&file.span(at..at + 1)));
    }
    let language = if paths::extension(&file.path) == "ts" { SourceType::ts() } else { SourceType::unambiguous() };
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, &file.text, language).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.first()
        && parsed.panicked
    {
        let at = error.labels.first().map_or(0, |label| label.offset() as usize);
        return Err(EffectProblem::ScriptSyntax { said: error.message.to_string() }.error().at(&file.span(at..at + 1)));
    }
    Ok(parsed.program)
}

fn find_shaders(file: &Arc<SourceFile>) -> Result<IndexMap<String, Shader>, Diagnostic> {
    // Most scripts are not shaders: they are neither parsed nor quoted in an error.
    if !file.text.contains("main") || !["gl_Frag", "frag"].iter().any(|word| file.text.contains(word)) {
        return Ok(IndexMap::new());
    }
    let allocator = Allocator::default();
    let program = parse_script(file, &allocator)?;
    let mut finder = Finder {
        constants: Constants::new(file),
        label: None,
        shaders: IndexMap::new(),
        values_set: Vec::new(),
        candidates: 0,
        depth: 0,
    };
    finder.visit_program(&program);
    if finder.candidates > MAX_SHADERS {
        return Err(EffectProblem::TooManyShaders { limit: MAX_SHADERS }.error().at(&file.span(0..0)));
    }
    Ok(finder.shaders)
}

struct Finder {
    constants: Constants,
    /// The variable or key that the value being visited is stored under.
    label: Option<String>,
    shaders: IndexMap<String, Shader>,
    /// Constants that methods pass to calls such as `setParamValue('size', 16)`.
    values_set: Vec<(String, Vec<f64>)>,
    /// How many objects had a string as their `frag`.
    candidates: usize,
    /// How many expressions surround the one being visited.
    depth: usize,
}

impl Finder {
    fn add_shader(&mut self, object: ScriptValue, label: Option<String>, set: Vec<(String, Vec<f64>)>) -> Option<()> {
        // Creator keeps the programs of an effect that it has compiled under these keys.
        if matches!(label.as_deref(), Some("glsl1" | "glsl3" | "glsl4")) {
            return None;
        }
        let frag = object.get("frag")?.source()?.clone();
        self.candidates += 1;
        let code = (self.candidates <= MAX_SHADERS).then(|| frag.text())?;
        if !code.contains("main") || is_for_creator_1(&code) {
            return None;
        }
        let mut name = object.name().map(Source::text).or(label).unwrap_or_else(|| paths::stem(&frag.span.file.path));
        if self.shaders.contains_key(&name) {
            name = format!("{name} ({})", self.shaders.len() + 1);
        }
        // Reversed, so that the first value given wins: later ones are steps of an animation.
        self.shaders.insert(name, Shader { object, frag, values_set: set.into_iter().rev().collect() });
        Some(())
    }
}

fn define((name, item): (&Source, &ScriptValue)) -> Macro {
    let switch = Macro::switch(&name.text(), &name.span);
    let whole =
        |key: &str| item.get(key).and_then(ScriptValue::numbers).and_then(|numbers| Some(*numbers.first()? as i64));
    match (item.get("value"), whole("value"), whole("min"), whole("max")) {
        (Some(ScriptValue::Bool(on)), ..) => Macro { suggested: Some(MacroValue::Bool(*on)), ..switch },
        (_, None, None, None) => switch,
        (_, value, min, max) => {
            let min = min.unwrap_or(0);
            let kind = MacroKind::Number { min, max: max.unwrap_or(value.unwrap_or(min).max(3)).max(min) };
            Macro { kind, default: MacroValue::Number(min), suggested: value.map(MacroValue::Number), ..switch }
        }
    }
}

impl<'a> Visit<'a> for Finder {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < MAX_NESTING {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_property_definition(&mut self, field: &PropertyDefinition<'a>) {
        self.label = field.key.static_name().map(Into::into);
        if let Some((name, value)) = self.label.clone().zip(field.value.as_ref()) {
            self.constants.declare(name, value);
        }
        walk::walk_property_definition(self, field);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        self.label = declarator.id.get_identifier_name().map(|name| name.to_string());
        if let Some((name, value)) = self.label.clone().zip(declarator.init.as_ref()) {
            self.constants.declare(name, value);
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        self.label = assignment.left.get_identifier_name().filter(|name| *name != "exports").map(str::to_owned);
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.label = property.key.static_name().map(Into::into);
        walk::walk_object_property(self, property);
    }

    fn visit_object_expression(&mut self, object: &ObjectExpression<'a>) {
        let (label, set_before) = (self.label.take(), self.values_set.len());
        walk::walk_object_expression(self, object);
        self.label = None;
        let has_frag = object
            .properties
            .iter()
            .filter_map(|property| property.as_property())
            .any(|property| property.key.is_specific_static_name("frag"));
        if has_frag {
            let values_set = self.values_set.split_off(set_before);
            self.add_shader(self.constants.object(object), label, values_set);
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let arguments: Vec<&Expression<'a>> =
            call.arguments.iter().filter_map(|argument| argument.as_expression()).collect();
        match (call.callee_name(), &arguments[..]) {
            (Some("setParamValue" | "setProperty"), [Expression::StringLiteral(name), value]) => {
                self.values_set
                    .extend(self.constants.value(value).numbers().map(|numbers| (name.value.to_string(), numbers)));
            }
            // The engine's own way: `programLib.define(name, vert, frag, defines)`.
            (Some("define"), [_, vert, _, ..]) if !vert.is_member_expression() => {
                let fields = ["name", "vert", "frag", "defines"].into_iter().zip(&arguments);
                let object = ScriptValue::Object(
                    fields.map(|(key, value)| (key.to_owned(), self.constants.value(value))).collect(),
                );
                self.add_shader(object, None, Vec::new());
            }
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }
}
