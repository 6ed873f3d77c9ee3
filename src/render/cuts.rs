//! Draws parts of a frame into other places of a small target, and reads their numbers back.

use image::Rgba32FImage;

use super::draw::begin;
use super::target::Needs;
use super::{Frame, Gpu, Target};
use crate::source::Diagnostic;

/// Of a frame that may be slow, in one submission: few enough that the window and Windows' watchdog both get their turn.
const SLOW_PIXELS_AT_ONCE: u32 = 32_768;
/// However small a cut is, a device runs about this many pixels for it.
const LEAST_PIXELS: u32 = 64;

/// A rectangle of the frame, and where it goes. Both places are counted from the bottom-left.
#[derive(Clone, Copy)]
pub struct Cut {
    pub from: [u32; 2],
    pub to: [u32; 2],
    pub size_px: [u32; 2],
}

impl Gpu {
    /// The target is upright, and zero where nothing was drawn. It has no depth.
    pub fn draw_cuts(&self, frame: &Frame<'_>, size_px: [u32; 2], cuts: &[Cut]) -> Result<Rgba32FImage, Diagnostic> {
        let needs = Needs { kind: frame.target, size_px, on_white: false, depth: false, overrun: frame.has_loops() };
        let [width, height] = frame.canvas_px.map(|side| side as f32);
        let target = self.checked(|| {
            let target = Target::new(self, needs);
            let draws = frame.draws.iter().map(|draw| self.prepare(frame, draw, &target));
            let draws = draws.collect::<Result<Vec<_>, _>>()?;
            for batch in batches(cuts, self.may_be_slow(frame.draws.iter().map(|draw| draw.material.program), size_px))
            {
                if let Some(heeded) = &self.heeded {
                    heeded()?;
                }
                let mut encoder =
                    self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("cuts") });
                if let Some(overrun) = &target.overrun {
                    encoder.copy_buffer_to_buffer(&overrun.flag, 0, &overrun.earlier, 0, None);
                }
                let mut pass = begin(&mut encoder, &target.color, wgpu::LoadOp::Load, None);
                for draw in draws.iter().filter(|draw| draw.vertex_count > 0) {
                    draw.bind(&mut pass);
                    for Cut { from, to, size_px } in &batch {
                        let [left, bottom] = [0, 1].map(|axis| to[axis] as f32 - from[axis] as f32);
                        pass.set_viewport(left, bottom, width, height, 0.0, 1.0);
                        pass.set_scissor_rect(to[0], to[1], size_px[0], size_px[1]);
                        pass.draw(0..draw.vertex_count, 0..1);
                    }
                }
                drop(pass);
                let submission_index = Some(self.submit_commands(encoder));
                // A lost device is reported by the reading.
                self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).ok();
            }
            Ok(target)
        })?;
        self.read(&target)?.wait_for_values()
    }
}

/// The cuts of each submission.
fn batches(cuts: &[Cut], may_be_slow: bool) -> Vec<Vec<Cut>> {
    if !may_be_slow {
        return vec![cuts.into()];
    }
    let (mut batches, mut batch, mut pixels) = (Vec::new(), Vec::new(), 0);
    for &Cut { from, to, size_px: [width, height] } in cuts {
        let rows_at_once = (SLOW_PIXELS_AT_ONCE / width).max(1);
        for row in (0..height).step_by(rows_at_once as usize) {
            if pixels >= SLOW_PIXELS_AT_ONCE / 2 {
                batches.push(std::mem::take(&mut batch));
                pixels = 0;
            }
            let rows = rows_at_once.min(height - row);
            batch.push(Cut { from: [from[0], from[1] + row], to: [to[0], to[1] + row], size_px: [width, rows] });
            pixels += (width * rows).max(LEAST_PIXELS);
        }
    }
    batches.push(batch);
    batches
}
