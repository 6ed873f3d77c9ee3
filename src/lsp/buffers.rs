//! The files that the editor has open, and the URIs by which it knows files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gen_lsp_types::{Location, Uri};
use url::Url;

use super::{ServerProblem, positions};
use crate::effect::{self, Dialect, chunk_dialect};
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, SourceFile, Span, Workspace, builtin, paths};

#[derive(Clone)]
pub struct Buffer {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub file: Arc<SourceFile>,
    pub identity: PathBuf,
    /// For a chunk: the effects on disk that may include it, looked for once.
    pub includers: Arc<OnceLock<Vec<PathBuf>>>,
}

#[derive(Clone)]
pub struct Buffers {
    /// The last one changed comes last.
    pub open: Vec<Buffer>,
    /// Goes up with each change to a buffer, or to a file that one needs.
    pub revision: u64,
    pub workspace: Workspace,
    /// The folders that the editor has open.
    pub roots: Vec<PathBuf>,
    pub chunk_copies: PathBuf,
}

impl Buffers {
    pub fn get(&self, uri: &Uri) -> Option<&Buffer> {
        self.open.iter().find(|buffer| buffer.uri == *uri)
    }

    pub fn at(&self, path: &Path) -> Option<&Buffer> {
        let identity = paths::identity(path);
        self.open.iter().find(|buffer| buffer.identity == identity)
    }

    /// Opens or changes a buffer.
    pub fn set(&mut self, uri: Uri, version: i32, mut text: String) -> Buffer {
        // Loading would drop a byte-order mark, which counts as a column when an editor sends it.
        if text.starts_with('\u{feff}') {
            text.replace_range(..'\u{feff}'.len_utf8(), " ");
        }
        let path = path_of(&uri);
        let includers =
            self.open.extract_if(.., |old| old.uri == uri).next().map(|old| old.includers).unwrap_or_default();
        self.revision += 1;
        self.workspace.set_unsaved(&path, &text);
        let buffer =
            Buffer { uri, version, identity: paths::identity(&path), file: SourceFile::new(path, text), includers };
        self.open.push(buffer.clone());
        buffer
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Buffer> {
        self.revision += 1;
        let closed = self.open.remove(self.open.iter().position(|buffer| buffer.uri == *uri)?);
        self.workspace.clear_unsaved(&closed.file.path);
        Some(closed)
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        match self.at(path) {
            Some(buffer) => Some(buffer.uri.clone()),
            None => Some(Url::from_file_path(path).ok()?.as_str().into()),
        }
    }

    /// Fails for a closed file that is not UTF-8: the editor would put our edits in other places, or lose its text.
    pub fn check_editable(&self, path: &Path) -> Result<(), Diagnostic> {
        let decoded = self.workspace.files().text(path).and_then(|file| file.check_decoded());
        decoded.map_err(|fault| {
            ServerProblem::Uneditable { file: paths::file_name(path), reason: fault.message() }.error()
        })
    }

    pub fn locations(&self, spans: Vec<Span>) -> Vec<Location> {
        let mut locations = Vec::new();
        for run in spans.chunk_by(|a, b| a.file.path == b.file.path) {
            let file = &run[0].file;
            let Some(uri) = self.uri_of(&self.copy_of(file).unwrap_or_else(|| file.path.clone())) else { continue };
            locations.extend(run.iter().map(|span| Location { uri: uri.clone(), range: positions::range(span) }));
        }
        locations
    }

    /// Writes one of our own chunks where the editor can open it.
    fn copy_of(&self, chunk: &SourceFile) -> Option<PathBuf> {
        let name = builtin::name(&chunk.path)?;
        let mut dialects = Dialect::WITH_CHUNKS.into_iter().map(Dialect::rules);
        let rules =
            dialects.find(|rules| builtin::chunks(rules.chunks).iter().any(|ours| *ours == (name, &chunk.text)))?;
        let copy =
            paths::absolute(&self.chunk_copies.join(rules.chunks).join(name).with_extension(rules.chunk_extension));
        save::make_folder_for(&copy).ok()?;
        save::write(&copy, Kind::Private, chunk.text.as_bytes(), &Consent::NONE).ok()?;
        Some(copy)
    }

    /// Whether a file is a chunk of the engine's, or our stand-in for one.
    pub fn is_engines(&self, path: &Path) -> bool {
        let mut folders = self.workspace.chunks().into_iter().chain([self.chunk_copies.clone()]);
        builtin::name(path).is_some() || folders.any(|folder| paths::real(path).starts_with(paths::real(&folder)))
    }
}

pub fn file_path(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?;
    Some(paths::absolute(&url.to_file_path().ok()?))
}

/// A buffer that has never been saved, or has another extension, is read as an effect of a name that no file has.
fn path_of(uri: &Uri) -> PathBuf {
    match file_path(&uri.0) {
        Some(path) if effect::is_effect_path(&path) || chunk_dialect(&path).is_some() => path,
        Some(path) => paths::with_suffix(&path, ".effect"),
        None => {
            let name = format!("untitled-{:08x}.effect", crc32fast::hash(uri.0.as_bytes()));
            std::env::temp_dir().join("spritefx-untitled").join(name)
        }
    }
}
