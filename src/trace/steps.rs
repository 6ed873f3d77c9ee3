//! Narrows what is noted to one turn of a loop, or one call of a function.
//!
//! The program keeps `_probeIsOn`, which is false inside the turns and calls that were not chosen.

use super::code::is_authors;
use super::patch::Patch;
use super::readying::returned_type;
use crate::glsl::Token;
use crate::glsl::tree::{Function, Statement, StatementKind};
use crate::source::Span;

/// As many as one vector holds.
const MAX_STEPPED: usize = 4;

pub const DECLARATIONS: &str = "uniform vec4 _probeStepped; uniform vec4 _probeSteps; bool _probeIsOn = true;
  bool _probeIsChosen(float stepped, float count) {
    float chosen = dot(vec4(equal(_probeStepped, vec4(stepped))), _probeSteps);
    return chosen == 0.0 || chosen == count;
  }";
/// In place of those, while nothing is chosen. The driver then drops all that is added for stepping.
pub const UNSTEPPED: &str = "bool _probeIsOn = true; bool _probeIsChosen(float stepped, float count) { return true; }";

/// The chosen turns and calls, counted from 1, by the span of the loop's keyword or the function's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps(pub(super) Vec<(Span, u32)>);

impl Steps {
    pub fn of(&self, stepped: &Span) -> Option<u32> {
        self.0.iter().find(|(span, _)| span == stepped).map(|(_, count)| *count)
    }

    /// The oldest choice gives way when there are too many.
    pub fn choose(&mut self, stepped: &Span, count: Option<u32>) {
        self.0.retain(|(span, _)| span != stepped);
        self.0.splice(..0, count.map(|count| (stepped.clone(), count)));
        self.0.truncate(MAX_STEPPED);
    }

    pub(super) fn uniforms(&self, tokens: &[Token]) -> [(&'static str, Vec<f64>); 2] {
        let (mut stepped, mut counts) = (Vec::new(), Vec::new());
        for (span, count) in &self.0 {
            stepped.push(id_of(tokens, span) as f64);
            counts.push(f64::from(*count));
        }
        [("_probeStepped", stepped), ("_probeSteps", counts)]
    }
}

/// The first token at a span, which stands for all that a macro brought in there.
fn id_of(tokens: &[Token], span: &Span) -> usize {
    tokens.iter().position(|token| token.span == *span).unwrap_or(tokens.len())
}

/// The same for a token, with no search through the program.
fn id_at(tokens: &[Token], at: usize) -> usize {
    if tokens[at].written() == Some(&tokens[at].span) { at } else { id_of(tokens, &tokens[at].span) }
}

/// What else runs as a turn or a call begins.
#[derive(Default)]
pub struct Entry {
    /// Statements for all of them, which see how many have begun in `_probeBegun`.
    pub each: String,
    /// Statements that follow those, once `_probeIsOn` says whether this one is chosen.
    pub chosen: String,
}

pub fn loop_body<'t, 'a>(patch: &Patch<'t, 'a>, statement: &Statement<'a>) -> Option<&'t Statement<'a>> {
    match statement.kind {
        StatementKind::For { body, .. } | StatementKind::While { body, .. } | StatementKind::Do { body, .. } => {
            Some(&patch.tree[body])
        }
        _ => None,
    }
}

/// For a loop in a function that [`step_function`] takes too.
pub fn step_loop(patch: &mut Patch<'_, '_>, statement: &Statement<'_>, body: &Statement<'_>, entry: &Entry) {
    let (Entry { each, chosen }, id) = (entry, id_at(patch.tree.tokens, statement.range.start));
    let begin = format!(
        "{{ _probeIsOn = _probeWasOn; _probeBegun += 1.0; {each}
         _probeIsOn = _probeWasOn && _probeIsChosen({id}.0, _probeBegun); {chosen}"
    );
    patch.wrap(body.range.clone(), begin, "}");
    let before = "{ bool _probeWasOn = _probeIsOn; float _probeBegun = 0.0;";
    patch.wrap(statement.range.clone(), before, "_probeIsOn = _probeWasOn; }");
}

/// For a `return` in such a function.
pub fn step_return(patch: &mut Patch<'_, '_>, function: &Function<'_>, statement: &Statement<'_>) {
    let (start, result) = match statement.kind {
        StatementKind::Return(Some(_)) => {
            (format!("{} _probeResult =", returned_type(patch.tree, function)), "_probeResult")
        }
        StatementKind::Return(None) => (String::new(), ""),
        _ => return,
    };
    patch.replace(statement.range.start, &start);
    patch.wrap(statement.range.clone(), "{", format!("_probeIsOn = _probeCallerIsOn; return {result}; }}"));
}

/// After its statements.
pub fn step_function(patch: &mut Patch<'_, '_>, function: &Function<'_>, body: &Statement<'_>, entry: &Entry) {
    let name = patch.tree.index_of(function.name);
    let (Entry { each, chosen }, id) = (entry, id_at(patch.tree.tokens, name));
    patch.declare(format!("float _probeCalls{name} = 0.0;"));
    let begin = format!(
        "bool _probeCallerIsOn = _probeIsOn; _probeCalls{name} += float(_probeIsOn); float _probeBegun = _probeCalls{name};
         {each} _probeIsOn = _probeCallerIsOn && _probeIsChosen({id}.0, _probeBegun); {chosen}"
    );
    patch.wrap(body.range.start + 1..body.range.end - 1, begin, "_probeIsOn = _probeCallerIsOn;");
}

/// Every loop and function of the author's, with nothing more at their entries.
pub fn step_all(patch: &mut Patch<'_, '_>) {
    let tree = patch.tree;
    for (function, body) in tree.functions().filter(|(function, _)| is_authors(function.name)) {
        for statement in tree.statements_in(body) {
            step_return(patch, function, statement);
            if let Some(body) = loop_body(patch, statement) {
                step_loop(patch, statement, body, &Entry::default());
            }
        }
        step_function(patch, function, body, &Entry::default());
    }
}
