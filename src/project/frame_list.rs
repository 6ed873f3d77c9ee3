//! The frames that a sprite's file offers: an atlas's, a clip's, or those of the files that are numbered like it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::atlas::without_extension;
use super::{AssetKind, Atlas, ProjectProblem, Region, Timing, natural};
use crate::source::{Diagnostic, builtin, paths};
use crate::words::text;

/// How many names the cure for a wrong one lists.
const NAMES_SHOWN: usize = 5;

#[derive(Debug)]
pub struct FrameList {
    /// The sprite's file.
    pub path: PathBuf,
    /// Never empty. A clip's are in the order that they first show, and the rest in natural order.
    pub frames: IndexMap<String, FrameSource>,
    /// A clip's own.
    pub timing: Option<Timing>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FrameSource {
    pub picture: PathBuf,
    /// Nothing for the picture as its `.meta` trims it.
    pub region: Option<Region>,
}

impl FrameSource {
    pub fn whole(picture: PathBuf) -> Self {
        Self { picture, region: None }
    }
}

impl From<Atlas> for FrameList {
    fn from(Atlas { path, picture, frames }: Atlas) -> Self {
        let source = |region: Region| FrameSource { picture: picture.clone(), region: Some(region) };
        Self { path, frames: frames.into_iter().map(|(name, region)| (name, source(region))).collect(), timing: None }
    }
}

impl FrameList {
    /// A picture and the others of its folder whose names differ only in their last number. Nothing if it is alone.
    pub fn numbered(picture: &Path) -> Option<Self> {
        let own_name = paths::file_name(picture);
        if last_number(&own_name).is_none() || builtin::name(picture).is_some() || !picture.is_file() {
            return None;
        }
        let (wanted, mut frames) = (family(&own_name), IndexMap::new());
        for entry in picture.parent()?.read_dir().ok()?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if last_number(&name).is_some() && family(&name) == wanted {
                frames.insert(name, FrameSource::whole(entry.path()));
            }
        }
        frames.sort_by_cached_key(|name, _| (natural::sort_key(name), name.clone()));
        (frames.len() > 1).then(|| Self { path: picture.to_owned(), frames, timing: None })
    }

    pub fn is_numbered(&self) -> bool {
        AssetKind::of(&self.path) == Some(AssetKind::Image)
    }

    /// Where the frame after each numbered picture would be, so that a new one is noticed.
    pub fn next_pictures(&self) -> impl Iterator<Item = PathBuf> {
        self.frames.keys().filter_map(|name| {
            let (digits, mut next) = (last_number(name)?, name.clone());
            let number = name[digits.clone()].parse::<u64>().ok()?.checked_add(1)?;
            next.replace_range(digits.clone(), &format!("{number:0width$}", width = digits.len()));
            Some(self.path.with_file_name(next))
        })
    }

    /// The place of the frame that shows when none is named: a numbered picture's own, or else the first.
    pub fn usual(&self) -> usize {
        let own_name = paths::file_name(&self.path);
        let alike = || self.frames.keys().position(|name| name.eq_ignore_ascii_case(&own_name));
        self.frames.get_index_of(&own_name).or_else(alike).unwrap_or(0)
    }

    /// The names that differ from this frame's only in their last number, such as `walk_1` to `walk_8`.
    pub fn kin(&self, position: usize) -> impl DoubleEndedIterator<Item = &String> {
        let wanted = self.frames.get_index(position).map(|(name, _)| family(name));
        self.frames.keys().filter(move |name| Some(family(name)) == wanted)
    }

    /// A frame's place in [`Self::frames`], by its name with or without the extension.
    pub fn position(&self, name: &str) -> Result<usize, Diagnostic> {
        let stems = || self.frames.keys().map(|frame| without_extension(frame));
        if let Some(position) = self.frames.get_index_of(name).or_else(|| stems().position(|stem| stem == name)) {
            return Ok(position);
        }
        let mut names: Vec<&str> = stems().take(NAMES_SHOWN).collect();
        if self.frames.len() > NAMES_SHOWN {
            names.push("...");
        }
        let fault = ProjectProblem::NoSuchFrame { name: name.into() }.error().in_file(&self.path);
        Err(fault.with_help(text!(project_no_such_frame_help, names)).suggesting(without_extension(name), stems()))
    }
}

fn last_number(name: &str) -> Option<Range<usize>> {
    let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
    Some(name[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len()..end)
}

/// What comes before and after the last number, in any letter case.
fn family(name: &str) -> [String; 2] {
    let digits = last_number(name).unwrap_or(name.len()..name.len());
    [&name[..digits.start], &name[digits.end..]].map(str::to_lowercase)
}
