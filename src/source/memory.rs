//! Giving memory back to the system.

/// For after work that has freed tens of megabytes, which glibc keeps unless asked.
pub fn return_freed_memory() {
    // SAFETY: it takes no pointer, and may be called at any time from any thread.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Once glibc has freed a large block, it serves the next from a thread's own heap, which it does not give back.
/// Fixed thresholds stop that.
pub fn keep_large_blocks_apart() {
    // SAFETY: as above.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        const LARGE_BYTES: i32 = 6 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, LARGE_BYTES / 2);
    }
}
