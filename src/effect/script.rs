//! Finds Creator 2.0 shader objects in a script, which is parsed and never run.

use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AssignmentExpression, CallExpression, Expression, ObjectExpression, ObjectProperty, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use super::container::Program;
use super::script_value::{Constants, ScriptValue, Source};
use super::{
    Dialect, Effect, LoadOptions, Macro, MacroKind, MacroValue, Pass, Property, PropertyDefault, Technique, Unit,
};
use crate::source::{Diagnostic, SourceFile, paths};

/// The parser recurses once per open bracket.
const MAX_NESTING: usize = 1000;

pub fn load(file: Arc<SourceFile>, options: &LoadOptions) -> Result<Effect, Vec<Diagnostic>> {
    let shaders = find_shaders(&file)?;
    let names: Vec<String> = shaders.iter().map(|shader| shader.name.clone()).collect();
    let chosen = shaders.into_iter().find(|shader| options.shader.as_ref().is_none_or(|name| *name == shader.name));
    let Some(shader) = chosen else {
        let fault = match &options.shader {
            Some(name) if !names.is_empty() => {
                Diagnostic::error("script", format!("this script has no shader called \"{name}\""))
                    .with_help(format!("it has: {}", names.join(", ")))
            }
            _ => Diagnostic::error("no-shader", "this script holds no shader")
                .with_help("a Creator 2.0 shader is an object whose `vert` and `frag` are GLSL strings"),
        };
        return Err(fault.in_file(&file.path).into());
    };
    let dialect = options.dialect.unwrap_or(Dialect::V20);
    let program = |name: &str, source: &Source| Program { name: name.into(), body: source.span.clone() };
    let unit = |source: &Source| Arc::new(Unit::plain(&source.span, source.tokens()));
    let pass = Pass {
        span: shader.frag.span.clone(),
        vert: unit(&shader.vert),
        frag: unit(&shader.frag),
        state: dialect.rules().default_state,
        properties: shader.properties,
        macros: shader.macros,
        embedded_macros: Vec::new(),
        in_default_phase: true,
        switch: None,
    };
    Ok(Effect {
        dialect,
        file,
        header: None,
        programs: vec![program("vert", &shader.vert), program("frag", &shader.frag)],
        techniques: vec![Technique { name: None, passes: vec![pass] }],
        shaders: names,
        shader: Some(shader.name),
        diagnostics: Vec::new(),
    })
}

struct Shader {
    name: String,
    vert: Source,
    frag: Source,
    properties: Vec<Property>,
    macros: Vec<Macro>,
}

fn find_shaders(file: &Arc<SourceFile>) -> Result<Vec<Shader>, Diagnostic> {
    let mut depth = 0_usize;
    let too_deep = file.text.bytes().position(|byte| {
        depth = (depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        depth > MAX_NESTING
    });
    if let Some(at) = too_deep {
        return Err(Diagnostic::error("limit", format!("brackets nest deeper than the limit of {MAX_NESTING}"))
            .at(&file.span(at..at + 1)));
    }
    let allocator = Allocator::default();
    let language = if paths::extension(&file.path) == "ts" { SourceType::ts() } else { SourceType::unambiguous() };
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &file.text, language).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.first().filter(|_| parsed.panicked) {
        let at = error.labels.first().map_or(0, |label| label.offset() as usize);
        return Err(Diagnostic::error("script", format!("this script does not parse: {}", error.message))
            .at(&file.span(at..at + 1)));
    }
    let mut finder =
        Finder { constants: Constants::new(file), label: None, shaders: Vec::new(), values_set: Vec::new() };
    finder.visit_program(&parsed.program);
    Ok(finder.shaders)
}

struct Finder {
    constants: Constants,
    /// The variable or key that the value being visited is stored under.
    label: Option<String>,
    shaders: Vec<Shader>,
    /// Constants that methods pass to calls such as `setParamValue('size', 16)`.
    values_set: Vec<(String, Vec<f64>)>,
}

impl Finder {
    fn add_shader(
        &mut self,
        object: &ScriptValue,
        label: Option<String>,
        values_set: &[(String, Vec<f64>)],
    ) -> Option<()> {
        let (vert, frag) = (object.get("vert")?.source()?, object.get("frag")?.source()?);
        if !frag.text().contains("main") {
            return None;
        }
        let mut name = object.name().map(Source::text).or(label).unwrap_or_else(|| paths::stem(&frag.span.file.path));
        if self.shaders.iter().any(|shader| shader.name == name) {
            name = format!("{name} ({})", self.shaders.len() + 1);
        }
        let named_items = |key: &str| {
            object
                .get(key)
                .map(ScriptValue::items)
                .unwrap_or_default()
                .iter()
                .filter_map(|item| Some((item.name()?, item)))
        };
        let property = |(name, param): (&Source, &ScriptValue)| {
            let set = || values_set.iter().find(|(own, _)| *own == name.text()).map(|(_, numbers)| numbers.clone());
            let default =
                param.get("defaultValue").and_then(ScriptValue::numbers).or_else(set).map(PropertyDefault::Numbers);
            Property { default, ..Property::named(&name.text(), &name.span) }
        };
        let (properties, macros) =
            (named_items("params").map(property).collect(), named_items("defines").map(define).collect());
        self.shaders.push(Shader { name, vert: vert.clone(), frag: frag.clone(), properties, macros });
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
            let kind = MacroKind::Number { min, max: max.unwrap_or(value.unwrap_or(min).max(3)) };
            Macro { kind, default: MacroValue::Number(min), suggested: value.map(MacroValue::Number), ..switch }
        }
    }
}

impl<'a> Visit<'a> for Finder {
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
            self.add_shader(&self.constants.object(object), label, &values_set);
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
                self.add_shader(&object, None, &[]);
            }
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }
}
