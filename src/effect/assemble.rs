//! Builds an [`Effect`] from the header and programs of an `.effect` file.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::chunks::Chunks;
use super::container::Container;
use super::header::{Data, Node};
use super::{
    Dialect, Effect, EffectProblem, LoadOptions, Macro, MacroValue, Pass, Technique, Unit, container, detect, property,
    relaxed_json, switches, yaml,
};
use crate::source::{Diagnostic, Files, SourceFile};
use crate::words::text;

const MAX_PASSES: usize = 256;
pub(super) const MAX_PROGRAMS: usize = 1000;
/// In all passes together, counting a program once for each pass that has it.
const MAX_TOKENS: usize = 2_000_000;
const MAX_PROPERTIES: usize = 50_000;

pub fn load(file: Arc<SourceFile>, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    let container = container::parse(&file)?;
    if let Some(extra) = container.programs.get(MAX_PROGRAMS) {
        let problem = EffectProblem::TooManyPrograms { limit: MAX_PROGRAMS };
        return Err(problem.error().at(&extra.body).into());
    }
    let mut diagnostics = Vec::new();
    let header = if container.old_syntax {
        relaxed_json::parse(&container.header)?
    } else {
        yaml::parse(&container.header, &mut diagnostics)?
    };
    let (effect, outcome) = assemble(file, container, header, options, files);
    diagnostics.extend(effect.diagnostics);
    match outcome {
        Ok(()) => Ok(Effect { diagnostics, ..effect }),
        Err(fault) => {
            diagnostics.push(fault);
            diagnostics.sort_by_key(|fault| fault.severity);
            Err(diagnostics)
        }
    }
}

/// The effect as far as its header makes sense, and the fault that stopped it there.
pub(super) fn assemble(
    file: Arc<SourceFile>,
    container: Container,
    header: Node,
    options: &LoadOptions,
    files: &Files,
) -> (Effect, Result<(), Diagnostic>) {
    let mut diagnostics = Vec::new();
    let dialect = match options.dialect {
        Some(dialect) => dialect,
        None if container.old_syntax => Dialect::V21,
        None => detect::dialect(&file.path, &container.programs, files, &mut diagnostics),
    };
    let chunks = Chunks::new(dialect, &file.path, &container.programs, files.chunks(), files);
    diagnostics.extend(files.chunks().and_then(|folder| chunks.note_if_unused(folder)));
    let mut assembler = Assembler {
        dialect,
        chunks,
        old_header: container.old_syntax.then_some(&header),
        units: HashMap::new(),
        passes: 0,
        tokens: 0,
        properties: 0,
        diagnostics,
    };
    let mut techniques = Vec::new();
    let outcome = assembler.add_techniques(&header, &mut techniques);
    let diagnostics = assembler.diagnostics;
    let (header, programs) = (Some(header), container.programs);
    (Effect { dialect, header, programs, file, techniques, shaders: Vec::new(), shader: None, diagnostics }, outcome)
}

struct Assembler<'a> {
    dialect: Dialect,
    chunks: Chunks<'a>,
    /// The header, if it is in Creator 2.1's syntax, where it holds the properties of every pass.
    old_header: Option<&'a Node>,
    units: HashMap<String, Arc<Unit>>,
    passes: usize,
    tokens: usize,
    properties: usize,
    diagnostics: Vec<Diagnostic>,
}

impl Assembler<'_> {
    fn add_techniques(&mut self, header: &Node, techniques: &mut Vec<Technique>) -> Result<(), Diagnostic> {
        for node in self.list(header, "techniques")? {
            let mut technique = Technique { name: node.get("name").and_then(Node::to_text), passes: Vec::new() };
            let outcome = self.add_passes(node, &mut technique.passes);
            techniques.push(technique);
            outcome?;
        }
        Ok(())
    }

    fn add_passes(&mut self, technique: &Node, passes: &mut Vec<Pass>) -> Result<(), Diagnostic> {
        for node in self.list(technique, "passes")? {
            passes.push(self.pass(node)?);
        }
        Ok(())
    }

    /// The items under a key. A lone map there is a list of one that lost its dash.
    fn list<'n>(&mut self, parent: &'n Node, key: &str) -> Result<&'n [Node], Diagnostic> {
        let not_a_list =
            || EffectProblem::NotAList { key: key.to_string() }.error().with_help(text!(effect_not_a_list_help));
        match parent.get(key) {
            Some(node) if !node.items().is_empty() => Ok(node.items()),
            Some(node) if matches!(node.data, Data::Map(_)) => {
                self.diagnostics.push(not_a_list().at(&node.span));
                Ok(std::slice::from_ref(node))
            }
            Some(node) => Err(not_a_list().at(&node.span)),
            None => Err(missing(parent, key, EffectProblem::MissingList { key: key.into() })),
        }
    }

    fn pass(&mut self, node: &Node) -> Result<Pass, Diagnostic> {
        if let Some(compute) = node.get("compute")
            && node.get("vert").is_none()
        {
            let problem = EffectProblem::Compute;
            return Err(problem.error().at(&compute.span));
        }
        let rules = self.dialect.rules();
        let (vert, frag) = (self.unit(node, "vert")?, self.unit(node, "frag")?);
        let properties = property::parse_all(self.old_header.unwrap_or(node).get("properties"), &mut self.diagnostics)?;
        self.passes += 1;
        self.tokens += vert.tokens.len() + frag.tokens.len();
        self.properties += properties.len();
        if self.passes > MAX_PASSES || self.tokens > MAX_TOKENS || self.properties > MAX_PROPERTIES {
            return Err(EffectProblem::EffectTooLarge {
                passes: MAX_PASSES,
                tokens: MAX_TOKENS,
                properties: MAX_PROPERTIES,
            }
            .error()
            .at(&node.span));
        }
        let mut macros = IndexMap::new();
        for unit in [&vert, &frag] {
            switches::discover(&unit.tokens, rules, &mut macros, &mut self.diagnostics);
        }
        let switch = node.get("switch");
        if let Some((name, node)) = switch.and_then(Node::to_text).zip(switch) {
            macros.entry(name).or_insert_with_key(|name| Macro::switch(name, &node.span));
        }
        let mut state = rules.default_state;
        if self.old_header.is_some() {
            state.apply_flat(&node.to_json())
        } else {
            state.apply(&node.to_json(), rules.has_color_mask)
        }
        let embedded = node.get("embeddedMacros").map(Node::entries).unwrap_or_default();
        Ok(Pass {
            span: node.span.clone(),
            vert,
            frag,
            state,
            properties,
            macros: macros.into_values().collect(),
            embedded_macros: embedded
                .iter()
                .filter_map(|entry| Some((entry.key.clone(), MacroValue::from_node(&entry.value)?)))
                .collect(),
            in_default_phase: [("phase", ["default"; 2]), ("stage", ["opaque", "transparent"])]
                .iter()
                .all(|(key, drawn)| node.get(key).and_then(Node::as_str).is_none_or(|name| drawn.contains(&name))),
            switch: switch.and_then(Node::to_text),
        })
    }

    fn unit(&mut self, pass: &Node, stage: &str) -> Result<Arc<Unit>, Diagnostic> {
        let (reference, node) = pass
            .get(stage)
            .and_then(|node| Some((node.to_text()?, node)))
            .ok_or_else(|| missing(pass, stage, EffectProblem::MissingProgram { key: stage.into() }))?;
        if let Some(unit) = self.units.get(&reference) {
            return Ok(unit.clone());
        }
        let unit = Arc::new(Unit::expand(&reference, &node.span, &self.chunks, self.dialect.rules())?);
        self.diagnostics.extend(unit.faults.iter().cloned());
        self.units.insert(reference, unit.clone());
        Ok(unit)
    }
}

fn missing(parent: &Node, key: &str, problem: EffectProblem) -> Diagnostic {
    if !matches!(parent.data, Data::Map(_)) {
        return EffectProblem::NotAMapping { key: key.to_string() }.error().at(&parent.span);
    }
    let fault = problem.error().at(&parent.span);
    match parent.entries().iter().find(|entry| crate::source::nearest_name(&entry.key, [key]).is_some()) {
        Some(entry) => fault.at(&entry.key_span).with_help(text!(did_you_mean, name = key)),
        None => fault,
    }
}
