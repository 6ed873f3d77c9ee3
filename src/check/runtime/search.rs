//! The one search for all that only drawing shows, for the commands and the window.

use super::blank::blank;
use super::probe::Probe;
use super::{Flaw, Hazard, detect, follow, undefined};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::stage::Sprite;

#[derive(Default)]
pub struct Search {
    pub found: Vec<Diagnostic>,
    /// Why it ended early. What it had found by then stands.
    pub fault: Option<Diagnostic>,
}

impl Search {
    /// The shot's own time plays no part. To limit or cancel the search, give it a [`Gpu::heeding`].
    pub fn run(gpu: &Gpu, shot: &Shot<'_>) -> Self {
        let mut found = Vec::new();
        let fault = look(gpu, shot, &mut found).err();
        Self { found, fault }
    }

    /// The sprites that it packs. Unless they are held, each search fills and uploads their atlases of 16 MB, several times over.
    pub fn packed_sprites(gpu: &Gpu, shot: &Shot<'_>) -> Vec<Sprite> {
        Probe::new(gpu, shot).packed_sprites()
    }

    /// What was found, if the search ran to its end.
    pub fn whole(self) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.fault.map_or(Ok(self.found), Err)
    }
}

fn look(gpu: &Gpu, shot: &Shot<'_>, found: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let passes = follow(shot);
    for hazard in Hazard::ALL {
        found.extend(detect(gpu, shot, hazard)?.map(|finding| finding.diagnostic(shot.scene, &passes)));
    }
    found.extend(undefined::detect(gpu, shot)?);
    for flaw in Flaw::ALL {
        found.extend(flaw.detect(gpu, shot, &passes)?);
    }
    found.extend(Probe::unless_hung(blank(gpu, shot, Probe::new(gpu, shot).moments_secs()))?.flatten());
    Ok(())
}
