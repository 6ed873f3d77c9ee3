//! Creator's trial compile: the program on WebGL 1, with every switch on.

use std::collections::HashMap;

use super::macros::{Trial, labels};
use super::reading::{Reading, as_syntax_error, constant_condition};
use super::resources::Stage;
use super::{cures, lower, text};
use crate::check::{CheckProblem, ProgramProblem, fixes};
use crate::effect::importer::EXTENSIONS;
use crate::glsl::{self, Directive, GlslProblem, Kind, Preprocessed, Token, Tree, join, split_on, words};
use crate::shader::explain::{errors_despite_missing_code, with_near_names, without_strays};
use crate::shader::{Cache, es100};
use crate::source::Diagnostic;
use crate::words::text;

/// The program as WebGL 1 gets it.
pub struct Lowered {
    pub tokens: Vec<Token>,
    extensions: Vec<&'static str>,
}

/// Nothing if it cannot be preprocessed. `tokens` come from [`lower::texture_calls`].
pub fn lowered(
    (reading, tree): Stage<'_>,
    tokens: &[Token],
    trial: &Trial,
    found: &mut Vec<Diagnostic>,
) -> Option<Lowered> {
    let available = reading.importer.trial_extensions;
    let defines = es100::defines(available).chain(trial.defines()).collect::<Vec<_>>();
    let Preprocessed { code, directives } = match glsl::preprocess(tokens, &defines) {
        Ok(preprocessed) => preprocessed,
        Err(mut fault) => {
            // By now only WebGL's preprocessor is at work.
            if let Some(GlslProblem::ArgumentCount { .. }) = fault.problem() {
                fault = fault.clone().restated(CheckProblem::PreprocessedByWebgl { fault });
            }
            found.push(cures::cure(fault, reading, tree));
            return None;
        }
    };
    definitions(&directives, reading, found);
    let extensions = extensions(reading, &directives, found);
    let mut errors = Vec::new();
    let lowered = lower::declarations(reading, &without_strays(code, &mut errors), found);
    found.extend(errors.into_iter().map(|fault| cures::cure(fault, reading, tree)));
    let derivative = lowered.iter().find(|token| words::DERIVATIVES.iter().any(|name| token.is(name)));
    // The 2.4.5 compiler refuses these, yet public projects hold such effects as 2.x editors compiled them.
    if let Some(call) = derivative
        && available.is_empty()
        && extensions.contains(&EXTENSIONS[0])
    {
        let problem = ProgramProblem::UntestedDerivatives;
        let help = text!(check_untested_derivatives_help, name = EXTENSIONS[0]);
        found.push(problem.warning().at(&call.span).with_help(help));
    }
    Some(Lowered { tokens: lowered, extensions })
}

/// Returns the tree of the lowered code.
pub fn compile<'a>(
    (reading, tree): Stage<'_>,
    lowered: &'a Lowered,
    cache: &Cache,
    found: &mut Vec<Diagnostic>,
) -> Tree<'a> {
    let Lowered { tokens, extensions } = lowered;
    let options = es100::Options { extensions, adds_precision: text::first_precision(tokens).is_none() };
    let lowered_tree = Tree::parse(tokens);
    let errors = es100::validate(&lowered_tree, reading.stage, options, cache);
    // A uniform whose only use is misspelt has been dropped from the lowered code.
    let (cured, others): (Vec<_>, _) = errors.into_iter().partition(|fault| fault.fix.is_some());
    let errors = cured.into_iter().chain(with_near_names(others, tree));
    found.extend(errors.map(|fault| cures::cure(fault, reading, tree)));
    lowered_tree
}

fn definitions(directives: &[Directive<'_>], reading: &Reading<'_>, found: &mut Vec<Diagnostic>) {
    let mut defined: HashMap<&str, &Directive<'_>> = HashMap::new();
    for directive in directives {
        found.extend(continued(directive));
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
                let line = other.hash.span.line();
                let problem = if other.hash.from_engine {
                    ProgramProblem::RedefinedEngineMacro { name: name.text.to_string(), line }
                } else {
                    ProgramProblem::RedefinedMacro { name: name.text.to_string(), line }
                };
                let fault = problem.error().at(&own.span()).with_help(text!(check_redefined_macro_help));
                let edit = (fixes::whole_lines(&own.span()), String::new());
                found.push(if other.hash.from_engine {
                    fault.with_fix(text!(check_redefined_engine_macro_fix), vec![edit])
                } else {
                    fault
                });
            }
            ("version", _) => found.push(
                ProgramProblem::VersionLine
                    .error()
                    .at(&directive.span())
                    .with_help(text!(check_version_line_help))
                    .with_fix(
                        text!(check_version_line_fix),
                        vec![(fixes::whole_lines(&directive.span()), String::new())],
                    ),
            ),
            _ => {}
        }
    }
}

/// For a program that lacks an include, and so is not compiled.
pub fn syntax_alone(reading: &Reading<'_>, trial: &Trial) -> Vec<Diagnostic> {
    if reading.unit.includes.iter().all(|include| include.found) {
        return Vec::new();
    }
    let defines = es100::defines(reading.importer.trial_extensions).chain(trial.defines()).collect::<Vec<_>>();
    let errors = errors_despite_missing_code(&reading.tokens, &defines);
    errors.into_iter().map(|fault| as_syntax_error(fault, reading.importer)).collect()
}

/// Creator joins the lines of a macro that it expands itself. Those of any other reach WebGL as they are.
fn continued(directive: &Directive<'_>) -> Option<Diagnostic> {
    let mut backslashes =
        directive.tokens.iter().filter(|token| token.kind == Kind::Continuation && !token.from_engine);
    let first = &backslashes.next()?.span;
    let fault =
        ProgramProblem::ContinuedLine.error().at(&first.file.span(first.range().start..first.range().start + 1));
    let mut edits = Vec::new();
    for run in directive.tokens.split_inclusive(|token| token.kind != Kind::Continuation) {
        if let [backslash, .., next] = run {
            let lead = backslash.span.file.text[..backslash.span.range().start].trim_end_matches([' ', '\t']);
            edits.push((backslash.span.file.span(lead.len()..next.span.range().start), " ".to_owned()));
        }
    }
    let fault = fault.with_help(text!(check_continued_line_help));
    Some(if edits.is_empty() { fault } else { fault.with_fix(text!(check_continued_line_fix), edits) })
}

fn word_for_number(definition: &[Token]) -> Option<Diagnostic> {
    let [name, word] = definition else { return None };
    let number = ["false", "true"].iter().position(|truth| word.is(truth))?;
    let fault = ProgramProblem::WordForNumber { name: name.text.to_string() }.error();
    let fault = fault.at(&word.span).with_help(text!(check_word_for_number_help, number));
    Some(fault.with_fix(text!(shader_change_to_code, code = number), vec![(word.span.clone(), number.to_string())]))
}

fn unusable(definition: &Directive<'_>, name: &Token, reading: &Reading<'_>) -> Option<Diagnostic> {
    let error = |problem: ProgramProblem| problem.error().at(&definition.span());
    if name.text.starts_with("GL_") {
        return Some(error(ProgramProblem::ReservedMacroName).with_help(text!(shader_rename_help)));
    }
    let pastes = definition.arguments.iter().any(|token| token.is("##"));
    (pastes && reading.code.iter().any(|token| token.is(&name.text))).then(|| {
        error(ProgramProblem::TokenPasting)
            .with_help(text!(check_token_pasting_help))
            .with_fix(text!(check_use_pragma_define), vec![(definition.hash.span.after(), "pragma ".into())])
    })
}

fn extensions(reading: &Reading<'_>, directives: &[Directive<'_>], found: &mut Vec<Diagnostic>) -> Vec<&'static str> {
    let mut asked = Vec::new();
    for directive in directives.iter().filter(|directive| directive.name == "extension") {
        match directive.arguments {
            [name, _, level] if level.is("require") && !EXTENSIONS.contains(&name.text.as_str()) => found.push(
                ProgramProblem::RequiredExtension { name: name.text.to_string() }
                    .error()
                    .at(&directive.span())
                    .with_help(text!(check_required_extension_help, name = name.text)),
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
