//! Notices changes to a set of files, those that do not exist yet included.
//!
//! Windows will not rename or move a folder while anything below it is watched, so there the files are polled.

#[cfg(not(windows))]
mod events;
#[cfg(any(windows, test))]
mod polling;

#[cfg(not(windows))]
pub use events::Watcher;
#[cfg(windows)]
pub use polling::Watcher;
