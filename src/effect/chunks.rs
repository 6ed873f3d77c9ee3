//! Finds what an `#include` names.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::container::ProgramSource;
use super::{Dialect, EffectProblem, MAX_SOURCE_BYTES, comments, lacked_chunks};
use crate::project;
use crate::source::{Diagnostic, Files, SourceFile, Span, builtin, paths};
use crate::words::text;

/// How many tokens may be read for one effect, counting a chunk once for each program that includes it.
const MAX_TOKENS_READ: usize = 3_000_000;

pub struct Chunk {
    /// The same for every way of naming this chunk.
    pub id: String,
    pub body: Span,
    pub from_engine: bool,
    /// Creator knows that it has a chunk already only by the name from the chunk folder. Under any other, it adds it again.
    pub is_repeatable: bool,
}

pub struct Chunks<'a> {
    dialect: Dialect,
    effect: &'a Path,
    programs: &'a [ProgramSource],
    files: &'a Files,
    ours: Vec<(&'static str, &'static str)>,
    /// The chunks of the user's own Creator, by path without extension.
    installed: Vec<(String, PathBuf)>,
    /// The files read so far, by id.
    read: RefCell<HashMap<String, Arc<SourceFile>>>,
    tokens_read: Cell<usize>,
}

impl<'a> Chunks<'a> {
    pub fn new(
        dialect: Dialect,
        effect: &'a Path,
        programs: &'a [ProgramSource],
        install: Option<&Path>,
        files: &'a Files,
    ) -> Self {
        let installed = install.map(|folder| installed(folder, dialect.rules().chunk_extension)).unwrap_or_default();
        let ours = builtin::chunks(dialect.rules().chunks);
        Self { dialect, effect, programs, files, ours, installed, read: RefCell::default(), tokens_read: Cell::new(0) }
    }

    /// Shadertoy code is read as GLSL reads it, and its conversion is reworded to mean the same.
    pub fn has_creators_comments(&self) -> bool {
        self.dialect.rules().importer.is_some() && !super::is_shadertoy_path(self.effect)
    }

    /// Says so when the install folder that was given has no chunks for this dialect.
    pub fn note_if_unused(&self, folder: &Path) -> Option<Diagnostic> {
        let extension = self.dialect.rules().chunk_extension;
        let problem = EffectProblem::NoInstalledChunks { extension: extension.to_string() };
        self.installed.is_empty().then(|| problem.note().in_file(folder))
    }

    /// Counts tokens as read, and says whether the effect is still within its limit.
    pub fn admit(&self, tokens: usize) -> bool {
        self.tokens_read.set(self.tokens_read.get() + tokens);
        self.tokens_read.get() <= MAX_TOKENS_READ
    }

    fn read(&self, id: &str, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let mut read = self.read.borrow_mut();
        if !read.contains_key(id) {
            read.insert(id.to_owned(), self.files.text_within(path, MAX_SOURCE_BYTES)?);
        }
        Ok(read[id].clone())
    }

    /// Nothing, and a diagnostic, when there is no such chunk. A chunk that is found may get one too.
    pub fn find(&self, written: &str, at: &Span, diagnostics: &mut Vec<Diagnostic>) -> Option<Chunk> {
        let suffix = format!(".{}", self.dialect.rules().chunk_extension);
        let name = written.strip_suffix(&suffix).unwrap_or(written);
        if let Some(program) = self.programs.iter().rfind(|program| program.name == name) {
            if let Some(mark) = program.lost_at.as_ref().filter(|_| self.has_creators_comments()) {
                diagnostics.push(comments::program_lost(name, mark));
            }
            let (id, body) = (format!("program {name}"), program.body.clone());
            return Some(Chunk { id, body, from_engine: false, is_repeatable: false });
        }
        // An old install has the old names themselves.
        let is_current = |new: &str| self.installed.is_empty() || self.installed.iter().any(|(id, _)| id == new);
        let is_replaced = self.is_replaced(name);
        if let Some((_, current)) =
            self.dialect.rules().renamed_chunks.iter().find(|(old, new)| *old == name && is_current(new))
            && !is_replaced
        {
            let fault =
                EffectProblem::RenamedChunk { name: name.to_string(), current: current.to_string() }.error().at(at);
            diagnostics.push(
                fault
                    .with_help(text!(effect_renamed_chunk_help, current))
                    .with_fix(text!(effect_renamed_chunk_fix), vec![(at.clone(), (*current).into())]),
            );
            return self.of_engine(current)?.ok();
        }
        let found = if is_replaced { None } else { self.of_engine(name) }.or_else(|| self.of_project(name, at));
        found.unwrap_or_else(|| Err(self.missing(name, at))).map_err(|fault| diagnostics.push(fault)).ok()
    }

    /// Whether a chunk in the project's chunk folder has taken this bare name from the engine's.
    fn is_replaced(&self, name: &str) -> bool {
        let loads_own = self.dialect.rules().importer.is_some_and(|importer| importer.loads_project_chunks);
        loads_own
            && !name.contains(['/', '\\'])
            && in_chunk_folder(name, self.effect, self.dialect).is_some_and(|path| self.files.exists(&path))
    }

    fn of_engine(&self, name: &str) -> Option<Result<Chunk, Diagnostic>> {
        let is_named = |path: &str| path == name || path.rsplit('/').next() == Some(name);
        let (id, file) = match self.installed.iter().find(|(id, _)| is_named(id)) {
            Some((id, path)) => (id.as_str(), self.read(id, path)),
            None => self
                .ours
                .iter()
                .find(|(id, _)| is_named(id))
                .map(|(id, code)| (*id, Ok(SourceFile::new(builtin::path(id), *code))))?,
        };
        let body = file.map(|file| file.span(0..file.text.len()));
        Some(body.map(|body| Chunk { id: id.into(), body, from_engine: true, is_repeatable: false }))
    }

    /// Besides where Creator looks, a `db://` name and a path from the including chunk are followed, so that they draw.
    fn of_project(&self, name: &str, at: &Span) -> Option<Result<Chunk, Diagnostic>> {
        let file_name = file_name_of(name, self.dialect)?;
        let mut places = places_of_chunk(name, self.effect, self.dialect);
        match (file_name.strip_prefix("db://"), project::root_of(self.effect)) {
            (Some(rest), Some(root)) => places.push(paths::absolute(&root.join(format!("./{rest}")))),
            _ => places.push(paths::resolve(&at.file.path, Path::new(&file_name))),
        }
        let path = places.into_iter().find(|path| self.files.exists(path))?;
        // Errors quote their source, so a link must not pass another kind of file off as a chunk.
        let real = paths::real(&path);
        if paths::extension(&real) != paths::extension(&path) {
            return Some(Err(EffectProblem::LinkedInclude.error().at(at)));
        }
        let id = real.display().to_string();
        // Outside a project, a path that leads up a folder may be the one from the chunk folder too.
        let is_repeatable = match in_chunk_folder(name, self.effect, self.dialect) {
            Some(place) => place != path,
            None => !name.starts_with("../"),
        };
        let body = self.read(&id, &path).map(|file| file.span(0..file.text.len()));
        Some(body.map(|body| Chunk { id, body, from_engine: false, is_repeatable }))
    }

    fn missing(&self, name: &str, at: &Span) -> Diagnostic {
        if lacked_chunks::is_engine_chunk(name, self.dialect) {
            let fault = EffectProblem::LackedChunk { name: name.to_string() }.warning().at(at);
            return fault.with_help(text!(effect_lacked_chunk_help));
        }
        let known =
            self.programs.iter().map(|program| program.name.as_str()).chain(self.ours.iter().map(|(id, _)| *id));
        let bare_names = self.ours.iter().filter_map(|(id, _)| id.rsplit('/').next());
        EffectProblem::NoSuchChunk { name: name.to_string() }
            .error()
            .at(at)
            .with_help(text!(effect_no_such_chunk_help))
            .suggesting(name, known.chain(bare_names))
    }
}

/// Where Creator looks for a project's own chunk, in order: the project's chunk folder, and the effect's own folder,
/// even for an include inside another chunk.
pub fn places_of_chunk(name: &str, effect: &Path, dialect: Dialect) -> Vec<PathBuf> {
    let Some(file_name) = file_name_of(name, dialect) else { return Vec::new() };
    in_chunk_folder(name, effect, dialect).into_iter().chain([paths::resolve(effect, Path::new(&file_name))]).collect()
}

fn in_chunk_folder(name: &str, effect: &Path, dialect: Dialect) -> Option<PathBuf> {
    let neighbour = chunk_folder(effect)?.join(paths::file_name(effect));
    Some(paths::resolve(&neighbour, Path::new(&file_name_of(name, dialect)?)))
}

/// Whether the engine has, or had, a chunk of this bare name, be it one that we have or lack.
pub fn is_engine_chunk_name(name: &str, dialect: Dialect) -> bool {
    let rules = dialect.rules();
    builtin::chunks(rules.chunks).iter().any(|(id, _)| id.rsplit('/').next() == Some(name))
        || rules.renamed_chunks.iter().any(|(old, _)| *old == name)
        || (!name.contains('/') && lacked_chunks::is_engine_chunk(name, dialect))
}

/// The dialect that a chunk is for. Any other file has none.
pub fn chunk_dialect(path: &Path) -> Option<Dialect> {
    Dialect::WITH_CHUNKS.into_iter().find(|dialect| paths::extension(path) == dialect.rules().chunk_extension)
}

/// That of the effect's project, whose chunks any effect can name.
pub fn chunk_folder(effect: &Path) -> Option<PathBuf> {
    Some(project::root_of(effect)?.join("assets").join("chunks"))
}

/// Nothing for an absolute path: on Windows, merely looking for `//host/share` signs the user in to that host.
fn file_name_of(name: &str, dialect: Dialect) -> Option<String> {
    let suffix = format!(".{}", dialect.rules().chunk_extension);
    if name.starts_with(['/', '\\']) { None } else { Some(format!("{}{suffix}", name.trim_end_matches(&suffix))) }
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
