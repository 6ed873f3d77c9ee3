//! Threads with room for users' deeply nested code, and locks that outlive a panic on one.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Diagnostic;
use super::faults::bug;

/// Parsers and compilers recurse once per operator, which takes far more stack than a thread has by default.
pub const STACK_BYTES: usize = 512 << 20;

thread_local! {
    /// Whether [`on_new_large_stack`] started this thread, so that the work inside needs no thread of its own.
    #[allow(clippy::missing_const_for_thread_local, reason = "it is const, which Clippy misses under mingw-w64")]
    static HAS_LARGE_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs work on a thread with [`STACK_BYTES`] of stack. A panic in it costs only this result.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    if HAS_LARGE_STACK.get() {
        return catch_unwind(AssertUnwindSafe(work)).map_err(|_| bug());
    }
    on_new_large_stack(work)
}

/// The same on a thread of its own, whose stack is given back afterwards. For a caller that runs for hours.
pub fn on_new_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    let work = || {
        HAS_LARGE_STACK.set(true);
        work()
    };
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().name("compile".into()).stack_size(STACK_BYTES).spawn_scoped(scope, work);

        thread.ok().and_then(|thread| thread.join().ok()).ok_or_else(bug)
    })
}

/// Lets the window and a reload have the cores first. Threads that this one starts, a driver's among them, do the same.
pub fn lower_priority() {
    // The shared pool starts at its first use, and loads need it too.
    rayon::current_num_threads();
    // Only on Linux is this a thread's own. Windows and macOS favour a window's thread by themselves.
    // SAFETY: it takes no pointer.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::nice(15);
    }
}

/// Takes the lock even after another thread panicked with it, so that one bad file does not spoil a shared cache.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_work_shares_a_thread_and_its_panic_costs_only_its_own_result() {
        let thread = || std::thread::current().id();
        let nested = || (thread(), on_large_stack(thread), on_large_stack(|| -> u8 { panic!("on purpose") }));
        let (outer, inner, failed) = on_large_stack(nested).unwrap();
        assert_ne!(outer, thread());
        assert_eq!(inner, Ok(outer));
        assert_eq!(failed, Err(bug()));
    }
}
