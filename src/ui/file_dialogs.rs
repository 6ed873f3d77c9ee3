//! The system's file dialogs.

use std::path::{Path, PathBuf};

use super::Session;
use super::language::tr;
use crate::source::{builtin, paths};
use crate::stage::Image;

#[derive(Clone, Copy)]
pub enum Pick {
    File,
    Folder,
    Save,
}

impl Session {
    /// A file dialog that starts in the document's folder.
    pub fn dialog(&self, title: &str) -> rfd::AsyncFileDialog {
        let near = [self.document.path()]
            .into_iter()
            .chain(self.settings.recent.first().map(PathBuf::as_path))
            .find(|path| builtin::name(path).is_none());
        let dialog = self.blank_dialog.clone().set_title(title);
        match near.and_then(|path| path.parent()) {
            Some(folder) => dialog.set_directory(folder),
            None => dialog,
        }
    }

    /// Shows a file dialog while the window keeps running. `then` is not called if the user cancels.
    pub fn pick(
        &mut self,
        pick: Pick,
        dialog: rfd::AsyncFileDialog,
        then: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        if let Some(path) = self.picked_ahead.take() {
            return then(self, path);
        }
        if std::mem::replace(&mut self.is_picking, true) {
            return;
        }
        // macOS wants the dialog begun on the main thread; any thread may wait for it.
        let answer: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match pick {
            Pick::File => Box::pin(dialog.pick_file()),
            Pick::Folder => Box::pin(dialog.pick_folder()),
            Pick::Save => Box::pin(dialog.save_file()),
        };
        let answered = |session: &mut Self, path: Option<PathBuf>| {
            session.is_picking = false;
            if let Some(path) = path {
                then(session, path);
            }
        };
        self.spawn(|| pollster::block_on(answer).map(|file| file.path().to_owned()), answered);
    }

    pub fn pick_picture(&mut self, title: &str, then: impl FnOnce(&mut Self, PathBuf) + Send + 'static) {
        self.pick(Pick::File, self.dialog(title).add_filter(tr("Pictures", "图片"), &Image::EXTENSIONS), then);
    }

    /// Not every system's dialog adds an extension, so a name that has none of `extensions` gets the first.
    pub fn pick_save(
        &mut self,
        dialog: rfd::AsyncFileDialog,
        extensions: &[&str],
        then: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let extensions: Vec<String> = extensions.iter().map(|extension| (*extension).to_owned()).collect();
        self.pick(Pick::Save, dialog, move |session, typed| {
            if extensions.contains(&paths::extension(&typed)) {
                return then(session, typed);
            }
            let path = paths::with_suffix(&typed, &format!(".{}", extensions[0]));
            session.confirm_replacing(&path.clone(), move |session| then(session, path));
        });
    }

    /// Goes on at once if there is no such file, and otherwise only if the user agrees.
    pub fn confirm_replacing(&mut self, path: &Path, then: impl FnOnce(&mut Self) + Send + 'static) {
        if path.exists() { self.replacing = Some((path.into(), Box::new(then))) } else { then(self) }
    }
}
