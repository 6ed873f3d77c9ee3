//! One numbered PNG for each frame.

use std::path::{Path, PathBuf};

use super::png::{self, Effort};
use super::{Error, Frames, Output};
use crate::export::ExportProblem;
use crate::source::paths;
use crate::source::save::{self, Kind, Target};
use crate::words::text;

/// A file name with `%d` or `%04d` in the place of the frame number.
pub(super) struct Pattern<'a> {
    path: &'a Path,
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Pattern<'a> {
    pub fn of(path: &'a Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 0,
                [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Self { path, before: &name[..at], digits, after })
        })
    }

    fn path(&self, frame: usize) -> PathBuf {
        let Self { path, before, digits, after } = self;
        path.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }
}

/// The path of a sequence, given a place for the frame number if it has none.
pub fn numbered_path(path: &Path) -> PathBuf {
    match Pattern::of(path) {
        Some(_) => path.to_owned(),
        None => path.with_file_name(format!("{}_%04d.png", paths::stem(path))),
    }
}

pub(super) fn targets(path: &Path, frames: usize) -> Vec<Target> {
    let Some(pattern) = Pattern::of(path) else { return Vec::new() };
    (0..frames).map(|frame| Target::new(pattern.path(frame), Kind::Picture)).collect()
}

pub(super) fn write(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    let pattern = Pattern::of(path).ok_or_else(|| save::unwritable(path, text!(export_no_frame_number)))?;
    save::make_folder_for(path)?;
    let write_frame = |frame, pixels| {
        Ok(output.files.stream(&pattern.path(frame), |file| png::encode(file, &pixels, Effort::Fastest))?)
    };
    frames.each(write_frame, Ok)?;
    let next = pattern.path(frames.timing.frames);
    if next.exists() {
        let warning = ExportProblem::LeftoverFrames.warning();
        output.remarks.push(warning.in_file(&next).with_help(text!(export_leftover_frames_help)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_file_name_is_numbered() {
        let seventh = |path: &str| Pattern::of(path.as_ref()).map(|pattern| pattern.path(7));
        assert_eq!(seventh("%d/帧%04d.png"), Some("%d/帧0007.png".into()));
        assert_eq!(seventh("50% faded %d.png"), Some("50% faded 7.png".into()));
        assert_eq!(seventh("%d/my%20dog.png"), None);
    }
}
