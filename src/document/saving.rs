//! Saves a document, and knows whether everything in it is in a file.

use std::path::Path;
use std::sync::Arc;

use super::{Document, DocumentProblem, Origin, through_link};
use crate::material::Preset;
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, SourceFile, Workspace, paths};
use crate::words::text;

impl Document {
    /// Trying another sprite, or any frame of it, is a way of looking, and no change, though the next save keeps it.
    /// Nor is choosing a clip.
    pub fn has_unsaved_changes(&self) -> bool {
        let (mut saved, stage) = (self.saved.clone(), &self.preset.stage);
        saved.material.playing.clone_from(&self.preset.material.playing);
        if stage.sprite != saved.stage.sprite && stage.text.is_none() {
            saved.stage.set_sprite(stage.sprite.clone());
            (saved.stage.frame, saved.stage.play) = (stage.frame.clone(), stage.play.clone());
        }
        self.preset != saved
    }

    /// Writes the values to `path`, as a material if it ends in `.mtl` and else as a preset, and makes it the
    /// document's file. Its own file is never written over an outside change. What a material has no place for stays
    /// unsaved.
    pub fn save_as(&mut self, path: &Path, consent: &Consent, workspace: &Workspace) -> Result<(), Diagnostic> {
        let path = paths::absolute(path);
        if self.is_own_file(&path) && self.changed_outside() {
            return Err(save::changed_outside(&path));
        }
        if paths::extension(&path) == "mtl" && self.preset.is_stack() {
            return self.save_stack_as_material(&path, consent, workspace);
        }
        if paths::extension(&path) == "mtl" {
            self.save_material(&path, None, consent, workspace)?;
        } else {
            self.save_preset(&path, consent)?;
        }
        for linked in self.preset.paths_mut() {
            if paths::remote(&paths::resolve(&path, &paths::link(&path, linked))).is_some() {
                self.save_notes.push(
                    DocumentProblem::LinkToShare
                        .warning()
                        .in_file(linked)
                        .with_help(text!(document_link_to_share_help)),
                );
            }
        }
        (self.starters, self.is_outdated) = (None, false);
        self.update_saved_baseline();
        Ok(())
    }

    /// Names a preset, in its file too, and leaves unsaved edits unsaved.
    pub fn rename(&mut self, name: &str) -> Result<(), Diagnostic> {
        let Origin::Preset { path, bytes } = &mut self.origin else { return Ok(()) };
        let file = SourceFile::decode(path, bytes);
        let renamed = Preset { name: Some(name.into()), ..Preset::parse(&file)? }.to_json(path);
        file.check_copied_into(&renamed)?;
        save::replace(path, bytes, renamed.as_bytes())?;
        *bytes = renamed.into();
        self.restate(|preset| preset.name = Some(name.into()));
        Ok(())
    }

    /// Whether another program has changed the document's own file since it was read or written.
    pub fn changed_outside(&self) -> bool {
        let Some(bytes) = self.origin.bytes() else { return false };
        self.is_outdated || std::fs::read(self.path()).is_ok_and(|current| current != bytes)
    }

    /// Tells which version of the document's files the values belong to. Nothing if that is one from before a crash.
    pub fn checksum(&self) -> Option<u32> {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.origin.bytes().unwrap_or_default());
        checksum.update(self.companion.bytes.as_deref().unwrap_or_default());
        if self.is_outdated { None } else { Some(checksum.finalize()) }
    }

    /// Takes back unsaved work that was done on the version of the files with this [`Self::checksum`].
    pub fn recover(&mut self, preset: Preset, checksum: Option<u32>) {
        self.is_outdated = checksum != self.checksum();
        self.preset = preset;
    }

    fn save_preset(&mut self, path: &Path, consent: &Consent) -> Result<(), Diagnostic> {
        if let Some(missing_effect) = self.missing_effect() {
            return Err(missing_effect.clone());
        }
        let real = through_link(path.into());
        let text = self.preset.to_json(&real);
        self.check_undamaged(&text)?;
        save::write(path, self.kind_at(path, Kind::Preset), text.as_bytes(), consent)?;
        (self.links, self.companion, self.save_notes) = Default::default();
        (self.origin, self.saved) = (Origin::Preset { path: real, bytes: text.into() }, self.preset.clone());
        Ok(())
    }

    /// `kind`, unless `path` is the document's own file.
    pub(super) fn kind_at(&self, path: &Path, kind: Kind) -> Kind {
        match self.origin.bytes() {
            Some(bytes) if self.is_own_file(path) => Kind::Revision(bytes.to_vec()),
            _ => kind,
        }
    }

    /// Under any name: a link or another letter case leads to the same file.
    pub(super) fn is_own_file(&self, path: &Path) -> bool {
        paths::real(self.path()) == paths::real(path)
    }

    /// Refuses text that would carry what could not be decoded in the document's file or its effect.
    pub(super) fn check_undamaged(&self, text: &str) -> Result<(), Diagnostic> {
        let effect = self.last_load.as_ref().and_then(|loaded| loaded.effect.as_ref());
        for file in self.own_text().iter().chain(effect.map(|effect| &effect.file)) {
            file.check_copied_into(text)?;
        }
        Ok(())
    }

    fn own_text(&self) -> Option<Arc<SourceFile>> {
        Some(SourceFile::decode(self.path(), self.origin.bytes()?))
    }
}
