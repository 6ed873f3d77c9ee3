//! The folder that a project is converted into. It records what was written there, by which a later run tells its
//! own files from the user's: materials, pictures and `.meta` files have no place for a stamp.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::json;

use super::survey::Survey;
use super::{Entry, MigrationProblem, report};
use crate::project;
use crate::source::save::{self, Consent, Kind, Target};
use crate::source::{Diagnostic, SourceProblem, Workspace, disk, lock, paths};
use crate::stage::Image;
use crate::words::text;

const RECORD: &str = ".spritefx/converted.json";
/// The one whose rules the results are held to.
const RELEASE: &str = "3.8.5";

/// By path in the folder, the checksum of what was written.
type Record = BTreeMap<String, u32>;

pub(super) struct Output {
    folder: PathBuf,
    project: PathBuf,
    real_project: PathBuf,
    linked_folders: HashSet<PathBuf>,
    consent: Consent,
    earlier: Record,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    written: Record,
    /// Every file that this run has a text for, written or not.
    wanted: HashSet<String>,
    in_the_way: BTreeSet<PathBuf>,
}

/// What became of files that were put.
#[derive(PartialEq)]
pub(super) enum Put {
    Written,
    /// The user has edited the first, and its original has not changed since.
    KeptEdit,
}

pub(super) fn check_place(project: &Path, output: &Path, workspace: &Workspace) -> Result<(), Diagnostic> {
    let (real_project, real_output) = (resolved(project), resolved(output));
    if real_output.starts_with(&real_project) || real_project.starts_with(&real_output) {
        return Err(MigrationProblem::Nested.error().in_file(output).with_help(text!(migrate_other_folder_help)));
    }
    if project::version_of_project(output, &workspace.files()).is_some_and(|version| version.major < 3) {
        return Err(MigrationProblem::IntoOldProject
            .error()
            .in_file(output)
            .with_help(text!(migrate_other_folder_help)));
    }
    Ok(())
}

/// Where a file that may not exist yet would really go.
fn resolved(path: &Path) -> PathBuf {
    let existing = path.ancestors().find(|part| part.exists()).unwrap_or(path);
    paths::real(existing).join(path.strip_prefix(existing).unwrap_or(path)).components().collect()
}

/// Git changes line ends, and that is no edit.
fn checksum(contents: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for piece in contents.split(|byte| *byte == b'\r') {
        hasher.update(piece);
    }
    hasher.finalize()
}

impl Output {
    pub fn open(survey: &Survey, folder: &Path, consent: &Consent) -> Result<Self, Diagnostic> {
        // Without its record, every file there counts as the user's.
        let earlier = disk::text(&folder.join(RECORD)).ok().and_then(|file| serde_json::from_str(&file.text).ok());
        let output = Self {
            folder: folder.to_owned(),
            project: survey.root.clone(),
            real_project: resolved(&survey.root),
            linked_folders: survey.real_folders.clone(),
            consent: consent.clone(),
            earlier: earlier.unwrap_or_default(),
            state: Mutex::default(),
        };
        output.make_room(&folder.join(RECORD))?;
        // It makes the folder a 3.8 project. One that is a project already keeps its own.
        let package = folder.join("package.json");
        if package.symlink_metadata().is_err() {
            let json = json!({"name": paths::file_name(&survey.root), "creator": {"version": RELEASE}});
            save::write(&package, Kind::New, format!("{json:#}\n").as_bytes(), consent)?;
        }
        Ok(output)
    }

    /// Where a file of the project goes.
    pub fn place_of(&self, source: &Path) -> PathBuf {
        self.folder.join(source.strip_prefix(&self.project).unwrap_or(source))
    }

    /// Writes files that belong together: all, or none.
    pub fn put(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Put, Diagnostic> {
        let (mut planned, mut sums, mut obstacles, mut put) = (Vec::new(), Record::new(), Vec::new(), Put::Written);
        lock(&self.state).wanted.extend(files.iter().map(|(path, _)| report::label(&self.folder, path)));
        for (index, (path, contents)) in files.iter().enumerate() {
            self.make_room(path)?;
            let (label, target, new) =
                (report::label(&self.folder, path), Target::new(path, Kind::New), checksum(contents));
            let present = disk::bytes(path, Image::MAX_FILE_BYTES).ok().map(|bytes| checksum(&bytes));
            let earlier = self.earlier.get(&label).copied();
            sums.insert(label, new);
            let is_ours = present.is_some() && (present == earlier || present == Some(new));
            match target.judge(&self.consent) {
                Err(_) if is_ours => {}
                // Creator itself rewrites each `.meta` that it imports.
                Err(_) if present.is_some() && earlier == Some(new) => {
                    if index == 0 {
                        put = Put::KeptEdit;
                    }
                    continue;
                }
                Err(refusal) => obstacles.push(refusal),
                Ok(()) => {}
            }
            planned.push((target, contents.clone()));
        }
        let replaceable =
            obstacles.iter().filter(|refusal| matches!(refusal.problem(), Some(SourceProblem::InTheWay { .. })));
        lock(&self.state).in_the_way.extend(replaceable.filter_map(|refusal| refusal.path.clone()));
        if let Some(first) = obstacles.into_iter().next() {
            return Err(first);
        }
        let judged = Consent::Files(planned.iter().map(|(target, _)| target.path.clone()).collect());
        save::write_all(planned, &judged)?;
        lock(&self.state).written.extend(sums);
        Ok(put)
    }

    /// A link in the output may lead back into the project, or into a folder that the project links to.
    fn make_room(&self, path: &Path) -> Result<(), Diagnostic> {
        let real = resolved(path);
        if real.starts_with(&self.real_project) || real.ancestors().any(|folder| self.linked_folders.contains(folder)) {
            return Err(MigrationProblem::LinkedToOriginal.error().in_file(path));
        }
        save::make_folder_for(path)
    }

    /// The assets of an earlier run that no longer have an original. A moved one would share its UUID with its successor.
    pub fn leftovers(&self) -> Vec<Entry> {
        let state = lock(&self.state);
        let mut entries = Vec::new();
        for label in self.earlier.keys().filter(|label| !state.wanted.contains(*label) && !label.ends_with(".meta")) {
            let path = self.folder.join(label);
            if *label != report::PAGE && path.is_file() && !self.project.join(label).exists() {
                let mut entry = Entry::new(&self.folder, &path);
                entry.finish(vec![MigrationProblem::Leftover.warning().with_help(text!(migrate_leftover_help))]);
                entries.push(entry);
            }
        }
        entries
    }

    /// Saves the record, and returns the files that more consent would have replaced.
    pub fn close(self) -> Result<BTreeSet<PathBuf>, Diagnostic> {
        let State { written, in_the_way, .. } = std::mem::take(&mut *lock(&self.state));
        let mut record = self.earlier;
        record.extend(written);
        save::write(
            &self.folder.join(RECORD),
            Kind::Private,
            format!("{:#}\n", json!(record)).as_bytes(),
            &self.consent,
        )?;
        Ok(in_the_way)
    }
}
