//! Checks each buffer whenever it changes, or a file that it needs does. A result that is stale by then is dropped.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::Scope;
use std::time::Duration;

use super::buffers::{Buffer, Buffers};
use super::publisher::Publisher;
use super::view::View;
use crate::check;
use crate::document::Overrides;
use crate::effect::{LoadOptions, chunk_dialect};
use crate::live::Watcher;
use crate::source::changes::{self, Inbox, News, Remote};
use crate::source::{Diagnostic, Files, lock, on_large_stack, paths};
use crate::words::{Language, Text};

/// Longer than the gap between two keys of a word.
const TYPING_PAUSE: Duration = Duration::from_millis(300);

/// Each has a thread, so that the slow one never holds up the quick one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// What Creator refuses. It runs after every key.
    Rules,
    /// The rest of what `check` says. It may search the project, and so waits for a pause.
    InGame,
}

/// Dropping it stops the thread.
pub struct Checker {
    report: Box<dyn Fn(Vec<PathBuf>) + Send>,
    _remote: Remote,
}

impl Checker {
    pub fn start<'s>(
        scope: &'s Scope<'s, '_>,
        depth: Depth,
        buffers: &'s Arc<Mutex<Buffers>>,
        publisher: &'s Mutex<Publisher<'_>>,
    ) -> Self {
        let ((remote, inbox), language) = (changes::channel(), Language::present());
        let report = Box::new(inbox.reporter());
        scope.spawn(move || {
            language.apply();
            run(depth, &inbox, buffers, publisher);
        });
        Self { report, _remote: remote }
    }

    pub fn notice(&self, changed: &Path) {
        (self.report)(vec![changed.into()]);
    }
}

fn run(depth: Depth, inbox: &Inbox, shared: &Arc<Mutex<Buffers>>, publisher: &Mutex<Publisher<'_>>) {
    let (report, watched) = (inbox.reporter(), shared.clone());
    let mut watcher = Watcher::new(move |changed| {
        lock(&watched).revision += 1;
        report(changed);
    });
    let pause = if depth == Depth::Rules { Duration::ZERO } else { TYPING_PAUSE };
    // All by identity: for each buffer, the files that its last check read.
    let mut needs: HashMap<PathBuf, BTreeSet<PathBuf>> = HashMap::new();
    let mut due: HashSet<PathBuf> = HashSet::new();
    loop {
        match inbox.wait(if due.is_empty() { Duration::MAX } else { pause }) {
            News::Stop => return,
            News::Changed(changed) => {
                for changed in changed.iter().map(|path| paths::identity(path)) {
                    due.extend(needs.iter().filter(|(_, read)| read.contains(&changed)).map(|(user, _)| user.clone()));
                    due.insert(changed);
                }
                continue;
            }
            News::Quiet => {}
        }
        let buffers = lock(shared).clone();
        let is_open = |identity: &PathBuf| buffers.open.iter().any(|buffer| buffer.identity == *identity);
        due.retain(is_open);
        needs.retain(|identity, _| is_open(identity));
        let Some(buffer) = buffers.open.iter().rfind(|buffer| due.contains(&buffer.identity)) else { continue };
        let files = buffers.workspace.files();
        let found = on_large_stack(|| problems(depth, buffer, &buffers, &files)).unwrap_or_else(|bug| vec![bug]);
        let mut publisher = lock(publisher);
        if lock(shared).revision != buffers.revision {
            continue;
        }
        due.remove(&buffer.identity);
        publisher.set(buffer, depth, found);
        publisher.publish(&buffers, if depth == Depth::Rules { Some(buffer) } else { None });
        drop(publisher);
        let read = files.wanted().iter().map(|path| paths::identity(path)).collect();
        if needs.get(&buffer.identity) != Some(&read) {
            needs.insert(buffer.identity.clone(), read);
            // A save that fell between reading a file and watching it would be missed, so read once more.
            if watcher.watch(&needs.values().flatten().cloned().collect()) {
                due.insert(buffer.identity.clone());
            }
        }
    }
}

fn problems(depth: Depth, buffer: &Buffer, buffers: &Buffers, files: &Files) -> Vec<Diagnostic> {
    if chunk_dialect(&buffer.file.path).is_none() {
        return of_effect(depth, &buffer.file.path, files);
    }
    let Some(view) = View::of(buffer, buffers, files) else {
        return Vec::from_iter(files.text(&buffer.file.path).err());
    };
    let effect = &view.partial.effect.file.path;
    let mut found = match depth {
        Depth::Rules if view.is_alone => check::of_lone_chunk(&buffer.file.path, files),
        _ if view.is_alone || buffers.at(effect).is_some() => Vec::new(),
        _ => of_effect(depth, effect, files),
    };
    found.retain(|fault| fault.path.as_ref() == Some(&view.file.path));
    found
}

fn of_effect(depth: Depth, path: &Path, files: &Files) -> Vec<Diagnostic> {
    let of_rules = check::verdict(path, &LoadOptions::default(), files);
    if depth == Depth::Rules {
        return of_rules;
    }
    let mut found = Vec::new();
    for mut checked in check::check_files(&[path], &Overrides::default(), files.workspace()) {
        checked.silence(&[]);
        found.extend(checked.report.diagnostics);
    }
    // Those are shown already, and must go as soon as they are cured.
    let shown: HashSet<_> = of_rules.iter().map(identity).collect();
    found.retain(|fault| !shown.contains(&identity(fault)));
    found
}

fn identity(fault: &Diagnostic) -> (&'static str, Text, Option<usize>) {
    (fault.code(), fault.message(), fault.line())
}
