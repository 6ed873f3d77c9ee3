//! Rewrites the cases of a `switch` as flagged `if`s. naga draws fall-through with `continue` wrongly, with no error.
//!
//! The `if`s stay inside a `switch` with only a default, so that `break` keeps its meaning.

use crate::glsl::{Token, closing, join};

pub fn apply(mut tokens: Vec<Token>) -> Vec<Token> {
    // Last first, so that a nested switch is rewritten before the one around it.
    for at in (0..tokens.len()).rev() {
        if let Some((end, replacement)) = rewrite(&tokens, at) {
            tokens.splice(at..=end, replacement);
        }
    }
    tokens
}

fn rewrite(tokens: &[Token], at: usize) -> Option<(usize, Vec<Token>)> {
    let keyword = Some(&tokens[at])
        .filter(|keyword| keyword.is("switch") && tokens.get(at + 1).is_some_and(|open| open.is("(")))?;
    let body = closing(tokens, at + 1)? + 1;
    let end = tokens.get(body).filter(|open| open.is("{")).and_then(|_| closing(tokens, body))?;
    let labels = labels(tokens, body, end)?;
    let (value, entered) = (format!("_value{at}"), format!("_entered{at}"));
    let matches = |&(label, colon): &(usize, usize)| format!("{value} == int({})", join(&tokens[label + 1..colon]));
    let any_case: String =
        labels.iter().filter(|(label, _)| tokens[*label].is("case")).map(|label| matches(label) + " || ").collect();

    let mut output = vec![keyword.raw(format!("{{ int {value} = int"))];
    output.extend_from_slice(&tokens[at + 1..body]);
    output.push(keyword.raw(format!("; bool {entered} = false; switch (0) {{ default:")));
    for (index, label) in labels.iter().enumerate() {
        let condition = if tokens[label.0].is("case") { matches(label) } else { format!("!({any_case}false)") };
        output.push(tokens[label.0].raw(format!("if ({entered} || {condition}) {{ {entered} = true;")));
        output.extend_from_slice(&tokens[label.1 + 1..labels.get(index + 1).map_or(end, |next| next.0)]);
        output.push(keyword.raw("}"));
    }
    output.push(keyword.raw("break; } }"));
    Some((end, output))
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
