//! A `.plist` atlas, in the four formats that TexturePacker and its kin write for Cocos.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use plist::{Dictionary, Value};

use super::{Meta, ProjectProblem, Region, natural};
use crate::source::{Diagnostic, Files};
use crate::words::text;

#[derive(Debug)]
pub struct Atlas {
    pub path: PathBuf,
    pub picture: PathBuf,
    /// Never empty, and in natural order.
    pub frames: IndexMap<String, Region>,
}

impl Atlas {
    /// Borders come from the atlas's `.meta`.
    pub fn load(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let file = files.text(path)?;
        let fault = |problem: ProjectProblem| problem.error().in_file(path);
        if file.text.starts_with("bplist") {
            return Err(fault(ProjectProblem::BinaryAtlas).with_help(text!(project_binary_atlas_help)));
        }
        let plist = Value::from_reader_xml(file.text.as_bytes()).map_err(|error| {
            let fault = fault(ProjectProblem::UnreadableAtlas);
            match offset_in(&error) {
                Some(offset) if file.text.trim_start().starts_with('<') => fault.at(&file.span(offset..offset + 1)),
                _ => fault,
            }
        })?;
        let section = |name: &str| plist.as_dictionary()?.get(name)?.as_dictionary();
        let listed = section("frames")
            .filter(|frames| !frames.is_empty())
            .ok_or_else(|| fault(ProjectProblem::NoFrames).with_help(text!(project_no_frames_help)))?;
        let mut frames = IndexMap::new();
        for (name, frame) in listed {
            let region = frame.as_dictionary().and_then(region).ok_or_else(|| {
                let fault = fault(ProjectProblem::UnreadableFrame { name: name.clone() });
                match file.text.find(&format!(">{name}<")) {
                    Some(at) => fault.at(&file.span(at + 1..at + 1 + name.len())),
                    None => fault,
                }
            })?;
            frames.insert(name.clone(), region);
        }
        frames.sort_by_cached_key(|name, _| natural::sort_key(name));
        if let Some(meta) = Meta::of(path, files)? {
            let borders = meta.borders_by_frame();
            for (name, region) in &mut frames {
                region.borders = Self::imported(name, &borders).unwrap_or_default();
            }
        }
        let named = |key: &str| section("metadata")?.get(key)?.as_string().filter(|name| !name.is_empty());
        let stated = named("realTextureFileName").or_else(|| named("textureFileName"));
        let beside = path.with_extension("png");
        // Creator takes the picture's name, and drops any folder before it.
        let picture = stated
            .and_then(|name| name.rsplit(['/', '\\']).next())
            .map(|name| path.with_file_name(name))
            .filter(|stated| files.exists(stated) || !files.exists(&beside))
            .unwrap_or(beside);
        Ok(Self { path: path.to_owned(), picture, frames })
    }

    /// What a `.meta` lists for the frame of this name. Creator keeps no `/` in a name, and 3.x drops the extension.
    pub(super) fn imported<T: Copy>(name: &str, by_name: &HashMap<&str, T>) -> Option<T> {
        let name = name.replace('/', "-");
        by_name.get(name.as_str()).or_else(|| by_name.get(without_extension(&name))).copied()
    }
}

pub(super) fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The formats share no key for the rectangle, so a frame says by itself which one it is in.
fn region(frame: &Dictionary) -> Option<Region> {
    let first = |keys: [&str; 2]| keys.iter().find_map(|key| frame.get(key));
    let number = |key: &str| {
        let value = frame.get(key)?;
        value.as_real().or(value.as_signed_integer().map(|whole| whole as f64)).filter(|number| number.is_finite())
    };
    let pair = |keys: [&str; 2]| Some([number(keys[0])?, number(keys[1])?]);
    let rect = match first(["textureRect", "frame"]) {
        Some(rect) => braced(rect)?,
        None => [number("x")?, number("y")?, number("width")?, number("height")?],
    };
    let untrimmed = first(["spriteSourceSize", "sourceSize"])
        .and_then(braced)
        .or_else(|| pair(["originalWidth", "originalHeight"]));
    let offset = first(["spriteOffset", "offset"]).and_then(braced).or_else(|| pair(["offsetX", "offsetY"]));
    let rotated = first(["textureRotated", "rotated"]).and_then(Value::as_boolean).unwrap_or(false);
    let is_sound = rect.iter().all(|number| number.abs() <= u32::MAX.into()) && rect[2] >= 0.0 && rect[3] >= 0.0;
    if !is_sound {
        return None;
    }
    Some(Region::trimmed(rect, rotated, untrimmed.unwrap_or_default(), offset.unwrap_or_default()))
}

/// The numbers of `{1,2}` or `{{1,2},{3,4}}`.
fn braced<const COUNT: usize>(value: &Value) -> Option<[f64; COUNT]> {
    let number = |text: &str| {
        text.trim_matches(|c: char| c.is_whitespace() || "{}".contains(c))
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    };
    value.as_string()?.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The library gives the byte only in its message, as "(offset 12)".
fn offset_in(error: &plist::Error) -> Option<usize> {
    error.to_string().rsplit_once("offset ")?.1.trim_end_matches(')').parse().ok()
}
