//! What Creator's effect compiler does to a program before any macro has a value: includes and compile-time macros.

use std::collections::HashMap;

use super::chunks::Chunks;
use super::{EffectProblem, Rules, comments};
use crate::glsl::macros::{Definition, Macros};
use crate::glsl::{Directive, GlslProblem, Kind, Token, lex, lines};
use crate::source::{Diagnostic, Span};
use crate::words::text;

const MAX_INCLUDE_DEPTH: usize = 64;
/// In one stage of a pass.
const MAX_INCLUDES: usize = 1000;
const MAX_TOKENS: usize = 1_000_000;

/// One stage of a pass, whole, with its `#if`s still in it.
#[derive(Debug)]
pub struct Unit {
    /// Where the header names it.
    pub span: Span,
    /// The function that `main` is to call; nothing if the program has its own `main`.
    pub entry: Option<String>,
    pub tokens: Vec<Token>,
    pub includes: Vec<Include>,
    /// What went wrong on the way. If the unit then fails to compile, these are the likely cause.
    pub faults: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Include {
    /// As written.
    pub name: String,
    pub span: Span,
    pub found: bool,
    /// The program or project chunk that it names. One of the engine's is not the author's own.
    pub own: Option<Span>,
    /// The engine's chunk that it names.
    pub of_engine: Option<Span>,
    /// Creator adds the chunk a second time here, beside its first copy. We leave it out, so that the effect draws.
    pub is_doubled: bool,
}

/// How far the includes of one unit have got.
#[derive(Default)]
struct Progress {
    /// By id, the chunks that are there, and whether each came outside every `#if` and brace.
    seen: HashMap<String, bool>,
    /// The ids of the chunks that are being read.
    chain: Vec<String>,
    /// The `#if`s and braces that are open.
    depth: isize,
}

impl Unit {
    /// A source that has no includes.
    pub(super) fn plain(span: &Span, tokens: Vec<Token>) -> Self {
        Self { span: span.clone(), entry: None, tokens, includes: Vec::new(), faults: Vec::new() }
    }

    /// `reference` is `program` or `program:entry`. Fails only past a limit.
    pub(super) fn expand(reference: &str, span: &Span, chunks: &Chunks<'_>, rules: &Rules) -> Result<Self, Diagnostic> {
        let mut unit = Self::as_written(reference, span, chunks)?;
        match expand_compile_time_macros(&unit.tokens, rules) {
            Ok(None) => {}
            Ok(Some(tokens)) => unit.tokens = tokens,
            Err(fault) if fault.problem().is_some_and(GlslProblem::is_limit) => return Err(fault),
            Err(fault) => unit.faults.push(fault),
        }
        Ok(unit)
    }

    /// With its includes, and every macro still as it was written.
    pub(super) fn as_written(reference: &str, span: &Span, chunks: &Chunks<'_>) -> Result<Self, Diagnostic> {
        let (program, entry) = reference.split_once(':').unwrap_or((reference, "main"));
        let entry = Some(entry.trim().to_owned()).filter(|entry| entry != "main");
        let mut unit = Self { entry, ..Self::plain(span, Vec::new()) };
        unit.include(program.trim(), span, chunks, &mut Progress::default(), None)?;
        Ok(unit)
    }

    /// Appends a chunk, unless Creator knows that it is there. `blamed` is the author's include that led into the engine's chunks.
    fn include(
        &mut self,
        name: &str,
        at: &Span,
        chunks: &Chunks<'_>,
        progress: &mut Progress,
        blamed: Option<&Span>,
    ) -> Result<(), Diagnostic> {
        let (at, chain) = (blamed.unwrap_or(at), &progress.chain);
        if chain.len() > MAX_INCLUDE_DEPTH || self.includes.len() > MAX_INCLUDES {
            return Err(EffectProblem::TooManyIncludes { includes: MAX_INCLUDES, depth: MAX_INCLUDE_DEPTH }
                .error()
                .at(at));
        }
        let chunk = chunks.find(name, at, &mut self.faults);
        let own = chunk.as_ref().filter(|chunk| !chunk.from_engine).map(|chunk| chunk.body.clone());
        let of_engine = chunk.as_ref().filter(|chunk| chunk.from_engine).map(|chunk| chunk.body.clone());
        let is_repeated = chunk.as_ref().is_some_and(|chunk| chunk.is_repeatable && !chain.contains(&chunk.id));
        let first_was_outermost = chunk.as_ref().and_then(|chunk| progress.seen.get(&chunk.id).copied());
        let is_doubled = is_repeated && first_was_outermost == Some(true) && progress.depth == 0;
        let (name, span, found) = (name.into(), at.clone(), chunk.is_some());
        self.includes.push(Include { name, span, found, own, of_engine, is_doubled });
        let Some(chunk) = chunk else { return Ok(()) };
        if !chunk.from_engine
            && let Some(start) = chain.iter().position(|id| *id == chunk.id)
        {
            let short = |id: &String| id.rsplit(['/', '\\', ' ']).next().unwrap_or_default().to_owned();
            let names: Vec<String> = chain[start..].iter().chain([&chunk.id]).map(short).collect();
            let chain = names.join(" → ");
            self.faults.push(if chunk.is_repeatable {
                EffectProblem::EndlessIncludes { chain }.error().at(at).with_help(text!(effect_endless_includes_help))
            } else {
                EffectProblem::IncludeCycle { chain }.warning().at(at).with_help(text!(effect_include_cycle_help))
            });
        }
        if first_was_outermost.is_some() && (is_doubled || !is_repeated) {
            return Ok(());
        }
        progress.seen.entry(chunk.id.clone()).or_insert(progress.depth == 0);
        let mut tokens = lex(&chunk.body);
        if !chunk.from_engine && chunks.has_creators_comments() {
            self.faults.extend(comments::strip_as_creator(&chunk.body, &mut tokens));
        }
        if !chunks.admit(tokens.len()) || self.tokens.len() + tokens.len() > MAX_TOKENS {
            return Err(EffectProblem::ProgramTooLong { limit: MAX_TOKENS }.error().at(at));
        }
        progress.chain.push(chunk.id);
        self.tokens.reserve(tokens.len());
        let blamed = chunk.from_engine.then_some(at);
        for line in lines(&tokens) {
            match Directive::parse(line).filter(|directive| directive.name == "include") {
                Some(directive) => match included_name(&directive) {
                    Some(name) => self.include(name.text().trim(), &name, chunks, progress, blamed)?,
                    None => self.faults.push(EffectProblem::MalformedInclude.error().at(&directive.hash.span)),
                },
                None => {
                    progress.depth += change_of_depth(line);
                    self.push_line(line, blamed);
                }
            }
        }
        progress.chain.pop();
        Ok(())
    }

    fn push_line(&mut self, line: &[Token], blamed: Option<&Span>) {
        match blamed {
            Some(include) => self.tokens.extend(line.iter().map(|token| token.expanded_at(include, true))),
            None => self.tokens.extend_from_slice(line),
        }
        if let Some(last) = line.last().filter(|last| last.kind != Kind::Newline) {
            self.tokens.push(newline(last));
        }
    }
}

fn change_of_depth(line: &[Token]) -> isize {
    match Directive::parse(line).map(|directive| directive.name) {
        Some("if" | "ifdef" | "ifndef") => 1,
        Some("endif") => -1,
        Some(_) => 0,
        None => line.iter().map(|token| isize::from(token.is("{")) - isize::from(token.is("}"))).sum(),
    }
}

fn newline(at: &Token) -> Token {
    Token { kind: Kind::Newline, ..at.renamed("\n") }
}

/// What is between the brackets or quotes. It is read from the file because a path may hold `//`.
fn included_name(directive: &Directive<'_>) -> Option<Span> {
    let open = &directive.arguments.first().filter(|open| open.is("<") || open.is("\""))?.span;
    let start = open.range().end;
    let length = open.file.text[start..open.file.line_range(open.line()).end].find(['>', '"'])?;
    Some(open.file.span(start..start + length))
}

/// These macros hold for the whole program, wherever they stand; of two with one name, the later wins.
/// Nothing if there are none.
fn expand_compile_time_macros(tokens: &[Token], rules: &Rules) -> Result<Option<Vec<Token>>, Diagnostic> {
    let mut macros = Macros::default();
    let mut kept = Vec::new();
    for line in lines(tokens) {
        match Directive::parse(line).and_then(|directive| compile_time_macro(&directive, rules)) {
            Some(definition) => macros.define(definition),
            None => kept.push(line),
        }
    }
    if macros.is_empty() {
        return Ok(None);
    }
    let asks_if_defined = |line: &[Token]| {
        Directive::parse(line).is_some_and(|directive| matches!(directive.name, "ifdef" | "ifndef" | "undef"))
    };
    let mut expanded = Vec::with_capacity(tokens.len());
    for run in kept.chunk_by(|a, b| !asks_if_defined(a) && !asks_if_defined(b)) {
        expanded.extend(if asks_if_defined(run[0]) { run.concat() } else { macros.expand(run.concat())? });
    }
    Ok(Some(expanded))
}

fn compile_time_macro(directive: &Directive<'_>, rules: &Rules) -> Option<Definition> {
    let words = match directive.name {
        "define" if rules.expands_plain_defines => directive.arguments,
        "pragma" if super::switches::annotation(directive, rules).is_none() => {
            directive.arguments.split_first().filter(|(word, _)| word.is("define"))?.1
        }
        _ => return None,
    };
    let mut definition = Definition::parse(words).filter(|definition| !definition.body.is_empty())?;
    // A body may hold directives of its own, each on a continued line.
    if definition.body.iter().any(|token| token.is("#")) {
        definition.body.insert(0, newline(&definition.name));
        for token in definition.body.iter_mut().filter(|token| token.kind == Kind::Continuation) {
            *token = newline(token);
        }
    } else {
        definition.body.retain(|token| token.kind != Kind::Continuation);
    }
    Some(definition)
}
