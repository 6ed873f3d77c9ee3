//! What a component's statements need around them: imports, helpers, constants, fields and locals.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;

use super::engine::{Engine, Snippet};
use crate::game;

const PACKER: &str = "\
/** What 2.4 keeps to itself of a Sprite's assembler. */
interface Packer {
    packToDynamicAtlas(sprite: unknown, frame: unknown): void;
}";

pub(super) struct Script {
    pub engine: &'static Engine,
    pub imports: BTreeSet<&'static str>,
    pub constants: Vec<String>,
    pub fields: Vec<String>,
    /// The statements that open the work of each frame.
    pub locals: IndexSet<String>,
    helpers: HashSet<&'static str>,
    names: HashSet<String>,
}

impl Script {
    pub fn new(engine: &'static Engine) -> Self {
        Self {
            engine,
            imports: BTreeSet::new(),
            constants: Vec::new(),
            fields: Vec::new(),
            locals: IndexSet::new(),
            helpers: HashSet::new(),
            names: HashSet::new(),
        }
    }

    /// One of the engine's names, as this script refers to it.
    pub fn engine_name(&mut self, name: &'static str) -> String {
        self.imports.insert(name);
        format!("{}{name}", self.engine.namespace)
    }

    pub fn snippet(&mut self, (expression, names): Snippet) -> &'static str {
        self.imports.extend(names);
        expression
    }

    pub fn helper(&mut self, name: &'static str) -> &'static str {
        self.helpers.insert(name);
        self.helpers.extend(match name {
            "keyframes" => &["Key", "lerp"][..],
            "pingPong" | "sine" | "triangle" | "square" | "saw" => &["wrap"],
            _ => &[],
        });
        name
    }

    /// The helpers in use, as paragraphs: the one-line ones stand together.
    pub fn helper_declarations(&self) -> Vec<String> {
        let all = format!("{PACKER}\n\n{}", game::formulas());
        let is_used = |text: &&str| {
            self.helpers.iter().any(|name| {
                [format!("const {name} = "), format!("function {name}("), format!("interface {name} ")]
                    .iter()
                    .any(|opening| text.contains(opening))
            })
        };
        let used: Vec<&str> = all.split("\n\n").filter(is_used).collect();
        used.chunk_by(|a, b| !a.contains('\n') && !b.contains('\n')).map(|lines| lines.join("\n")).collect()
    }

    /// A new identifier for something of a property's. The suffix keeps it apart from keywords and our own names.
    pub fn identifier(&mut self, property: &str, suffix: &str) -> String {
        let mut stem = pascal_case(property).unwrap_or_else(|| "Property".into());
        stem[..1].make_ascii_lowercase();
        let mut name = format!("{}{suffix}", stem.trim_end_matches(suffix));
        if self.names.contains(&name) {
            name = format!("{name}{}", self.names.len());
        }
        self.names.insert(name.clone());
        name
    }
}

/// The ASCII words of a name, joined; nothing if it has no letter among them.
pub(super) fn pascal_case(name: &str) -> Option<String> {
    let words = name.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).split(|c: char| !c.is_ascii_alphanumeric());
    let capitalised = words.filter(|word| !word.is_empty()).map(|word| word[..1].to_ascii_uppercase() + &word[1..]);
    Some(capitalised.collect::<String>()).filter(|name| !name.is_empty())
}

/// A literal that stays on one line, so that it is safe in a `//` comment too.
pub(super) fn literal(value: impl Into<serde_json::Value>) -> String {
    value.into().to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

pub(super) fn method(signature: &str, statements: &[String]) -> String {
    format!("{signature}: void {}", block(statements))
}

pub(super) fn block(lines: &[String]) -> String {
    format!("{{\n{}\n}}", indented(&lines.join("\n")))
}

pub(super) fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    text.lines().map(indent).collect::<Vec<_>>().join("\n")
}
