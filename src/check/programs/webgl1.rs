//! Creator's trial compile: the program on WebGL 1, with every switch on.

use std::collections::HashMap;

use super::macros::{Trial, labels};
use super::reading::{Reading, constant_condition};
use super::resources::Stage;
use super::{cures, lower, text};
use crate::check::fixes;
use crate::effect::importer::EXTENSIONS;
use crate::glsl::{self, Directive, Preprocessed, Token, join, split_on, words};
use crate::shader::explain::without_strays;
use crate::shader::{Cache, es100};
use crate::source::Diagnostic;

/// The program as WebGL 1 gets it, unless even that much failed. `tokens` come from [`lower::texture_calls`].
pub fn compile(
    (reading, tree): Stage<'_>,
    tokens: &[Token],
    trial: &Trial,
    cache: &Cache,
    found: &mut Vec<Diagnostic>,
) -> Option<Vec<Token>> {
    let available = reading.importer.trial_extensions;
    let defines = es100::defines(available).chain(trial.defines()).collect::<Vec<_>>();
    let Preprocessed { code, directives } = match glsl::preprocess(tokens, &defines) {
        Ok(preprocessed) => preprocessed,
        Err(mut fault) => {
            // By now only WebGL's preprocessor is at work.
            if fault.code == "EFX2005" {
                fault.code = "EFX2406".into();
            }
            found.push(cures::cure(fault, reading, tree));
            return None;
        }
    };
    definitions(&directives, reading, found);
    let extensions = extensions(reading, &directives, found);
    let mut errors = Vec::new();
    let lowered = lower::declarations(reading, &without_strays(&code, &mut errors), found);
    let options = es100::Options { extensions: &extensions, adds_precision: text::first_precision(&lowered).is_none() };
    errors.extend(es100::validate(&lowered, reading.stage, options, cache));
    found.extend(errors.into_iter().map(|fault| cures::cure(fault, reading, tree)));
    let derivative = lowered.iter().find(|token| words::DERIVATIVES.iter().any(|name| token.is(name)));
    // The 2.4.5 compiler refuses these, yet public projects hold such effects as 2.x editors compiled them.
    if let Some(call) = derivative
        && available.is_empty()
        && extensions.contains(&EXTENSIONS[0])
    {
        let message = "Creator 2.4 tests with no extensions, so some of its releases refuse derivatives";
        let help = format!("put this inside `#ifdef {}`, with an #else that does without", EXTENSIONS[0]);
        found.push(Diagnostic::warning("EFX2406", message).at(&call.span).with_help(help));
    }
    Some(lowered)
}

fn definitions(directives: &[Directive<'_>], reading: &Reading<'_>, found: &mut Vec<Diagnostic>) {
    let mut defined: HashMap<&str, &Directive<'_>> = HashMap::new();
    for directive in directives {
        match (directive.name, directive.arguments.first()) {
            ("undef", Some(name)) => drop(defined.remove(name.text.as_str())),
            ("if", _) if !directive.arguments.iter().any(|token| token.is("defined")) => {
                let bodies =
                    directive.arguments.iter().filter_map(|name| Some(defined.get(name.text.as_str())?.arguments));
                found.extend(bodies.filter_map(word_for_number));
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
                    .at(&own.span())
                    .with_help("remove this definition, or rename it");
                let edit = (fixes::whole_lines(&own.span()), String::new());
                found.push(if other.hash.from_engine { fault.with_fix("Use the engine's", vec![edit]) } else { fault });
            }
            ("version", _) => found.push(
                Diagnostic::error("EFX2406", "Creator writes the #version line itself")
                    .at(&directive.span())
                    .with_help("remove this one")
                    .with_fix("Remove the line", vec![(fixes::whole_lines(&directive.span()), String::new())]),
            ),
            _ => {}
        }
    }
}

fn word_for_number(definition: &[Token]) -> Option<Diagnostic> {
    let [name, word] = definition else { return None };
    let number = ["false", "true"].iter().position(|truth| word.is(truth))?;
    let fault = Diagnostic::error("EFX2406", format!("\"{}\" is tested by #if, which knows only numbers", name.text));
    let fault = fault.at(&word.span).with_help(format!("define it as {number}"));
    Some(fault.with_fix(format!("Change to {number}"), vec![(word.span.clone(), number.to_string())]))
}

fn unusable(definition: &Directive<'_>, name: &Token, reading: &Reading<'_>) -> Option<Diagnostic> {
    let error = |message: &str| Diagnostic::error("EFX2406", message).at(&definition.span());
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
                    .at(&directive.span())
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
