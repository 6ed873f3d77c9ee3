//! A sprite sheet: the frames in a grid, and the `.plist` by which Creator imports it as an atlas.

use std::io::Write;
use std::path::Path;

use image::RgbaImage;
use serde_json::json;

use super::png::{self, Effort};
use super::{Error, Frames, Output};
use crate::export::ExportProblem;
use crate::source::paths;
use crate::source::save::{Comment, Kind, Target};
use crate::stage::MAX_SIDE_PX;
use crate::words::text;

/// Each frame's edge is repeated around it, so that filtering never reads its neighbour.
const BORDER_PX: u32 = 1;
/// Many phones load no larger texture.
const PHONE_SIDE_PX: u32 = 4096;

#[derive(Clone, Copy)]
struct Grid {
    cell_px: [u32; 2],
    columns: u32,
    rows: u32,
}

impl Grid {
    /// The grid with the shortest longer side, if any fits.
    fn new(frame_px: [u32; 2], frames: usize) -> Option<Self> {
        let cell_px = frame_px.map(|side| side.saturating_add(2 * BORDER_PX));
        let frames = u32::try_from(frames).ok()?;
        (1..=frames.min(MAX_SIDE_PX / cell_px[0]))
            .map(|columns| Self { cell_px, columns, rows: frames.div_ceil(columns) })
            .filter(|grid| grid.rows <= MAX_SIDE_PX / cell_px[1])
            .min_by_key(|grid| (grid.size_px().into_iter().max(), grid.columns * grid.rows))
    }

    fn size_px(self) -> [u32; 2] {
        [self.columns * self.cell_px[0], self.rows * self.cell_px[1]]
    }

    fn cell_top_left(self, frame: u32) -> [u32; 2] {
        [frame % self.columns * self.cell_px[0], frame / self.columns * self.cell_px[1]]
    }
}

/// Nothing if the frames fit no sheet.
pub fn sheet_size_px(frame_px: [u32; 2], frames: usize) -> Option<[u32; 2]> {
    Grid::new(frame_px, frames).map(Grid::size_px)
}

/// The picture comes first, since Creator reads it when it imports the description.
pub(super) fn targets(path: &Path) -> Vec<Target> {
    let picture = Target::new(path.with_extension("png"), Kind::SheetPicture(path.into()));
    vec![picture, Target::new(path, Kind::Generated(Comment::Xml))]
}

pub(super) fn write(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    let ([width, height], count) = (frames.size_px(), frames.timing.frames);
    let grid = Grid::new([width, height], count).ok_or_else(|| {
        let problem = ExportProblem::SheetTooLarge { count, width, height, limit: MAX_SIDE_PX };
        problem.error().in_file(path).with_help(text!(export_smaller_sheet_help))
    })?;
    let picture = path.with_extension("png");
    let mut checksum = crc32fast::Hasher::new();
    output.files.stream(&picture, |file| write_picture(frames, grid, Checksummed { file, checksum: &mut checksum }))?;
    let mut description = Vec::new();
    plist::to_writer_xml(
        &mut description,
        &describe(grid, [width, height], count as u32, &picture, checksum.finalize()),
    )?;
    output.files.put(path, &description)?;
    if let [width, height] = grid.size_px()
        && width.max(height) > PHONE_SIDE_PX
    {
        let problem = ExportProblem::SheetTooLargeForPhones { width, height, limit: PHONE_SIDE_PX };
        output.remarks.push(problem.warning().with_help(text!(export_smaller_sheet_help)));
    }
    Ok(())
}

struct Checksummed<'a, W> {
    file: W,
    checksum: &'a mut crc32fast::Hasher,
}

impl<W: Write> Write for Checksummed<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.checksum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.flush()
    }
}

/// Only one row of cells is in memory at a time.
fn write_picture(frames: &Frames<'_>, grid: Grid, file: impl Write) -> Result<(), Error> {
    let mut writer = png::encoder(file, grid.size_px(), Effort::Balanced).write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut row = RgbaImage::new(grid.size_px()[0], grid.cell_px[1]);
    frames.each(
        |frame, pixels| Ok((frame as u32, with_border(&pixels))),
        |(frame, cell)| {
            image::imageops::replace(&mut row, &cell, grid.cell_top_left(frame)[0].into(), 0);
            if (frame + 1) % grid.columns == 0 || frame + 1 == frames.timing.frames as u32 {
                stream.write_all(&row)?;
                row.fill(0);
            }
            Ok(())
        },
    )?;
    stream.finish()?;
    Ok(writer.finish()?)
}

fn with_border(pixels: &RgbaImage) -> RgbaImage {
    let (width, height) = pixels.dimensions();
    let inside = |at: u32, side: u32| at.saturating_sub(BORDER_PX).min(side - 1);
    RgbaImage::from_fn(width + 2 * BORDER_PX, height + 2 * BORDER_PX, |x, y| {
        pixels[(inside(x, width), inside(y, height))]
    })
}

/// Format 2, which every version of Creator reads.
fn describe(grid: Grid, frame_px: [u32; 2], frames: u32, picture: &Path, checksum: u32) -> serde_json::Value {
    let pair = |[x, y]: [u32; 2]| format!("{{{x},{y}}}");
    let (stem, size) = (paths::stem(picture), pair(frame_px));
    let digits = frames.to_string().len().max(4);
    let entry = |frame: u32| {
        let top_left = pair(grid.cell_top_left(frame).map(|at| at + BORDER_PX));
        let fields = json!({
            "frame": format!("{{{top_left},{size}}}"),
            "offset": pair([0, 0]),
            "rotated": false,
            "sourceColorRect": format!("{{{},{size}}}", pair([0, 0])),
            "sourceSize": size,
        });
        (format!("{stem}_{frame:0digits$}.png"), fields)
    };
    json!({
        "frames": (0..frames).map(entry).collect::<serde_json::Map<_, _>>(),
        "metadata": {
            "format": 2,
            "pictureChecksum": crate::source::save::picture_mark(checksum),
            "realTextureFileName": paths::file_name(picture),
            "size": pair(grid.size_px()),
            "textureFileName": paths::file_name(picture),
        },
    })
}
