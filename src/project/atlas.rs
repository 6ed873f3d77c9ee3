//! A `.plist` atlas, in the four formats that TexturePacker and its kin write for Cocos.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use plist::{Dictionary, Value};

use super::{Meta, natural};
use crate::source::{Diagnostic, Files};

/// The part of a picture that is one sprite frame, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// x, y, width and height from the picture's top-left. The size is that of the upright frame.
    /// Packers sometimes let it hang over the picture's edge.
    pub rect: [i64; 4],
    /// Whether it is stored turned 90 degrees clockwise.
    pub rotated: bool,
    /// For slicing: left, top, right, bottom.
    pub borders: [f32; 4],
    /// The clear space that was trimmed away: left, top, right, bottom.
    pub margins: [f32; 4],
}

#[derive(Debug)]
pub struct Atlas {
    pub path: PathBuf,
    pub picture: PathBuf,
    /// Never empty, and in natural order.
    pub frames: IndexMap<String, Region>,
}

impl Region {
    /// `offset` leads from the centre of the untrimmed frame to the centre of `rect`, with y up.
    pub(super) fn trimmed(rect: [f64; 4], rotated: bool, untrimmed: [f64; 2], offset: [f64; 2]) -> Self {
        let [across, down] = [0, 1].map(|axis| (untrimmed[axis].max(rect[axis + 2]) - rect[axis + 2]) / 2.0);
        let margins = [across + offset[0], down - offset[1], across - offset[0], down + offset[1]];
        Self {
            rect: rect.map(|side| side as i64),
            rotated,
            borders: [0.0; 4],
            margins: margins.map(|side| side as f32),
        }
    }

    /// A rectangle whose margins are the rest of the picture.
    pub fn within(rect: [u32; 4], [picture_width, picture_height]: [u32; 2]) -> Self {
        let [x, y, width, height] = rect.map(|side| side as f32);
        Self {
            rect: rect.map(i64::from),
            margins: [x, y, picture_width as f32 - x - width, picture_height as f32 - y - height],
            ..Self::default()
        }
    }

    /// Whether it has pixels, and all of them lie in a picture of this size.
    pub fn fits(&self, size_px: [u32; 2]) -> bool {
        self.extents()
            .iter()
            .zip(size_px)
            .all(|(extent, side)| !extent.is_empty() && extent.start >= 0 && extent.end <= side.into())
    }

    /// Whether any of its pixels lies in a picture of this size.
    pub fn overlaps(&self, size_px: [u32; 2]) -> bool {
        self.extents().iter().zip(size_px).all(|(extent, side)| extent.start.max(0) < extent.end.min(side.into()))
    }

    /// The columns and the rows of the picture that it covers.
    fn extents(&self) -> [Range<i64>; 2] {
        let [x, y, width, height] = self.rect;
        let (across, down) = if self.rotated { (height, width) } else { (width, height) };
        [x..x.saturating_add(across), y..y.saturating_add(down)]
    }
}

impl Atlas {
    /// Borders come from the atlas's `.meta`.
    pub fn load(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let file = files.text(path)?;
        let fault = |message: String| Diagnostic::error("atlas", message).in_file(path);
        if file.text.starts_with("bplist") {
            return Err(fault("this is a binary .plist, which Creator cannot import".into())
                .with_help("export the atlas again as text, or run `plutil -convert xml1` on it"));
        }
        let plist = Value::from_reader_xml(file.text.as_bytes()).map_err(|error| {
            let fault = fault("this atlas cannot be read: it is not a whole XML property list".into());
            match offset_in(&error).filter(|_| file.text.trim_start().starts_with('<')) {
                Some(offset) => fault.at(&file.span(offset..offset + 1)),
                None => fault,
            }
        })?;
        let section = |name: &str| plist.as_dictionary()?.get(name)?.as_dictionary();
        let listed = section("frames").filter(|frames| !frames.is_empty()).ok_or_else(|| {
            fault("this .plist is not an atlas: it lists no frames".into())
                .with_help("particle systems are .plist files too")
        })?;
        let mut frames = IndexMap::new();
        for (name, frame) in listed {
            let region = frame.as_dictionary().and_then(region).ok_or_else(|| {
                let fault = fault(format!("the frame \"{name}\" has no readable rectangle"));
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
                // Creator keeps no `/` in a name, and 3.x drops the extension.
                let name = name.replace('/', "-");
                let own = borders.get(name.as_str()).or_else(|| borders.get(without_extension(&name)));
                region.borders = own.copied().unwrap_or_default();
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

    /// A frame's place in [`Self::frames`], by its name with or without the extension.
    pub fn position(&self, name: &str) -> Result<usize, Diagnostic> {
        let by_stem = || self.frames.keys().position(|own| without_extension(own) == name);
        self.frames.get_index_of(name).or_else(by_stem).ok_or_else(|| {
            let stems = || self.frames.keys().map(|own| without_extension(own));
            let some: Vec<_> = stems().take(5).chain((self.frames.len() > 5).then_some("...")).collect();
            Diagnostic::error("atlas", format!("this atlas has no frame \"{name}\""))
                .in_file(&self.path)
                .with_help(format!("it has {}", some.join(", ")))
                .suggesting(without_extension(name), stems())
        })
    }
}

fn without_extension(name: &str) -> &str {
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
    is_sound.then(|| Region::trimmed(rect, rotated, untrimmed.unwrap_or_default(), offset.unwrap_or_default()))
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
