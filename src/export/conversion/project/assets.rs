//! Carries over a project's chunks, pictures and effects.

use std::io::Cursor;

use super::output::Put;
use super::{Entry, MigrationProblem, Pair, Run};
use crate::check;
use crate::convert::{self, Values};
use crate::document::{Document, Loaded};
use crate::effect::{Dialect, LoadOptions};
use crate::export::conversion::comparison::{Comparison, Judge};
use crate::export::conversion::original::Original;
use crate::project::{AssetKind, Generation, Meta, Wrap};
use crate::source::{Diagnostic, Severity, SourceFile, disk, paths};
use crate::stage::Image;
use crate::words::text;

impl Run<'_> {
    pub(super) fn chunk(&self, entry: &mut Entry) -> Result<(), Vec<Diagnostic>> {
        let bytes = disk::undecoded(&entry.source)?;
        let file = SourceFile::decode(&entry.source, &bytes);
        let text = convert::upgrade_chunk(&file.text, self.survey.release)?;
        let contents = new_contents(entry, bytes, text);
        self.write(entry, contents, |meta| Some(meta.for_new_chunk()))
    }

    pub(super) fn picture(&self, entry: &mut Entry) -> Result<(), Vec<Diagnostic>> {
        let bytes = disk::bytes(&entry.source, Image::MAX_FILE_BYTES)?.into_owned();
        let reader = image::ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
        // One that cannot be decoded keeps the settings that it states, and its materials report it.
        let size_px = reader.ok().and_then(|reader| reader.into_dimensions().ok()).unwrap_or((1, 1)).into();
        let Some(meta) = Meta::on_disk(&entry.source)?.filter(|meta| meta.generation() == Generation::Two) else {
            return self.write(entry, bytes, |_| None);
        };
        if meta.treatment().premultiply {
            entry.findings.push(MigrationProblem::Premultiplied.warning().with_help(text!(migrate_premultiplied_help)));
        }
        if meta.asks_to_repeat() && meta.sampling(size_px).is_some_and(|sampling| sampling.wrap[0] == Wrap::Clamp) {
            entry.findings.push(MigrationProblem::NeverRepeated.note());
        }
        if meta.was_kept_from_atlas() {
            entry.findings.push(MigrationProblem::KeptFromAtlas.note());
        }
        let name = paths::stem(&entry.source);
        self.write(entry, bytes, |meta| Some(meta.for_new_picture(&name, size_px)))
    }

    pub(super) fn effect(&self, entry: &mut Entry) -> Result<(), Vec<Diagnostic>> {
        entry.is_refused = true;
        let bytes = disk::undecoded(&entry.source)?;
        let mut document = Document::of_effect(&entry.source);
        document.preset.stage = self.stage.clone();
        let original = Original::of(&document.load(self.old), self.old);
        // Its materials hold the values, so none is guessed from the preview.
        let values = Values { release: self.survey.release, ..Values::default() };
        let finds_chunks = original.effect().is_ok_and(|effect| effect.dialect == Dialect::V3);
        let new_meta = |meta: &Meta| Some(meta.for_new(AssetKind::Effect));
        let converted = match original.convert(&values, finds_chunks) {
            Ok(converted) => converted,
            Err(faults) => {
                entry.findings.extend(faults);
                entry.findings.push(MigrationProblem::CopiedUnconverted.error());
                return self.write(entry, bytes, new_meta);
            }
        };
        entry.findings.extend(converted.notes);
        let contents = new_contents(entry, bytes, converted.text);
        self.write(entry, contents, new_meta)?;

        let (output, files) = (self.output.place_of(&entry.source), self.new.files());
        let mut remarks = check::verdict(&output, &LoadOptions { dialect: Some(Dialect::V3), shader: None }, &files);
        remarks.retain(|remark| remark.severity != Severity::Note);
        entry.is_refused = remarks.iter().any(Diagnostic::is_error);
        entry.findings.extend(remarks);
        if self.can_compare(entry, &original.loaded)
            && let Ok(gpu) = &self.gpu
        {
            let comparison = Judge { gpu, old_files: &original.files, files, output }.compare(&original.loaded);
            keep_pair(entry, comparison)?;
        }
        Ok(())
    }

    /// Writes an asset and its `.meta`. Where `new_meta` gives nothing, the old one is copied.
    pub(super) fn write(
        &self,
        entry: &mut Entry,
        contents: Vec<u8>,
        new_meta: impl FnOnce(&Meta) -> Option<Meta>,
    ) -> Result<(), Vec<Diagnostic>> {
        let path = self.output.place_of(&entry.source);
        let meta_path = Meta::path_for(&path);
        let mut files = vec![(path, contents)];
        match Meta::on_disk(&entry.source) {
            Ok(Some(meta)) if meta.uuid().is_some() => {
                let contents = match new_meta(&meta) {
                    Some(new) => new.to_json().into(),
                    None => disk::undecoded(&Meta::path_for(&entry.source))?,
                };
                files.push((meta_path, contents));
            }
            Ok(_) => entry.findings.push(MigrationProblem::NoUuid.warning().with_help(text!(migrate_no_uuid_help))),
            Err(fault) => entry.findings.push(fault),
        }
        if self.output.put(&files)? == Put::KeptEdit {
            entry.findings.push(MigrationProblem::KeptEdit.note());
        }
        Ok(())
    }

    /// If not, the entry is unchecked, and says why unless that is the lack of a device.
    pub(super) fn can_compare(&self, entry: &mut Entry, old: &Loaded) -> bool {
        entry.wants_pair = true;
        let Err(faults) = old.shot(0.0) else { return true };
        entry.findings.push(MigrationProblem::OriginalUndrawn.warning());
        entry.findings.extend(faults.into_iter().map(Diagnostic::into_warning));
        false
    }
}

/// A file that needs no change keeps its very bytes.
fn new_contents(entry: &mut Entry, old: Vec<u8>, text: String) -> Vec<u8> {
    let file = SourceFile::decode(&entry.source, &old);
    if file.text == text {
        return old;
    }
    entry.findings.extend(file.check_copied_into(&text).err().map(Diagnostic::into_warning));
    text.into()
}

pub(super) fn keep_pair(entry: &mut Entry, comparison: Result<Comparison, Diagnostic>) -> Result<(), Diagnostic> {
    let comparison = comparison?;
    if comparison.matches() && comparison.is_blank {
        entry.findings.push(MigrationProblem::BothBlank.warning().with_help(text!(migrate_both_blank_help)));
    }
    entry.pair = Some(Pair::of(&comparison, &entry.source)?);
    Ok(())
}
