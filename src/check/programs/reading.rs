//! A program as Creator's compiler reads it: every `#if` branch at once, without the functions that are never called.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use compact_str::CompactString;

use crate::effect::{Dialect, Unit};
use crate::glsl::{self, Directive, Kind, Token, lines, words};
use crate::shader::ShaderStage;
use crate::shader::explain::{missing_semicolon, without_strays};
use crate::source::{Diagnostic, nearest_name};

pub struct Reading<'a> {
    pub unit: &'a Unit,
    pub stage: ShaderStage,
    pub is_3x: bool,
    /// With directives, line ends, and the `main` that Creator adds.
    pub tokens: Vec<Token>,
    /// The same without directives or line ends.
    pub code: Vec<Token>,
    /// The name of each function, called or not.
    pub functions: Vec<Token>,
    /// Off when an include is missing, so that what else is missing proves nothing.
    pub is_complete: bool,
    /// Complete, and with its entry: fit to compile.
    pub is_whole: bool,
    mentions: HashMap<CompactString, usize>,
}

struct Function<'a> {
    name: &'a Token,
    range: Range<usize>,
}

impl<'a> Reading<'a> {
    pub fn new(unit: &'a Unit, stage: ShaderStage, dialect: Dialect, found: &mut Vec<Diagnostic>) -> Self {
        let entry = unit.entry.as_deref().unwrap_or("main");
        let (functions, open_braces) = functions(&unit.tokens);
        let has_entry = functions.iter().any(|function| function.name.is(entry));
        let is_complete = unit.includes.iter().all(|include| include.found)
            && !unit.faults.iter().any(|fault| fault.is_error() && fault.fix.is_none());
        if !has_entry && is_complete {
            found.push(if open_braces == 0 { no_entry(unit, entry, &functions) } else { unbalanced(unit, entry) });
            // A full-width bracket is a likely cause.
            without_strays(&glsl::without_directives(&unit.tokens), found);
        }
        let mut tokens = with_semicolons(reachable(&unit.tokens, &functions, entry), dialect == Dialect::V3, found);
        if unit.entry.is_some() {
            let main = match stage {
                ShaderStage::Vertex => format!("void main() {{ gl_Position = {entry}(); }}\n"),
                ShaderStage::Fragment => {
                    format!("layout(location = 0) out vec4 cc_FragColor; void main() {{ cc_FragColor = {entry}(); }}\n")
                }
            };
            let generated = |token: Token| Token { from_engine: true, ..token };
            tokens.extend(glsl::tokens_at(&main, &unit.span).into_iter().map(generated));
        }
        let mut mentions = HashMap::new();
        for word in tokens.iter().filter(|token| token.is_word()) {
            *mentions.entry(word.text.clone()).or_default() += 1;
        }
        Self {
            mentions,
            unit,
            stage,
            is_3x: dialect == Dialect::V3,
            code: glsl::without_directives(&tokens),
            tokens,
            functions: functions.iter().map(|function| function.name.clone()).collect(),
            is_complete,
            is_whole: is_complete && has_entry,
        }
    }

    /// Whether a name occurs anywhere besides its declaration.
    pub fn is_read(&self, name: &Token) -> bool {
        self.mentions.get(&name.text) != Some(&1)
    }

    /// Each directive, with how many tokens of [`Self::code`] come before it.
    pub fn directives(&self) -> impl Iterator<Item = (usize, Directive<'_>)> {
        let mut position = 0;
        lines(&self.tokens).filter_map(move |line| {
            let directive = Directive::parse(line);
            if directive.is_none() {
                position += line.iter().filter(|token| !is_line_end(token)).count();
            }
            Some((position, directive?))
        })
    }

    /// The lines left once the conditions that test only numbers and `__VERSION__` are settled.
    pub fn lines_for(&self, version: i64, found: &mut Vec<Diagnostic>) -> Vec<&[Token]> {
        // For each open `#if` that is constant: whether this branch holds, and whether an earlier one did.
        let mut open: Vec<Option<(bool, bool)>> = Vec::new();
        let (mut kept, mut dead) = (Vec::new(), 0_usize);
        for line in lines(&self.tokens) {
            let is_dead = |open: &[Option<(bool, bool)>], depth: usize| {
                usize::from(matches!(open.get(depth), Some(Some((false, _)))))
            };
            // A line changes only the innermost branch, or opens one inside it.
            let innermost = open.len().saturating_sub(1);
            dead -= is_dead(&open, innermost);
            let closes_constant = matches!(open.last(), Some(Some(_)));
            let directive = Directive::parse(line);
            let holds = || constant_condition(directive.as_ref()?.arguments, version);
            match (directive.as_ref().map(|directive| directive.name), open.last_mut()) {
                (Some("if"), _) => open.push(holds().map(|holds| (holds, false))),
                (Some("ifdef" | "ifndef"), _) => open.push(None),
                (Some(name @ ("elif" | "else")), Some(Some((live, taken)))) => {
                    let holds = if name == "else" { Some(true) } else { holds() };
                    if holds.is_none() {
                        let message = "this #elif tests a macro, but its #if tests only numbers or __VERSION__";
                        let fault = Diagnostic::error("EFX2301", message).at(&line[0].span.to(&line[1].span));
                        found.push(fault.with_help("write #else, and inside it another #if with its own #endif"));
                    }
                    *taken |= *live;
                    *live = !*taken && holds == Some(true);
                }
                (Some("endif"), _) => drop(open.pop()),
                _ => {}
            }
            dead += is_dead(&open, innermost) + is_dead(&open, innermost + 1);
            let is_settled = match directive.map(|directive| directive.name) {
                Some("if" | "elif" | "else") => matches!(open.last(), Some(Some(_))),
                Some("endif") => closes_constant,
                _ => false,
            };
            if dead == 0 && !is_settled {
                kept.push(line);
            }
        }
        kept
    }
}

pub fn is_line_end(token: &Token) -> bool {
    matches!(token.kind, Kind::Newline | Kind::Continuation)
}

pub fn constant_condition(condition: &[Token], version: i64) -> Option<bool> {
    let is_plain = |token: &Token| {
        token.is("__VERSION__") || token.text.chars().all(|c| c.is_ascii_digit() || "<=>!|&^".contains(c))
    };
    condition.iter().all(is_plain).then(|| glsl::evaluate(condition, &|_| Some(version)))?.map(|value| value != 0)
}

/// The tokens outside directives, each with its index.
fn indexed_code(tokens: &[Token]) -> Vec<(usize, &Token)> {
    let (mut code, mut start) = (Vec::new(), 0);
    for line in lines(tokens) {
        if Directive::parse(line).is_none() {
            code.extend((start..).zip(line).filter(|(_, token)| !is_line_end(token)));
        }
        start += line.len();
    }
    code
}

/// The functions that end, found by counting braces as Creator does, and how many braces stay open.
fn functions(tokens: &[Token]) -> (Vec<Function<'_>>, i32) {
    let code = indexed_code(tokens);
    let (mut found, mut depth, mut parenthesis, mut started) = (Vec::new(), 0, 0, None);
    for (at, (index, token)) in code.iter().enumerate() {
        match token.text.as_str() {
            "(" if depth == 0 => parenthesis = at,
            "{" => {
                if depth == 0 {
                    started = (parenthesis >= 2 && code[at - 1].1.is(")")).then_some(parenthesis);
                }
                depth += 1;
            }
            "}" => {
                depth -= 1;
                if let Some(open) = started.take_if(|open| depth == 0 && code[*open - 2].1.is_word()) {
                    let has_precision = open >= 3 && words::is_precision(&code[open - 3].1.text);
                    let start = code[open - 2 - usize::from(has_precision)].0;
                    found.push(Function { name: code[open - 1].1, range: start..index + 1 });
                }
            }
            _ => {}
        }
    }
    (found, depth)
}

/// Only a mention inside a function keeps another one: a `#define` at the top does not.
fn reachable(tokens: &[Token], functions: &[Function<'_>], entry: &str) -> Vec<Token> {
    let mut unreached: HashMap<&str, Vec<&Range<usize>>> = HashMap::new();
    for function in functions {
        unreached.entry(&function.name.text).or_default().push(&function.range);
    }
    let mut unvisited: Vec<_> = [entry, "main"].iter().filter_map(|name| unreached.remove(name)).flatten().collect();
    while let Some(range) = unvisited.pop() {
        let words = tokens[range.clone()].iter().filter(|token| token.is_word());
        unvisited.extend(words.filter_map(|word| unreached.remove(word.text.as_str())).flatten());
    }
    let (mut kept, mut done) = (Vec::with_capacity(tokens.len()), 0);
    for function in functions.iter().filter(|function| unreached.contains_key(function.name.text.as_str())) {
        kept.extend_from_slice(&tokens[done..function.range.start.max(done)]);
        done = function.range.end;
    }
    kept.extend_from_slice(&tokens[done..]);
    kept
}

/// Puts back the semicolons that declarations lack, in blocks and outside functions, so that they can still be read.
fn with_semicolons(tokens: Vec<Token>, is_3x: bool, found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let code = indexed_code(&tokens);
    let (mut lacking, mut depth, mut in_block) = (HashSet::new(), 0, false);
    // The words of the declaration so far, other than precisions.
    let mut words: Vec<&str> = Vec::new();
    for (at, (index, token)) in code.iter().enumerate() {
        let is_whole_declaration = match words[..] {
            [_, _, ..] if in_block => true,
            ["precision", _] | ["in" | "out" | "attribute" | "varying" | "uniform", _, _] => depth == 0,
            _ => false,
        };
        if let Some((before, previous)) = code[..at].last().filter(|_| is_whole_declaration)
            && (previous.is_word() || previous.is("]"))
            && (token.is("}") || token.is_word() && *index > before + 1)
        {
            let mut fault = missing_semicolon(previous);
            if !is_3x && !in_block {
                fault.code = "EFX2404".into();
            }
            found.push(fault);
            lacking.insert(*before);
            words.clear();
        }
        match token.text.as_str() {
            "{" => (in_block, depth) = (depth == 0 && matches!(words[..], ["uniform", _]), depth + 1),
            "}" => (in_block, depth) = (false, depth - 1),
            word if token.is_word() && !words::is_precision(word) => words.push(word),
            _ => {}
        }
        if matches!(token.text.as_str(), "{" | "}" | ";" | "(" | ")" | ",") {
            words.clear();
        }
    }
    if lacking.is_empty() {
        return tokens;
    }
    let with_semicolon = |(index, token): (usize, Token)| {
        let semicolon = lacking.contains(&index).then(|| Token { kind: Kind::Symbol, ..token.renamed(";") });
        std::iter::once(token).chain(semicolon)
    };
    tokens.into_iter().enumerate().flat_map(with_semicolon).collect()
}

fn no_entry(unit: &Unit, entry: &str, functions: &[Function<'_>]) -> Diagnostic {
    if let Some(run) = unit.tokens.windows(3).find(|run| run[0].is_word() && run[1].is(entry) && run[2].is("(")) {
        let fault = Diagnostic::error("EFX2403", format!("Creator cannot find where \"{entry}\" begins and ends"));
        return fault.at(&run[1].span).with_help("check its brackets and braces");
    }
    let fault = Diagnostic::error("EFX2403", format!("this program has no function called \"{entry}\"")).at(&unit.span);
    let own = || functions.iter().map(|function| function.name).filter(|name| !name.from_engine);
    let near = nearest_name(entry, own().map(|name| name.text.as_str()));
    // An entry is nearly always the last function of its program.
    let Some(likely) = near.or(own().next_back().map(|name| name.text.as_str())) else {
        return fault.with_help("`program:entry` calls a function that returns a vec4; a bare `program` needs `main`");
    };
    let program = unit.includes.first().map_or("", |include| include.name.as_str());
    let reference = if likely == "main" { program.to_owned() } else { format!("{program}:{likely}") };
    fault
        .with_help(format!("did you mean `{reference}`?"))
        .with_fix(format!("Change to \"{reference}\""), vec![(unit.span.clone(), reference)])
}

/// Goes by indentation: the first pair of braces that does not line up holds the one without a partner.
fn unbalanced(unit: &Unit, entry: &str) -> Diagnostic {
    let indent = |token: &Token| {
        let line = token.span.file.line_text(token.span.line());
        line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 2 } else { 1 }).sum::<usize>()
    };
    let (mut open, mut unclosed, mut unopened, mut is_short): (Vec<&Token>, _, _, _) = (Vec::new(), None, None, false);
    for (_, token) in indexed_code(&unit.tokens).into_iter().filter(|(_, token)| !token.from_engine) {
        if token.is("{") {
            open.push(token);
        } else if token.is("}") {
            let opening = open.pop();
            is_short |= opening.is_none();
            unclosed = unclosed.or(opening.filter(|opening| indent(opening) > indent(token)));
            unopened = unopened.or(opening.is_none_or(|opening| indent(opening) < indent(token)).then_some(token));
        }
    }
    let (brace, fate) = if is_short { (unopened, "opened") } else { (unclosed.or(open.pop()), "closed") };
    Diagnostic::error("EFX2403", format!("a brace is never {fate}, so Creator cannot find the function \"{entry}\""))
        .at(brace.map_or(&unit.span, |brace| &brace.span))
        .with_help("add the missing one; braces must also balance with every #if branch counted at once")
}
