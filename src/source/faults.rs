//! What can go wrong in reading and writing files.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::{Diagnostic, problems};
use crate::words::{Text, text};

problems! {
    pub enum SourceProblem {
        NoSuchBuiltin { name: String } = "file" => text!(source_no_such_builtin, name),
        Remote = "file" => text!(source_remote),
        Unreadable { reason: Text } = "file" => text!(source_unreadable, reason),
        NotFile = "file" => text!(source_not_file),
        TooLarge { max_bytes: u64 } = "file" => text!(source_too_large, limit = max_bytes >> 20),
        NotUtf8 = "encoding" => text!(source_not_utf8),
        EditNotUtf8 = "save" => text!(source_edit_not_utf8),
        EditsOverlap = "save" => text!(source_edits_overlap),
        BuiltinUnchangeable = "save" => text!(source_builtin_unchangeable),
        Unwritable { reason: Text } = "save" => text!(source_unwritable, reason),
        Undeletable { reason: Text } = "save" => text!(source_undeletable, reason),
        ChangedOutside = "changed-outside" => text!(source_changed_outside),
        /// More consent would lift this refusal.
        InTheWay { obstacle: Obstacle } = "exists" => obstacle.text(),
        Internal = "internal" => text!(source_internal),
    }
}

/// Why a file may not be replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Edited,
    NotSheetPicture,
    NotPicture,
    NotPreset,
    NotMaterial,
    Exists,
}

impl Obstacle {
    fn text(self) -> Text {
        match self {
            Self::Edited => text!(source_edited_in_the_way),
            Self::NotSheetPicture => text!(source_not_sheet_picture),
            Self::NotPicture => text!(source_not_picture),
            Self::NotPreset => text!(source_not_preset),
            Self::NotMaterial => text!(source_not_material),
            Self::Exists => text!(source_exists),
        }
    }
}

pub fn changed_outside(path: &Path) -> Diagnostic {
    SourceProblem::ChangedOutside.error().in_file(path)
}

pub fn unwritable(path: &Path, reason: Text) -> Diagnostic {
    SourceProblem::Unwritable { reason }.error().in_file(path)
}

pub fn write_fault(path: &Path, error: &(dyn Error + 'static)) -> Diagnostic {
    unwritable(path, reason_of(error))
}

pub(super) fn bug() -> Diagnostic {
    SourceProblem::Internal.error().with_help(text!(source_internal_help))
}

/// What the system or a library said. The common errors of a disk are also put in the reader's language.
pub fn reason_of(error: &(dyn Error + 'static)) -> Text {
    let said = error.to_string();
    match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::NotFound | ErrorKind::NotADirectory) => text!(source_said_not_found, said),
        Some(ErrorKind::PermissionDenied) => text!(source_said_denied, said),
        Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => text!(source_said_disk_full, said),
        Some(ErrorKind::ReadOnlyFilesystem) => text!(source_said_read_only_disk, said),
        Some(ErrorKind::InvalidFilename) => text!(source_said_bad_name, said),
        _ => text!(source_said, said),
    }
}
