//! Which sprite is on show, as the user tries others and goes from one document to the next.

use std::path::PathBuf;

use super::Session;
use crate::document::{Document, Origin};
use crate::source::Diagnostic;
use crate::stage::{Sprite, Stage, StageText};
use crate::ui::job::Job;

struct Chosen {
    /// Nothing for the test texture.
    path: Option<PathBuf>,
    /// Holding its picture spares the preview decoding it again.
    _sprite: Sprite,
}

#[derive(Default)]
pub struct SpriteChoice {
    reading: Job<Result<Chosen, Diagnostic>>,
    /// The sprite that the user chose and has not saved.
    tried: Option<Chosen>,
    is_text_tried: bool,
}

impl SpriteChoice {
    /// The sprite now belongs to a file.
    pub fn settle(&mut self) {
        (self.tried, self.is_text_tried) = (None, false);
    }

    /// Whether a stage shows what the user chose and has not saved.
    fn is_shown_on(&self, stage: &Stage) -> bool {
        if stage.text.is_some() {
            return self.is_text_tried;
        }
        self.tried.as_ref().is_some_and(|tried| tried.path == stage.sprite)
    }
}

impl Session {
    /// Shows this sprite, or with nothing the test texture. One that cannot be read is reported, and not chosen.
    pub fn choose_sprite(&mut self, path: Option<PathBuf>) {
        let files = self.workspace.files();
        self.sprite_choice.reading.start(&self.workers, move || {
            let stage = Stage { sprite: path.clone(), ..Stage::default() };
            Ok(Chosen { path, _sprite: Sprite::load(&stage, &files.cache(), &files)? })
        });
    }

    /// Makes text the sprite, if it is not yet.
    pub fn choose_text(&mut self) -> &mut StageText {
        self.sprite_choice.is_text_tried = true;
        self.document.preset.stage.screen = None;
        self.document.preset.stage.text_mut()
    }

    /// Shows text in this font, or with nothing in the built-in one.
    pub fn choose_font(&mut self, path: Option<PathBuf>) {
        self.choose_text().font = path;
    }

    pub(super) fn finish_choosing_sprite(&mut self) {
        let Some(outcome) = self.sprite_choice.reading.take() else { return };
        match outcome.flatten() {
            Ok(chosen) => {
                self.notices.clear_errors();
                self.document.try_sprite(chosen.path.clone());
                self.sprite_choice.tried = Some(chosen);
            }
            Err(fault) => self.report(&fault),
        }
    }

    /// The document's stage, for drawing other things on: without its sprite, if that cannot be read.
    pub fn stage_to_share(&self) -> Stage {
        let mut stage = self.document.preset.stage.clone();
        if let Some(latest) = self.preview.latest()
            && latest.lacks_sprite
            && latest.request.preset.stage.sprite == stage.sprite
        {
            stage.set_sprite(None);
        }
        stage
    }

    /// Prepares the document that is about to be shown. `is_sibling` is for another preset of the open effect.
    pub(in crate::ui) fn carry_stage_to(&mut self, next: &mut Document, is_sibling: bool) {
        let (shown, stored) = (self.stage_to_share(), &next.preset.stage);
        let is_preset = matches!(next.origin, Origin::Preset { .. });
        let is_tried = self.sprite_choice.is_shown_on(&shown);
        if !is_preset && *stored == Stage::default() {
            next.preset.stage = Stage { time: None, blend: None, loop_secs: None, ..shown.clone() };
            next.start_here();
            if self.document.shows_borrowed_node() {
                // It fills the moment until the next material's own user is found.
                next.borrow_node(&shown);
            } else if is_tried {
                next.keep_node();
            }
        } else if is_preset && is_sibling {
            let has_none = stored.shows_test_texture() && stored.size.is_none() && stored.frame.is_none();
            if shown.text.is_some() {
                if has_none {
                    next.preset.stage.text = shown.text;
                    next.start_here();
                }
            } else if is_tried || has_none {
                let is_other = stored.sprite != shown.sprite;
                next.try_sprite(shown.sprite);
                if is_other {
                    (next.preset.stage.frame, next.preset.stage.play) = (shown.frame, shown.play);
                }
            }
        } else {
            self.sprite_choice.settle();
        }
    }
}
