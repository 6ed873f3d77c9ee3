//! Loads the scene, off the window's thread.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::document::load_world_showing;
use crate::live::Reloads;
use crate::render::Gpu;
use crate::source::{Diagnostic, Workspace, on_large_stack};
use crate::stage::ImageCache;
use crate::ui::Session;
use crate::world::{World, WorldShot};

#[derive(Clone, Default)]
pub struct Order {
    pub path: PathBuf,
    /// A node to show although the scene hides it.
    pub woken: Option<usize>,
}

pub struct WorldLoader {
    workspace: Workspace,
    gpu: Gpu,
    /// Freeing thousands of nodes takes longer than a frame, so this thread stays the last owner of the two newest.
    recent: [Option<Arc<World>>; 2],
}

impl WorldLoader {
    pub fn new(session: &Session) -> Self {
        Self { workspace: session.workspace.clone(), gpu: session.gpu.clone(), recent: [None, None] }
    }
}

impl Reloads for WorldLoader {
    type Order = Order;
    /// With the files that were read.
    type Outcome = Result<(Arc<World>, Vec<PathBuf>), Diagnostic>;

    fn reload(&mut self, Order { path, woken }: &Order, changed: &[PathBuf]) -> (Self::Outcome, BTreeSet<PathBuf>) {
        for path in changed {
            self.workspace.cache::<ImageCache>().forget(path);
        }
        let files = self.workspace.files();
        let load = || {
            let world = load_world_showing(path, None, woken.as_slice(), &files)?;
            // Pipelines are built and pictures sent to the device here, so that the window's first frame has them.
            self.gpu.try_out(&WorldShot { world: &world, time_secs: 0.0, background: None, trial: None })?;
            Ok(Arc::new(world))
        };
        let outcome = on_large_stack(load).flatten().map_err(|fault| fault.in_file(path));
        if let Ok(world) = &outcome {
            self.recent = [Some(world.clone()), self.recent[0].take()];
        }
        (outcome.map(|world| (world, Vec::from_iter(files.wanted()))), files.wanted())
    }
}
