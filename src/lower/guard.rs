//! What has no equal on WebGL 1, and the `#if` that keeps it from there.

use super::program::Program;
use super::site::Site;
use super::{LowerProblem, Step, layout};
use crate::glsl::tree::{Item, SymbolKind};
use crate::glsl::{Kind, Scalar, ValueType, words};
use crate::shader::ShaderStage;
use crate::source::{Diagnostic, Span};
use crate::words::text;

/// Creator gives these their older names itself.
const TRANSLATED: [&str; 4] = ["texture", "textureProj", "textureLod", "textureProjLod"];

/// An error at the first use of each such thing in code that can run.
pub fn causes(program: &Program<'_>) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    for at in program.live_tokens() {
        if let Some(problem) = cause(program, at)
            && !found.iter().any(|earlier| earlier.is(&problem))
        {
            let token = &program.tree.tokens[at];
            found.push(problem.error().at(&token.span).with_help(text!(lower_guard_help)));
        }
    }
    found
}

fn cause(program: &Program<'_>, at: usize) -> Option<LowerProblem> {
    let tree = program.tree;
    let token = tree.tokens.get(at).filter(|token| !token.from_engine)?;
    let (word, name) = (token.text.as_str(), || token.text.to_string());
    if let Some(symbol) = tree.symbol_at(at) {
        let returns_array = matches!(symbol.kind, SymbolKind::Function(_)) && symbol.ty.length.is_some();
        return returns_array.then(|| LowerProblem::ReturnsArray { name: name() });
    }
    let ty = ValueType::parse(word);
    if ty.is_some_and(|ty| ty.scalar == Scalar::Uint) || token.kind == Kind::Number && word.ends_with(['u', 'U']) {
        return Some(LowerProblem::Unsigned);
    }
    let is_newer_type = (ty.is_some() || words::is_sampler(word)) && !words::is_keyword(word, false);
    let is_newer_call = words::ES300_FUNCTIONS.contains(&word)
        && tree.tokens.get(at + 1).is_some_and(|next| next.is("("))
        && !words::DERIVATIVES.contains(&word)
        && !TRANSLATED.contains(&word);
    (is_newer_type || is_newer_call).then(|| LowerProblem::NoEqual { name: name() })
}

/// From the first such thing to the end of each program that has one. On WebGL 1 the entry then draws nothing.
pub fn add(program: &Program<'_>) -> Option<Step> {
    if causes(program).is_empty() {
        return None;
    }
    let (tree, site) = (program.tree, Site::in_code(program));
    let (entry, _) = program.entry()?;
    let entry_start = site.extent(entry.range.start)?;
    let has_cause = |item: &&Item<'_>| item.range.clone().any(|at| cause(program, at).is_some());
    let mut starts: Vec<Span> =
        tree.items.iter().filter(has_cause).filter_map(|item| site.extent(item.range.start)).collect();
    starts.push(entry_start.clone());

    let mut step = Step::new();
    for piece in &program.source.pieces {
        let Some(first) = starts.iter().filter(|start| piece.span.holds(start)).min_by_key(|start| start.range().start)
        else {
            continue;
        };
        let first = piece.outside_conditionals(first);
        let indent = layout::indent(&first);
        let mut closing = vec!["#endif".to_owned()];
        if piece.span.holds(&entry_start) {
            closing.splice(0..0, ["#else".to_owned(), blank_entry(program)]);
        }
        let comment = "// WebGL 1 has no equal for some of this code, so there the effect draws nothing.";
        step.push(layout::paragraph_above(&first, &format!("{comment}\n#if __VERSION__ >= 300")));
        let lines: String = closing.iter().map(|line| format!("\n{indent}{line}")).collect();
        let code = piece.span.text().trim_end();
        let end = piece.span.range().start + code.len();
        let tail = if piece.span.text()[code.len()..].contains('\n') { "" } else { "\n" };
        step.push((piece.span.file.span(end..end), format!("\n{lines}{tail}")));
    }
    Some(step)
}

fn blank_entry(program: &Program<'_>) -> String {
    match (&program.unit.entry, program.stage) {
        (Some(name), ShaderStage::Fragment) => format!("vec4 {name} () {{ discard; return vec4(0.0); }}"),
        (Some(name), ShaderStage::Vertex) => format!("vec4 {name} () {{ return vec4(0.0); }}"),
        (None, ShaderStage::Fragment) => "void main () { discard; }".into(),
        (None, ShaderStage::Vertex) => "void main () { gl_Position = vec4(0.0); }".into(),
    }
}
