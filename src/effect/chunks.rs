//! Finds what an `#include` names.

use std::path::{Path, PathBuf};

use super::container::Program;
use super::{Dialect, scope};
use crate::project;
use crate::source::{Diagnostic, Files, SourceFile, Span, builtin, paths};

/// Names from Creator 3.0 to 3.5, and what they became.
const RENAMED: [(&str, &str); 6] = [
    ("common", "common/common-define"),
    ("cc-sprite-texture", "builtin/internal/sprite-texture"),
    ("cc-local-batch", "legacy/local-batch"),
    ("cc-fog-vs", "legacy/fog-vs"),
    ("cc-fog-fs", "legacy/fog-fs"),
    ("cc-shadow-map-vs", "legacy/shadow-map-vs"),
];

pub struct Chunk {
    /// The same for every way of naming this chunk.
    pub id: String,
    pub body: Span,
    pub from_engine: bool,
}

pub struct Chunks<'a> {
    dialect: Dialect,
    effect: &'a Path,
    programs: &'a [Program],
    files: &'a Files,
    ours: Vec<(&'static str, &'static str)>,
    /// The chunks of the user's own Creator, by path without extension.
    installed: Vec<(String, PathBuf)>,
}

impl<'a> Chunks<'a> {
    pub fn new(
        dialect: Dialect,
        effect: &'a Path,
        programs: &'a [Program],
        install: Option<&Path>,
        files: &'a Files,
    ) -> Self {
        let installed = install.map(|folder| installed(folder, dialect.rules().chunk_extension)).unwrap_or_default();
        Self { dialect, effect, programs, files, ours: builtin::chunks(dialect.rules().chunks), installed }
    }

    /// Nothing, and a diagnostic, when there is no such chunk. A chunk that is found may get one too.
    pub fn find(&self, written: &str, at: &Span, diagnostics: &mut Vec<Diagnostic>) -> Option<Chunk> {
        let suffix = format!(".{}", self.dialect.rules().chunk_extension);
        let name = written.strip_suffix(&suffix).unwrap_or(written);
        if let Some(program) = self.programs.iter().rfind(|program| program.name == name) {
            return Some(Chunk { id: format!("program {name}"), body: program.body.clone(), from_engine: false });
        }
        if let Some((_, current)) =
            RENAMED.iter().find(|(old, _)| *old == name && self.dialect == Dialect::V3 && self.installed.is_empty())
        {
            let fault =
                Diagnostic::error("EFX2001", format!("in Creator 3.8, the chunk \"{name}\" is called \"{current}\""))
                    .at(at);
            diagnostics.push(
                fault
                    .with_help(format!("include <{current}>"))
                    .with_fix("Use the new name", vec![(at.clone(), (*current).into())]),
            );
            return self.of_engine(current)?.ok();
        }
        let found = self.of_engine(name).or_else(|| self.of_project(&format!("{name}{suffix}"), at));
        found.unwrap_or_else(|| Err(self.missing(name, at))).map_err(|fault| diagnostics.push(fault)).ok()
    }

    fn of_engine(&self, name: &str) -> Option<Result<Chunk, Diagnostic>> {
        let is_named = |path: &str| path == name || path.rsplit('/').next() == Some(name);
        let (id, file) = match self.installed.iter().find(|(id, _)| is_named(id)) {
            Some((id, path)) => (id.as_str(), self.files.text(path)),
            None => self
                .ours
                .iter()
                .find(|(id, _)| is_named(id))
                .map(|(id, code)| (*id, Ok(SourceFile::new(builtin::path(id), *code))))?,
        };
        Some(file.map(|file| Chunk { id: id.into(), body: file.span(0..file.text.len()), from_engine: true }))
    }

    fn of_project(&self, file_name: &str, at: &Span) -> Option<Result<Chunk, Diagnostic>> {
        let in_database =
            file_name.strip_prefix("db://").and_then(|rest| Some(project::root_of(self.effect)?.join(rest)));
        let relative = [&*at.file.path, self.effect].map(|from| paths::resolve(from, Path::new(file_name)));
        let path = in_database.into_iter().chain(relative).find(|path| self.files.exists(path))?;
        // Errors quote their source, so a link must not pass another kind of file off as a chunk.
        let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if paths::extension(&real) != paths::extension(&path) {
            return Some(Err(
                Diagnostic::error("EFX2001", "this include is a link to a file that is not a chunk").at(at)
            ));
        }
        let id = real.display().to_string();
        Some(self.files.text(&path).map(|file| Chunk { id, body: file.span(0..file.text.len()), from_engine: false }))
    }

    fn missing(&self, name: &str, at: &Span) -> Diagnostic {
        if scope::is_engine_chunk(name, self.dialect) {
            let fault =
                Diagnostic::warning("unsupported", format!("spritefx does not have the engine's chunk \"{name}\""))
                    .at(at);
            return fault
                .with_help("give it the chunk folder of your Creator install, with --chunks or in the File menu");
        }
        let known =
            self.programs.iter().map(|program| program.name.as_str()).chain(self.ours.iter().map(|(id, _)| *id));
        let bare_names = self.ours.iter().filter_map(|(id, _)| id.rsplit('/').next());
        Diagnostic::error("EFX2001", format!("there is no program or chunk called \"{name}\""))
            .at(at)
            .with_help(
                "name a CCProgram of this file, one of the engine's chunks, or a chunk by its path from this file",
            )
            .suggesting(name, known.chain(bare_names))
    }
}

fn installed(folder: &Path, extension: &str) -> Vec<(String, PathBuf)> {
    let files = walkdir::WalkDir::new(folder)
        .max_depth(6)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let named =
        |path: PathBuf| Some((path.strip_prefix(folder).ok()?.with_extension("").to_str()?.replace('\\', "/"), path));
    files.filter(|path| paths::extension(path) == extension).filter_map(named).collect()
}
