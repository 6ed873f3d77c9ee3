//! A pass and its macro values into a [`Program`]: GLSL ES to naga IR. Never sees a GPU device or egui.
//!
//! Each stage is preprocessed, rewritten as plain GLSL ES 3.00 by the passes in this folder, compiled by glslang,
//! patched as SPIR-V and read by naga. The rewrites are lenient: what Creator refuses is for `check` to say.

mod backend;
mod cache;
pub mod explain;
mod glslang;
mod interface;
mod layout;
mod limits;
mod local_constants;
mod loop_budget;
mod module;
mod names;
mod one_discard;
mod options;
mod polyfills;
mod problem;
pub mod repairs;
mod sampler_arrays;
mod spirv;
mod stage;
mod switch;
mod uniforms;
mod varyings;
mod zero_locals;

use std::sync::Arc;

pub use cache::Cache;
pub use explain::CompileProblem;
pub use glslang::es100;
pub use interface::FINISH;
pub use layout::{Sampler, Uniform, bindings};
pub use loop_budget::{DRAWS_IN_BANDS, MAX_TURNS};
pub use module::Module;
pub use options::Options;
pub use problem::ShaderProblem;
pub use spirv::loop_gradients::LoopGradients;
pub use stage::ShaderStage;

use crate::effect::{Dialect, EffectProblem, Pass, Rules, Unit};
use crate::glsl::{self, GlslProblem, Kind, Rewrite, Token, Tree, functions};
use crate::source::{Diagnostic, on_large_stack};
use crate::words::text;

#[derive(Debug)]
pub struct Program {
    pub vertex: StageProgram,
    pub fragment: StageProgram,
    /// The attributes that the vertex stage takes from the mesh, in order of location.
    pub attributes: Vec<&'static str>,
    /// What Creator would make of the liberties that we took to draw this.
    pub diagnostics: Vec<Diagnostic>,
    /// For a stack, the programs of its layers.
    pub merged_from: Vec<Arc<Program>>,
    options: Options,
}

#[derive(Debug)]
pub struct StageProgram {
    pub module: Arc<Module>,
    pub uniforms: Vec<Uniform>,
    pub samplers: Vec<Sampler>,
    /// The size of the stage's uniform buffer, in 16-byte slots.
    pub slots: usize,
    /// Whether the stage has the buffer in which a loop reports that it ran out of turns.
    pub reports_overrun: bool,
    /// The author's code with includes and macros expanded, and unreachable functions dropped.
    pub source: Vec<Token>,
}

impl Program {
    pub fn stages(&self) -> [&StageProgram; 2] {
        [&self.vertex, &self.fragment]
    }
}

/// `defines` gives each macro's name and replacement.
pub fn compile(
    pass: &Pass,
    dialect: Dialect,
    defines: &[(String, String)],
    options: Options,
    cache: &Cache,
) -> Result<Program, Vec<Diagnostic>> {
    let compiled = on_large_stack(|| compile_here(pass, dialect, defines, options, cache));
    compiled.unwrap_or_else(|fault| Err(fault.at(&pass.frag.span).into())).map_err(|mut errors| {
        explain::with_equivalents(&mut errors, pass, dialect.rules());
        // After a failed include, the compiler's own errors are only echoes.
        let causes = [&pass.vert, &pass.frag].into_iter().flat_map(|unit| &unit.faults).filter(|fault| {
            fault.fix.is_none()
                && !matches!(
                    fault.problem(),
                    Some(EffectProblem::IncludeCycle { .. } | EffectProblem::EndlessIncludes { .. })
                )
        });
        let causes: Vec<Diagnostic> = causes.cloned().collect();
        // A chunk that only we lack may have nothing to do with it, so the first error stays.
        let kept = if causes.is_empty() { errors.len() } else { usize::from(!causes.iter().any(Diagnostic::is_error)) };
        causes.into_iter().chain(errors.into_iter().take(kept)).collect()
    })
}

/// Whether loading or compiling stopped at one of the limits in `docs/limits.md`.
pub fn is_past_limit(fault: &Diagnostic) -> bool {
    fault.problem().is_some_and(GlslProblem::is_limit)
        || fault.problem().is_some_and(EffectProblem::is_limit)
        || fault.problem().is_some_and(ShaderProblem::is_limit)
}

/// A stage as plain GLSL: macros expanded, `main` added, unreachable functions dropped.
pub fn expanded(
    unit: &Unit,
    stage: ShaderStage,
    defines: &[(String, String)],
    glsl_version: u32,
) -> Result<Vec<Token>, Diagnostic> {
    let tokens = expand(unit, stage, defines, glsl_version)?;
    check_expanded(&Tree::parse(&tokens))?;
    Ok(tokens)
}

fn expand(
    unit: &Unit,
    stage: ShaderStage,
    defines: &[(String, String)],
    glsl_version: u32,
) -> Result<Vec<Token>, Diagnostic> {
    let extensions: &[&str] =
        if glsl_version < 300 { &["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"] } else { &[] };
    let flags = ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"]
        .into_iter()
        .chain(extensions.iter().copied())
        .map(|name| (name.to_owned(), "1".to_owned()));
    let defines: Vec<_> =
        flags.chain([("__VERSION__".into(), glsl_version.to_string())]).chain(defines.iter().cloned()).collect();
    let mut tokens = glsl::preprocess(&unit.tokens, &defines)?.code;
    limits::check_shape(&tokens)?;
    require_entry(unit, &tokens)?;
    if let Some(entry) = &unit.entry {
        let main = match stage {
            ShaderStage::Vertex => format!(" void main() {{ gl_Position = {entry}(); }}"),
            ShaderStage::Fragment => format!(
                " layout(location = 0) out highp vec4 cc_FragColor; void main() {{ cc_FragColor = {entry}(); }}"
            ),
        };
        tokens.extend(glsl::tokens_at(&main, &unit.span));
    }
    Ok(functions::drop_unreachable(&Tree::parse(&tokens)))
}

fn check_expanded(tree: &Tree<'_>) -> Result<(), Diagnostic> {
    limits::check_growth(tree)?;
    match tree.tokens.iter().find(|token| token.kind == Kind::Stray) {
        Some(stray) => Err(explain::stray_character(stray)),
        None => Ok(()),
    }
}

fn compile_here(
    pass: &Pass,
    dialect: Dialect,
    defines: &[(String, String)],
    options: Options,
    cache: &Cache,
) -> Result<Program, Vec<Diagnostic>> {
    let rules = dialect.rules();
    let mut diagnostics = Vec::new();
    let mut prepare = |unit: &Unit, stage: ShaderStage| {
        let source = expand(unit, stage, defines, rules.glsl_version)?;
        let tree = Tree::parse(&source);
        check_expanded(&tree)?;
        let renamed = renamed(&tree, rules, &mut diagnostics);
        Ok::<_, Diagnostic>((source, renamed))
    };
    let (vertex, fragment) = both(
        prepare(&pass.vert, ShaderStage::Vertex).map_err(Vec::from),
        prepare(&pass.frag, ShaderStage::Fragment).map_err(Vec::from),
    )?;
    Ok(Program { diagnostics, ..link(vertex, fragment, rules, options, cache)? })
}

/// A program again, with other code as its fragment stage's [`StageProgram::source`].
pub fn with_fragment(
    program: &Program,
    source: Vec<Token>,
    dialect: Dialect,
    cache: &Cache,
) -> Result<Program, Vec<Diagnostic>> {
    let rules = dialect.rules();
    let prepare = |source: Vec<Token>| {
        let renamed = renamed(&Tree::parse(&source), rules, &mut Vec::new());
        (source, renamed)
    };
    on_large_stack(|| link(prepare(program.vertex.source.clone()), prepare(source), rules, program.options, cache))?
}

fn renamed(tree: &Tree<'_>, rules: &Rules, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    names::rename(repairs::apply(tree, rules, diagnostics), tree, rules)
}

/// Each stage is its source, and the same [`renamed`].
fn link(
    vertex: (Vec<Token>, Vec<Token>),
    fragment: (Vec<Token>, Vec<Token>),
    rules: &Rules,
    options: Options,
    cache: &Cache,
) -> Result<Program, Vec<Diagnostic>> {
    let trees = [Tree::parse(&vertex.1), Tree::parse(&fragment.1)];
    let attributes = [&rules.sprite_attributes(), options.extra_attributes].concat();
    let links = varyings::link(&trees[0], &trees[1]);
    let finish = |source: Vec<Token>, stage: ShaderStage| {
        let (tokens, has_loops) = rewrite_functions(&trees[stage as usize])?;
        let (tree, mut rewrite) = (Tree::parse(&tokens), Rewrite::new(&tokens));
        if has_loops {
            rewrite.insert_before(0, &loop_budget::declarations(stage));
        }
        sampler_arrays::choices(&tree, &mut rewrite);
        let layout = interface::apply(&tree, &mut rewrite, stage, &attributes, &links.varyings)?;
        let tokens = rewrite.finish().map_err(Diagnostic::from)?;
        let module = backend::compile(&tokens, stage, &layout.samplers, options, cache)
            .map_err(|errors| explain::with_near_names(errors, &Tree::parse(&source)))?;
        Ok(StageProgram {
            module,
            uniforms: layout.uniforms,
            samplers: layout.samplers,
            slots: layout.slots,
            reports_overrun: has_loops && stage == ShaderStage::Fragment,
            source,
        })
    };
    let (vertex, fragment) = both(finish(vertex.0, ShaderStage::Vertex), finish(fragment.0, ShaderStage::Fragment))?;
    if !links.faults.is_empty() {
        return Err(links.faults);
    }
    Ok(Program { vertex, fragment, attributes, options, diagnostics: Vec::new(), merged_from: Vec::new() })
}

/// Also returns whether there are loops.
fn rewrite_functions(tree: &Tree<'_>) -> Result<(Vec<Token>, bool), Diagnostic> {
    let mut rewrite = Rewrite::new(tree.tokens);
    zero_locals::apply(tree, &mut rewrite);
    switch::apply(tree, &mut rewrite);
    polyfills::apply(tree, &mut rewrite);
    sampler_arrays::fixed_indices(tree, &mut rewrite);
    let has_loops = loop_budget::apply(tree, &mut rewrite);
    Ok((rewrite.finish()?, has_loops))
}

/// Both values, or the errors of both.
fn both<T>(first: Result<T, Vec<Diagnostic>>, second: Result<T, Vec<Diagnostic>>) -> Result<(T, T), Vec<Diagnostic>> {
    match (first, second) {
        (Ok(first), Ok(second)) => Ok((first, second)),
        (first, second) => Err(first.err().into_iter().chain(second.err()).flatten().collect()),
    }
}

fn require_entry(unit: &Unit, tokens: &[Token]) -> Result<(), Diagnostic> {
    let entry = unit.entry.as_deref().unwrap_or("main");
    // Looser than parsing, so that a brace lost further up is reported as itself.
    if tokens.windows(2).any(|pair| pair[0].is(entry) && pair[1].is("(")) {
        return Ok(());
    }
    let fault = ShaderProblem::NoEntry { entry: entry.to_string() }.error().at(&unit.span);
    let fault = fault.with_help(text!(shader_no_entry_help));
    Err(fault.suggesting(entry, Tree::parse(tokens).function_names().map(|name| name.text.as_str())))
}
