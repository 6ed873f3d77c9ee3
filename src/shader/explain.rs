//! Turns glslang's errors into plain words at the author's own line.

use std::collections::HashSet;

use super::names;
use crate::glsl::{Kind, Token, closing, split_on, words};
use crate::source::{Diagnostic, nearest_name};

pub const CODE: &str = "EFX2406";
const MISSING_SEMICOLON: &str = "a semicolon is missing here";
const MISSING_BRACE: &str = "a closing brace is missing before this point";
const UNEXPECTED: &str = "is not expected here";
const MAX_ERRORS: usize = 50;

const COUNTED_LOOP: &str = "write `for (int i = 0; i < 32; i++)` with a constant limit, and `break` out of it early";
const CONSTANT_INDEX: &str = "loop over every index with a counter, and pick the one that you want with `if`";
const WHOLE_NUMBERS: &str = "work in floats, with mod(), floor() and powers of two";

/// Words in glslang's message, what they mean, and the cure. `{}` stands for the token at fault.
#[rustfmt::skip]
const PLAIN_WORDS: &[(&str, &str, &str)] = &[
    ("inductive-loop init", "on WebGL 1 a loop must declare one counter, starting from a constant", COUNTED_LOOP),
    ("inductive loop requires", "on WebGL 1 a loop's counter must be an int or a float", COUNTED_LOOP),
    ("inductive-loop condition", "on WebGL 1 a loop must compare its counter with a constant", COUNTED_LOOP),
    ("inductive-loop termination", "on WebGL 1 a loop must step its counter by a constant, with ++, --, += or -=", COUNTED_LOOP),
    ("inductive loop index modified", "on WebGL 1 a loop's body cannot change its counter", "change a copy of it"),
    ("while loops not available", "WebGL 1 has no while loops", COUNTED_LOOP),
    ("Non-constant-index", "on WebGL 1 an index can use only constants and loop counters", CONSTANT_INDEX),
    ("'%", "WebGL 1 has no `%`", "use mod(x, y) on floats, or `a - a / b * b` on ints"),
    ("'bit", "WebGL 1 has no bit operators", WHOLE_NUMBERS),
    ("floating-point suffix", "a number cannot end in `f` on WebGL 1", "remove the `f`"),
    ("unsigned literal", "WebGL 1 has no unsigned numbers", WHOLE_NUMBERS),
    ("'array", "WebGL 1 cannot build, copy or compare a whole array", "declare it as `float a[3];`, and set each element in a function"),
    ("required extension not requested", "{} needs an extension on WebGL 1", "ask for it with #extension, above the precision line"),
    ("requires declaration of default precision", "this comes before any precision is stated for its type", "put `precision highp float;` first, above the includes"),
    ("l-value required", "{} changes something that is read-only", "copy the uniform, input or constant into a variable, and change that"),
    ("function does not return a value", "{} never returns a value", "end it with `return`"),
    ("already has a body", "{} is defined twice", "remove or rename one; an included chunk may have it too"),
    ("swizzle selection out of range", "{} names a component that this vector does not have", "check the vector's size"),
    ("not enough data provided", "this constructor is given too few components", "give it every component, or one number for all"),
    ("too many arguments", "this constructor is given too many arguments", "remove the extra ones"),
    ("boolean expression expected", "a condition must be a bool", "compare it, as in `x > 0.0`"),
    ("consecutive underscores", "a name cannot hold two underscores in a row", "rename it"),
];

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
        let fault = explain(&message, tokens, index);
        if statement_of_last.replace(statement) != Some(statement)
            || message.contains("undeclared identifier")
            || is_missing_semicolon(&fault)
        {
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
    // glslang reports a call where it ends, and most other things a token late.
    let nearby = tokens[..=index]
        .iter()
        .rev()
        .take_while(|token| !token.is("{"))
        .take(200)
        .find(|token| !subject.is_empty() && names::restore(&token.text) == subject);
    let error = |message: String| Diagnostic::error(CODE, message).at(&nearby.unwrap_or(&tokens[index]).span);
    let at = nearby.and_then(|token| tokens.element_offset(token)).unwrap_or(index);
    let mixes_int_and_float = rest.contains("int'") && (rest.contains("float'") || rest.contains("vec"));
    let number_help = "GLSL ES never turns an int into a float: write 1.0 for 1, or float(i) for i";
    if let Some((_, plain, cure)) = PLAIN_WORDS.iter().find(|(words, ..)| message.contains(words)) {
        let name = if subject == "assign" { "=" } else { subject };
        error(plain.replace("{}", &format!("\"{name}\""))).with_help(*cure)
    } else if rest.contains("undeclared identifier") {
        error(format!("\"{subject}\" is not declared"))
            .with_help("declare it above this line, outside any #if that can be off")
    } else if rest.contains("no matching overloaded function") {
        let fault = error(format!("no function \"{subject}\" takes these arguments"))
            .with_help("check its name, and the number and types of the arguments; 1 is an int and 1.0 a float");
        let arguments = closing(tokens, at + 1)
            .and_then(|close| tokens.get(at + 2..close))
            .filter(|_| words::ES100_FUNCTIONS.contains(&subject));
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
        with_points(fault.with_help(number_help), lone_operand(tokens, subject, index, int_is_left))
    } else if mixes_int_and_float {
        let last =
            tokens[..index].last().filter(|_| index >= 2 && tokens[index - 2].is("=") && rest.ends_with("'float'"));
        with_points(error(rest).with_help(number_help), last)
    } else if let Some(types) = rest.split_once("cannot convert from ").map(|(_, types)| types) {
        error(format!("cannot convert from {types}"))
            .with_help("pick components, as in `.rgb`, or build the type, as in `vec4(rgb, 1.0)`")
    } else {
        error(if subject.is_empty() { rest } else { format!("\"{subject}\": {rest}") })
    }
}

/// The literal beside the operator, when the statement up to `end` has only one such pair to choose from.
fn lone_operand<'a>(tokens: &'a [Token], operator: &str, end: usize, is_left: bool) -> Option<&'a Token> {
    let start = tokens[..end].iter().rposition(|token| matches!(token.text.as_str(), ";" | "{" | "}")).unwrap_or(0);
    let is_wanted =
        |pair: &&[Token]| pair[usize::from(is_left)].is(operator) && is_whole_number(&pair[usize::from(!is_left)]);
    let pairs: Vec<_> = tokens[start..=end].windows(2).filter(is_wanted).collect();
    if let [pair] = pairs[..] { Some(&pair[usize::from(!is_left)]) } else { None }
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

pub fn is_missing_semicolon(fault: &Diagnostic) -> bool {
    fault.message == MISSING_SEMICOLON
}

pub fn is_syntax_error(fault: &Diagnostic) -> bool {
    [MISSING_SEMICOLON, MISSING_BRACE, UNEXPECTED].iter().any(|words| fault.message.ends_with(words))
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
    let previous = tokens[..index]
        .last()
        .filter(|previous| previous.kind != Kind::Symbol || matches!(previous.text.as_str(), ")" | "]" | "++" | "--"));
    let count = |text: &str| tokens.iter().filter(|token| token.is(text)).count();
    if message.contains("unexpected end")
        || message.contains("unexpected $end")
        || (count("{") > count("}") && token.is("{"))
    {
        let at = tokens[..=index].iter().rfind(|token| token.kind != Kind::Raw).unwrap_or(token);
        return Diagnostic::error(CODE, MISSING_BRACE).at(&at.span).with_help("add the `}`");
    }
    match previous.filter(|previous| {
        (previous.span.line() != token.span.line() || token.is("}")) && !is_inside_brackets(&tokens[..index])
    }) {
        Some(previous) => missing_semicolon(previous),
        None => Diagnostic::error(CODE, format!("\"{}\" {UNEXPECTED}", token.span.text()))
            .at(&token.span)
            .with_help("look just before it for a missing semicolon, bracket or operator"),
    }
}

fn is_inside_brackets(before: &[Token]) -> bool {
    let statement = before.rsplit(|token| matches!(token.text.as_str(), ";" | "{" | "}")).next().unwrap_or_default();
    let count = |text: &str| statement.iter().filter(|token| token.is(text)).count();
    count("(") != count(")")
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

/// The ASCII character that a full-width one, or an unusual space, passes for.
pub fn lookalike(token: &Token) -> Option<char> {
    match token.text.chars().next()? {
        character @ '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        '\u{2212}' | '\u{2013}' => Some('-'),
        character => (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')).then_some(' '),
    }
}

pub fn stray_character(token: &Token) -> Diagnostic {
    let character = token.text.chars().next().unwrap_or_default();
    let fault = Diagnostic::error(
        CODE,
        format!("the character {character:?} (U+{:04X}) cannot be used outside a comment", u32::from(character)),
    )
    .at(&token.span);
    match lookalike(token) {
        Some(ascii) => fault
            .with_help(format!("it only looks like {ascii:?}; type that instead"))
            .with_fix(format!("Change to {ascii:?}"), vec![(token.span.clone(), ascii.into())]),
        None => fault.with_help("remove it, or start a comment with `//`"),
    }
}
