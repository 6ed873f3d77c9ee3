//! Turns glslang's errors into plain words at the author's own line.

mod plain_words;
mod strays;

use std::collections::HashSet;

use self::plain_words::PLAIN_WORDS;
pub use self::strays::{stray_character, without_strays};
use super::names;
use crate::glsl::tree::{Fault, FaultKind};
use crate::glsl::{Token, Tree, closing, split_on, words};
use crate::source::{Diagnostic, nearest_name};

pub const CODE: &str = "EFX2406";
const MISSING_SEMICOLON: &str = "a semicolon is missing here";
const MISSING_BRACE: &str = "a closing brace is missing before this point";
const UNEXPECTED: &str = "is not expected here";
const STRAY: &str = "cannot be used outside a comment";
const MAX_ERRORS: usize = 50;

/// `located` holds each error with the index of its token, if it has one.
pub fn errors(located: &[(Option<usize>, &str)], tokens: &[Token], log: &str) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let (mut statement_of_last, mut undeclared) = (None, HashSet::new());
    for &(index, message) in located {
        let message = names::restore(message);
        let Some(last) = tokens.len().checked_sub(1) else { break };
        let Some(index) = index.map(|index| index.min(last)) else {
            found.push(link_error(&message, tokens, log));
            continue;
        };
        // One mistake upsets the types of all that surrounds it, so only a statement's first error counts.
        let statement = tokens[..index].iter().rposition(ends_statement);
        let fault = explain(&message, tokens, index);
        // glslang takes an undeclared name for a float from then on.
        let rest =
            tokens[statement.map_or(0, |at| at + 1)..].iter().take_while(|token| !token.is(";") && !token.is("{"));
        let is_echo = !is_syntax_error(&fault) && rest.take(200).any(|token| undeclared.contains(&token.text));
        let is_first = statement_of_last.replace(statement) != Some(statement);
        if message.contains("undeclared identifier") {
            undeclared.extend(message.split('\'').nth(1).map(names::of));
            found.push(fault);
        } else if is_first && !is_echo || is_missing_semicolon(&fault) {
            found.push(fault);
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

    let start = tokens[..index].iter().rposition(ends_statement).map_or(0, |at| at + 1);
    let end = tokens[index..].iter().position(ends_statement).map_or(tokens.len(), |at| index + at);
    // glslang reports a call where it ends, an initialiser at its name, and most other things a token late.
    let is_subject = |at: &usize| !subject.is_empty() && names::restore(&tokens[*at].text) == subject;
    let at = (start..=index).rev().take(200).chain((index..end).take(2)).find(is_subject).unwrap_or(index);
    let error = |message: String| Diagnostic::error(CODE, message).at(&tokens[at].span);
    let mixes_int_and_float = rest.contains("int'") && (rest.contains("float'") || rest.contains("vec"));
    let number_help = "GLSL ES never turns an int into a float: write 1.0 for 1, or float(i) for i";
    let says = |words: &str| message.contains(words) && (!words.starts_with('\'') || rest.contains("not supported"));
    if let Some((_, plain, cure)) = PLAIN_WORDS.iter().find(|(words, ..)| says(words)) {
        let name = if subject == "assign" { "=" } else { subject };
        let fault = error(plain.replace("{}", &format!("\"{name}\""))).with_help(*cure);
        let written = tokens[index].span.text();
        match written.strip_suffix(['f', 'F']) {
            Some(number) if message.contains("suffix") && tokens[index].text == written => {
                fault.with_fix(format!("Change to {number}"), vec![(tokens[index].span.clone(), number.into())])
            }
            _ => fault,
        }
    } else if rest.contains("undeclared identifier") {
        error(format!("\"{subject}\" is not declared"))
            .with_help("declare it above this line, outside any #if that can be off")
    } else if rest.contains("no matching overloaded function") {
        let fault = error(format!("no function \"{subject}\" takes these arguments"))
            .with_help("check its name, and the number and types of the arguments; 1 is an int and 1.0 a float");
        if !words::ES100_FUNCTIONS.contains(&subject) {
            return fault;
        }
        let arguments = closing(tokens, at + 1).and_then(|close| tokens.get(at + 2..close));
        let alone = split_on(arguments.unwrap_or_default(), ",").into_iter().filter_map(|argument| match argument {
            [number] => Some(number),
            [sign, number] if sign.is("-") => Some(number),
            _ => None,
        });
        with_points(fault, alone)
    } else if rest.contains("redefinition") {
        error(format!("\"{subject}\" is declared twice")).with_help("remove or rename one")
    } else if rest.contains("syntax error") {
        syntax_error(&rest, tokens, index)
    } else if let Some(types) = rest
        .split_once("left-hand operand of type ")
        .map(|(_, types)| types.split(" (or there").next().unwrap_or(types))
    {
        let fault = error(format!("\"{subject}\" cannot combine {}", types.replace("a right operand of type ", "")));
        if !mixes_int_and_float {
            return fault.with_help("both sides need the same type and size, or one must be a single number");
        }
        let int_is_left = types.split(" and ").next().is_some_and(|left| left.contains("int'"));
        with_points(fault.with_help(number_help), tokens.get(if int_is_left { at.wrapping_sub(1) } else { at + 1 }))
    } else if mixes_int_and_float {
        let assigns_one_token = tokens[at].is("=") && end == at + 2 && rest.ends_with("'float'");
        let last = assigns_one_token.then(|| &tokens[at + 1]);
        with_points(error(rest).with_help(number_help), last)
    } else if let Some(types) = rest.split_once("cannot convert from ").map(|(_, types)| types) {
        error(format!("cannot convert from {types}"))
            .with_help("pick components, as in `.rgb`, or build the type, as in `vec4(rgb, 1.0)`")
    } else {
        error(if subject.is_empty() { rest } else { format!("\"{subject}\": {rest}") })
    }
}

fn ends_statement(token: &Token) -> bool {
    matches!(token.text.as_str(), ";" | "{" | "}")
}

fn is_whole_number(token: &Token) -> bool {
    token.text.bytes().all(|byte| byte.is_ascii_digit()) && token.span.text() == token.text
}

/// Offers to turn whole numbers into floats.
fn with_points<'a>(fault: Diagnostic, numbers: impl IntoIterator<Item = &'a Token>) -> Diagnostic {
    let numbers: Vec<&Token> = numbers.into_iter().filter(|token| is_whole_number(token)).collect();
    let floats: Vec<String> = numbers.iter().map(|number| format!("{}.0", number.text)).collect();
    let edits = numbers.iter().map(|number| (number.span.after(), ".0".to_owned())).collect();
    if numbers.is_empty() { fault } else { fault.with_fix(format!("Change to {}", floats.join(", ")), edits) }
}

pub fn missing_semicolon(after: &Token) -> Diagnostic {
    Diagnostic::error(CODE, MISSING_SEMICOLON)
        .at(&after.span)
        .with_help("end the statement with `;`")
        .with_fix("Add the semicolon", vec![(after.span.after(), ";".into())])
}

fn is_missing_semicolon(fault: &Diagnostic) -> bool {
    fault.message == MISSING_SEMICOLON
}

pub fn is_syntax_error(fault: &Diagnostic) -> bool {
    [MISSING_SEMICOLON, MISSING_BRACE, UNEXPECTED, STRAY].iter().any(|words| fault.message.ends_with(words))
}

pub fn is_unknown_name(fault: &Diagnostic) -> bool {
    fault.message.ends_with("is not declared") || fault.message.starts_with("no function")
}

/// Rewords errors about names that GLSL ES 3.00 has and 1.00 lacks.
pub fn with_newer_features(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for error in errors.iter_mut().filter(|error| is_unknown_name(error)) {
        let Some(span) = error.span.clone() else { continue };
        let name = span.text();
        let help = match name {
            "texture" | "textureProj" | "dFdx" | "dFdy" | "fwidth" => continue,
            "round" | "roundEven" => "use floor(x + 0.5)",
            "trunc" => "use sign(x) * floor(abs(x))",
            "textureSize" | "texelFetch" => "pass the texture's size in a property, and read with texture()",
            "textureLod" | "textureGrad" => "use fragTextureLod or fragTextureGrad, from the texture-lod chunk",
            _ if words::ES300_FUNCTIONS.contains(&name) => "write a function of your own, under another name",
            _ if words::is_keyword(name, true) || name == "gl_VertexID" => "use only what GLSL ES 1.00 has",
            _ => continue,
        };
        *error = Diagnostic::error(CODE, format!("WebGL 1 has no \"{name}\"")).at(&span).with_help(help);
    }
    errors
}

fn syntax_error(message: &str, tokens: &[Token], index: usize) -> Diagnostic {
    let token = &tokens[index];
    let count = |text: &str| tokens.iter().filter(|token| token.is(text)).count();
    if message.contains("unexpected end")
        || message.contains("unexpected $end")
        || (count("{") > count("}") && token.is("{"))
    {
        return Diagnostic::error(CODE, MISSING_BRACE).at(&token.span).with_help("add the `}`");
    }
    let is_just_before = |fault: &Fault| fault.kind == FaultKind::MissingSemicolon && fault.token + 1 == index;
    if Tree::parse(tokens).faults.iter().any(is_just_before) {
        return missing_semicolon(&tokens[index - 1]);
    }
    Diagnostic::error(CODE, format!("\"{}\" {UNEXPECTED}", token.span.text()))
        .at(&token.span)
        .with_help("look just before it for a missing semicolon, bracket or operator")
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
    let fault =
        Diagnostic::error(CODE, message).with_help("write a recursion as a loop, and give every function a body");
    match token {
        Some(token) => fault.at(&token.span),
        None => fault,
    }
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
pub fn with_near_names(mut errors: Vec<Diagnostic>, source: &Tree<'_>) -> Vec<Diagnostic> {
    let mut known: Vec<&str> = source.symbols.iter().map(|symbol| symbol.name.text.as_str()).collect();
    known.sort_unstable();
    known.dedup();
    known.extend(words::ES100_FUNCTIONS);
    known.extend([
        "texture",
        "gl_FragCoord",
        "gl_FragColor",
        "gl_Position",
        "float",
        "vec2",
        "vec3",
        "vec4",
        "return",
        "discard",
    ]);
    for error in &mut errors {
        let Some(span) = error.span.clone().filter(|span| error.message.contains(&format!("\"{}\"", span.text())))
        else {
            continue;
        };
        let is_unknown_function = error.message.starts_with("no function")
            && !words::is_builtin_function(span.text())
            && !known.contains(&span.text());
        if (is_unknown_function || error.message.ends_with("is not declared"))
            && let Some(near) = nearest_name(span.text(), known.iter().copied())
        {
            *error = error
                .clone()
                .with_help(format!("did you mean \"{near}\"?"))
                .with_fix(format!("Change to \"{near}\""), vec![(span, near.into())]);
        }
    }
    errors
}
