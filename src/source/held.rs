//! Waits for a file that another program holds.
//!
//! Windows refuses to read, replace or rename a file while it is open without the matching permission to share.
//! Virus scanners, the search indexer and editors all open a new file that way for a moment.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

/// Long enough for a scan, and short enough that a file which stays held is reported promptly.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    retry_on(&[ERROR_SHARING_VIOLATION], || std::fs::read(path))
}

/// Unlike `TempPath::persist`, this works on Windows while the old file is open for sharing, and on long paths.
#[expect(clippy::disallowed_methods, reason = "only `save` calls it, for a file that it has judged")]
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // A held destination is reported as access denied.
    retry_on(&[ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED], || std::fs::rename(from, to))
}

fn retry_on<T>(windows_errors: &[i32], mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_held =
        |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| windows_errors.contains(&code));
    let began = Instant::now();
    loop {
        match work() {
            Err(error) if is_held(&error) && began.elapsed() < PATIENCE => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_held_file_is_replaced_once_it_is_let_go_and_is_whole_until_then() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        std::fs::write(&old, "old").unwrap();
        std::fs::write(&new, "new").unwrap();
        let hold = || std::fs::File::options().read(true).share_mode(0).open(&old).unwrap();

        let scanner = hold();
        assert!(rename(&new, &old).is_err());
        drop(scanner);
        assert_eq!(read(&old).unwrap(), b"old");

        let mut scanner = Some(hold());
        let rename_then_let_go = || {
            let outcome = std::fs::rename(&new, &old);
            scanner = None;
            outcome
        };
        retry_on(&[ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED], rename_then_let_go).unwrap();
        assert_eq!(read(&old).unwrap(), b"new");
    }
}
