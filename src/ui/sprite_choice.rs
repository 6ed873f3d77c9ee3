//! Which sprite is on show, as the user tries others and goes from one document to the next.

use std::path::PathBuf;

use super::Session;
use crate::document::{Document, Origin};
use crate::stage::{Sprite, Stage};

#[derive(Default)]
pub struct SpriteChoice {
    /// Counts the choices, so that the last one wins however long each takes to read.
    count: u64,
    /// The sprite that the user chose and has not saved. Holding its picture spares the preview decoding it again.
    tried: Option<(Option<PathBuf>, Sprite)>,
}

impl SpriteChoice {
    /// The sprite now belongs to a file.
    pub fn settle(&mut self) {
        self.tried = None;
    }
}

impl Session {
    /// Shows this sprite, or with nothing the test texture. One that cannot be read is reported, and not chosen.
    pub fn choose_sprite(&mut self, path: Option<PathBuf>) {
        self.sprite_choice.count += 1;
        let (count, files) = (self.sprite_choice.count, self.workspace.files());
        let stage = Stage { sprite: path.clone(), ..Stage::default() };
        self.spawn(
            move || Sprite::load(&stage, &files.cache(), &files),
            move |session, loaded| match loaded {
                _ if count != session.sprite_choice.count => {}
                Ok(sprite) => {
                    session.notices.clear_errors();
                    session.document.try_sprite(path.clone());
                    session.sprite_choice.tried = Some((path, sprite));
                }
                Err(fault) => session.report(&fault),
            },
        );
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
    pub(super) fn carry_stage_to(&mut self, next: &mut Document, is_sibling: bool) {
        let (shown, own) = (self.stage_to_share(), &next.preset.stage);
        let is_preset = matches!(next.origin, Origin::Preset { .. });
        if !is_preset && *own == Stage::default() {
            next.preset.stage = Stage { time: None, blend: None, loop_secs: None, ..shown };
            next.start_here();
        } else if is_preset && is_sibling {
            let is_tried = self.sprite_choice.tried.as_ref().is_some_and(|(path, _)| *path == shown.sprite);
            let has_none = own.sprite.is_none() && own.size.is_none() && own.frame.is_none();
            if is_tried || has_none {
                next.try_sprite(shown.sprite);
            }
        } else {
            self.sprite_choice.settle();
        }
    }
}
