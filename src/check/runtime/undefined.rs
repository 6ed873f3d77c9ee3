//! The undefined results that reach the picture at some moment.

use std::sync::Arc;

use super::probe::Probe;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, sort_and_dedup};
use crate::trace::{Code, Detector};

/// The shot's own time plays no part.
pub fn detect(gpu: &Gpu, shot: &Shot<'_>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let detector = Detector::new(Arc::new(Code::of(shot.scene)))?;
    let mut probes = vec![Probe::new(gpu, shot)];
    // The test texture is opaque, which hides what a division by alpha does.
    if shot.stage.sprite.is_none() {
        probes.push(probes[0].on_smooth_sprite());
    }
    let mut found = Vec::new();
    for probe in &probes {
        for &time_secs in probe.moments_secs() {
            found.extend(detector.search(gpu, &probe.shot(time_secs))?.found);
        }
    }
    sort_and_dedup(&mut found);
    Ok(found)
}
