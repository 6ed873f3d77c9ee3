//! Loads something on its own thread, and again whenever a file that it read changes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::SETTLE;
use super::watcher::Watcher;
use crate::source::changes::{self, Inbox, News, Remote};
use crate::source::{STACK_BYTES, lock};

pub trait Reloads: Send + 'static {
    type Order: Clone + Default + Send;
    type Outcome: Send;

    /// `changed` are the files that have changed since the last load. Also gives the files that it read.
    fn reload(&mut self, order: &Self::Order, changed: &[PathBuf]) -> (Self::Outcome, BTreeSet<PathBuf>);
}

/// Orders are numbered, so that their owner can tell when the last has been carried out.
pub struct Follower<L: Reloads> {
    order: Arc<Mutex<(u64, L::Order)>>,
    remote: Remote,
    outcomes: Receiver<(u64, L::Outcome)>,
    is_loading: bool,
}

impl<L: Reloads> Follower<L> {
    /// `on_update` is called from the loading thread each time there is an outcome.
    pub fn start(loader: L, on_update: impl Fn() + Send + 'static) -> Self {
        let order = Arc::<Mutex<(u64, L::Order)>>::default();
        let ((remote, inbox), (outbox, outcomes)) = (changes::channel(), mpsc::channel());
        let shared = order.clone();
        let work = move || run(loader, &shared, &inbox, |outcome| _ = outbox.send(outcome).map(|()| on_update()));
        let thread = std::thread::Builder::new().name("follower".into()).stack_size(STACK_BYTES);
        thread.spawn(work).expect("the system has room for one more thread");
        Self { order, remote, outcomes, is_loading: false }
    }

    pub fn order(&mut self, order: L::Order) {
        let mut shared = lock(&self.order);
        *shared = (shared.0 + 1, order);
        self.is_loading = true;
        self.remote.wake();
    }

    /// The newest outcome since the last call.
    pub fn poll(&mut self) -> Option<L::Outcome> {
        let (number, outcome) = self.outcomes.try_iter().last()?;
        self.is_loading = number != lock(&self.order).0;
        Some(outcome)
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading
    }
}

fn run<L: Reloads>(mut loader: L, order: &Mutex<(u64, L::Order)>, inbox: &Inbox, publish: impl Fn((u64, L::Outcome))) {
    let (mut watcher, mut watched) = (Watcher::new(inbox.reporter()), BTreeSet::<PathBuf>::new());
    while let News::Changed(mut changed) = inbox.wait(Duration::MAX) {
        if !changed.is_empty() {
            std::thread::sleep(SETTLE);
            match inbox.wait(Duration::ZERO) {
                News::Changed(more) => changed.extend(more),
                News::Quiet => {}
                News::Stop => return,
            }
        }
        let (began, (number, order)) = (SystemTime::now(), lock(order).clone());
        let (outcome, files) = loader.reload(&order, &changed);
        if !changed.is_empty() || files != watched {
            watcher.watch(&files);
            // A save that fell between reading a file and watching it would be missed.
            let was_saved =
                |path: &&PathBuf| path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at >= began);
            let missed: Vec<PathBuf> = files.difference(&watched).filter(was_saved).cloned().collect();
            if !missed.is_empty() {
                inbox.reporter()(missed);
            }
            watched = files;
        }
        publish((number, outcome));
    }
}
