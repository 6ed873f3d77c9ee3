//! Single-pass Shadertoy code, or a plain fragment shader, as an effect: a 3.x one that supplies its inputs and calls it.

mod alpha;
mod channels;
mod forecast;
mod inputs;
mod own_main;
mod port;
mod unsupported;
mod wrapper;

use std::sync::Arc;

pub use self::port::Port;
pub use self::wrapper::SET_INPUTS;
use super::container::ProgramSource;
use super::{Dialect, Effect, EffectProblem, LoadOptions, assemble};
use crate::glsl::tree::Storage;
use crate::glsl::{self, Kind, Origin, Token, Tree};
use crate::source::{Diagnostic, Files, SourceFile, on_large_stack};
use crate::words::text;

pub const EXTENSIONS: [&str; 4] = ["glsl", "frag", "fs", "shadertoy"];

/// Where the author's tokens go.
const PLACEHOLDER: &str = "SHADERTOY_CODE";

pub fn load(file: Arc<SourceFile>, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    on_large_stack(|| load_here(&file, options, files)).map_err(|bug| bug.in_file(&file.path))?
}

fn load_here(file: &Arc<SourceFile>, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    let whole = file.span(0..file.text.len());
    let tokens = glsl::lex(&whole);
    let tree = Tree::parse(&tokens);
    let Some(port) = Port::of(&tree) else {
        let fault = EffectProblem::NoMainImage.error().at(&file.span(0..0));
        return Err(fault.with_help(text!(effect_no_main_image_help)).into());
    };
    let diagnostics = unsupported::find(&port, file);
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(diagnostics);
    }
    // A global may start from an input. Converting assigns such a one in a function instead.
    let has_early_reader = tree.globals_with(Storage::Plain).any(|global| global.initializer.is_some());
    let early = if has_early_reader { port.inputs.early_assignments() } else { String::new() };
    let wrapper = SourceFile::new(&file.path, port.effect("", &format!("{early}\n{PLACEHOLDER}\n")));
    let mut effect = assemble::load(wrapper, &LoadOptions { dialect: Some(Dialect::V3), ..options.clone() }, files)?;
    let (entry, code) = (&port.entry.span, adapted(&port));
    for pass in effect.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
        // The author never sees the wrapper, so whatever goes wrong in it is shown at the entry.
        pass.span = entry.clone();
        for property in &mut pass.properties {
            (property.span, property.node) = (entry.clone(), None);
        }
        for unit in [&mut pass.vert, &mut pass.frag].into_iter().filter_map(Arc::get_mut) {
            unit.span = entry.clone();
            for include in &mut unit.includes {
                include.span = entry.clone();
            }
            for token in &mut unit.tokens {
                (token.span, token.origin) = (entry.clone(), Origin::Generated);
            }
            if let Some(at) = unit.tokens.iter().position(|token| token.is(PLACEHOLDER)) {
                unit.tokens.splice(at..=at, code.clone());
            }
        }
    }
    let programs = vec![ProgramSource::new("image", whole)];
    Ok(Effect { file: file.clone(), header: None, programs, diagnostics, ..effect })
}

fn adapted(port: &Port<'_>) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (at, token) in port.tree.tokens.iter().enumerate() {
        if token.kind == Kind::Newline || !port.is_superseded(at) {
            tokens.push(port.renamed(at).map_or_else(|| token.clone(), |name| token.renamed(name)));
        }
    }
    tokens
}
