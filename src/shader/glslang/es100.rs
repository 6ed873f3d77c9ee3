//! Holds code to WebGL 1's rules. glslang knows GLSL ES 1.00; this makes up for where it and WebGL differ.

use std::collections::HashSet;
use std::ops::Range;

use glslang::limits::{DEFAULT_LIMITS, ResourceLimits};

use super::Input;
use super::proofs::Proofs;
use crate::glsl::tree::{Function, Statement, StatementKind, Storage, SymbolKind};
use crate::glsl::{Token, Tree, functions, words};
use crate::shader::cache::Cache;
use crate::shader::stage::ShaderStage;
use crate::shader::{CompileProblem, explain, limits, names, repairs};
use crate::source::Diagnostic;
use crate::words::text;

/// glslang stops at a missing semicolon, so it runs again with up to this many put in.
const MAX_SEMICOLONS: usize = 20;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub extensions: &'a [&'a str],
    /// Whether `float` gets a default precision, as the 2.0 engine gives it.
    pub adds_precision: bool,
}

/// The macros that WebGL 1 defines when it has these extensions.
pub fn defines(extensions: &[&str]) -> impl Iterator<Item = (String, String)> {
    let flags = ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"].into_iter().chain(extensions.iter().copied());
    flags
        .chain(["__LINE__", "__FILE__"])
        .map(|name| (name.to_owned(), "1".to_owned()))
        .chain([("__VERSION__".into(), "100".into())])
}

/// The errors in code that has been preprocessed and has no stray characters.
pub fn validate(tree: &Tree<'_>, stage: ShaderStage, options: Options<'_>, cache: &Cache) -> Vec<Diagnostic> {
    if let Err(fault) = limits::check_shape(tree.tokens).and_then(|()| limits::check_growth(tree)) {
        return vec![fault];
    }
    let mut found = global_initialisers(tree);
    found.extend(tree.functions().filter_map(|(function, body)| redeclared_parameter(tree, function, body)));
    let tokens = for_glslang(tree, &mut found);
    let extensions = options.extensions.iter().chain(&["GL_EXT_shader_non_constant_global_initializers"]);
    let extensions: String = extensions.map(|name| format!("#extension {name} : enable\n")).collect();
    let precision = if options.adds_precision { "precision highp float;" } else { "" };
    let prelude = format!("#version 100\n{extensions}{precision}");
    // Most effects of a project share their vertex program, and an edit leaves most functions as they were.
    let proofs = Proofs::of(tree, (stage, &prelude));
    if cache.is_valid(proofs.whole) {
        return found;
    }
    let passed = proofs.functions.iter().filter(|(proof, _)| cache.is_valid(*proof));
    let passed: Vec<Range<usize>> = passed.map(|(_, body)| body.clone()).collect();
    let limits = loop_and_index_limits();
    let mut outcome = Input::without_bodies(&prelude, &tokens, stage, &passed).parse(&limits).map(drop);
    let lacking: Vec<usize> = tree.missing_semicolons().take(MAX_SEMICOLONS).collect();
    if outcome.is_err() && !lacking.is_empty() {
        found.extend(lacking.iter().map(|at| explain::missing_semicolon(&tokens[*at])));
        let moved = |index: usize| index + lacking.iter().filter(|at| **at < index).count();
        let passed: Vec<Range<usize>> = passed.iter().map(|body| moved(body.start)..moved(body.end)).collect();
        outcome = Input::without_bodies(&prelude, &repairs::with_semicolons(&tokens, &lacking), stage, &passed)
            .parse(&limits)
            .map(drop);
    } else if outcome.is_ok() {
        if may_not_link(tree) {
            outcome = Input::new(&prelude, &tokens, stage).link(&limits).map(drop);
        }
        if outcome.is_ok() {
            cache.add_valid(proofs.functions.iter().map(|(proof, _)| *proof).chain([proofs.whole]));
        }
    }
    found.extend(explain::with_near_names(explain::with_newer_features(outcome.err().unwrap_or_default()), tree));
    found
}

/// Linking also refuses a program that writes both `gl_FragColor` and `gl_FragData`.
fn may_not_link(tree: &Tree<'_>) -> bool {
    !tree.faults.is_empty()
        || !tree.function_names().any(|name| name.is("main"))
        || !functions::every_call_ends(tree)
        || tree.tokens.iter().any(|token| token.is("gl_FragData"))
}

/// Appendix A of the specification, which WebGL makes compulsory: only counted loops, and only their counters as indices.
fn loop_and_index_limits() -> ResourceLimits {
    let mut limits = DEFAULT_LIMITS;
    let allows = limits.compiler_limits_mut();
    (allows.non_inductive_for_loops, allows.while_loops, allows.do_while_loops) = (false, false, false);
    (allows.general_uniform_indexing, allows.general_sampler_indexing) = (false, false);
    (allows.general_varying_indexing, allows.general_variable_indexing) = (false, false);
    allows.general_constant_matrix_vector_indexing = false;
    allows.general_attribute_matrix_vector_indexing = false;
    limits
}

/// glslang reserves names that WebGL 1 leaves free, and takes only `i++` in a loop. No token is added or lost.
fn for_glslang(tree: &Tree<'_>, found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let own_functions: HashSet<&str> = tree.function_names().map(|name| name.text.as_str()).collect();
    let mut tokens = tree.tokens.to_vec();
    for (at, token) in tree.tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        let word = token.text.as_str();
        let is_the_languages = words::is_keyword(word, false)
            || words::ES100_FUNCTIONS.contains(&word)
            || ["gl_", "texture2D", "textureCube"].iter().any(|start| word.starts_with(start))
            || word == "main"
            || words::DERIVATIVES.contains(&word) && !own_functions.contains(word)
            || matches!(&tree.tokens[..at], [.., owner, _] if owner.is("gl_DepthRange"));
        if is_the_languages {
            continue;
        }
        if word.starts_with("webgl_") || word.starts_with("_webgl_") {
            let fault = CompileProblem::ReservedWebglName.error();
            found.push(fault.at(&token.span).with_help(text!(shader_rename_help)));
        }
        tokens[at].text = names::of(word);
    }
    for statement in &tree.statements {
        if let StatementKind::For { step: Some(step), .. } = statement.kind
            && let [operator, _] = tree.tokens_of(step)
            && (operator.is("++") || operator.is("--"))
        {
            tokens[tree[step].range.clone()].reverse();
        }
    }
    tokens
}

/// WebGL 1 lets a global start from uniforms and other globals, but not from what differs by vertex or pixel.
fn global_initialisers(tree: &Tree<'_>) -> Vec<Diagnostic> {
    let is_barred = |at: &usize| match tree.symbol_at(*at) {
        Some(symbol) => matches!(symbol.kind, SymbolKind::Variable(Storage::In | Storage::Varying)),
        None => tree.tokens[*at].is("gl_FragCoord") || words::modern_texture_function(&tree.tokens[*at].text).is_some(),
    };
    let mut found = Vec::new();
    for value in tree.globals().filter_map(|variable| variable.initializer) {
        let Some(span) = tree[value].range.clone().find(is_barred).map(|at| &tree.tokens[at].span) else { continue };
        let problem = CompileProblem::VaryingInitialiser { name: span.text().to_string() };
        found.push(problem.error().at(span).with_help(text!(shader_assign_in_function_help)));
    }
    found
}

/// WebGL puts a function's parameters and its outermost variables in one scope.
fn redeclared_parameter<'a>(tree: &Tree<'a>, function: &Function<'a>, body: &Statement<'a>) -> Option<Diagnostic> {
    let parameters: HashSet<&str> = function.parameters.iter().map(|parameter| parameter.name.text.as_str()).collect();
    let mut outermost = tree.block_statements(body).into_iter().flat_map(Statement::variables);
    let again = outermost.find(|local| parameters.contains(local.name.text.as_str()))?.name;
    let fault = CompileProblem::RedeclaredParameter { name: again.text.to_string() }.error();
    Some(fault.at(&again.span).with_help(text!(shader_redeclared_parameter_help)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::{assert_code, lex_str};

    #[test]
    fn names_and_loop_steps_are_made_to_suit_glslang() {
        let tokens = lex_str("void main () { for (int filter = 0; filter < 2; ++filter) ++gl_FragColor; }");
        assert_code(
            &for_glslang(&Tree::parse(&tokens), &mut Vec::new()),
            "void main () { for (int Zqfilter = 0; Zqfilter < 2; Zqfilter++) ++gl_FragColor; }",
        );
    }
}
