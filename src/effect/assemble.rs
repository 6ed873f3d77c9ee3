//! Builds an [`Effect`] from the header and programs of an `.effect` file.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::chunks::Chunks;
use super::header::{Data, Node};
use super::{
    Dialect, Effect, LoadOptions, Macro, MacroValue, Pass, Technique, Unit, container, detect, property, relaxed_json,
    switches, yaml,
};
use crate::source::{Diagnostic, Files, SourceFile};

const MAX_PASSES: usize = 256;
const MAX_PROGRAMS: usize = 1000;
/// In all passes together, counting a program once for each pass that has it.
const MAX_TOKENS: usize = 2_000_000;
const MAX_PROPERTIES: usize = 50_000;

pub fn load(file: Arc<SourceFile>, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    let container = container::parse(&file)?;
    if let Some(extra) = container.programs.get(MAX_PROGRAMS) {
        let message = format!("an effect may have at most {MAX_PROGRAMS} programs");
        return Err(Diagnostic::limit(message, &extra.body).into());
    }
    let mut diagnostics = Vec::new();
    let (header, dialect) = if container.old_syntax {
        (relaxed_json::parse(&container.header)?, options.dialect.unwrap_or(Dialect::V21))
    } else {
        let header = yaml::parse(&container.header, &mut diagnostics)?;
        (header, options.dialect.unwrap_or_else(|| detect::dialect(&file.path, &container.programs, files)))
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
    let techniques = assembler.techniques(&header);
    let mut diagnostics = assembler.diagnostics;
    match techniques {
        Ok(techniques) => Ok(Effect {
            dialect,
            header: Some(header),
            programs: container.programs,
            file,
            techniques,
            shaders: Vec::new(),
            shader: None,
            diagnostics,
        }),
        Err(fault) => {
            diagnostics.push(fault);
            Err(diagnostics)
        }
    }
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
    fn techniques(&mut self, header: &Node) -> Result<Vec<Technique>, Diagnostic> {
        let mut techniques = Vec::new();
        for technique in self.list(header, "techniques")? {
            let passes =
                self.list(technique, "passes")?.iter().map(|pass| self.pass(pass)).collect::<Result<_, _>>()?;
            techniques.push(Technique { name: technique.get("name").and_then(Node::to_text), passes });
        }
        Ok(techniques)
    }

    /// The items under a key. A lone map there is a list of one that lost its dash.
    fn list<'n>(&mut self, parent: &'n Node, key: &str) -> Result<&'n [Node], Diagnostic> {
        let not_a_list = || {
            Diagnostic::error("EFX1002", format!("\"{key}\" must be a list"))
                .with_help("start each of its items with `- `")
        };
        match parent.get(key) {
            Some(node) if !node.items().is_empty() => Ok(node.items()),
            Some(node) if matches!(node.data, Data::Map(_)) => {
                self.diagnostics.push(not_a_list().at(&node.span));
                Ok(std::slice::from_ref(node))
            }
            Some(node) => Err(not_a_list().at(&node.span)),
            None => Err(missing(parent, key, "EFX1002")),
        }
    }

    fn pass(&mut self, node: &Node) -> Result<Pass, Diagnostic> {
        if let Some(compute) = node.get("compute")
            && node.get("vert").is_none()
        {
            let message = "this is a compute effect, and spritefx previews effects for sprites";
            return Err(Diagnostic::error("unsupported", message).at(&compute.span));
        }
        let rules = self.dialect.rules();
        let (vert, frag) = (self.unit(node, "vert")?, self.unit(node, "frag")?);
        let properties = property::parse_all(self.old_header.unwrap_or(node).get("properties"), &mut self.diagnostics)?;
        self.passes += 1;
        self.tokens += vert.tokens.len() + frag.tokens.len();
        self.properties += properties.len();
        if self.passes > MAX_PASSES || self.tokens > MAX_TOKENS || self.properties > MAX_PROPERTIES {
            let limits =
                format!("{MAX_PASSES} passes, with {MAX_TOKENS} tokens and {MAX_PROPERTIES} properties in all");
            return Err(Diagnostic::limit(format!("this effect is past the limit of {limits}"), &node.span));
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
            state.apply(&node.to_json(), rules)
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
            .ok_or_else(|| missing(pass, stage, "EFX2001"))?;
        if let Some(unit) = self.units.get(&reference) {
            return Ok(unit.clone());
        }
        let unit = Arc::new(Unit::expand(&reference, &node.span, &self.chunks, self.dialect.rules())?);
        self.diagnostics.extend(unit.faults.iter().cloned());
        self.units.insert(reference, unit.clone());
        Ok(unit)
    }
}

fn missing(parent: &Node, key: &str, code: &'static str) -> Diagnostic {
    if !matches!(parent.data, Data::Map(_)) {
        return Diagnostic::error("EFX1003", format!("this must be a mapping with the key \"{key}\"")).at(&parent.span);
    }
    let fault = Diagnostic::error(code, format!("\"{key}\" is missing here")).at(&parent.span);
    match parent.entries().iter().find(|entry| crate::source::nearest_name(&entry.key, [key]).is_some()) {
        Some(entry) => fault.at(&entry.key_span).with_help(format!("did you mean \"{key}\"?")),
        None => fault,
    }
}
