//! What is compiled and worked out once for a set of programs.

use std::sync::{Arc, OnceLock};

use crate::check::runtime::{LineCosts, Shares};
use crate::document::Loaded;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::trace::{Code, Detector, Listing, Marks, PassReading, Reader, Steps};

pub struct Analysis {
    pub reader: Reader,
    pub listing: Listing,
    pub costs: LineCosts,
    detector: OnceLock<Result<Detector, Diagnostic>>,
    /// Keeps it open, with the pipelines that it has built.
    _device: Gpu,
}

/// One pixel.
pub struct Reading {
    pub passes: Vec<PassReading>,
    pub shares: Shares,
}

impl Analysis {
    pub fn new(gpu: &Gpu, shot: &Shot<'_>, loaded: &Loaded) -> Result<Self, Diagnostic> {
        let reader = Reader::new(Arc::new(Code::of(shot.scene)))?;
        reader.warm_up(gpu, shot);
        let listing = Listing::new(&reader, loaded.own_effects().into_iter().map(Arc::as_ref));
        Ok(Self { costs: LineCosts::new(&reader), listing, reader, detector: OnceLock::new(), _device: gpu.clone() })
    }

    pub fn read(&self, gpu: &Gpu, shot: &Shot<'_>, pixel: [u32; 2], steps: &Steps) -> Result<Reading, Diagnostic> {
        let passes = self.reader.read(gpu, shot, pixel, steps)?;
        Ok(Reading { shares: self.costs.shares(&passes), passes })
    }

    pub fn marks(&self, gpu: &Gpu, shot: &Shot<'_>) -> Result<Marks, Diagnostic> {
        let detector = self.detector.get_or_init(|| Detector::new(self.reader.code.clone()));
        detector.as_ref().map_err(Diagnostic::clone)?.search(gpu, shot)
    }
}
