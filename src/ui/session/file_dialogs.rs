//! The system's file dialogs.

use std::path::{Path, PathBuf};

use super::Session;
use crate::source::save::{Consent, Target};
use crate::source::{builtin, paths};
use crate::stage::Image;
use crate::words::tr;

#[derive(Clone, Copy)]
pub enum Pick {
    File,
    Files,
    Folder,
    Save,
}

#[derive(Default)]
pub struct FileDialogs {
    /// What each starts from. Without the window as its parent, it could fall behind the window.
    pub(in crate::ui) blank: rfd::AsyncFileDialog,
    pub(in crate::ui) is_open: bool,
    /// For tests: answers the next one in the user's place.
    pub picked_ahead: Option<PathBuf>,
}

impl Session {
    pub fn dialog(&self, title: &str) -> rfd::AsyncFileDialog {
        let dialog = self.file_dialogs.blank.clone().set_title(title);
        match self.start_folder() {
            Some(folder) => dialog.set_directory(folder),
            None => dialog,
        }
    }

    /// Where file dialogs start: in the open project, and by the document where that is in it or there is none.
    pub fn start_folder(&self) -> Option<PathBuf> {
        let is_users = |path: &&Path| builtin::name(path).is_none() && !path.starts_with(&self.home);
        let mut files = [self.document.path(), &self.document.preset.effect].into_iter().filter(is_users);
        let Some(project) = &self.project else {
            let near = files.chain(self.settings.recent.iter().map(PathBuf::as_path).filter(is_users)).next()?;
            return near.parent().map(Path::to_owned);
        };
        let assets = project.join("assets");
        let top = if assets.is_dir() { &assets } else { project };
        Some(files.find(|file| file.starts_with(top)).and_then(Path::parent).unwrap_or(top).to_owned())
    }

    /// Shows a file dialog while the window keeps running. `then` is not called if the user cancels.
    pub fn pick(
        &mut self,
        pick: Pick,
        dialog: rfd::AsyncFileDialog,
        then: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        self.pick_all(pick, dialog, |session, mut picked| then(session, picked.remove(0)));
    }

    /// The same for a dialog that takes many. `then` gets at least one.
    pub fn pick_all(
        &mut self,
        pick: Pick,
        dialog: rfd::AsyncFileDialog,
        then: impl FnOnce(&mut Self, Vec<PathBuf>) + Send + 'static,
    ) {
        if let Some(path) = self.file_dialogs.picked_ahead.take() {
            return then(self, vec![path]);
        }
        if std::mem::replace(&mut self.file_dialogs.is_open, true) {
            return;
        }
        // macOS wants the dialog begun on the main thread; any thread may wait for it.
        let answer = match pick {
            Pick::File => paths_of(dialog.pick_file(), |file| vec![file]),
            Pick::Files => paths_of(dialog.pick_files(), |files| files),
            Pick::Folder => paths_of(dialog.pick_folder(), |folder| vec![folder]),
            Pick::Save => paths_of(dialog.save_file(), |file| vec![file]),
        };
        let answered = |session: &mut Self, picked: Vec<PathBuf>| {
            session.file_dialogs.is_open = false;
            // Windows' folder dialog goes into the folder that is picked.
            paths::leave_current_folder();
            if !picked.is_empty() {
                then(session, picked);
            }
        };
        self.spawn(answer, answered);
    }

    pub fn pick_picture(&mut self, title: &str, then: impl FnOnce(&mut Self, PathBuf) + Send + 'static) {
        self.pick(Pick::File, self.dialog(title).add_filter(tr!(dialog_pictures), &Image::EXTENSIONS), then);
    }

    /// Asks where to write, and then about each file in the way that the system's dialog did not ask about.
    /// `targets` gives the files that a name stands for. A name with none of `extensions` gets the first, since not
    /// every system's dialog adds one.
    pub fn pick_save(
        &mut self,
        dialog: rfd::AsyncFileDialog,
        extensions: &[&str],
        targets: impl FnOnce(&Path) -> Vec<Target> + Send + 'static,
        then: impl FnOnce(&mut Self, PathBuf, Consent) + Send + 'static,
    ) {
        let extensions: Vec<String> = extensions.iter().map(|extension| (*extension).to_owned()).collect();
        self.pick(Pick::Save, dialog, move |session, typed| {
            let typed = paths::absolute(&typed);
            let mut path = typed.clone();
            if extensions.contains(&paths::extension(&typed.with_extension(""))) {
                // Windows adds the filter's extension to one that no program has registered, as in `a.mtl.json`.
                path = typed.with_extension("");
            } else if !extensions.contains(&paths::extension(&typed)) {
                path = paths::with_suffix(&typed, &format!(".{}", extensions[0]));
            }
            let asked = Consent::Files([typed].into());
            session.ask_before_replacing(targets(&path), asked, move |session, consent| then(session, path, consent));
        });
    }
}

/// What waits for a dialog's answer. A cancelled one gives no paths.
fn paths_of<T: 'static>(
    answer: impl Future<Output = Option<T>> + Send + 'static,
    files_of: fn(T) -> Vec<rfd::FileHandle>,
) -> Box<dyn FnOnce() -> Vec<PathBuf> + Send> {
    Box::new(move || {
        let files = pollster::block_on(answer).map(files_of).unwrap_or_default();
        files.iter().map(|file| file.path().to_owned()).collect()
    })
}
