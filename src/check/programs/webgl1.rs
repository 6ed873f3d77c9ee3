//! Creator's trial compile: the program on WebGL 1, with every switch on.

use std::collections::HashMap;

use super::macros::{Trial, labels, span_of};
use super::reading::{Reading, constant_condition};
use super::{cures, lower, text};
use crate::check::fixes;
use crate::glsl::{self, Directive, Token, join, lines, split_on, words};
use crate::shader::es100;
use crate::shader::explain::without_strays;
use crate::source::Diagnostic;

/// Creator 3.8 tests with these on. Creator 2.4 asks for none.
const EXTENSIONS: [&str; 4] =
    ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth", "GL_EXT_draw_buffers"];

/// The program as WebGL 1 gets it, unless even that much failed. `tokens` come from [`lower::texture_calls`].
pub fn compile(
    reading: &Reading<'_>,
    tokens: &[Token],
    trial: &Trial,
    found: &mut Vec<Diagnostic>,
) -> Option<Vec<Token>> {
    let available: &[&str] = if reading.is_3x { &EXTENSIONS } else { &[] };
    let defines = es100::defines(available).chain(trial.defines()).collect::<Vec<_>>();
    let (code, directives) = preprocess(tokens, &defines)
        .map_err(|mut fault| {
            // By now only WebGL's preprocessor is at work.
            if fault.code == "EFX2005" {
                fault.code = "EFX2406".into();
            }
            found.push(cures::cure(fault, reading));
        })
        .ok()?;
    definitions(&directives, reading, found);
    let extensions = extensions(reading, &directives, found);
    let mut errors = Vec::new();
    let lowered = lower::declarations(reading, &without_strays(&code, &mut errors), found);
    let options = es100::Options { extensions: &extensions, adds_precision: text::first_precision(&lowered).is_none() };
    errors.extend(es100::validate(&lowered, reading.stage, options));
    found.extend(errors.into_iter().map(|fault| cures::cure(fault, reading)));
    let derivative = lowered.iter().find(|token| words::DERIVATIVES.iter().any(|name| token.is(name)));
    // The 2.4.5 compiler refuses these, yet public projects hold such effects as 2.x editors compiled them.
    if let Some(call) = derivative.filter(|_| !reading.is_3x && extensions.contains(&EXTENSIONS[0])) {
        let message = "Creator 2.4 tests with no extensions, so some of its releases refuse derivatives";
        let help = format!("put this inside `#ifdef {}`, with an #else that does without", EXTENSIONS[0]);
        found.push(Diagnostic::warning("EFX2406", message).at(&call.span).with_help(help));
    }
    Some(lowered)
}

/// The code that counts, and the directives among it that WebGL acts on.
fn preprocess<'a>(
    tokens: &'a [Token],
    defines: &[(String, String)],
) -> Result<(Vec<Token>, Vec<Directive<'a>>), Diagnostic> {
    // A numbered marker before each directive comes through only if that directive counts.
    let (mut marked, mut directives) = (Vec::with_capacity(tokens.len()), Vec::new());
    for line in lines(tokens) {
        let directive = Directive::parse(line)
            .filter(|own| matches!(own.name, "define" | "undef" | "if" | "extension" | "version"));
        if let Some((directive, end)) = directive.zip(line.last().filter(|end| end.kind == glsl::Kind::Newline)) {
            marked.extend([directive.hash.raw(directives.len().to_string()), end.clone()]);
            directives.push(Some(directive));
        }
        marked.extend_from_slice(line);
    }
    let mut code = glsl::preprocess(&marked, defines)?;
    let markers = code.extract_if(.., |token| token.kind == glsl::Kind::Raw);
    let live = markers.filter_map(|marker| directives.get_mut(marker.text.parse::<usize>().ok()?)?.take()).collect();
    Ok((code, live))
}

fn definitions(directives: &[Directive<'_>], reading: &Reading<'_>, found: &mut Vec<Diagnostic>) {
    let mut defined: HashMap<&str, &Directive<'_>> = HashMap::new();
    for directive in directives {
        match (directive.name, directive.arguments.first()) {
            ("undef", Some(name)) => drop(defined.remove(name.text.as_str())),
            ("if", _) => {
                let bodies =
                    directive.arguments.iter().filter_map(|name| Some(defined.get(name.text.as_str())?.arguments));
                let is_evaluated = !directive.arguments.iter().any(|token| token.is("defined"));
                found.extend(bodies.filter(|_| is_evaluated).filter_map(word_for_number));
            }
            ("define", Some(name)) => {
                found.extend(unusable(directive, name, reading));
                let earlier = defined.insert(&name.text, directive);
                let Some(earlier) = earlier.filter(|earlier| join(earlier.arguments) != join(directive.arguments))
                else {
                    continue;
                };
                let (own, other) = if directive.hash.from_engine { (earlier, directive) } else { (directive, earlier) };
                let by = if other.hash.from_engine { "by the chunk included on" } else { "on" };
                let message =
                    format!("\"{}\" is also defined, differently, {by} line {}", name.text, other.hash.span.line());
                let fault = Diagnostic::error("EFX2406", message)
                    .at(&span_of(own))
                    .with_help("remove this definition, or rename it");
                let edit = (fixes::whole_lines(&span_of(own)), String::new());
                found.push(if other.hash.from_engine { fault.with_fix("Use the engine's", vec![edit]) } else { fault });
            }
            ("version", _) => found.push(
                Diagnostic::error("EFX2406", "Creator writes the #version line itself")
                    .at(&span_of(directive))
                    .with_help("remove this one")
                    .with_fix("Remove the line", vec![(fixes::whole_lines(&span_of(directive)), String::new())]),
            ),
            _ => {}
        }
    }
}

fn word_for_number(definition: &[Token]) -> Option<Diagnostic> {
    let [name, word] = definition else { return None };
    let number = ["false", "true"].iter().position(|own| word.is(own))?;
    let fault = Diagnostic::error("EFX2406", format!("\"{}\" is tested by #if, which knows only numbers", name.text));
    let fault = fault.at(&word.span).with_help(format!("define it as {number}"));
    Some(fault.with_fix(format!("Change to {number}"), vec![(word.span.clone(), number.to_string())]))
}

fn unusable(definition: &Directive<'_>, name: &Token, reading: &Reading<'_>) -> Option<Diagnostic> {
    let error = |message: &str| Diagnostic::error("EFX2406", message).at(&span_of(definition));
    if name.text.starts_with("GL_") {
        return Some(error("macro names that start with \"GL_\" are reserved").with_help("rename it"));
    }
    let pastes = definition.arguments.iter().any(|token| token.is("##"));
    (pastes && reading.code.iter().any(|token| token.is(&name.text))).then(|| {
        error("WebGL's preprocessor has no `##`")
            .with_help("write `#pragma define`, which Creator expands itself")
            .with_fix("Use #pragma define", vec![(definition.hash.span.after(), "pragma ".into())])
    })
}

fn extensions(reading: &Reading<'_>, directives: &[Directive<'_>], found: &mut Vec<Diagnostic>) -> Vec<&'static str> {
    let mut asked = Vec::new();
    for directive in directives.iter().filter(|directive| directive.name == "extension") {
        match directive.arguments {
            [name, _, level] if level.is("require") && !EXTENSIONS.contains(&name.text.as_str()) => found.push(
                Diagnostic::error("EFX2406", format!("Creator's trial compile does not have {}", name.text))
                    .at(&span_of(directive))
                    .with_help(format!("write `enable`, and put the code that needs it inside `#ifdef {}`", name.text)),
            ),
            [name, _, level] if !level.is("disable") => asked.push(name),
            _ => {}
        }
    }
    for (_, directive) in reading.directives().filter(|(_, directive)| directive.name == "pragma") {
        for (label, argument) in labels(directive.arguments) {
            if let [_, list @ .., _] = argument
                && label.is("extension")
                && let [[name], rest @ ..] = &split_on(list, ",")[..]
                && rest.first().is_none_or(|condition| constant_condition(condition, 100) != Some(false))
            {
                asked.push(name);
            }
        }
    }
    EXTENSIONS.into_iter().filter(|extension| asked.iter().any(|name| name.is(extension))).collect()
}
