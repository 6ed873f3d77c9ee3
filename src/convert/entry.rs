//! Turns `main` into a function that returns its result. WebGL 2 has no `gl_FragColor`.

use std::ops::Range;

use super::code::{Code, end, range, start};
use super::edits::{Edits, indented};
use crate::glsl::Token;
use crate::glsl::declarations::{Item, ItemKind, Storage};
use crate::shader::ShaderStage;

/// The names that one stage's programs are given.
pub struct Entry {
    pub stage: ShaderStage,
    pub function: String,
    /// Stands in for the built-in output where that is more than assigned at the end.
    pub result: String,
}

impl Entry {
    fn output(&self) -> &'static str {
        match self.stage {
            ShaderStage::Vertex => "gl_Position",
            ShaderStage::Fragment => "gl_FragColor",
        }
    }
}

/// A fragment program with an output of its own keeps its `main`.
pub fn has_own_output(code: &Code) -> bool {
    code.items().iter().flat_map(|item| item.variables()).any(|own| own.qualifiers.storage == Storage::Out)
}

/// Gives a fragment program's own outputs their locations, and `gl_FragData[0]` its usual name.
pub fn outputs(code: &Code) -> String {
    let mut edits = code.edits();
    let items = code.items();
    let is_output =
        |item: &&Item<'_>| item.variables().first().is_some_and(|own| own.qualifiers.storage == Storage::Out);
    for (location, item) in items.iter().filter(is_output).enumerate() {
        if item.variables()[0].qualifiers.layout.is_none() {
            edits.insert(code.range_of(item).start, format!("layout(location = {location}) "));
        }
    }
    for run in code.all.windows(4).filter(|run| run[0].is("gl_FragData") && run[2].is("0") && run[3].is("]")) {
        edits.replace(range(run), "gl_FragColor");
    }
    edits.apply()
}

/// `is_shared` says that another program of the stage also touches the output; the first to do so `declares` it.
pub fn rewrite(code: &Code, entry: &Entry, is_shared: bool, declares: bool) -> String {
    let mut edits = code.edits();
    let mains = code.functions("main");
    let uses: Vec<&Token> = code.all.iter().filter(|token| token.is(entry.output())).collect();
    let inside = |body: &Range<usize>| code.tokens[body.clone()].iter().filter(|own| own.is(entry.output())).count();
    let is_global = is_shared || mains.iter().map(|(_, body)| inside(body)).sum::<usize>() < uses.len();
    let declaration = format!("vec4 {} = vec4(0.0);", entry.result);
    for (name, body) in &mains {
        edits.replace(range(&code.tokens[name.saturating_sub(1)..=*name]), format!("vec4 {}", entry.function));
        if let [_, parameter, _] = &code.tokens[name + 1..body.start] {
            edits.replace(parameter.span.range(), "");
        }
        let tokens = &code.tokens[body.clone()];
        if let Some(returns) = plain_returns(code, tokens, entry.output()).filter(|_| !is_global) {
            for (assignment, bare_return) in returns {
                edits.replace(assignment, "return ");
                bare_return.into_iter().for_each(|range| edits.remove(range));
            }
            continue;
        }
        if let Some((statement, local)) = early_result(code, tokens, entry.output()).filter(|_| !is_global) {
            edits.remove(statement);
            insert_last(code, tokens, &format!("return {};", local.text), &mut edits);
            continue;
        }
        if !is_global {
            insert_first(code, tokens, &declaration, &mut edits);
        }
        for pair in tokens.windows(2).filter(|pair| pair[0].is("return") && pair[1].is(";")) {
            edits.replace(pair[0].span.range(), format!("return {}", entry.result));
        }
        insert_last(code, tokens, &format!("return {};", entry.result), &mut edits);
    }
    if is_global && declares {
        let items = code.items();
        let first_function = items.iter().find(|item| matches!(item.kind, ItemKind::Function { .. }));
        let at = before_guards(code, first_function.map_or(code.text().len(), |item| code.range_of(item).start));
        edits.insert(at, format!("{}{declaration}\n\n", edits.indent(at)));
    }
    uses.iter().for_each(|token| edits.replace(token.span.range(), entry.result.as_str()));
    edits.apply()
}

/// The start of the last line, at or before `at`, that is outside every `#if` and the comment above `at`.
fn before_guards(code: &Code, at: usize) -> usize {
    let unguarded = |token: &&Token| token.is("\n") && end(token) <= at && code.guard(end(token)).is_empty();
    let mut starts = code.all.iter().rev().filter(unguarded).map(end);
    let follows_comment =
        |at: &usize| code.text()[..*at].lines().next_back().is_some_and(|l| l.trim().starts_with("//"));
    starts.find(|at| !follows_comment(at)).unwrap_or(0)
}

/// The bytes of an `output = `, and of the `return;` after its statement.
type Exit = (Range<usize>, Option<Range<usize>>);

/// Each exit, if the output is only ever assigned just before leaving.
fn plain_returns(code: &Code, body: &[Token], output: &str) -> Option<Vec<Exit>> {
    let mut found = Vec::new();
    let mut returns_at_end = false;
    for (at, token) in body.iter().enumerate().filter(|(_, token)| token.is(output)) {
        let semicolon = (at..body.len()).find(|&index| body[index].is(";"))?;
        let is_statement = [";", "{", "}"].iter().any(|text| body[at - 1].is(text)) && body[at + 1].is("=");
        let rest = &body[semicolon + 1..];
        let is_last = rest.len() == 1;
        let bare_return = rest.get(..2).filter(|next| next[0].is("return") && next[1].is(";"));
        let is_same_branch = code.guard(start(token)) == code.guard(start(rest.first()?));
        let reads_itself = body[at + 1..semicolon].iter().any(|own| own.is(output));
        if !is_statement || !is_same_branch || reads_itself || !(is_last || bare_return.is_some()) {
            return None;
        }
        returns_at_end |= is_last;
        found.push((start(token)..start(&body[at + 2]), bare_return.map(range)));
    }
    let returns = body.iter().filter(|token| token.is("return")).count();
    (returns_at_end && returns + 1 == found.len()).then_some(found)
}

/// The statement `output = local;` and that local, if it is sure to run and the local is left alone after it.
fn early_result<'a>(code: &Code, body: &'a [Token], output: &str) -> Option<(Range<usize>, &'a Token)> {
    let at = body.iter().position(|token| token.is(output))?;
    let (before, statement, after) = (&body[..at], body.get(at..at + 4)?, &body[at + 4..]);
    let local = &statement[2];
    let count = |text: &str| before.iter().filter(|token| token.is(text)).count();
    let always_runs = count("{") == count("}") + 1
        && (body[at - 1].is(";") || body[at - 1].is("}"))
        && code.guard(start(local)) == code.guard(start(&body[0]))
        && !body.iter().any(|token| token.is("return"));
    let is_local = before.windows(2).any(|pair| pair[0].is("vec4") && pair[1].is(&local.text));
    let is_final = !after.iter().any(|token| token.is(output) || token.is(&local.text));
    (statement[1].is("=") && statement[3].is(";") && always_runs && is_local && is_final)
        .then(|| (range(statement), local))
}

/// `body` includes its braces.
fn body_indent<'a>(body: &[Token], edits: &Edits<'a>) -> &'a str {
    edits.indent(start(&body[1]))
}

pub fn insert_first(code: &Code, body: &[Token], statements: &str, edits: &mut Edits<'_>) {
    let line_end = edits.lines(&body[0].span.range()).end;
    let text = indented(statements, body_indent(body, edits));
    if start(&body[1]) >= line_end && !code.text()[end(&body[0])..line_end].contains("/*") {
        edits.insert(line_end, text);
    } else {
        edits.insert(end(&body[0]), format!("\n{text}"));
    }
}

fn insert_last(code: &Code, body: &[Token], statement: &str, edits: &mut Edits<'_>) {
    let brace = start(&body[body.len() - 1]);
    let line = edits.lines(&(brace..brace)).start;
    if code.text()[line..brace].trim().is_empty() {
        edits.insert(line, indented(statement, body_indent(body, edits)));
    } else {
        edits.insert(brace, format!("{statement} "));
    }
}
