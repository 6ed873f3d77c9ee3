//! Loads a grid, and on later loads only what is new or has changed.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Grid, GridProblem, Look, Series, Subject};
use crate::project::{AssetKind, Region};
use crate::render::Gpu;
use crate::source::{Diagnostic, Workspace};
use crate::stage::{ImageCache, Sprite, Stage};

/// Two gigabytes, which the device holds too.
const MAX_MEGAPIXELS: u64 = 500;

#[derive(Clone, Default)]
pub struct Order {
    pub subjects: Vec<Subject>,
    pub looks: Vec<LookSource>,
    /// It plays in each look that has a clip of this name.
    pub clip: Option<String>,
}

#[derive(Clone)]
pub enum LookSource {
    File(PathBuf),
    /// One that is loaded already, such as the open document.
    Given(Arc<Look>),
}

pub struct Loader {
    workspace: Workspace,
    gpu: Gpu,
    looks: HashMap<PathBuf, Kept<Arc<Look>>>,
    /// By file. Looks can filter or premultiply one picture in different ways.
    sprites: HashMap<PathBuf, Vec<(Stage, KeptSprite)>>,
    /// What the sprites hold, by picture.
    pixels: HashMap<usize, u64>,
    /// Those of the last load, which were made for the two fields below.
    series: Vec<Arc<Series>>,
    subjects: Vec<Subject>,
    clip: Option<String>,
}

type KeptSprite = Kept<Result<Sprite, Diagnostic>>;

struct Kept<T> {
    value: T,
    /// What it was made from.
    files: BTreeSet<PathBuf>,
}

impl Loader {
    pub fn new(workspace: Workspace, gpu: Gpu) -> Self {
        Self {
            workspace,
            gpu,
            looks: HashMap::new(),
            sprites: HashMap::new(),
            pixels: HashMap::new(),
            series: Vec::new(),
            subjects: Vec::new(),
            clip: None,
        }
    }

    /// Has whatever was made from these files made again by the next load.
    pub fn forget(&mut self, changed: &[PathBuf]) {
        let is_outdated = |files: &BTreeSet<PathBuf>| changed.iter().any(|path| files.contains(path));
        self.looks.retain(|_, kept| !is_outdated(&kept.files));
        let before = self.sprites.len();
        self.sprites.retain(|_, variants| !variants.iter().any(|(_, kept)| is_outdated(&kept.files)));
        if self.sprites.len() < before {
            self.begin_series_afresh();
        }
        for path in changed {
            self.workspace.cache::<ImageCache>().forget(path);
        }
    }

    pub fn load(&mut self, order: &Order) -> Grid {
        if self.subjects != order.subjects || self.clip != order.clip {
            (self.subjects, self.clip) = (order.subjects.clone(), order.clip.clone());
            let wanted: BTreeSet<&PathBuf> = order.subjects.iter().map(|subject| &subject.path).collect();
            self.sprites.retain(|path, _| wanted.contains(path));
            self.begin_series_afresh();
        }
        let is_wanted =
            |path: &PathBuf| order.looks.iter().any(|source| matches!(source, LookSource::File(own) if own == path));
        self.looks.retain(|path, _| is_wanted(path));

        let earlier = std::mem::take(&mut self.series);
        for source in &order.looks {
            let look = match source {
                LookSource::File(path) => self.look(path),
                LookSource::Given(look) => look.clone(),
            };
            let series = earlier.iter().find(|series| Arc::ptr_eq(&series.look, &look)).cloned().unwrap_or_else(|| {
                let sprite_of = |subject: &Subject, stage: &Stage| self.sprite(subject, stage);
                Arc::new(Series::new(look, &order.subjects, order.clip.as_ref(), sprite_of))
            });
            self.series.push(series);
        }
        let of_sprites = self.sprites.values().flatten().flat_map(|(_, kept)| &kept.files);
        let files = self.looks.values().flat_map(|kept| &kept.files).chain(of_sprites).cloned().collect();
        Grid::new(order.subjects.clone(), self.series.clone(), files)
    }

    /// Also gives the sprites that had no room another try.
    fn begin_series_afresh(&mut self) {
        self.series.clear();
        self.pixels.clear();
        for variants in self.sprites.values_mut() {
            variants.retain(|(_, kept)| kept.value.is_ok());
            self.pixels
                .extend(variants.iter().flat_map(|(_, kept)| &kept.value).flat_map(Sprite::stills).map(pixels_of));
        }
    }

    fn look(&mut self, path: &Path) -> Arc<Look> {
        let load = || {
            let files = self.workspace.files();
            let mut look = Look::load(path, &files);
            if let Err(fault) = look.try_out(&self.gpu) {
                look.scene = Err(vec![fault]);
            }
            Kept { value: Arc::new(look), files: files.wanted() }
        };
        self.looks.entry(path.to_owned()).or_insert_with(load).value.clone()
    }

    /// An atlas is read once, however many of its frames are wanted.
    fn sprite(&mut self, subject: &Subject, look: &Stage) -> Result<Sprite, Diagnostic> {
        let sampling =
            Stage { filter: look.filter, wrap: look.wrap, premultiply: look.premultiply, ..Stage::default() };
        if let Some(name) = subject.plain_frame()
            && AssetKind::of(&subject.path) == Some(AssetKind::Atlas)
            && let Ok(sheet) = self.sprite_on(Subject::whole(subject.path.clone()).on(&sampling))
            && let Some(region) = sheet.frames.as_ref().and_then(|list| list.frames.get(name)?.region)
            && region.overlaps(sheet.texture.image.size_px())
        {
            let Region { rect, rotated, borders, margins } = region;
            return Ok(Sprite { rect, rotated, borders, margins, ..sheet });
        }
        self.sprite_on(Stage { size: None, ..subject.on(&sampling) })
    }

    fn sprite_on(&mut self, stage: Stage) -> Result<Sprite, Diagnostic> {
        let path = stage.sprite_path();
        let variants = self.sprites.entry(path.clone()).or_default();
        if let Some((_, kept)) = variants.iter().find(|(known, _)| *known == stage) {
            return kept.value.clone();
        }
        let files = self.workspace.files();
        let mut value = if self.pixels.values().sum::<u64>() < MAX_MEGAPIXELS * 1_000_000 {
            Sprite::load(&stage, &files.cache(), &files)
        } else {
            Err(GridProblem::TooManyPixels { millions: MAX_MEGAPIXELS }.error().in_file(&path))
        };
        if let Ok(sprite) = &mut value {
            // Each of a thousand numbered icons would hold a list of them all.
            sprite.frames.take_if(|list| list.is_numbered());
            self.pixels.extend(sprite.stills().iter().map(pixels_of));
        }
        variants.push((stage, Kept { value: value.clone(), files: files.wanted() }));
        value
    }
}

fn pixels_of(sprite: &Sprite) -> (usize, u64) {
    let image = &sprite.texture.image;
    (Arc::as_ptr(image).addr(), image.size_px().map(u64::from).iter().product())
}
