//! Rewrites the cases of a `switch` as flagged `if`s. naga draws fall-through with `continue` wrongly, with no error.
//!
//! The `if`s stay inside a `switch` with only a default, so that `break` keeps its meaning.

use std::collections::HashMap;

use crate::glsl::{Token, closing, join};

/// By the index of its first token, the last token of a stretch of code and what takes its place.
type Edits = HashMap<usize, (usize, String)>;

pub fn apply(tokens: Vec<Token>) -> Vec<Token> {
    let mut edits = Edits::new();
    for at in (0..tokens.len()).filter(|at| tokens[*at].is("switch")) {
        rewrite(&tokens, at, &mut edits);
    }
    let mut output = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().enumerate();
    while let Some((at, token)) = tokens.next() {
        match edits.remove(&at) {
            Some((last, code)) => {
                output.push(token.raw(code));
                tokens.by_ref().take(last - at).for_each(drop);
            }
            None => output.push(token),
        }
    }
    output
}

fn rewrite(tokens: &[Token], at: usize, edits: &mut Edits) -> Option<()> {
    let body = tokens.get(at + 1).filter(|open| open.is("(")).and_then(|_| closing(tokens, at + 1))? + 1;
    let end = tokens.get(body).filter(|open| open.is("{")).and_then(|_| closing(tokens, body))?;
    let labels = labels(tokens, body, end)?;
    let (cases, defaults): (Vec<_>, Vec<_>) = labels.iter().partition(|(label, _)| tokens[*label].is("case"));
    if defaults.len() > 1 {
        return None;
    }
    let (value, entered) = (format!("_value{at}"), format!("_entered{at}"));
    let matches = |&(label, colon): &(usize, usize)| format!("{value} == int({})", join(&tokens[label + 1..colon]));
    let any_case: String = cases.into_iter().map(|label| matches(label) + " || ").collect();

    edits.insert(at, (at, format!("{{ int {value} = int")));
    edits.insert(body, (body, format!("; bool {entered} = false; switch (0) {{ default: {{")));
    for label in &labels {
        let condition = if tokens[label.0].is("case") { matches(label) } else { format!("!({any_case}false)") };
        edits.insert(label.0, (label.1, format!("}} if ({entered} || {condition}) {{ {entered} = true;")));
    }
    edits.insert(end, (end, "} break; } }".into()));
    Some(())
}

/// The index of each `case` or `default` of this body, and of its colon.
fn labels(tokens: &[Token], body: usize, end: usize) -> Option<Vec<(usize, usize)>> {
    let mut labels = Vec::new();
    let mut at = body + 1;
    while at < end {
        let is_label = tokens[at].is("case") || tokens[at].is("default");
        let last = if is_label { (at..end).find(|&colon| tokens[colon].is(":"))? } else { closing(tokens, at)? };
        labels.extend(is_label.then_some((at, last)));
        at = last + 1;
    }
    Some(labels)
}
