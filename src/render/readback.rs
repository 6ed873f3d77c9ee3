//! Brings a drawn frame back from the device as an upright picture with straight alpha.

use std::sync::{Arc, OnceLock};

use image::{DynamicImage, Rgba32FImage, RgbaImage};

use super::{DrawSource, Gpu, Gradual, RenderProblem, Target, TargetKind};
use crate::source::Diagnostic;
use crate::words::text;

/// How far, of 255, a transparent picture may be from the preview before it counts as inexact.
const TOLERANCE: u8 = 3;
const FLAG_BYTES: u64 = 4;
/// Room for the flags of more render textures than a scene may have. It keeps the rows aligned.
const FLAGS_BYTES: u64 = 2 * wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as u64;

#[derive(Clone, Debug)]
pub struct Picture {
    pub pixels: RgbaImage,
    /// Whether laying it over any background gives what the effect draws there. Additive and multiply blending do not.
    pub is_exact: bool,
}

/// A copy that is under way. Later frames can be drawn meanwhile.
pub struct PendingPicture {
    gpu: Gpu,
    /// The overrun flags, the colour rows, then any rows drawn on white.
    buffer: wgpu::Buffer,
    kind: TargetKind,
    size_px: [u32; 2],
    has_on_white: bool,
    submission: wgpu::SubmissionIndex,
    mapped: Arc<OnceLock<bool>>,
}

impl Gpu {
    pub fn picture(&self, source: &impl DrawSource) -> Result<Picture, Diagnostic> {
        self.read(&self.draw_gradually(source, &mut Gradual::new(None), || Ok(()))?)?.wait()
    }

    pub fn read(&self, target: &Target) -> Result<PendingPicture, Diagnostic> {
        self.read_part(target, [0, 0], target.size_px())
    }

    /// `top_left` is in pixels from the picture's top-left.
    pub fn read_part(
        &self,
        target: &Target,
        top_left: [u32; 2],
        size_px: [u32; 2],
    ) -> Result<PendingPicture, Diagnostic> {
        self.checked(|| {
            let views: Vec<_> = [&target.color].into_iter().chain(&target.on_white).collect();
            let plane = u64::from(stride(size_px, target.kind)) * u64::from(size_px[1]);
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("read-back"),
                size: FLAGS_BYTES + plane * views.len() as u64,
                usage,
                mapped_at_creation: false,
            });
            let mut encoder =
                self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read-back") });
            for (index, flag) in (0..FLAGS_BYTES / FLAG_BYTES).zip(target.overrun_flags()) {
                encoder.copy_buffer_to_buffer(flag, 0, &buffer, index * FLAG_BYTES, FLAG_BYTES);
            }
            for (index, view) in (0..).zip(&views) {
                let origin = wgpu::Origin3d {
                    x: top_left[0],
                    y: target.size_px()[1].saturating_sub(top_left[1] + size_px[1]),
                    z: 0,
                };
                let layout = wgpu::TexelCopyBufferLayout {
                    offset: FLAGS_BYTES + plane * index,
                    bytes_per_row: Some(stride(size_px, target.kind)),
                    rows_per_image: None,
                };
                let size = wgpu::Extent3d { width: size_px[0], height: size_px[1], depth_or_array_layers: 1 };
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                    wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                    size,
                );
            }
            let mapped = Arc::new(OnceLock::new());
            let report = mapped.clone();
            encoder
                .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| _ = report.set(result.is_ok()));
            let submission = self.submit_commands(encoder);
            Ok(PendingPicture {
                gpu: self.clone(),
                buffer,
                kind: target.kind,
                size_px,
                has_on_white: target.on_white.is_some(),
                submission,
                mapped,
            })
        })
    }
}

impl PendingPicture {
    /// Whether [`Self::wait`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.gpu.device.poll(wgpu::PollType::Poll).is_err() || self.mapped.get().is_some()
    }

    /// Whether it arrived. If not, [`Self::wait`] says why.
    pub fn await_arrival(&self) -> bool {
        let until_done = wgpu::PollType::Wait { submission_index: Some(self.submission.clone()), timeout: None };
        if self.mapped.get().is_none() && self.gpu.device.poll(until_done).is_err() {
            return false;
        }
        // Another thread's poll may be the one that runs the callback.
        *self.mapped.wait()
    }

    pub fn wait(self) -> Result<Picture, Diagnostic> {
        if self.kind != TargetKind::Screen {
            return Ok(Picture { pixels: DynamicImage::from(self.wait_for_values()?).into_rgba8(), is_exact: true });
        }
        let bytes = self.mapped_bytes()?;
        let rows: Vec<&[[u8; 4]]> = self.rows(&bytes).map(|row| row.as_chunks().0).collect();
        let (color, on_white) = rows.split_at(self.size_px[1] as usize);
        Ok(straight_picture(color, self.has_on_white.then_some(on_white), self.size_px))
    }

    /// The numbers that the target holds, upright, with bytes as 0 to 1.
    pub fn wait_for_values(self) -> Result<Rgba32FImage, Diagnostic> {
        let bytes = self.mapped_bytes()?;
        let [width, height] = self.size_px;
        let mut values: Vec<f32> = Vec::new();
        for row in self.rows(&bytes).take(height as usize).rev() {
            if self.kind == TargetKind::FloatTexture {
                values.extend(row.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
            } else {
                values.extend(row.iter().map(|byte| f32::from(*byte) / 255.0));
            }
        }
        Ok(Rgba32FImage::from_raw(width, height, values).unwrap_or_default())
    }

    /// From the bottom up, without their padding.
    fn rows<'a>(&self, bytes: &'a [u8]) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator + use<'a> {
        let length = (self.size_px[0] * pixel_bytes(self.kind)) as usize;
        bytes[FLAGS_BYTES as usize..].chunks(stride(self.size_px, self.kind) as usize).map(move |row| &row[..length])
    }

    fn mapped_bytes(&self) -> Result<wgpu::BufferView, Diagnostic> {
        let failed = || self.gpu.lost().unwrap_or_else(|| RenderProblem::NotHandedBack.error());
        if !self.await_arrival() {
            return Err(failed());
        }
        let bytes = self.buffer.get_mapped_range(..).map_err(|_| failed())?;
        if bytes[..FLAGS_BYTES as usize].iter().any(|byte| *byte != 0) {
            return Err(RenderProblem::EndlessLoop.error().with_help(text!(render_endless_loop_help)));
        }
        Ok(bytes)
    }
}

fn pixel_bytes(kind: TargetKind) -> u32 {
    kind.format().block_copy_size(None).unwrap_or_default()
}

fn stride([width, _]: [u32; 2], kind: TargetKind) -> u32 {
    (width * pixel_bytes(kind)).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// The rows run from the bottom up.
fn straight_picture(color: &[&[[u8; 4]]], on_white: Option<&[&[[u8; 4]]]>, [width, height]: [u32; 2]) -> Picture {
    let mut picture = Picture { pixels: RgbaImage::new(width, height), is_exact: true };
    for (y, output) in picture.pixels.as_chunks_mut().0.chunks_mut(width as usize).rev().enumerate() {
        // Most rows are opaque, and this form of the test and the copy is one that the compiler vectorises.
        if on_white.is_none() && color[y].iter().fold(0, |any, pixel| any | pixel[3]) == 0 {
            for (output, pixel) in output.iter_mut().zip(color[y]) {
                *output = (u32::from_le_bytes(*pixel) | 0xff00_0000).to_le_bytes();
            }
            continue;
        }
        for (x, output) in output.iter_mut().enumerate() {
            let pixel = color[y][x];
            let transmittance = match on_white {
                Some(on_white) => [0, 1, 2].map(|channel| on_white[y][x][channel].saturating_sub(pixel[channel])),
                None => [pixel[3]; 3],
            };
            let is_exact;
            (*output, is_exact) = straighten([pixel[0], pixel[1], pixel[2]], transmittance);
            picture.is_exact &= is_exact;
        }
    }
    picture
}

/// The straight-alpha pixel that comes nearest to `color + behind * transmittance`, and whether it is near enough.
fn straighten(color: [u8; 3], transmittance: [u8; 3]) -> ([u8; 4], bool) {
    let spread = |[a, b, c]: [u8; 3]| (a.min(b).min(c), a.max(b).max(c));
    let (least, most) = spread(transmittance);
    // Light that is added, not laid over, still needs some alpha to be seen.
    let alpha = (255 - least).max(spread(color).1);
    let is_exact = alpha - (255 - most) <= TOLERANCE;
    if alpha == 0 {
        return ([0; 4], is_exact);
    }
    let scale = (255 << 16) / u32::from(alpha);
    let [red, green, blue] = color.map(|channel| ((u32::from(channel) * scale + (1 << 15)) >> 16) as u8);
    ([red, green, blue, alpha], is_exact)
}
