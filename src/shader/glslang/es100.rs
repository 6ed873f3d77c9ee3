//! Holds code to WebGL 1's rules. glslang knows GLSL ES 1.00; this makes up for where it and WebGL differ.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex};

use glslang::limits::{DEFAULT_LIMITS, ResourceLimits};

use super::Input;
use crate::glsl::declarations::{self, Item, ItemKind, Storage};
use crate::glsl::{Kind, Token, ValueType, closing, functions, words};
use crate::shader::{ShaderStage, explain, limits, names};
use crate::source::{Diagnostic, lock};

/// glslang stops at a missing semicolon, so it runs again with each one put in.
const MAX_SEMICOLONS: usize = 20;

const REMEMBERED_BYTES: usize = 8 << 20;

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
pub fn validate(source: &[Token], stage: ShaderStage, options: Options<'_>) -> Vec<Diagnostic> {
    if let Err(fault) = limits::check_shape(source).and_then(|()| limits::check_growth(source)) {
        return vec![fault];
    }
    let items = declarations::parse(source);
    let mut found = global_initialisers(&items);
    found.extend(items.iter().filter_map(|item| redeclared_parameter(item, source)));
    let mut tokens = for_glslang(source, &items, &mut found);
    let extensions = options.extensions.iter().chain(&["GL_EXT_shader_non_constant_global_initializers"]);
    let extensions: String = extensions.map(|name| format!("#extension {name} : enable\n")).collect();
    let precision = if options.adds_precision { "precision highp float;" } else { "" };
    let prelude = format!("#version 100\n{extensions}{precision}");
    for turn in 1.. {
        let mut errors = run(&Input::new(&prelude, &tokens, stage));
        let lacking = errors.last().filter(|last| explain::is_missing_semicolon(last) && turn < MAX_SEMICOLONS);
        match lacking.and_then(|fault| tokens.iter().rposition(|token| fault.span.as_ref() == Some(&token.span))) {
            Some(at) if !tokens[at].is(";") => {
                tokens.insert(at + 1, Token { kind: Kind::Symbol, ..tokens[at].renamed(";") });
                found.extend(errors.pop());
            }
            _ => {
                found.extend(explain::with_near_names(explain::with_newer_features(errors), source));
                break;
            }
        }
    }
    found
}

/// Most effects of a project share their vertex program, so inputs that passed are remembered.
fn run(input: &Input<'_>) -> Vec<Diagnostic> {
    type Passed = (HashSet<(ShaderStage, String)>, usize);
    static PASSED: LazyLock<Mutex<Passed>> = LazyLock::new(Mutex::default);
    let passed = || lock(&PASSED);
    let key = (input.stage, input.text.clone());
    if passed().0.contains(&key) {
        return Vec::new();
    }
    if let Err(errors) = input.validate(&loop_and_index_limits()) {
        return errors;
    }
    let mut passed = passed();
    if passed.1 > REMEMBERED_BYTES {
        *passed = Passed::default();
    }
    passed.1 += key.1.len();
    passed.0.insert(key);
    Vec::new()
}

/// Appendix A of the specification, which WebGL makes compulsory: only counted loops, and only their counters as indices.
fn loop_and_index_limits() -> ResourceLimits {
    let mut limits = DEFAULT_LIMITS;
    let own = limits.compiler_limits_mut();
    (own.non_inductive_for_loops, own.while_loops, own.do_while_loops) = (false, false, false);
    (own.general_uniform_indexing, own.general_sampler_indexing, own.general_varying_indexing) = (false, false, false);
    (own.general_variable_indexing, own.general_constant_matrix_vector_indexing) = (false, false);
    own.general_attribute_matrix_vector_indexing = false;
    limits
}

/// glslang reserves names that WebGL 1 leaves free, and takes only `i++` in a loop.
fn for_glslang(source: &[Token], items: &[Item<'_>], found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let own_functions = functions::defined(items);
    let mut tokens: Vec<Token> = Vec::with_capacity(source.len());

    for token in source {
        let word = token.text.as_str();
        let is_the_languages = || {
            words::is_keyword(word, false)
                || words::ES100_FUNCTIONS.contains(&word)
                || ["gl_", "texture2D", "textureCube"].iter().any(|start| word.starts_with(start))
                || word == "main"
                || words::DERIVATIVES.contains(&word) && !own_functions.iter().any(|name| name.is(word))
                || matches!(&tokens[..], [.., owner, _] if owner.is("gl_DepthRange"))
        };
        match token.kind {
            Kind::Word if !is_the_languages() => {
                if word.starts_with("webgl_") || word.starts_with("_webgl_") {
                    let fault = Diagnostic::error(explain::CODE, "names that start with \"webgl_\" are reserved");
                    found.push(fault.at(&token.span).with_help("rename it"));
                }
                tokens.push(token.renamed(names::of(word)));
            }
            _ => tokens.push(token.clone()),
        }
        if let [.., semicolon, step, counter, close] = &mut tokens[..]
            && close.is(")")
            && semicolon.is(";")
            && (step.is("++") || step.is("--"))
        {
            std::mem::swap(step, counter);
        }
    }
    tokens
}

/// WebGL 1 lets a global start from uniforms and other globals, but not from what differs by vertex or pixel.
fn global_initialisers(items: &[Item<'_>]) -> Vec<Diagnostic> {
    let variables = || items.iter().flat_map(|item| item.variables());
    let inputs = variables().filter(|own| matches!(own.qualifiers.storage, Storage::In | Storage::Varying));

    let barred: HashSet<&str> = inputs.map(|own| own.name).map(|name| name.text.as_str()).collect();
    let is_barred = |token: &Token| {
        barred.contains(token.text.as_str())
            || token.is("gl_FragCoord")
            || words::modern_texture_function(&token.text).is_some()
    };
    let fault = |initializer: &[Token]| {
        let at = (0..initializer.len())
            .find(|&at| is_barred(&initializer[at]) && (at == 0 || !initializer[at - 1].is(".")))?;
        let message = format!("a global variable cannot start from \"{}\"", initializer[at].span.text());
        Some(
            Diagnostic::error(explain::CODE, message)
                .at(&initializer[at].span)
                .with_help("assign it inside a function"),
        )
    };
    variables().filter_map(|own| fault(own.initializer?)).collect()
}

/// WebGL puts a function's parameters and its outermost variables in one scope.
fn redeclared_parameter(item: &Item<'_>, source: &[Token]) -> Option<Diagnostic> {
    let ItemKind::Function { name, has_body: true } = item.kind else { return None };
    let tokens = &source[source.element_offset(name)?..item.range.end];
    let (head, body) = tokens.split_at(closing(tokens, 1)?);
    let is_declaration = |pair: &&[Token]| pair[1].is_word() && ValueType::parse(&pair[0].text).is_some();
    let parameters: HashSet<&str> = head.windows(2).filter(is_declaration).map(|pair| pair[1].text.as_str()).collect();
    let mut depth = -1;
    let mut outermost = body[1..].windows(2).filter(|pair| {
        depth += i32::from(pair[0].is("{") || pair[0].is("(")) - i32::from(pair[0].is("}") || pair[0].is(")"));
        depth == 0
    });
    let again = &outermost.find(|pair| is_declaration(pair) && parameters.contains(pair[1].text.as_str()))?[1];
    let fault = Diagnostic::error(explain::CODE, format!("\"{}\" is already a parameter of this function", again.text));
    Some(fault.at(&again.span).with_help("rename the variable, or assign to the parameter"))
}
