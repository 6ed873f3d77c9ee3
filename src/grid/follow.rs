//! Loads a grid on its own thread, and again whenever a file that it read changes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::{Grid, Loader, Order};
use crate::live::{SETTLE, Watcher};
use crate::source::changes::{self, Inbox, News, Remote};
use crate::source::{STACK_BYTES, lock};

/// Orders are numbered, so that their owner can tell when the last has been carried out.
pub struct Follower {
    order: Arc<Mutex<(u64, Order)>>,
    remote: Remote,
    grids: Receiver<(u64, Grid)>,
    is_loading: bool,
}

impl Follower {
    /// `on_update` is called from the loading thread each time there is a grid.
    pub fn start(loader: Loader, on_update: impl Fn() + Send + 'static) -> Self {
        let order = Arc::<Mutex<(u64, Order)>>::default();
        let ((remote, inbox), (outbox, grids)) = (changes::channel(), mpsc::channel());
        let shared = order.clone();
        let work = move || run(loader, &shared, &inbox, |grid| _ = outbox.send(grid).map(|()| on_update()));
        let thread = std::thread::Builder::new().name("grid".into()).stack_size(STACK_BYTES);
        thread.spawn(work).expect("the system has room for one more thread");
        Self { order, remote, grids, is_loading: false }
    }

    pub fn order(&mut self, order: Order) {
        let mut shared = lock(&self.order);
        *shared = (shared.0 + 1, order);
        self.is_loading = true;
        self.remote.wake();
    }

    /// The newest grid since the last call.
    pub fn poll(&mut self) -> Option<Grid> {
        let (number, grid) = self.grids.try_iter().last()?;
        self.is_loading = number != lock(&self.order).0;
        Some(grid)
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading
    }
}

fn run(mut loader: Loader, order: &Mutex<(u64, Order)>, inbox: &Inbox, publish: impl Fn((u64, Grid))) {
    let (mut watcher, mut watched) = (Watcher::new(inbox.reporter()), BTreeSet::<PathBuf>::new());
    while let News::Changed(mut changed) = inbox.wait(Duration::MAX) {
        if !changed.is_empty() {
            std::thread::sleep(SETTLE);
            match inbox.wait(Duration::ZERO) {
                News::Changed(more) => changed.extend(more),
                News::Quiet => {}
                News::Stop => return,
            }
            loader.forget(&changed);
        }
        let (began, (number, order)) = (SystemTime::now(), lock(order).clone());
        let grid = loader.load(&order);
        if !changed.is_empty() || grid.files != watched {
            watcher.watch(&grid.files);
            // A save that fell between reading a file and watching it would be missed.
            let was_saved =
                |path: &&PathBuf| path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at >= began);
            let missed: Vec<PathBuf> = grid.files.difference(&watched).filter(was_saved).cloned().collect();
            if !missed.is_empty() {
                inbox.reporter()(missed);
            }
            watched.clone_from(&grid.files);
        }
        publish((number, grid));
    }
}
