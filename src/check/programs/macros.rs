//! The macros that Creator finds in a pass, the values that it tests them with, and its rules for directives.

use std::collections::HashSet;

use compact_str::CompactString;
use indexmap::IndexMap;

use super::reading::Reading;
use crate::check::ProgramProblem;
use crate::effect::{Effect, EffectProblem, Importer, Rules};
use crate::glsl::macros::Definition;
use crate::glsl::words::is_predefined;
use crate::glsl::{Directive, Token, closing, directives, join, lex};
use crate::source::{Diagnostic, Severity};
use crate::words::text;

/// Each macro's value in Creator's trial compile: a switch is on, a number is at the start of its range.
#[derive(Default)]
pub struct Trial {
    values: IndexMap<CompactString, String>,
    annotated: HashSet<CompactString>,
}

impl Trial {
    pub fn new(stages: [&Reading<'_>; 2]) -> Self {
        let mut trial = Self::default();
        for reading in stages {
            let defined = own_defines(reading);
            for (_, directive) in reading.directives() {
                trial.read_condition(&directive, &defined, reading.importer);
                if let Some([name, rest @ ..]) = annotation(&directive, reading.dialect.rules())
                    && name.is_word()
                    && !defined.contains(name.text.as_str())
                {
                    trial.read_annotation(name, rest);
                }
            }
        }
        trial
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub fn defines(&self) -> impl Iterator<Item = (String, String)> {
        self.values.iter().map(|(name, value)| (name.to_string(), value.clone()))
    }

    /// Creator splits a condition at white space, and takes only the first name of each piece.
    fn read_condition(&mut self, directive: &Directive<'_>, defined: &HashSet<&str>, importer: &Importer) {
        if !importer.switch_directives.contains(&directive.name) {
            return;
        }
        let reads_all = importer.reads_whole_conditions;
        let mut last = None;
        for piece in directive.arguments.chunk_by(|_, next| !next.spaced).filter(|piece| piece[0].spaced) {
            match piece.iter().find(|token| token.is_word() && (reads_all || !token.is("defined"))) {
                Some(name) if is_predefined(&name.text) && !reads_all => break,
                Some(name) if is_predefined(&name.text) || defined.contains(name.text.as_str()) => last = None,
                Some(name) => {
                    self.values.entry(name.text.clone()).or_insert_with(|| "1".into());
                    last = Some(&name.text);
                }
                None if piece[0].is("||") && !reads_all => break,
                None => {
                    let compares = join(piece).chars().all(|c| "<=>".contains(c));
                    if let Some(name) = last.filter(|name| compares && !self.annotated.contains(*name)) {
                        self.values.insert(name.clone(), "0".into());
                    }
                }
            }
        }
    }

    fn read_annotation(&mut self, name: &Token, rest: &[Token]) {
        let value = self.values.entry(name.text.clone()).or_insert_with(|| "1".into());
        for (label, argument) in labels(rest) {
            let text = join(argument);
            let first = text.split(',').next().unwrap_or_default().trim_matches(['[', ']', ' ', '"', '\'']);
            *value = match (label.text.as_str(), first) {
                ("default", "true" | "") => "1".into(),
                ("default", "false") => "0".into(),
                ("range" | "options" | "default", _) => first.into(),
                _ => continue,
            };
            self.annotated.insert(name.text.clone());
        }
    }
}

fn own_defines<'a>(reading: &'a Reading<'_>) -> HashSet<&'a str> {
    let defines = reading.directives().filter(|(_, directive)| directive.name == "define");
    defines.filter_map(|(_, directive)| Some(directive.arguments.first()?.text.as_str())).collect()
}

/// What follows `#pragma define-meta`, or in 2.x `#pragma define`.
fn annotation<'a>(directive: &Directive<'a>, rules: &Rules) -> Option<&'a [Token]> {
    if directive.name != "pragma" {
        return None;
    }
    let (mut wanted, mut words) = (rules.macro_annotation, directive.arguments);
    while !wanted.is_empty() {
        wanted = wanted.strip_prefix(words.split_off_first()?.text.as_str())?;
    }
    Some(words)
}

/// Each `label(argument)`.
pub fn labels(mut tokens: &[Token]) -> Vec<(&Token, &[Token])> {
    let mut found = Vec::new();
    while let Some(at) = tokens.windows(2).position(|pair| pair[0].is_word() && pair[1].is("(")) {
        let Some(close) = closing(tokens, at + 1) else { break };
        found.push((&tokens[at], &tokens[at + 2..close]));
        tokens = &tokens[close + 1..];
    }
    found
}

/// The rules for directives that need only one program.
pub fn check(reading: &Reading<'_>, found: &mut Vec<Diagnostic>) {
    for (_, directive) in reading.directives().filter(|(_, directive)| !directive.hash.from_engine) {
        let error = |problem: ProgramProblem| problem.error().at(&directive.span());
        match (directive.name, directive.arguments) {
            ("pragma", [word, text @ ..])
                if reading.importer.has_message_pragmas && (word.is("warning") || word.is("error")) =>
            {
                let code = if word.is("warning") { "EFX2107" } else { "EFX2108" };
                let fault =
                    error(ProgramProblem::MessagePragma { level: word.text.to_string(), said: join(text), code });
                found.push(fault.with_help(text!(check_message_pragma_help)));
            }
            ("pragma", []) if reading.importer.refuses_empty_pragma && directive.hash.span.text() == "#" => {
                found.push(error(ProgramProblem::EmptyPragma).with_help(text!(check_empty_pragma_help)));
            }
            ("ifdef" | "if" | "elif", _) if reading.importer.refuses_defined_switches => {
                found.extend(asks_if_defined(&directive))
            }
            _ => {}
        }
        if reading.importer.takes_one_annotation
            && let Some([name, rest @ ..]) = annotation(&directive, reading.dialect.rules())
        {
            let help = text!(check_one_annotation_help);
            match labels(rest)[..] {
                _ if !name.is_word() => {}
                [(label, _)] if label.is("range") || label.is("options") => {}
                [_, _, ..] => found.push(error(ProgramProblem::SeveralAnnotations).with_help(help)),
                _ => found.push(error(ProgramProblem::NoRangeOrOptions).with_help(help)),
            }
        }
    }
}

fn asks_if_defined(directive: &Directive<'_>) -> Option<Diagnostic> {
    let names = || directive.arguments.iter().filter(|token| token.is_word() && !token.is("defined"));
    let asks = directive.name == "ifdef" || directive.arguments.iter().any(|token| token.is("defined"));
    if !asks || names().any(|name| is_predefined(&name.text)) {
        return None;
    }
    let name = names().next()?;
    let problem = ProgramProblem::AsksIfDefined { name: name.text.to_string() };
    Some(with_plain_if(problem.error(), directive, name))
}

fn with_plain_if(fault: Diagnostic, directive: &Directive<'_>, name: &Token) -> Diagnostic {
    let cure = match directive.name {
        "ifdef" => format!("#if {}", name.text),
        "ifndef" => format!("#if !{}", name.text),
        _ => return fault.at(&directive.span()).with_help(text!(check_test_value_help)),
    };
    let fault = fault.at(&directive.span()).with_help(text!(check_write_code_help, cure));
    fault.with_fix(text!(effect_change_to_name, name = cure), vec![(directive.span(), cure)])
}

/// The rules that need the macros of the whole pass.
pub fn check_conditions(reading: &Reading<'_>, trial: &Trial, found: &mut Vec<Diagnostic>) {
    let defined = own_defines(reading);
    for (_, directive) in reading.directives().filter(|(_, directive)| !directive.hash.from_engine) {
        match (directive.name, directive.arguments) {
            ("ifdef" | "ifndef", [name, ..])
                if trial.has(&name.text)
                    && !defined.contains(name.text.as_str())
                    && (!reading.importer.refuses_defined_switches
                        || directive.name == "ifndef" && is_tested_by_if(reading, name)) =>
            {
                let problem = ProgramProblem::AlwaysDefined { name: name.text.to_string() };
                found.push(with_plain_if(problem.warning(), &directive, name));
            }
            ("if" | "elif", condition) if reading.is_whole => {
                let unseen = (0..condition.len()).find(|&at| {
                    let name = &condition[at];
                    let is_asked_after = condition[at.saturating_sub(2)..at].iter().any(|token| token.is("defined"));
                    let is_known =
                        trial.has(&name.text) || defined.contains(name.text.as_str()) || is_predefined(&name.text);
                    name.is_word() && !is_asked_after && !is_known
                });
                found.extend(unseen.map(|at| unseen_macro(&directive, at)));
            }
            _ => {}
        }
    }
}

fn is_tested_by_if(reading: &Reading<'_>, name: &Token) -> bool {
    reading.directives().any(|(_, line)| line.name == "if" && line.arguments.iter().any(|token| token.is(&name.text)))
}

/// WebGL refuses an undefined name in a condition, but only when it comes to evaluate it.
fn unseen_macro(directive: &Directive<'_>, at: usize) -> Diagnostic {
    let (before, name) = (&directive.arguments[..at], &directive.arguments[at]);
    let is_evaluated =
        directive.name == "if" && before.iter().all(|token| token.is_word() || token.is("&&") || token.is("("));
    let fault = if is_evaluated {
        ProgramProblem::UnseenMacro { name: name.text.to_string() }.error()
    } else {
        ProgramProblem::UnseenMacroMaybeSkipped { name: name.text.to_string() }.warning()
    };
    let fault = fault.at(&name.span);
    if directive.arguments.iter().all(|token| token.spaced) {
        return fault.with_help(text!(check_after_or_help, name = name.text));
    }
    let spaced: Vec<&str> = directive.arguments.iter().map(|token| token.text.as_str()).collect();
    let cure = format!("#{} {}", directive.name, spaced.join(" ").replace("! ", "!").replace("defined ( ", "defined("));
    fault
        .with_help(text!(check_unseen_macro_help))
        .with_fix(text!(check_unseen_macro_fix), vec![(directive.span(), cure)])
}

/// Compile-time macros are gone from the expanded programs, so this reads the programs as written.
/// Returns the names that were meant to be macros and are not.
pub fn check_compile_time_macros(
    effect: &Effect,
    readings: &[&Reading<'_>],
    found: &mut Vec<Diagnostic>,
) -> Vec<CompactString> {
    let mut lost = Vec::new();
    let included: HashSet<&str> =
        readings.iter().flat_map(|reading| &reading.unit.includes).map(|include| include.name.as_str()).collect();
    let expands_plain_defines = effect.dialect.rules().expands_plain_defines;
    // Where asking with `#ifdef` is an error already, it needs no second one.
    let allows_ifdef = readings.iter().any(|reading| !reading.importer.refuses_defined_switches);
    let programs = effect.programs.iter().filter(|program| included.contains(program.name.as_str()));
    for program in programs.filter(|program| program.body.text().contains("define")) {
        let tokens = lex(&program.body);
        let definition = |directive: Directive<'_>| match (directive.name, directive.arguments) {
            ("pragma", [define, words @ ..]) if !expands_plain_defines && define.is("define") => {
                Definition::parse(words)
            }
            ("define", words) if expands_plain_defines => Definition::parse(words),
            _ => None,
        };
        let mut constants = HashSet::new();
        for Definition { name, parameters, body } in directives(&tokens).filter_map(definition) {
            let is_used = || readings.iter().flat_map(|reading| &reading.tokens).any(|token| token.is(&name.text));
            if matches!(&body[..], [label, open, ..] if (label.is("range") || label.is("options")) && open.is("(")) {
                for fault in found.iter_mut() {
                    if let Some(EffectProblem::OldAnnotation { keyword }) = fault.problem()
                        && fault.line() == Some(name.span.line())
                        && is_used()
                    {
                        let problem = ProgramProblem::LostMacro { keyword: keyword.clone() };
                        *fault = fault.clone().restated(problem).with_help(text!(check_lost_macro_help));
                        fault.severity = Severity::Error;
                        lost.push(name.text.clone());
                    }
                }
            } else if parameters.is_none() {
                constants.extend(body.first().filter(|first| !first.is_word()).map(|_| name.text));
            } else if let Some(call) = body.iter().find(|token| token.is(&name.text)) {
                let fault = ProgramProblem::RecursiveMacro { name: name.text.to_string() }.error();
                found.push(fault.at(&call.span).with_help(text!(check_recursive_macro_help)));
            }
        }
        let kept = readings.iter().flat_map(|reading| reading.directives()).map(|(_, directive)| directive);
        for directive in kept.filter(|line| line.name == "ifndef" || allows_ifdef && line.name == "ifdef") {
            let is_here = |name: &&Token| program.body.range().contains(&name.span.range().start) && !name.from_engine;
            if let Some(name) =
                directive.arguments.first().filter(is_here).filter(|name| constants.contains(&name.text))
            {
                let problem = ProgramProblem::ReplacedInTest { name: name.text.to_string() };
                found.push(problem.error().at(&name.span).with_help(text!(check_replaced_in_test_help)));
            }
        }
    }
    lost
}
