//! Turns glslang's errors into problems at the author's own line. Nothing else reads what glslang wrote.

mod foreign;
mod plain_words;
mod problem;
mod strays;
mod syntax;

use std::collections::HashSet;

pub use self::foreign::with_equivalents;
use self::plain_words::PLAIN_WORDS;
pub use self::problem::CompileProblem;
pub use self::strays::{stray_character, without_strays};
pub use self::syntax::errors_despite_missing_code;
use super::names;
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind, Fault, FaultKind};
use crate::glsl::{Scalar, Token, Tree, ValueType, closing, split_on, words};
use crate::source::{Diagnostic, nearest_name};
use crate::words::text;

/// How much of a statement is searched for each error, so that a huge one with many errors stays cheap.
const MAX_TOKENS_SEARCHED: usize = 200;

const CANNOT_CONVERT: &str = "cannot convert from ";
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
        let is_echo =
            !is_syntax_error(&fault) && rest.take(MAX_TOKENS_SEARCHED).any(|token| undeclared.contains(&token.text));
        let is_first = statement_of_last.replace(statement) != Some(statement);
        if let Some(CompileProblem::Undeclared { name }) = fault.problem() {
            undeclared.insert(names::of(name));
            found.push(fault);
        } else if is_first && !is_echo || fault.is(&CompileProblem::MissingSemicolon) {
            found.push(fault);
        }
        if found.len() == MAX_ERRORS {
            break;
        }
    }
    if found.is_empty() {
        found.push(CompileProblem::DoesNotCompile { log: log.trim().to_string() }.error());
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
    let at =
        (start..=index).rev().take(MAX_TOKENS_SEARCHED).chain((index..end).take(2)).find(is_subject).unwrap_or(index);
    let error = |problem: CompileProblem| problem.error().at(&tokens[at].span);
    let mixes_int_and_float = rest.contains("int'") && (rest.contains("float'") || rest.contains("vec"));
    let number_help = text!(shader_int_to_float_help);
    let says = |words: &str| message.contains(words) && (!words.starts_with('\'') || rest.contains("not supported"));
    if let Some((_, plain, cure)) = PLAIN_WORDS.iter().find(|(words, ..)| says(words)) {
        let name = if subject == "assign" { "=" } else { subject };
        let fault = error(plain(name)).with_help(cure());
        let written = tokens[index].span.text();
        match written.strip_suffix(['f', 'F']) {
            Some(number) if fault.is(&CompileProblem::FloatSuffix) && tokens[index].text == written => fault.with_fix(
                text!(shader_change_to_code, code = number),
                vec![(tokens[index].span.clone(), number.into())],
            ),
            _ => fault,
        }
    } else if rest.contains("undeclared identifier") {
        error(CompileProblem::Undeclared { name: subject.into() }).with_help(text!(shader_undeclared_help))
    } else if rest.contains("no matching overloaded function") {
        let fault = error(CompileProblem::NoMatchingFunction { name: subject.to_string() })
            .with_help(text!(shader_no_matching_function_help));
        if !words::ES100_FUNCTIONS.contains(&subject) || is_of_whole_numbers(tokens, at) {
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
        error(CompileProblem::Redefinition { name: subject.to_string() }).with_help(text!(shader_redefinition_help))
    } else if rest.contains("syntax error") {
        syntax_error(&rest, tokens, index)
    } else if let Some((left, right)) = operand_types(&rest) {
        let fault = error(CompileProblem::WrongOperands {
            operator: subject.to_string(),
            left: left.to_string(),
            right: right.to_string(),
        });
        if !mixes_int_and_float {
            return fault.with_help(text!(shader_wrong_operands_help));
        }
        let int_is_left = left.contains("int'");
        with_points(fault.with_help(number_help), tokens.get(if int_is_left { at.wrapping_sub(1) } else { at + 1 }))
    } else if mixes_int_and_float {
        let assigns_one_token = tokens[at].is("=") && end == at + 2 && rest.ends_with("'float'");
        let last = assigns_one_token.then(|| &tokens[at + 1]);
        let problem =
            rest.strip_prefix(CANNOT_CONVERT).and_then(conversion).unwrap_or_else(|| unrecognised(rest.clone()));
        with_points(error(problem).with_help(number_help), last)
    } else if let Some(problem) = rest.split_once(CANNOT_CONVERT).and_then(|(_, types)| conversion(types)) {
        error(problem).with_help(text!(shader_cannot_convert_help))
    } else {
        error(unrecognised(if subject.is_empty() { rest } else { format!("\"{subject}\": {rest}") }))
    }
}

/// Whether the call at an index has only whole numbers, some in variables, so that no `.0` can mend it.
fn is_of_whole_numbers(tokens: &[Token], call: usize) -> bool {
    let tree = Tree::parse(tokens);
    let is_call = |own: &&Expression<'_>| own.range.start == call && matches!(own.kind, ExpressionKind::Call { .. });
    let arguments = tree.expressions.iter().find(is_call).map(|own| own.kind.operands()).unwrap_or_default();
    let is_whole = |own: &ExpressionId| tree[*own].ty.value().is_some_and(|ty| ty.scalar == Scalar::Int);
    arguments.iter().all(is_whole) && arguments.iter().any(|own| tree.tokens_of(*own).iter().any(Token::is_word))
}

fn operand_types(message: &str) -> Option<(&str, &str)> {
    let (_, types) = message.split_once("left-hand operand of type ")?;
    types.split(" (or there").next()?.split_once(" and a right operand of type ")
}

fn conversion(types: &str) -> Option<CompileProblem> {
    let (from, to) = types.split_once(" to ")?;
    Some(CompileProblem::CannotConvert { from: from.to_string(), to: to.to_string() })
}

fn unrecognised(said: String) -> CompileProblem {
    if said.contains('#') {
        CompileProblem::UnrecognisedDirective { said }
    } else {
        CompileProblem::Unrecognised { said }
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
    if numbers.is_empty() {
        fault
    } else {
        fault.with_fix(text!(shader_change_to_code, code = floats.join(", ")), edits)
    }
}

pub fn missing_semicolon(after: &Token) -> Diagnostic {
    CompileProblem::MissingSemicolon
        .error()
        .at(&after.span)
        .with_help(text!(shader_missing_semicolon_help))
        .with_fix(text!(shader_add_semicolon), vec![(after.span.after(), ";".into())])
}

pub fn is_syntax_error(fault: &Diagnostic) -> bool {
    use CompileProblem::{MissingBrace, MissingSemicolon, StrayCharacter, Unexpected};
    matches!(fault.problem(), Some(MissingSemicolon | MissingBrace | Unexpected { .. } | StrayCharacter { .. }))
}

/// The variable that is not declared, or the function that does not take these arguments.
pub fn unknown_name(fault: &Diagnostic) -> Option<&str> {
    match fault.problem()? {
        CompileProblem::Undeclared { name } | CompileProblem::NoMatchingFunction { name } => Some(name),
        _ => None,
    }
}

pub fn is_unknown_name(fault: &Diagnostic) -> bool {
    unknown_name(fault).is_some()
}

/// Rewords errors about names that GLSL ES 3.00 has and 1.00 lacks.
pub fn with_newer_features(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for error in errors.iter_mut().filter(|error| is_unknown_name(error)) {
        let Some(span) = error.span.clone() else { continue };
        let name = span.text();
        let help = match name {
            "texture" | "textureProj" | "dFdx" | "dFdy" | "fwidth" => continue,
            "round" | "roundEven" => text!(shader_round_help),
            "trunc" => text!(shader_trunc_help),
            "textureSize" | "texelFetch" => text!(shader_texture_size_help),
            "textureLod" | "textureGrad" => text!(shader_texture_lod_help),
            _ if words::ES300_FUNCTIONS.contains(&name) => text!(shader_own_function_help),
            _ if words::is_keyword(name, true) || name == "gl_VertexID" => text!(shader_only_es100_help),
            _ => continue,
        };
        *error = CompileProblem::NewerFeature { name: name.to_string() }.error().at(&span).with_help(help);
    }
    errors
}

fn syntax_error(message: &str, tokens: &[Token], index: usize) -> Diagnostic {
    let token = &tokens[index];
    // For WebGL 1 a newer type is renamed like any word, and then reads as a stray name.
    let statement = tokens[..=index].iter().rev().enumerate().take_while(|(at, own)| *at == 0 || !ends_statement(own));
    for (_, word) in statement.take(MAX_TOKENS_SEARCHED) {
        let name = names::original(&word.text);
        if name != word.text && ValueType::parse(name).is_some() {
            let fault = CompileProblem::NewerFeature { name: name.to_string() }.error();
            return fault.at(&word.span).with_help(text!(shader_only_es100_help));
        }
    }
    let count = |text: &str| tokens.iter().filter(|token| token.is(text)).count();
    if message.contains("unexpected end")
        || message.contains("unexpected $end")
        || (count("{") > count("}") && token.is("{"))
    {
        return CompileProblem::MissingBrace.error().at(&token.span).with_help(text!(shader_missing_brace_help));
    }
    let is_just_before = |fault: &Fault| fault.kind == FaultKind::MissingSemicolon && fault.token + 1 == index;
    if Tree::parse(tokens).faults.iter().any(is_just_before) {
        return missing_semicolon(&tokens[index - 1]);
    }
    CompileProblem::Unexpected { token: token.span.text().to_string() }
        .error()
        .at(&token.span)
        .with_help(text!(shader_unexpected_help))
}

/// Recursion and missing bodies show only when linking, with the function's name on the log's next line.
fn link_error(message: &str, tokens: &[Token], log: &str) -> Diagnostic {
    let named =
        log.lines().filter(|line| !line.starts_with("ERROR")).find_map(|line| Some(line.trim().split_once('(')?.0));
    let token = tokens.iter().rfind(|token| Some(token.text.as_str()) == named).or(tokens.last());
    let name = names::restore(named.unwrap_or_default());
    let problem = match message {
        _ if message.contains("Recursion") => CompileProblem::Recursion { name: name.to_string() },
        _ if message.contains("No function definition") => CompileProblem::NoBody { name: name.to_string() },
        _ => unrecognised(message.to_owned()),
    };
    let fault = problem.error().with_help(text!(shader_link_help));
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
        let Some(span) = error.span.clone() else { continue };
        let name = span.text();
        let is_misspelt = match error.problem() {
            Some(CompileProblem::Undeclared { name: unknown }) => unknown == name,
            Some(CompileProblem::NoMatchingFunction { name: unknown }) => {
                unknown == name && !words::is_builtin_function(name) && !known.contains(&name)
            }
            _ => false,
        };
        if is_misspelt && let Some(near) = nearest_name(name, known.iter().copied()) {
            *error = error
                .clone()
                .with_help(text!(did_you_mean, name = near))
                .with_fix(text!(effect_change_to_name, name = near), vec![(span, near.into())]);
        }
    }
    errors
}
