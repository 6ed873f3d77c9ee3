//! A program as Creator's compiler reads it: every `#if` branch at once, without the functions that are never called.

use std::collections::HashMap;
use std::ops::Range;

use compact_str::CompactString;

use crate::check::{CheckProblem, ProgramProblem};
use crate::effect::{Dialect, Importer, Unit};
use crate::glsl::outline::Role;
use crate::glsl::tree::{FaultKind, ItemKind, Variable};
use crate::glsl::{self, Directive, Outline, Token, Tree, lines, words};
use crate::shader::explain::{missing_semicolon, without_strays};
use crate::shader::{ShaderProblem, ShaderStage, repairs};
use crate::source::{Diagnostic, nearest_name};
use crate::words::text;

pub struct Reading<'a> {
    pub unit: &'a Unit,
    pub stage: ShaderStage,
    pub dialect: Dialect,
    pub importer: &'static Importer,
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
    pub fn new(
        unit: &'a Unit,
        stage: ShaderStage,
        dialect: Dialect,
        importer: &'static Importer,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let entry = unit.entry.as_deref().unwrap_or("main");
        let (functions, open_braces) = functions(&unit.tokens);
        let has_entry = functions.iter().any(|function| function.name.is(entry));
        let is_complete = unit.includes.iter().all(|include| include.found)
            && !unit.faults.iter().any(|fault| fault.is_error() && fault.fix.is_none());
        // The entry may be in a chunk that we lack, but no chunk makes up for a lost brace.
        if !has_entry && (is_complete || open_braces != 0) {
            found.push(if open_braces == 0 { no_entry(unit, entry, &functions) } else { unbalanced(unit, entry) });
            // A full-width bracket is a likely cause.
            without_strays(glsl::without_directives(&unit.tokens), found);
        }
        let mut tokens = with_semicolons(reachable(&unit.tokens, &functions, entry), importer, found);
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
            dialect,
            importer,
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
                position += line.iter().filter(|token| !token.is_line_end()).count();
            }
            Some((position, directive?))
        })
    }

    /// The lines left once the conditions that test only numbers and `__VERSION__` are settled.
    pub fn lines_for(&self, version: i64, found: &mut Vec<Diagnostic>) -> Vec<&[Token]> {
        let outline = Outline::of(&self.tokens);
        let mut is_kept = vec![true; outline.branches.len()];
        // For each conditional that is constant: whether one of its branches so far holds.
        let mut is_taken: Vec<Option<bool>> = vec![None; outline.conditionals.len()];
        let mut kept = Vec::new();
        for line in &outline.lines {
            let is_reached = line.inside.is_none_or(|branch| is_kept[branch]);
            let is_settled = match line.role {
                Role::Opens(index) => {
                    let branch = &outline.branches[index];
                    let is_taken = &mut is_taken[branch.conditional];
                    is_kept[index] = may_hold(&branch.directive, version, is_taken, found) && is_reached;
                    is_taken.is_some()
                }
                Role::Closes(conditional) => is_taken[conditional].is_some(),
                Role::Plain | Role::Unopened => false,
            };
            if is_reached && !is_settled {
                kept.push(line.tokens);
            }
        }
        kept
    }
}

/// Whether Creator keeps a branch. `is_taken` is set once its conditional is known to be constant.
fn may_hold(branch: &Directive<'_>, version: i64, is_taken: &mut Option<bool>, found: &mut Vec<Diagnostic>) -> bool {
    let holds = if branch.name == "else" { Some(true) } else { constant_condition(branch.arguments, version) };
    if branch.name == "if" {
        *is_taken = holds;
        return holds != Some(false);
    }
    let Some(is_taken) = is_taken else { return true };
    if holds.is_none() {
        let problem = ProgramProblem::ElifAfterConstant;
        let fault = problem.error().at(&branch.hash.span.to(&branch.tokens[1].span));
        found.push(fault.with_help(text!(check_elif_after_constant_help)));
    }
    let is_first_to_hold = !*is_taken && holds == Some(true);
    *is_taken |= is_first_to_hold;
    is_first_to_hold
}

pub fn constant_condition(condition: &[Token], version: i64) -> Option<bool> {
    let is_plain = |token: &Token| {
        token.is("__VERSION__") || token.text.chars().all(|c| c.is_ascii_digit() || "<=>!|&^".contains(c))
    };
    condition.iter().all(is_plain).then(|| glsl::evaluate(condition, &|_| Some(version)))?.map(|value| value != 0)
}

/// The functions that end, found by counting braces as Creator does, and how many braces stay open.
fn functions(tokens: &[Token]) -> (Vec<Function<'_>>, i32) {
    let code: Vec<_> = Outline::of(tokens).code().collect();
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

/// Under the code that this Creator gives to code that does not parse.
pub fn as_syntax_error(fault: Diagnostic, importer: &Importer) -> Diagnostic {
    if importer.parses_first { fault.clone().restated(CheckProblem::Unparsed { fault }) } else { fault }
}

/// Puts back the semicolons that declarations lack, in blocks and outside functions, so that they can still be read.
fn with_semicolons(tokens: Vec<Token>, importer: &Importer, found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let tree = Tree::parse_top_level(&tokens);
    let mut lacking = Vec::new();
    for at in tree.faults.iter().filter(|fault| fault.kind == FaultKind::MissingSemicolon).map(|fault| fault.token) {
        let ends_interface = |variables: &[Variable<'_>]| {
            let ending_here = variables.binary_search_by_key(&(at + 1), |variable| variable.declarator.end);
            ending_here.is_ok_and(|index| variables[index].is_interface())
        };
        let mut fault = missing_semicolon(&tokens[at]);
        match tree.item_at(at).map(|item| &item.kind) {
            Some(ItemKind::Block(block)) if ends_interface(&block.members) => {}
            Some(ItemKind::Variables(declaration)) if ends_interface(&declaration.variables) => {
                fault = as_syntax_error(fault, importer);
            }
            Some(ItemKind::Precision(_)) => fault = as_syntax_error(fault, importer),
            _ => continue,
        }
        found.push(fault);
        lacking.push(at);
    }
    if lacking.is_empty() { tokens } else { repairs::with_semicolons(&tokens, &lacking) }
}

fn no_entry(unit: &Unit, entry: &str, functions: &[Function<'_>]) -> Diagnostic {
    if let Some(run) = unit.tokens.windows(3).find(|run| run[0].is_word() && run[1].is(entry) && run[2].is("(")) {
        let fault = ProgramProblem::UnboundedEntry { entry: entry.to_string() }.error();
        return fault.at(&run[1].span).with_help(text!(check_unbounded_entry_help));
    }
    let fault = ShaderProblem::NoEntry { entry: entry.to_string() }.error().at(&unit.span);
    let authors = || functions.iter().map(|function| function.name).filter(|name| !name.from_engine);
    let near = nearest_name(entry, authors().map(|name| name.text.as_str()));
    // An entry is nearly always the last function of its program.
    let Some(likely) = near.or(authors().next_back().map(|name| name.text.as_str())) else {
        return fault.with_help(text!(check_entry_help));
    };
    let program = unit.includes.first().map_or("", |include| include.name.as_str());
    let reference = if likely == "main" { program.to_owned() } else { format!("{program}:{likely}") };
    fault
        .with_help(text!(check_did_you_mean_entry, reference))
        .with_fix(text!(effect_change_to_name, name = reference), vec![(unit.span.clone(), reference)])
}

/// Goes by indentation: the first pair of braces that does not line up holds the one without a partner.
fn unbalanced(unit: &Unit, entry: &str) -> Diagnostic {
    let indent = |token: &Token| {
        let line = token.span.file.line_text(token.span.line());
        line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 2 } else { 1 }).sum::<usize>()
    };
    let (mut open, mut unclosed, mut unopened, mut is_short): (Vec<&Token>, _, _, _) = (Vec::new(), None, None, false);
    for (_, token) in Outline::of(&unit.tokens).code().filter(|(_, token)| !token.from_engine) {
        if token.is("{") {
            open.push(token);
        } else if token.is("}") {
            let opening = open.pop();
            is_short |= opening.is_none();
            unclosed = unclosed.or(opening.filter(|opening| indent(opening) > indent(token)));
            unopened = unopened.or(opening.is_none_or(|opening| indent(opening) < indent(token)).then_some(token));
        }
    }
    let (brace, problem) = if is_short {
        (unopened, ProgramProblem::UnopenedBrace { entry: entry.to_string() })
    } else {
        (unclosed.or(open.pop()), ProgramProblem::UnclosedBrace { entry: entry.to_string() })
    };
    problem.error().at(brace.map_or(&unit.span, |brace| &brace.span)).with_help(text!(check_brace_help))
}
