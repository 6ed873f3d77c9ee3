//! Turns glslang's errors into plain words at the author's own line.

use std::collections::HashSet;

use super::names;
use crate::glsl::{Kind, Token, words};
use crate::source::{Diagnostic, nearest_name};

const CODE: &str = "EFX2406";
const MAX_ERRORS: usize = 50;

/// `located` holds each error with the index of its token, if it has one.
pub fn errors(located: &[(Option<usize>, &str)], tokens: &[Token], log: &str) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let mut statement_of_last = None;
    for &(index, message) in located {
        let message = names::restore(message);
        let Some(last) = tokens.len().checked_sub(1) else { break };
        let Some(index) = index.map(|index| index.min(last)) else {
            found.push(link_error(&message, tokens, log));
            continue;
        };
        // One mistake upsets the types of all that surrounds it, so only a statement's first error counts.
        let statement = tokens[..index].iter().rposition(|token| matches!(token.text.as_str(), ";" | "{" | "}"));
        if statement_of_last.replace(statement) != Some(statement) || message.contains("undeclared identifier") {
            found.push(explain(&message, tokens, index));
        }
        if found.len() == MAX_ERRORS {
            break;
        }
    }
    if found.is_empty() {
        found.push(Diagnostic::error(CODE, format!("this program does not compile: {}", log.trim())));
    }
    found
}

fn explain(message: &str, tokens: &[Token], index: usize) -> Diagnostic {
    let (subject, rest) = message.strip_prefix('\'').and_then(|rest| rest.split_once("' : ")).unwrap_or(("", message));
    let rest = without_qualifiers(rest);
    // glslang reports a call where it ends, and most other things a token late.
    let nearby = tokens[..=index]
        .iter()
        .rev()
        .take_while(|token| !token.is("{"))
        .take(200)
        .find(|token| !subject.is_empty() && names::restore(&token.text) == subject);
    let error = |message: String| Diagnostic::error(CODE, message).at(&nearby.unwrap_or(&tokens[index]).span);
    let mixes_int_and_float = rest.contains("int'") && (rest.contains("float'") || rest.contains("vec"));
    let number_help = "GLSL ES never turns an int into a float: write 1.0 for 1, or float(i) for i";
    if rest.contains("undeclared identifier") {
        error(format!("\"{subject}\" is not declared"))
    } else if rest.contains("no matching overloaded function") {
        error(format!("no function \"{subject}\" takes these arguments"))
            .with_help("check its name, and the number and types of the arguments; 1 is an int and 1.0 a float")
    } else if rest.contains("redefinition") {
        error(format!("\"{subject}\" is declared twice"))
    } else if rest.contains("syntax error") {
        syntax_error(&rest, tokens, index)
    } else if let Some(types) = rest
        .split_once("left-hand operand of type ")
        .map(|(_, types)| types.split(" (or there").next().unwrap_or(types))
    {
        let fault = error(format!("\"{subject}\" cannot combine {}", types.replace("a right operand of type ", "")));
        if mixes_int_and_float { fault.with_help(number_help) } else { fault }
    } else if mixes_int_and_float {
        error(rest).with_help(number_help)
    } else {
        error(if subject.is_empty() { rest } else { format!("\"{subject}\": {rest}") })
    }
}

fn syntax_error(message: &str, tokens: &[Token], index: usize) -> Diagnostic {
    let token = &tokens[index];
    let previous = tokens[..index]
        .last()
        .filter(|previous| previous.kind != Kind::Symbol || matches!(previous.text.as_str(), ")" | "]" | "++" | "--"));
    let count = |text: &str| tokens.iter().filter(|token| token.is(text)).count();
    if message.contains("unexpected end")
        || message.contains("unexpected $end")
        || (count("{") > count("}") && token.is("{"))
    {
        let at = tokens[..=index].iter().rfind(|token| token.kind != Kind::Raw).unwrap_or(token);
        return Diagnostic::error(CODE, "a closing brace is missing before this point").at(&at.span);
    }
    match previous.filter(|previous| previous.span.line() != token.span.line() && message.contains("SEMICOLON")) {
        Some(previous) => Diagnostic::error(CODE, "a semicolon is missing here")
            .at(&previous.span)
            .with_fix("Add the semicolon", vec![(previous.span.after(), ";".into())]),
        None => Diagnostic::error(CODE, format!("\"{}\" is not expected here", token.span.text())).at(&token.span),
    }
}

/// Recursion and missing bodies show only when linking, with the function's name on the log's next line.
fn link_error(message: &str, tokens: &[Token], log: &str) -> Diagnostic {
    let named =
        log.lines().filter(|line| !line.starts_with("ERROR")).find_map(|line| Some(line.trim().split_once('(')?.0));
    let token = tokens.iter().rfind(|token| Some(token.text.as_str()) == named).or(tokens.last());
    let name = names::restore(named.unwrap_or_default());
    let message = match message {
        _ if message.contains("Recursion") => format!("\"{name}\" calls itself, which GLSL does not allow"),
        _ if message.contains("No function definition") => format!("\"{name}\" is declared but has no body"),
        _ => message.to_owned(),
    };
    let fault = Diagnostic::error(CODE, message);
    token.map_or_else(|| fault.clone(), |token| fault.clone().at(&token.span))
}

/// `' temp highp 3-component vector of float'` becomes `'vec3'`.
fn without_qualifiers(message: &str) -> String {
    let noise = [
        "temp",
        "global",
        "const",
        "uniform",
        "smooth",
        "highp",
        "mediump",
        "lowp",
        "in",
        "out",
        "inout",
        "(read only)",
    ];
    let mut parts: Vec<String> = message.trim().split('\'').map(str::to_owned).collect();
    for quoted in parts.iter_mut().skip(1).step_by(2) {
        *quoted = quoted
            .replace("(read only)", "")
            .split_whitespace()
            .filter(|word| !noise.contains(word))
            .collect::<Vec<_>>()
            .join(" ");
    }
    let mut message = parts.join("'");
    for size in 2..=4 {
        for (scalar, prefix) in [("float", ""), ("int", "i"), ("uint", "u"), ("bool", "b")] {
            message = message.replace(&format!("{size}-component vector of {scalar}"), &format!("{prefix}vec{size}"));
        }
        message = message.replace(&format!("{size}X{size} matrix of float"), &format!("mat{size}"));
    }
    message
}

/// Adds "did you mean" to errors about names that the code does not have.
pub fn with_near_names(mut errors: Vec<Diagnostic>, source: &[Token]) -> Vec<Diagnostic> {
    let declared = source
        .windows(2)
        .filter(|pair| pair[1].is_word() && (pair[0].is_word() && !pair[0].is("return") || pair[0].is(",")));
    let mut known: Vec<&str> = declared.map(|pair| pair[1].text.as_str()).collect::<HashSet<_>>().into_iter().collect();
    known.sort_unstable();
    known.extend(words::ES100_FUNCTIONS.iter().chain(&["texture", "gl_FragCoord", "gl_FragColor", "gl_Position"]));
    for error in &mut errors {
        let Some(span) = error.span.clone().filter(|span| error.message.contains(&format!("\"{}\"", span.text())))
        else {
            continue;
        };
        let is_unknown_function = error.message.starts_with("no function")
            && !words::is_builtin_function(span.text())
            && !known.contains(&span.text());
        if let Some(near) = nearest_name(span.text(), known.iter().copied())
            .filter(|_| is_unknown_function || error.message.ends_with("is not declared"))
        {
            *error = error
                .clone()
                .with_help(format!("did you mean \"{near}\"?"))
                .with_fix(format!("Change to \"{near}\""), vec![(span, near.into())]);
        }
    }
    errors
}

pub fn stray_character(token: &Token) -> Diagnostic {
    let character = token.text.chars().next().unwrap_or_default();
    let ascii = match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '。' => Some('.'),
        _ => character.is_whitespace().then_some(' '),
    };
    let fault = Diagnostic::error(
        CODE,
        format!("the character {character:?} (U+{:04X}) cannot be used outside a comment", u32::from(character)),
    )
    .at(&token.span);
    match ascii {
        Some(ascii) => fault
            .with_help(format!("it only looks like {ascii:?}; type that instead"))
            .with_fix(format!("Change to {ascii:?}"), vec![(token.span.clone(), ascii.into())]),
        None => fault,
    }
}
