//! Nothing of the user's is lost: the rule for every write, what "saved" means, and text that cannot be decoded.

mod materials;
mod rule;
mod window;
mod window_edges;

use crate::support::{Folder, Run};

/// Runs a command line whose words hold no spaces.
fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&line.split(' ').collect::<Vec<_>>())
}

fn succeeds(folder: &Folder, line: &str) {
    let run = run(folder, line);
    assert_eq!(run.status, 0, "{line}: {}", run.stderr);
}

/// Every file under the folder, hidden ones too, with its contents.
fn snapshot(folder: &Folder) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).ok())).collect()
}

/// The command fails, changes nothing at all, and says these words.
fn refuses(folder: &Folder, line: &str, words: &[&str]) {
    let before = snapshot(folder);
    let run = run(folder, line);
    assert_eq!(run.status, 1, "{line}: {}", run.stderr);
    assert!(words.iter().all(|word| run.stderr.contains(word)), "{line}: {}", run.stderr);
    assert!(snapshot(folder) == before, "{line} changed a file");
}

fn hidden_files(folder: &Folder) -> usize {
    let entries = folder.path("").read_dir().unwrap().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".spritefx-")).count()
}

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}
