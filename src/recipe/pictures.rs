//! Keeps the pictures that were last made, so that a frame neither makes nor uploads one again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::Recipe;
use crate::source::lock;
use crate::stage::{Image, Texture};

/// More than a window shows at once, and 32 MB if all are noise.
const MAX_KEPT: usize = 128;

/// The last one used comes first.
#[derive(Default)]
pub struct RecipePictures(Mutex<VecDeque<(Recipe, Arc<Image>)>>);

impl RecipePictures {
    pub fn texture(&self, recipe: &Recipe) -> Texture {
        let image = self.kept(recipe).unwrap_or_else(|| {
            let image = Image::new(recipe.pixels());
            let mut kept = lock(&self.0);
            kept.push_front((recipe.clone(), image.clone()));
            kept.truncate(MAX_KEPT);
            image
        });
        Texture { image, sampling: recipe.sampling() }
    }

    /// Never makes one.
    pub fn kept(&self, recipe: &Recipe) -> Option<Arc<Image>> {
        let mut kept = lock(&self.0);
        let place = kept.iter().position(|(known, _)| known == recipe)?;
        let (recipe, image) = kept.remove(place)?;
        kept.push_front((recipe, image.clone()));
        Some(image)
    }
}
