//! The one rule for every write: nothing of the user's is replaced unasked.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use serde_json::Value;

use super::faults::{Obstacle, SourceProblem, changed_outside, unwritable};
use super::paths::EFFECT_EXTENSIONS;
use super::stamp::{self, Comment};
use super::{Diagnostic, disk};
use crate::words::text;

/// Enough to hold the signature of any picture.
const SIGNATURE_BYTES: u64 = 16;

/// A file that is about to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub path: PathBuf,
    pub kind: Kind,
}

/// What is written, which decides what it may replace.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Picture,
    Preset,
    Material,
    /// Text that is stamped as ours when it is written, and stays ours until someone edits it.
    Generated(Comment),
    /// It is ours only while the sheet's description, at this path, is.
    SheetPicture(PathBuf),
    /// A copy or a `.meta`, which has no claim to a name that is taken.
    New,
    /// The next version of a file that held these bytes when it was read. No consent lets it undo a change made since.
    Revision(Vec<u8>),
    /// A file in spritefx's own folder.
    Private,
}

/// What the user has agreed to lose.
#[derive(Clone, Debug, PartialEq)]
pub enum Consent {
    /// A command was told where to write: a picture, a preset or a material may replace another of its kind.
    Renew,
    /// `--force`.
    Force,
    /// The window asked about these files, or the system's dialog did.
    Files(BTreeSet<PathBuf>),
}

impl Consent {
    pub const NONE: Self = Self::Files(BTreeSet::new());

    pub fn covers(&self, path: &Path) -> bool {
        match self {
            Self::Renew => false,
            Self::Force => true,
            Self::Files(files) => files.contains(path) || files.contains(&super::paths::absolute(path)),
        }
    }
}

impl Target {
    pub fn new(path: impl Into<PathBuf>, kind: Kind) -> Self {
        Self { path: path.into(), kind }
    }

    /// Judges by what the file holds now, through any links, and never by its name.
    pub fn judge(&self, consent: &Consent) -> Result<(), Diagnostic> {
        let path = &self.path;
        if path.symlink_metadata().is_err() {
            return Ok(());
        }
        let metadata = path.metadata().ok();
        if metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Err(unwritable(path, text!(source_is_folder)));
        }
        let is_empty = metadata.is_some_and(|metadata| metadata.len() == 0);
        let renews = *consent == Consent::Renew;
        let obstacle = match &self.kind {
            Kind::Revision(old) if disk::undecoded(path)? != *old => {
                return Err(changed_outside(path));
            }
            Kind::Revision(_) | Kind::Private => return Ok(()),
            _ if is_empty || consent.covers(path) => return Ok(()),
            Kind::Generated(comment) if is_our_output(path, *comment) => return Ok(()),
            Kind::SheetPicture(sheet) if is_our_output(sheet, Comment::Xml) && is_described_by(path, sheet) => {
                return Ok(());
            }
            Kind::Picture if renews && is_picture(path) => return Ok(()),
            Kind::Preset if renews && is_preset(path) => return Ok(()),
            Kind::Material if renews && json_in(path)["__type__"] == "cc.Material" => return Ok(()),
            Kind::Generated(_) => Obstacle::Edited,
            Kind::SheetPicture(_) => Obstacle::NotSheetPicture,
            Kind::Picture if renews => Obstacle::NotPicture,
            Kind::Preset if renews => Obstacle::NotPreset,
            Kind::Material if renews => Obstacle::NotMaterial,
            Kind::Picture | Kind::Preset | Kind::Material | Kind::New => Obstacle::Exists,
        };
        let help = if renews { text!(source_in_the_way_force_help) } else { text!(source_in_the_way_help) };
        Err(SourceProblem::InTheWay { obstacle }.error().in_file(path).with_help(help))
    }
}

/// Only the formats whose signatures no text could start with.
fn is_picture(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SIGNATURE_BYTES).read_to_end(&mut start));
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Jpeg];
    read.is_ok() && image::guess_format(&start).is_ok_and(|format| formats.contains(&format))
}

fn is_preset(path: &Path) -> bool {
    let json = json_in(path);
    json["version"].as_f64() == Some(1.0)
        && json["effect"].as_str().is_some_and(|effect| may_be_effect(effect.as_ref()))
}

/// A game's own data may have a version and an "effect" too.
fn may_be_effect(path: &Path) -> bool {
    super::builtin::name(path).is_some() || EFFECT_EXTENSIONS.contains(&super::paths::extension(path).as_str())
}

/// A sheet's description holds the checksum of the picture that was written with it.
fn is_described_by(picture: &Path, sheet: &Path) -> bool {
    let (Ok(pixels), Ok(description)) = (std::fs::read(picture), std::fs::read_to_string(sheet)) else { return false };
    description.contains(&picture_mark(crc32fast::hash(&pixels)))
}

pub fn picture_mark(checksum: u32) -> String {
    format!("crc32:{checksum:08x}")
}

/// Null if the file holds none.
fn json_in(path: &Path) -> Value {
    let Ok(file) = disk::text(path) else { return Value::Null };
    serde_json::from_str(&file.text).unwrap_or_default()
}

fn is_our_output(path: &Path, comment: Comment) -> bool {
    // The description of a sheet with the most frames is larger than any text that is otherwise read.
    let file = disk::text_within(path, 4 * disk::MAX_TEXT_BYTES);
    file.is_ok_and(|file| stamp::is_intact(&file.text, comment))
}
