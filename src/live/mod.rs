//! Reloading: loads a request on its own thread, and again whenever a file that it read changes. Knows nothing of egui.

mod editor;
mod follower;
mod preview;
mod problem;
mod watcher;

use std::cell::LazyCell;
use std::collections::{BTreeSet, VecDeque};
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, Once};
use std::time::Duration;

pub use self::editor::EditorMessage;
pub use self::follower::{Follower, Reloads};
pub use self::preview::Preview;
pub use self::problem::LiveProblem;
pub(crate) use self::watcher::Watcher;
use crate::document::{Loaded, Request};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::changes::{self, Inbox, News, Remote};
use crate::source::{STACK_BYTES, Workspace, keep_large_blocks_apart, lock, return_freed_memory};
use crate::stage::ImageCache;

/// A failed load waits this long for the rest of a save: editors empty or move a file before they write it.
pub(crate) const SETTLE: Duration = Duration::from_millis(60);

/// The one that the window is about to show, and the one that it is about to let go of.
const LOADS_KEPT: usize = 2;

/// What to load.
#[derive(Clone)]
pub struct LoadOrder {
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
    order: Arc<Mutex<LoadOrder>>,
    remote: Remote,
    updates: Receiver<Update>,
}

impl Live {
    /// Starts loading at once. `gpu` is asked for only after the first compile, so that the device can start meanwhile.
    /// `on_update` is called from the loading thread each time there is a result.
    pub fn start(
        order: LoadOrder,
        gpu: impl FnOnce() -> Gpu + Send + 'static,
        on_update: impl Fn() + Send + 'static,
    ) -> Self {
        let order = Arc::new(Mutex::new(order));
        let ((remote, inbox), (outbox, updates)) = (changes::channel(), mpsc::channel());
        let activity = Activity::default();
        let (shared, at_work) = (order.clone(), activity.clone());
        let work = move || {
            let watcher = Watcher::new(inbox.reporter());
            let publish = |update| outbox.send(update).map(|()| on_update()).is_ok();
            run(&shared, watcher, &inbox, &at_work, &LazyCell::new(gpu), &publish);
        };
        let thread = std::thread::Builder::new().name("live".into()).stack_size(STACK_BYTES);
        thread.spawn(work).expect("the system has room for one more thread");
        Self { activity, order, remote, updates }
    }

    /// Changes the order for the loads to come, without starting one.
    pub fn edit(&self, change: impl FnOnce(&mut LoadOrder)) {
        change(&mut lock(&self.order));
    }

    pub fn reload(&self) {
        self.remote.wake();
    }

    /// The newest result since the last call.
    pub fn poll(&self) -> Option<Update> {
        self.updates.try_iter().last()
    }
}

fn run(
    order: &Mutex<LoadOrder>,
    mut watcher: Watcher,
    inbox: &Inbox,
    activity: &Activity,
    gpu: &impl Deref<Target = Gpu>,
    publish: &dyn Fn(Update) -> bool,
) {
    let mut wanted = BTreeSet::from([lock(order).request.preset.effect.clone()]);
    watcher.watch(&wanted);
    let mut recent = VecDeque::new();
    let mut news = News::Changed(Vec::new());
    while let News::Changed(changed) = news {
        activity.set(true);
        let LoadOrder { request, workspace, document_path, generation } = lock(order).clone();
        let images = workspace.cache::<ImageCache>();
        for path in &changed {
            images.forget(path);
        }
        let files = workspace.files();
        files.want(&document_path);
        let mut loaded = request.load(&files);
        // A load that stopped early did not get to its includes or pictures, which are still wanted.
        wanted = if loaded.faults.is_empty() { files.wanted() } else { &wanted | &files.wanted() };
        // A save that fell between reading a file and watching it would be missed, so read once more.
        let is_newly_watched = watcher.watch(&wanted);
        if !changed.is_empty() && !loaded.faults.is_empty() {
            news = inbox.wait(SETTLE);
            if news != News::Quiet {
                continue;
            }
        }
        try_out(&mut loaded, gpu);
        if let Some(reason) = watcher.fault() {
            loaded.remarks.push(LiveProblem::Unwatched { reason: reason.clone() }.warning());
        }
        // Freeing a long effect takes longer than a frame, so this thread stays its last owner.
        recent.push_front(loaded.scene.as_ref().map(|scene| (scene.effect.clone(), scene.programs.clone())));
        if !publish(Update { generation, loaded }) {
            return;
        }
        // The window lays out its frame while the driver compiles. The next load waits, so that compiles cannot pile up.
        gpu.finish();
        activity.set(false);
        recent.truncate(LOADS_KEPT);
        release_start_up_memory();
        news = match inbox.wait(if is_newly_watched { Duration::ZERO } else { Duration::MAX }) {
            News::Quiet => News::Changed(Vec::new()),
            other => other,
        };
    }
}

/// A scene that the device refuses, or whose loops do not end, never reaches the window.
fn try_out(loaded: &mut Loaded, gpu: &Gpu) {
    let preset = &loaded.request.preset;
    let Some(scene) = &loaded.scene else { return };
    let time_secs = preset.stage.time.unwrap_or(0.0);
    if let Err(fault) = gpu.begin_try_out(&Shot { scene, material: &preset.material, stage: &preset.stage, time_secs })
    {
        loaded.faults.push(fault.in_file(&preset.effect));
        loaded.scene = None;
    }
}

/// glslang frees some 30 MB after building its built-in functions.
fn release_start_up_memory() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        keep_large_blocks_apart();
        return_freed_memory();
    });
}
