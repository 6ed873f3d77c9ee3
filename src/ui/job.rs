//! The window's one kind of background work.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::source::{Diagnostic, on_large_stack};

/// Work that follows a load waits this long, so that neither it nor the frames that it asks for delay the new picture.
pub const AFTER_LOAD_SECS: f64 = 0.25;

/// What a window's jobs share: its clock, the way to wake it, and a count. Clones are the same.
#[derive(Clone)]
pub struct Workers {
    ctx: egui::Context,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    /// The jobs that had not ended when this frame began.
    unseen: AtomicUsize,
    ended: AtomicUsize,
    has_frame_waited: AtomicBool,
}

impl Workers {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { ctx: ctx.clone(), counts: Arc::default() }
    }

    pub fn begin_frame(&self) {
        self.counts.unseen.fetch_sub(self.counts.ended.swap(0, Ordering::SeqCst), Ordering::SeqCst);
        self.counts.has_frame_waited.store(false, Ordering::SeqCst);
    }

    /// True once a frame, so that the short waits of several pictures do not add up to a long one.
    pub fn claim_wait(&self) -> bool {
        !self.counts.has_frame_waited.swap(true, Ordering::SeqCst)
    }

    /// Whether there is a result that no frame has yet had the chance to take.
    pub fn are_busy(&self) -> bool {
        self.counts.unseen.load(Ordering::SeqCst) > 0
    }

    fn now_secs(&self) -> f64 {
        self.ctx.input(|input| input.time)
    }
}

/// Work on another thread, whose owner asks for the result on each frame. Only the latest work's result ever comes.
///
/// Work that should wait, for a delay or for the work before it, is [scheduled](Self::schedule), and started on the
/// frame when it [is due](Self::is_due).
pub struct Job<T> {
    running: Option<Receiver<Result<T, Diagnostic>>>,
    due_secs: Option<f64>,
    /// Lives as long as the result is wanted.
    wish: Arc<()>,
}

/// Lets work see that its job has been cancelled, dropped or started again.
pub struct Wish(Weak<()>);

impl Wish {
    pub fn stands(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { running: None, due_secs: None, wish: Arc::default() }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, workers: &Workers, work: impl FnOnce() -> T + Send + 'static) {
        self.start_heeding(workers, |_| work());
    }

    pub fn start_heeding(&mut self, workers: &Workers, work: impl FnOnce(Wish) -> T + Send + 'static) {
        let (sender, receiver) = channel();
        *self = Self { running: Some(receiver), ..Self::default() };
        let (workers, wish) = (workers.clone(), Wish(Arc::downgrade(&self.wish)));
        workers.counts.unseen.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            sender.send(on_large_stack(|| work(wish))).ok();
            workers.counts.ended.fetch_add(1, Ordering::SeqCst);
            workers.ctx.request_repaint();
        });
    }

    /// The result, once. The error is for work that panicked.
    pub fn take(&mut self) -> Option<Result<T, Diagnostic>> {
        self.take_within(Duration::ZERO)
    }

    /// The same, for work that is often done in a moment, and worth that wait.
    pub fn take_within(&mut self, patience: Duration) -> Option<Result<T, Diagnostic>> {
        let outcome = self.running.as_ref()?.recv_timeout(patience).ok()?;
        self.running = None;
        Some(outcome)
    }

    /// The result of work that has begun is dropped. It runs to its end unless it heeds its [`Wish`].
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Each call puts the start off again. Work that has begun still gives its result.
    pub fn schedule(&mut self, workers: &Workers, delay_secs: f64) {
        self.due_secs = Some(workers.now_secs() + delay_secs);
    }

    /// Whether to start the scheduled work now. If it is too early, a frame is asked for when the time comes.
    pub fn is_due(&self, workers: &Workers) -> bool {
        let (Some(due_secs), None) = (self.due_secs, &self.running) else { return false };
        let secs_left = due_secs - workers.now_secs();
        if secs_left > 0.0 {
            workers.ctx.request_repaint_after(Duration::from_secs_f64(secs_left));
        }
        secs_left <= 0.0
    }

    pub fn is_scheduled(&self) -> bool {
        self.due_secs.is_some()
    }

    /// Whether work is scheduled, or its result is still to be taken.
    pub fn is_pending(&self) -> bool {
        self.running.is_some() || self.due_secs.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish(workers: &Workers) {
        while workers.are_busy() {
            std::thread::yield_now();
            workers.begin_frame();
        }
    }

    fn set_time(workers: &Workers, secs: f64) {
        workers.ctx.input_mut(|input| input.time = secs);
    }

    #[test]
    fn only_the_latest_result_comes_even_if_earlier_work_ends_later() {
        let (workers, mut job) = (Workers::new(&egui::Context::default()), Job::default());
        let (release, gate) = channel();
        job.start(&workers, move || gate.recv().unwrap());
        job.start(&workers, move || {
            release.send("earlier").unwrap();
            "latest"
        });
        finish(&workers);
        assert_eq!([job.take(), job.take()], [Some(Ok("latest")), None]);

        job.start(&workers, || "cancelled");
        job.cancel();
        finish(&workers);
        assert_eq!((job.take(), job.is_pending()), (None, false));
    }

    #[test]
    fn scheduled_work_waits_for_its_latest_delay_and_for_the_work_before_it() {
        let (workers, mut job) = (Workers::new(&egui::Context::default()), Job::default());
        job.schedule(&workers, 1.0);
        set_time(&workers, 0.5);
        job.schedule(&workers, 1.0);
        set_time(&workers, 1.0);
        assert!(job.is_pending() && !job.is_due(&workers));
        set_time(&workers, 1.5);
        assert!(job.is_due(&workers));

        job.start(&workers, || 1);
        job.schedule(&workers, 0.0);
        assert!(!job.is_due(&workers));
        finish(&workers);
        assert_eq!(job.take(), Some(Ok(1)));
        assert!(job.is_due(&workers));
    }

    #[test]
    fn work_can_see_that_it_was_cancelled() {
        let (workers, mut job) = (Workers::new(&egui::Context::default()), Job::default());
        job.start_heeding(&workers, |wish| wish.stands());
        finish(&workers);
        assert_eq!(job.take(), Some(Ok(true)));
        job.start_heeding(&workers, |wish| {
            while wish.stands() {
                std::thread::yield_now();
            }
            false
        });
        job.cancel();
        finish(&workers);
    }

    #[test]
    fn a_panic_becomes_a_diagnostic() {
        let (workers, mut job) = (Workers::new(&egui::Context::default()), Job::<()>::default());
        job.start(&workers, || panic!("on purpose"));
        finish(&workers);
        assert_eq!(job.take().unwrap().unwrap_err().code(), "internal");
    }

    #[test]
    fn each_frame_has_one_wait() {
        let workers = Workers::new(&egui::Context::default());
        for _ in 0..2 {
            workers.begin_frame();
            assert_eq!([workers.claim_wait(), workers.clone().claim_wait()], [true, false]);
        }
    }
}
