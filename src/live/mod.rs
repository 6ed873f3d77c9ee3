//! Reloading: loads a request on its own thread, and again whenever a file that it read changes. Knows nothing of egui.

mod preview;
mod watcher;

use std::cell::LazyCell;
use std::collections::{BTreeSet, VecDeque};
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, Once};
use std::time::Duration;

pub use self::preview::Preview;
use self::watcher::Watcher;
use crate::document::{Loaded, Request};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, STACK_BYTES, Workspace, lock};
use crate::stage::ImageCache;

/// A failed load waits this long for the rest of a save: editors empty or move a file before they write it.
const SETTLE: Duration = Duration::from_millis(60);

/// What to load.
#[derive(Clone)]
pub struct Job {
    pub request: Request,
    pub workspace: Workspace,
    /// The preset or material that the values came from, which is watched too.
    pub document_path: PathBuf,
    /// Comes back with each result, so that results for an earlier document can be told apart.
    pub generation: u64,
}

pub struct Update {
    pub generation: u64,
    pub loaded: Loaded,
}

enum Signal {
    Reload,
    Changed(Vec<PathBuf>),
    Stop,
}

/// Whether the loading thread is at work.
#[derive(Clone, Default)]
pub struct Activity(Arc<(Mutex<bool>, Condvar)>);

impl Activity {
    pub fn wait_until_idle(&self, longest: Duration) {
        let (is_busy, changed) = &*self.0;
        drop(changed.wait_timeout_while(lock(is_busy), longest, |is_busy| *is_busy));
    }

    fn set(&self, is_busy: bool) {
        *lock(&self.0.0) = is_busy;
        self.0.1.notify_all();
    }
}

pub struct Live {
    pub activity: Activity,
    job: Arc<Mutex<Job>>,
    signals: Sender<Signal>,
    updates: Receiver<Update>,
}

impl Live {
    /// Starts loading at once. `gpu` is asked for only after the first compile, so that the device can start meanwhile.
    /// `on_update` is called from the loading thread each time there is a result.
    pub fn start(job: Job, gpu: impl FnOnce() -> Gpu + Send + 'static, on_update: impl Fn() + Send + 'static) -> Self {
        let job = Arc::new(Mutex::new(job));
        let ((signals, inbox), (outbox, updates)) = (channel(), channel());
        let activity = Activity::default();
        let (shared, changes, at_work) = (job.clone(), signals.clone(), activity.clone());
        let work = move || {
            let watcher = Watcher::new(move |paths| _ = changes.send(Signal::Changed(paths)));
            let publish = |update| outbox.send(update).map(|()| on_update()).is_ok();
            run(&shared, watcher, &inbox, &at_work, &LazyCell::new(gpu), &publish);
        };
        let thread = std::thread::Builder::new().name("live".into()).stack_size(STACK_BYTES);
        thread.spawn(work).expect("the system has room for one more thread");
        Self { activity, job, signals, updates }
    }

    /// Changes the job for the loads to come, without starting one.
    pub fn edit(&self, change: impl FnOnce(&mut Job)) {
        change(&mut lock(&self.job));
    }

    pub fn reload(&self) {
        self.signals.send(Signal::Reload).ok();
    }

    /// The newest result since the last call.
    pub fn poll(&self) -> Option<Update> {
        self.updates.try_iter().last()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

fn run(
    job: &Mutex<Job>,
    mut watcher: Watcher,
    inbox: &Receiver<Signal>,
    activity: &Activity,
    gpu: &impl Deref<Target = Gpu>,
    publish: &dyn Fn(Update) -> bool,
) {
    let mut wanted = BTreeSet::from([lock(job).request.preset.effect.clone()]);
    watcher.watch(&wanted);
    let mut recent = VecDeque::new();
    let mut waiting = Some(Signal::Reload);
    while let Some(first) = waiting.take().or_else(|| inbox.recv().ok()) {
        activity.set(true);
        let signals: Vec<Signal> = [first].into_iter().chain(inbox.try_iter()).collect();
        let Job { request, workspace, document_path, generation } = lock(job).clone();
        let mut follows_save = false;
        for signal in signals {
            match signal {
                Signal::Stop => return,
                Signal::Reload => {}
                Signal::Changed(paths) => {
                    follows_save = true;
                    for path in &paths {
                        workspace.cache::<ImageCache>().forget(path);
                    }
                }
            }
        }
        let files = workspace.files();
        files.want(&document_path);
        let mut loaded = request.load(&files);
        // A load that stopped early did not get to its includes or pictures, which are still wanted.
        wanted = if loaded.faults.is_empty() { files.wanted() } else { &wanted | &files.wanted() };
        // A save that fell between reading a file and watching it would be missed, so read once more.
        let is_newly_watched = watcher.watch(&wanted);
        if follows_save
            && !loaded.faults.is_empty()
            && let Ok(signal) = inbox.recv_timeout(SETTLE)
        {
            waiting = Some(signal);
            continue;
        }
        try_out(&mut loaded, gpu);
        loaded.remarks.extend(
            watcher.fault().map(|reason| Diagnostic::warning("watch", format!("saves may go unnoticed: {reason}"))),
        );
        // Freeing a long effect takes longer than a frame, so this thread stays its last owner.
        recent.push_front(loaded.scene.as_ref().map(|scene| (scene.effect.clone(), scene.programs.clone())));
        if !publish(Update { generation, loaded }) {
            return;
        }
        activity.set(false);
        recent.truncate(2);
        release_start_up_memory();
        waiting = is_newly_watched.then_some(Signal::Reload);
    }
}

/// A scene that the device refuses, or whose loops do not end, never reaches the window.
fn try_out(loaded: &mut Loaded, gpu: &Gpu) {
    let preset = &loaded.request.preset;
    let shot = loaded.scene.as_ref().map(|scene| Shot {
        scene,
        material: &preset.material,
        stage: &preset.stage,
        time_secs: preset.stage.time.unwrap_or(0.0),
    });
    if let Some(Err(fault)) = shot.map(|shot| gpu.try_out(&shot)) {
        loaded.faults.push(fault.in_file(&preset.effect));
        loaded.scene = None;
    }
}

/// glslang frees some 30 MB after building its built-in functions, and glibc keeps that unless asked.
fn release_start_up_memory() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: it takes no pointer, and may be called at any time from any thread.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::malloc_trim(0);
        }
    });
}
