//! Turns `main` into a function that returns its result. WebGL 2 has no `gl_FragColor`.

use std::ops::Range;

use super::bodies::{insert_first, insert_last};
use super::code::{Code, end, range, start};
use crate::glsl::tree::{ExpressionId, ExpressionKind, Statement, StatementKind, Storage};
use crate::glsl::{Scalar, Token, Type};
use crate::shader::ShaderStage;
use crate::source::edit::Edits;

/// The names that one stage's programs are given.
pub struct Entry {
    pub stage: ShaderStage,
    pub function: String,
    /// Stands in for the built-in output where that is more than assigned at the end.
    pub result: String,
}

impl Entry {
    pub fn output(&self) -> &'static str {
        match self.stage {
            ShaderStage::Vertex => "gl_Position",
            ShaderStage::Fragment => "gl_FragColor",
        }
    }
}

/// A fragment program with an output of its own keeps its `main`.
pub fn has_own_output(code: &Code<'_>) -> bool {
    code.tree.globals_with(Storage::Out).next().is_some()
}

/// Gives a fragment program's own outputs their locations, and `gl_FragData[0]` its usual name.
pub fn outputs(code: &Code<'_>, edits: &mut Edits<'_>) {
    let declared = code.tree.items.iter().filter_map(|item| item.variables().first());
    for (location, output) in declared.filter(|first| first.storage() == Storage::Out).enumerate() {
        if output.qualifiers.layout.is_none() {
            edits.insert(code.bytes(&output.statement).start, format!("layout(location = {location}) "));
        }
    }
    for run in code.tokens.windows(4).filter(|run| run[0].is("gl_FragData") && run[2].is("0") && run[3].is("]")) {
        edits.replace(range(run), "gl_FragColor");
    }
}

/// `is_shared` says that another program of the stage also touches the output; the first to do so `declares` it.
pub fn rewrite(code: &Code<'_>, edits: &mut Edits<'_>, entry: &Entry, is_shared: bool, declares: bool) {
    let (mains, output) = (code.functions("main"), entry.output());
    let in_mains: usize = mains.iter().map(|(_, body)| mentions(code, body.range.clone(), output)).sum();
    let is_global = is_shared || in_mains < mentions(code, 0..code.tokens.len(), output);
    let declaration = format!("vec4 {} = vec4(0.0);", entry.result);
    for (main, body) in mains {
        edits.replace(start(main.returns)..end(main.name), format!("vec4 {}", entry.function));
        if let [void] = &code.tokens[main.parameter_list.clone()] {
            edits.replace(void.span.range(), "");
        }
        if !is_global && let Some(exits) = plain_exits(code, body, output) {
            for Exit { assignment, bare_return } in exits {
                edits.replace(assignment, "return ");
                if let Some(bare_return) = bare_return {
                    edits.remove(bare_return);
                }
            }
        } else if !is_global && let Some((statement, local)) = early_result(code, body, output) {
            edits.remove(statement);
            insert_last(code, body, &format!("return {};", local.text), edits);
        } else {
            if !is_global {
                insert_first(code, body, &declaration, edits);
            }
            for statement in code.tree.statements_in(body).iter().filter(|statement| is_bare_return(statement)) {
                edits.insert(end(&code.tokens[statement.range.start]), format!(" {}", entry.result));
            }
            insert_last(code, body, &format!("return {};", entry.result), edits);
        }
    }
    if is_global && declares {
        let at = above_functions(code);
        edits.insert(at, format!("{}{declaration}\n\n", edits.indent(at)));
    }
    for token in code.tokens.iter().filter(|token| token.is(output)) {
        edits.touch_up(token.span.range(), entry.result.as_str());
    }
}

fn mentions(code: &Code<'_>, tokens: Range<usize>, word: &str) -> usize {
    code.tokens[tokens].iter().filter(|token| token.is(word)).count()
}

fn is_bare_return(statement: &Statement<'_>) -> bool {
    matches!(statement.kind, StatementKind::Return(None))
}

/// The start of the last line before the first function that is outside every `#if`, and above its comment.
pub fn above_functions(code: &Code<'_>) -> usize {
    let outline = &code.tree.outline;
    let function = code.tree.items.iter().find(|item| item.function().is_some());
    let mut first = function.map_or(code.tokens.len(), |item| item.range.start);
    if let Some(outermost) = outline.branches_at(first).last() {
        first = code.tree.index_of(outline.branches[outline.conditional_of(outermost).branches[0]].directive.hash);
    }
    let follows_comment =
        |at: &usize| code.text[..*at].lines().next_back().is_some_and(|line| line.trim().starts_with("//"));
    let mut line_starts = code.tokens[..first].iter().rev().filter(|token| token.is("\n")).map(end);
    line_starts.find(|at| !follows_comment(at)).unwrap_or(0)
}

/// The value, if the statement is `output = value;`.
fn assigned(code: &Code<'_>, statement: &Statement<'_>, output: &str) -> Option<ExpressionId> {
    let StatementKind::Expression(expression) = statement.kind else { return None };
    let ExpressionKind::Assignment { target, operator, value } = code.tree[expression].kind else { return None };
    matches!(code.tree.tokens_of(target), [name] if name.is(output) && operator.is("=")).then_some(value)
}

/// In bytes.
struct Exit {
    /// The `output = `.
    assignment: Range<usize>,
    /// The `return;` after its statement.
    bare_return: Option<Range<usize>>,
}

/// Each exit, if the output is only ever assigned just before leaving.
fn plain_exits<'a>(code: &Code<'a>, body: &Statement<'a>, output: &str) -> Option<Vec<Exit>> {
    let mut exits = Vec::new();
    for block in code.tree.statements_in(body) {
        let statements = code.tree.block_statements(block);
        for (at, statement) in statements.iter().enumerate() {
            let Some(value) = assigned(code, statement, output) else { continue };
            let (leaving, bare_return) = match statements.get(at + 1) {
                Some(next) if is_bare_return(next) => (next.range.start, Some(code.bytes(&next.range))),
                None if block.range == body.range => (body.range.end - 1, None),
                _ => return None,
            };
            if code.branch(statement.range.start) != code.branch(leaving) {
                return None;
            }
            let assignment = code.bytes(&statement.range).start..code.bytes(&code.tree[value].range).start;
            exits.push(Exit { assignment, bare_return });
        }
    }
    let returns_at_end = exits.iter().any(|exit| exit.bare_return.is_none());
    let count = |word: &str| mentions(code, body.range.clone(), word);
    (returns_at_end && count(output) == exits.len() && count("return") + 1 == exits.len()).then_some(exits)
}

/// The bytes of `output = local;` and that local, if it is sure to run and the local is left alone after it.
fn early_result<'a>(code: &Code<'a>, body: &Statement<'a>, output: &str) -> Option<(Range<usize>, &'a Token)> {
    let mut outermost = code.tree.block_statements(body).into_iter();
    let (statement, value) = outermost.find_map(|statement| Some((statement, assigned(code, statement, output)?)))?;
    let ExpressionKind::Name(local) = code.tree[value].kind else { return None };
    let symbol = code.tree.symbol_at(code.tree[value].range.start)?;
    let is_local = !symbol.is_global && symbol.ty == Type::vector(Scalar::Float, 4);
    let always_runs = code.branch(statement.range.start) == code.branch(body.range.start)
        && mentions(code, body.range.clone(), "return") == 0;
    let is_final = mentions(code, body.range.clone(), output) == 1
        && mentions(code, statement.range.end..body.range.end, &local.text) == 0;
    (is_local && always_runs && is_final).then(|| (code.bytes(&statement.range), local))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[track_caller]
    fn assert_becomes(before: &str, after: &str) {
        let entry = Entry { stage: ShaderStage::Fragment, function: "frag".into(), result: "color".into() };
        assert_rewrites(|code, edits| rewrite(code, edits, &entry, false, true), before, after);
    }

    #[test]
    fn an_output_that_is_set_on_the_way_out_is_returned() {
        assert_becomes(
            "void main (void) { if (a) { gl_FragColor = b; return; } gl_FragColor = c; }",
            "vec4 frag () { if (a) { return b; } return c; }",
        );
        assert_becomes("void main () { vec4 c; gl_FragColor = c; f(); }", "vec4 frag () { vec4 c; f(); return c; }");
    }

    #[test]
    fn any_other_output_gets_a_variable() {
        assert_becomes(
            "void main () {\n  if (a) return;\n  gl_FragColor.r = b;\n}",
            "vec4 frag () {\n  vec4 color = vec4(0.0);\n  if (a) return color;\n  color.r = b;\n  return color;\n}",
        );
        assert_becomes(
            "int a;\n// Paints.\n#if A\nvoid f () { gl_FragColor = b; }\n#endif\nvoid main () { f(); }",
            "int a;\nvec4 color = vec4(0.0);\n\n// Paints.\n#if A\nvoid f () { color = b; }\n#endif\nvec4 frag () { f(); return color; }",
        );
    }

    #[test]
    fn outputs_get_locations() {
        assert_rewrites(
            outputs,
            "out vec4 a; void f () { gl_FragData[0]; }",
            "layout(location = 0) out vec4 a; void f () { gl_FragColor; }",
        );
    }
}
