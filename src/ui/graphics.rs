//! Opens the window's device, and steers round a back end that the last start died in.
//!
//! While a driver starts, a file named after its back end exists and is locked. One that exists and is not locked was
//! left by a process that died.
#![expect(clippy::disallowed_methods, reason = "the markers are empty, and in spritefx's own folder")]

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use egui_wgpu::{WgpuSetup, WgpuSetupCreateNew, WgpuSetupExisting};

use super::problem::WindowProblem;
use crate::render::{Backend, Gpu};
use crate::source::{Diagnostic, lock};
use crate::words::text;

/// The time until the window has shown a frame. If the process ends within it, the next start takes that for a crash.
#[derive(Clone)]
pub struct Start {
    folder: PathBuf,
    marker: Arc<Mutex<Option<(PathBuf, File)>>>,
    /// The back end that was opened in place of one that died.
    substitute: Arc<OnceLock<Backend>>,
}

pub struct Opened {
    pub setup: WgpuSetup,
    /// The device that the window will have, unless that can only be opened together with it.
    pub gpu: Option<Gpu>,
    /// Why this is not the back end that was expected.
    pub remark: Option<Diagnostic>,
}

impl Opened {
    fn new(backend: Backend, gpu: Gpu, remark: Option<Diagnostic>) -> Self {
        if backend == Backend::Gl {
            // To draw in a window, OpenGL must start together with it.
            let setup = WgpuSetup::CreateNew(WgpuSetupCreateNew {
                instance_descriptor: backend.instance_descriptor(),
                device_descriptor: Arc::new(Gpu::device_descriptor),
                ..WgpuSetupCreateNew::without_display_handle()
            });
            return Self { setup, gpu: None, remark };
        }
        let Gpu { instance, adapter, device, queue, .. } = gpu.clone();
        let setup = WgpuSetup::Existing(WgpuSetupExisting { instance, adapter, device, queue });
        Self { setup, gpu: Some(gpu), remark }
    }
}

impl Start {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.join("starting"), marker: Arc::default(), substitute: Arc::default() }
    }

    pub fn open_device(&self, preferred: Option<Backend>) -> Result<Opened, Diagnostic> {
        if let Some(named) = Backend::from_environment() {
            let (backend, gpu) = Gpu::best_of(&named, &mut |_| {})?;
            return Ok(Opened::new(backend, gpu, None));
        }
        let died = self.died();
        let [chosen, others, last_resort] = groups(Backend::OF_THIS_SYSTEM, preferred, &died);
        let open = |backends: &[Backend]| Gpu::best_of(backends, &mut |backend| self.enter(backend));
        let opened = open(&chosen).or_else(|_| open(&others)).or_else(|fault| open(&last_resort).map_err(|_| fault));
        let (backend, gpu) = opened.inspect_err(|_| self.withdraw())?;
        if !died.is_empty() && !died.contains(&backend) {
            self.substitute.set(backend).ok();
        }
        Ok(Opened::new(backend, gpu, remark(backend, preferred, &died)))
    }

    /// Call it on every frame. The second shows that the driver survived the first, and only then does a substitute
    /// become the preference, so that the crash does not come back.
    pub fn note_frame(&self, ctx: &egui::Context, preferred: &mut Option<Backend>) {
        if lock(&self.marker).is_none() {
            return;
        }
        if ctx.cumulative_frame_nr() == 0 {
            return ctx.request_repaint();
        }
        self.succeed();
        *preferred = self.substitute.get().copied().or(*preferred);
    }

    /// Earlier deaths are forgotten too.
    pub fn succeed(&self) {
        self.withdraw();
        for backend in self.died() {
            std::fs::remove_file(self.marker_of(backend)).ok();
        }
    }

    /// For a start that failed through no fault of the driver's.
    pub fn withdraw(&self) {
        if let Some((path, _lock)) = lock(&self.marker).take() {
            std::fs::remove_file(path).ok();
        }
    }

    fn enter(&self, backend: Backend) {
        self.withdraw();
        let path = self.marker_of(backend);
        // A folder that cannot be written costs only this protection.
        if let Ok(file) = std::fs::create_dir_all(&self.folder).and_then(|()| File::create(&path))
            && file.try_lock().is_ok()
        {
            *lock(&self.marker) = Some((path, file));
        }
    }

    fn died(&self) -> Vec<Backend> {
        let is_abandoned =
            |backend: &Backend| File::open(self.marker_of(*backend)).is_ok_and(|file| file.try_lock().is_ok());
        Backend::OF_THIS_SYSTEM.iter().copied().filter(is_abandoned).collect()
    }

    fn marker_of(&self, backend: Backend) -> PathBuf {
        self.folder.join(backend.wgpu().to_str())
    }
}

/// The groups of back ends to try in turn: the user's choice, the rest, and last those that died.
fn groups(all: &[Backend], preferred: Option<Backend>, died: &[Backend]) -> [Vec<Backend>; 3] {
    let living = all.iter().filter(|backend| !died.contains(backend));
    let (chosen, others) = living.partition(|backend| Some(**backend) == preferred);
    [chosen, others, died.to_vec()]
}

fn remark(opened: Backend, preferred: Option<Backend>, died: &[Backend]) -> Option<Diagnostic> {
    let problem = match (died.first(), preferred) {
        (Some(&dead), _) if !died.contains(&opened) => WindowProblem::BackendDied { dead, opened },
        (_, Some(preferred)) if preferred != opened => WindowProblem::BackendUnavailable { preferred, opened },
        _ => return None,
    };
    Some(problem.warning().with_help(text!(window_backend_help)))
}

#[cfg(test)]
mod tests {
    use super::Backend::{Dx12, Gl, Vulkan};
    use super::*;

    #[test]
    fn only_a_start_that_ended_unfinished_counts_as_a_death() {
        let home = tempfile::tempdir().unwrap();
        let backend = Backend::OF_THIS_SYSTEM[0];
        let first = Start::new(home.path());
        first.enter(backend);
        assert_eq!(Start::new(home.path()).died(), [], "it is still starting");
        drop(first);
        assert_eq!(Start::new(home.path()).died(), [backend]);
        Start::new(home.path()).succeed();
        assert_eq!(Start::new(home.path()).died(), []);
    }

    #[test]
    fn a_back_end_that_died_is_tried_last_even_if_chosen() {
        let all = [Dx12, Vulkan, Gl];
        assert_eq!(groups(&all, Some(Gl), &[]), [vec![Gl], vec![Dx12, Vulkan], vec![]]);
        assert_eq!(groups(&all, Some(Vulkan), &[Vulkan]), [vec![], vec![Dx12, Gl], vec![Vulkan]]);
    }

    #[test]
    fn a_change_of_back_end_is_explained() {
        let said = |opened, preferred, died: &[Backend]| remark(opened, preferred, died).map(|said| said.to_string());
        assert!(said(Gl, None, &[Dx12]).unwrap().contains("failed while opening Direct3D 12"));
        assert!(said(Dx12, Some(Vulkan), &[]).unwrap().contains("Vulkan could not be opened"));
        assert_eq!(said(Dx12, None, &[Dx12]), None);
    }
}
