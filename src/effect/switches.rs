//! The macros that a material can set, found in `#if` lines and annotations as Creator finds them.

use std::collections::HashSet;
use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::header::{Data, Node};
use super::{Editor, EffectProblem, Rules, yaml};
use crate::glsl::words::is_predefined;
use crate::glsl::{Directive, Token, closing, directives, join};
use crate::source::{Diagnostic, SourceFile, Span};
use crate::words::text;

#[derive(Clone, Debug)]
pub struct Macro {
    pub name: String,
    pub span: Span,
    pub kind: MacroKind,
    /// Its value in a material that does not set it.
    pub default: MacroValue,
    /// The value that a script gives it.
    pub suggested: Option<MacroValue>,
    pub editor: Editor,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MacroKind {
    Bool,
    Number {
        min: i64,
        max: i64,
    },
    Options(Vec<String>),
    /// Fixed by the engine or the effect; not for the user to set.
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum MacroValue {
    Bool(bool),
    Number(i64),
    Text(String),
}

impl MacroValue {
    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Bool(false) | Self::Number(0))
    }

    pub(super) fn from_node(node: &Node) -> Option<Self> {
        match node.data {
            Data::Bool(on) => Some(Self::Bool(on)),
            Data::Number(number) if number.fract() == 0.0 => Some(Self::Number(number as i64)),
            _ => node.to_text().map(Self::Text),
        }
    }
}

/// As it is written into the shader.
impl fmt::Display for MacroValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(on) => u8::from(*on).fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Macro {
    pub(crate) fn switch(name: &str, span: &Span) -> Self {
        let kind = if name.starts_with("CC_") { MacroKind::Constant } else { MacroKind::Bool };
        Self {
            name: name.into(),
            span: span.clone(),
            kind,
            default: MacroValue::Bool(false),
            suggested: None,
            editor: Editor::default(),
        }
    }
}

/// Adds the macros of one program to `found`.
pub(super) fn discover(
    tokens: &[Token],
    rules: &Rules,
    found: &mut IndexMap<String, Macro>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let directives: Vec<Directive<'_>> = directives(tokens).collect();
    let given_a_value = |directive: &&Directive<'_>| directive.name == "define" && directive.arguments.len() > 1;
    let defined: HashSet<&str> =
        directives.iter().filter(given_a_value).map(|directive| directive.arguments[0].text.as_str()).collect();
    for directive in &directives {
        if matches!(directive.name, "if" | "elif") {
            for (name, is_compared) in
                tested_names(directive.arguments).filter(|(name, _)| !defined.contains(name.text.as_str()))
            {
                let entry = found.entry(name.text.to_string()).or_insert_with(|| Macro::switch(&name.text, &name.span));
                if is_compared && entry.kind == MacroKind::Bool {
                    (entry.kind, entry.default) = (MacroKind::Number { min: 0, max: 3 }, MacroValue::Number(0));
                }
            }
        } else if let Some(rest) = annotation(directive, rules) {
            diagnostics.extend(old_annotation(directive, rules));
            match rest.split_first() {
                Some((name, labels)) if name.is_word() && !defined.contains(name.text.as_str()) => {
                    let entry =
                        found.entry(name.text.to_string()).or_insert_with(|| Macro::switch(&name.text, &name.span));
                    diagnostics.extend(annotate(entry, labels, rules).err());
                }
                Some(_) => {}
                None => diagnostics.push(EffectProblem::UnnamedAnnotation.error().at(&directive.hash.span)),
            }
        }
    }
}

/// What follows `#pragma define-meta`, or in 2.x `#pragma define`.
pub(super) fn annotation<'a>(directive: &Directive<'a>, rules: &Rules) -> Option<&'a [Token]> {
    if directive.name != "pragma" {
        return None;
    }
    let words = directive.arguments;
    let (keyword, rest) = words.split_at_checked(1 + words.iter().skip(1).take_while(|token| !token.spaced).count())?;
    (join(keyword) == rules.macro_annotation || is_old_annotation(directive)).then_some(rest)
}

/// Creator 3.0 to 3.4 annotate as 2.x does, with `#pragma define NAME range(...)`.
pub fn is_old_annotation(directive: &Directive<'_>) -> bool {
    matches!(directive.arguments, [define, _, label, open, ..]
        if define.is("define") && open.is("(") && matches!(label.text.as_str(), "range" | "options" | "default" | "editor"))
}

fn old_annotation(directive: &Directive<'_>, rules: &Rules) -> Option<Diagnostic> {
    let word = directive.arguments.first().filter(|word| is_old_annotation(directive) && !word.from_engine)?;
    let current = Some(rules.macro_annotation).filter(|current| !word.is(current))?;
    let problem = EffectProblem::OldAnnotation { keyword: current.to_string() };
    let fault = problem.warning().at(&word.span);
    Some(fault.with_fix(text!(effect_change_to_name, name = current), vec![(word.span.clone(), current.into())]))
}

fn tested_names(condition: &[Token]) -> impl Iterator<Item = (&Token, bool)> {
    let text = |index: usize| condition.get(index).map_or("", |token| token.text.as_str());
    let compares = move |index: usize| matches!(text(index), "==" | "!=" | "<" | ">" | "<=" | ">=");
    condition.iter().enumerate().filter_map(move |(index, token)| {
        let (before, two_before) = (text(index.wrapping_sub(1)), text(index.wrapping_sub(2)));
        let asked_if_defined = before == "defined" || (before == "(" && two_before == "defined");

        (token.is_word() && !asked_if_defined && !is_predefined(&token.text))
            .then(|| (token, compares(index + 1) || compares(index.wrapping_sub(1))))
    })
}

/// Applies labels such as `range([2, 6])`.
fn annotate(entry: &mut Macro, mut labels: &[Token], rules: &Rules) -> Result<(), Diagnostic> {
    while let Some(open) = labels.iter().skip(1).position(|token| token.is("(")).map(|at| at + 1) {
        let label = &labels[open - 1];
        let name = &label.text;
        let fault = |problem: EffectProblem| problem.error().at(&label.span);
        let close =
            closing(labels, open).ok_or_else(|| fault(EffectProblem::UnclosedAnnotation { name: name.to_string() }))?;
        let text = join(&labels[open + 1..close]);
        let argument = yaml::parse(&SourceFile::new("", text.as_str()).span(0..text.len()), &mut Vec::new());
        let argument = argument.map_err(|_| fault(EffectProblem::AnnotationNotYaml { name: name.to_string() }))?;
        match (label.text.as_str(), argument.items()) {
            ("range", [min, max, ..]) => {
                let [min, max] = [min, max].map(|bound| bound.as_number().unwrap_or_default() as i64);
                entry.kind = MacroKind::Number { min: min.min(max), max: min.max(max) };
                entry.default = MacroValue::Number(if rules.macros_start_at_first { min } else { 0 });
            }
            ("range", _) => return Err(fault(EffectProblem::BadRange)),
            ("options", options @ [first, ..]) if rules.macros_start_at_first => {
                entry.kind = MacroKind::Options(options.iter().filter_map(Node::to_text).collect());
                entry.default = MacroValue::Text(first.to_text().unwrap_or_default());
            }
            ("options", [_, ..]) => entry.kind = MacroKind::Constant,
            ("options", _) => return Err(fault(EffectProblem::BadOptions)),
            ("default", _) => match MacroValue::from_node(&argument) {
                Some(MacroValue::Bool(_)) | None => {}
                Some(value) => (entry.kind, entry.default) = (MacroKind::Constant, value),
            },
            ("editor", _) => entry.editor = Editor::parse(&[&argument]),
            _ => {
                return Err(fault(EffectProblem::UnknownAnnotation { name: name.to_string() })
                    .with_help(text!(effect_unknown_annotation_help)));
            }
        }
        labels = &labels[close + 1..];
    }
    Ok(())
}
