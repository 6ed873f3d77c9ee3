//! Four file formats into one [`Effect`]. Knows nothing of the GPU.

mod assemble;
mod chunks;
mod comments;
pub mod container;
mod detect;
mod dialect;
mod expand;
pub mod frame_code;
pub mod header;
pub mod importer;
mod lacked_chunks;
mod partial;
mod problem;
mod property;
mod relaxed_json;
mod scope;
mod script;
mod script_value;
pub mod shadertoy;
pub mod state;
mod switches;
mod yaml;

use std::path::Path;
use std::sync::Arc;

pub use chunks::{chunk_dialect, chunk_folder, is_engine_chunk_name, places_of_chunk};
pub use comments::part_comment_marks;
pub use dialect::{Dialect, Rules};
pub use expand::{Include, Unit};
pub use importer::Importer;
pub use partial::{Partial, load_lone_chunk, load_partial};
pub use problem::EffectProblem;
pub use property::{Editor, Property, PropertyDefault, Target};
pub use scope::{other_renderer, out_of_scope};
pub use script::parse_script;
pub use state::PassState;
pub use switches::{Macro, MacroKind, MacroValue, is_old_annotation};
pub use yaml::parse_start as parse_header_start;

use crate::source::{Diagnostic, Files, SourceFile, Span, paths};
use crate::words::text;

/// The size of an effect, script or chunk.
const MAX_SOURCE_BYTES: u64 = 4 << 20;

#[derive(Debug)]
pub struct Effect {
    pub dialect: Dialect,
    pub file: Arc<SourceFile>,
    /// The header as written. A script has none.
    pub header: Option<header::Node>,
    /// Each `CCProgram`, or a script shader's two sources.
    pub programs: Vec<container::ProgramSource>,
    pub techniques: Vec<Technique>,
    /// The names of all the shaders in a script.
    pub shaders: Vec<String>,
    /// Which of them this is.
    pub shader: Option<String>,
    /// What Creator would object to in the parts that were read, none of which stops a preview by itself.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Technique {
    pub name: Option<String>,
    pub passes: Vec<Pass>,
}

#[derive(Debug)]
pub struct Pass {
    pub span: Span,
    pub vert: Arc<Unit>,
    pub frag: Arc<Unit>,
    pub state: PassState,
    pub properties: Vec<Property>,
    pub macros: Vec<Macro>,
    /// Macro values that the header fixes.
    pub embedded_macros: Vec<(String, MacroValue)>,
    /// A Sprite draws only the passes of the default phase.
    pub in_default_phase: bool,
    /// The macro that turns this pass on.
    pub switch: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadOptions {
    /// Overrides detection.
    pub dialect: Option<Dialect>,
    /// Which shader of a script; the first if none.
    pub shader: Option<String>,
}

impl Effect {
    /// Those of every technique.
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.techniques.iter().flat_map(|technique| &technique.passes)
    }

    /// A pass as the header has it.
    pub fn pass_node(&self, technique: usize, pass: usize) -> Option<&header::Node> {
        self.header.as_ref()?.list("techniques").get(technique)?.list("passes").get(pass)
    }

    /// Both programs of every pass. One that passes share comes once for each.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.passes().flat_map(|pass| [&*pass.vert, &*pass.frag])
    }
}

/// Whether a file's name is that of something [`load`] reads.
pub fn is_effect_path(path: &Path) -> bool {
    paths::EFFECT_EXTENSIONS.contains(&paths::extension(path).as_str())
}

pub fn is_shadertoy_path(path: &Path) -> bool {
    shadertoy::EXTENSIONS.contains(&paths::extension(path).as_str())
}

pub fn is_script_path(path: &Path) -> bool {
    matches!(paths::extension(path).as_str(), "js" | "ts")
}

pub fn load(path: &Path, options: &LoadOptions, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    // A preset may name any file, and what is loaded gets shown.
    let is_disguised = path.is_symlink() && dunce::canonicalize(path).is_ok_and(|real| !is_effect_path(&real));
    if is_disguised || !is_effect_path(path) {
        if !files.exists(path) {
            files.bytes(path, 0)?;
        }
        let help = text!(effect_not_an_effect_help);
        return Err(EffectProblem::NotAnEffect.error().in_file(path).with_help(help).into());
    }
    let file = files.text_within(path, MAX_SOURCE_BYTES)?;
    if is_script_path(path) {
        crate::source::on_large_stack(|| script::load(file, options)).map_err(|bug| bug.in_file(path))?
    } else if has_classic_mac_line_ends(&file.text) {
        let fault = EffectProblem::LoneCarriageReturns.error();
        Err(fault.in_file(path).with_help(text!(effect_lone_carriage_returns_help)).into())
    } else if is_shadertoy_path(path) {
        shadertoy::load(file, options, files)
    } else {
        assemble::load(file, options, files)
    }
}

/// Such a file reads as one line, which its first comment or directive swallows. A few stray returns do no harm.
fn has_classic_mac_line_ends(text: &str) -> bool {
    let lone_returns = text.matches('\r').count() - text.matches("\r\n").count();
    lone_returns > text.matches('\n').count().max(2)
}
