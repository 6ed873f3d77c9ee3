//! How a thread that follows files hears that they changed, and is told to stop.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

enum Signal {
    Changed(Vec<PathBuf>),
    Stop,
}

/// The end that the thread's owner keeps. Dropping it stops the thread.
pub struct Remote(Sender<Signal>);

/// The thread's own end.
pub struct Inbox {
    sender: Sender<Signal>,
    receiver: Receiver<Signal>,
}

#[derive(Debug, PartialEq)]
pub enum News {
    Quiet,
    /// Every change that has piled up. It may name no file.
    Changed(Vec<PathBuf>),
    Stop,
}

pub fn channel() -> (Remote, Inbox) {
    let (sender, receiver) = mpsc::channel();
    (Remote(sender.clone()), Inbox { sender, receiver })
}

/// For the system's watcher: reading a file is no change, or following it would never end.
pub fn watcher_config() -> notify::Config {
    notify::Config::default().with_event_kinds(notify::EventKindMask::CORE)
}

impl Remote {
    /// Has the thread work again, though no file changed.
    pub fn wake(&self) {
        self.0.send(Signal::Changed(Vec::new())).ok();
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.0.send(Signal::Stop).ok();
    }
}

impl Inbox {
    /// What a watcher calls with the files that changed.
    pub fn reporter(&self) -> impl Fn(Vec<PathBuf>) + Send + use<> {
        let sender = self.sender.clone();
        move |paths| _ = sender.send(Signal::Changed(paths))
    }

    /// Returns as soon as there is any. Changes that came while the thread was at work count as one.
    pub fn wait(&self, patience: Duration) -> News {
        let first = match self.receiver.recv_timeout(patience) {
            Ok(signal) => signal,
            Err(RecvTimeoutError::Timeout) => return News::Quiet,
            Err(RecvTimeoutError::Disconnected) => return News::Stop,
        };
        let mut changed = Vec::new();
        for signal in [first].into_iter().chain(self.receiver.try_iter()) {
            match signal {
                Signal::Changed(paths) => changed.extend(paths),
                Signal::Stop => return News::Stop,
            }
        }
        News::Changed(changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_that_pile_up_come_as_one_and_a_stop_wins() {
        let (remote, inbox) = channel();
        let report = inbox.reporter();
        report(vec!["a".into()]);
        remote.wake();
        report(vec!["b".into()]);
        assert_eq!(inbox.wait(Duration::ZERO), News::Changed(vec!["a".into(), "b".into()]));
        assert_eq!(inbox.wait(Duration::ZERO), News::Quiet);
        report(vec!["c".into()]);
        drop(remote);
        assert_eq!(inbox.wait(Duration::MAX), News::Stop);
    }
}
