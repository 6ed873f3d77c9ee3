//! Packs a sprite among neighbours, as the engine's dynamic atlas and Auto Atlas do.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use image::{RgbaImage, imageops};
use indexmap::IndexMap;

use super::{Image, Run, Sampling, Sprite, Texture, Wrap};
use crate::source::lock;

/// The side of the engine's dynamic atlas.
const SIDE_PX: u32 = 2048;
/// Between two sprites. The engine fills the nearer half with a copy of the sprite's edge.
const GAP_PX: u32 = 2;
/// Between the pictures of one run: their gaps, and enough of a neighbour for a stray read to show.
const APART_PX: u32 = 2 * GAP_PX + 8;
const NEIGHBOUR_PX: u32 = 64;
const NEIGHBOUR_COLORS: [[u8; 4]; 4] =
    [[255, 196, 0, 255], [0, 200, 120, 255], [255, 64, 160, 255], [0, 190, 255, 255]];
/// How far a slot lies from its corner, at most: enough to have neighbours on every side, and off the diagonal.
const FROM_CORNER_PX: [u32; 2] = [70, 26];

/// Where a sprite lands. Both are far from the centre, where an effect that measures from UV 0.5 would look nearly right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// By the top-left corner, where the dynamic atlas puts a game's first sprites.
    Early,
    /// By the opposite corner, and turned as a packer may.
    LateRotated,
}

/// Hands out the same atlas while something holds it.
#[derive(Default)]
pub struct Atlases {
    made: Mutex<Vec<Made>>,
}

struct Made {
    pictures: Vec<(Weak<Image>, Placing)>,
    atlas: Weak<Image>,
}

#[derive(Clone, Copy, PartialEq)]
struct Placing {
    corner_px: [u32; 2],
    turns: bool,
}

/// The pictures of one atlas.
type Page<'a> = Vec<(&'a Arc<Image>, Placing)>;

impl Sprite {
    /// Whether the game could put this sprite in an atlas.
    pub fn can_pack(&self) -> bool {
        self.lone().stills().iter().any(|still| still.packable && still.fits_an_atlas())
    }

    fn fits_an_atlas(&self) -> bool {
        self.texture.image.size_px().iter().all(|side| side + 2 * GAP_PX <= SIDE_PX)
    }
}

impl Atlases {
    /// The whole picture goes in, as in the engine. One too large for an atlas stays as it is.
    pub fn pack(&self, sprite: &Sprite, slot: Slot) -> Sprite {
        let sprite = sprite.lone();
        let mut pictures = IndexMap::new();
        for still in sprite.stills().iter().filter(|still| still.fits_an_atlas()) {
            let image = &still.texture.image;
            pictures.entry(Arc::as_ptr(image)).or_insert((image, slot == Slot::LateRotated)).1 &= !still.rotated;
        }
        if pictures.is_empty() {
            return sprite.clone();
        }
        let mut places = HashMap::new();
        for page in pages(pictures.into_values(), slot) {
            let atlas = self.atlas(&page);
            places.extend(page.into_iter().map(|(picture, placing)| (Arc::as_ptr(picture), (atlas.clone(), placing))));
        }
        let packed = |still: &Sprite| match places.get(&Arc::as_ptr(&still.texture.image)) {
            Some((atlas, placing)) => moved(still, atlas, *placing),
            None => still.clone(),
        };
        let run = sprite
            .run
            .as_ref()
            .map(|run| Run { stills: run.stills.iter().map(packed).collect(), timing: run.timing.clone() });
        Sprite { run: run.map(Arc::new), unpacked: Some(Arc::new(sprite.clone())), ..packed(sprite) }
    }

    fn atlas(&self, page: &Page<'_>) -> Arc<Image> {
        let mut made = lock(&self.made);
        made.retain(|made| made.atlas.strong_count() > 0);
        let wanted = || page.iter().map(|(picture, placing)| (Arc::as_ptr(picture), *placing));
        let is_same =
            |made: &&Made| made.pictures.iter().map(|(picture, placing)| (picture.as_ptr(), *placing)).eq(wanted());
        if let Some(atlas) = made.iter().find(is_same).and_then(|made| made.atlas.upgrade()) {
            return atlas;
        }
        let mut pixels = neighbours();
        for (picture, placing) in page {
            let turned = placing.turns.then(|| imageops::rotate90(&picture.pixels));
            paste(&mut pixels, turned.as_ref().unwrap_or(&picture.pixels), placing.corner_px);
        }
        let atlas = Image::new(pixels);
        let pictures = page.iter().map(|(picture, placing)| (Arc::downgrade(picture), *placing)).collect();
        made.push(Made { pictures, atlas: Arc::downgrade(&atlas) });
        atlas
    }
}

/// Lays pictures out in rows, as the engine does, and moves each page's to the slot. Each comes with whether it turns.
fn pages<'a>(pictures: impl Iterator<Item = (&'a Arc<Image>, bool)>, slot: Slot) -> Vec<Page<'a>> {
    const ROOM_PX: u32 = SIDE_PX - 2 * GAP_PX;
    let (mut full, mut page, mut extent_px) = (Vec::new(), Page::new(), [0; 2]);
    let [mut left, mut top] = [0; 2];
    for (picture, turns) in pictures {
        let [width, height] = picture.size_px();
        let [width, height] = if turns { [height, width] } else { [width, height] };
        if left + width > ROOM_PX {
            [left, top] = [0, extent_px[1] + APART_PX];
        }
        if top + height > ROOM_PX {
            full.push((std::mem::take(&mut page), std::mem::take(&mut extent_px)));
            [left, top] = [0; 2];
        }
        page.push((picture, Placing { corner_px: [left, top], turns }));
        extent_px = [extent_px[0].max(left + width), extent_px[1].max(top + height)];
        left += width + APART_PX;
    }
    full.push((page, extent_px));
    for (page, extent_px) in &mut full {
        for axis in 0..2 {
            let spare = ROOM_PX - extent_px[axis];
            let from_corner = FROM_CORNER_PX[axis].min(spare);
            for (_, placing) in page.iter_mut() {
                placing.corner_px[axis] += GAP_PX + if slot == Slot::Early { from_corner } else { spare - from_corner };
            }
        }
    }
    full.into_iter().map(|(page, _)| page).collect()
}

fn moved(still: &Sprite, atlas: &Arc<Image>, Placing { corner_px: [left, top], turns }: Placing) -> Sprite {
    let [x, y, across, down] = still.rect;
    let [x, y] = if turns { [i64::from(still.texture.image.size_px()[1]) - y - down, x] } else { [x, y] };
    Sprite {
        texture: Texture {
            image: atlas.clone(),
            sampling: Sampling { wrap: [Wrap::Clamp; 2], ..still.texture.sampling },
        },
        rect: [i64::from(left) + x, i64::from(top) + y, across, down],
        rotated: still.rotated || turns,
        unpacked: Some(Arc::new(still.clone())),
        ..still.clone()
    }
}

/// Bright opaque tiles, so that any read outside the sprite shows.
fn neighbours() -> RgbaImage {
    let row = |band: u32| -> Vec<u8> {
        let color = |x: u32| NEIGHBOUR_COLORS[(x / NEIGHBOUR_PX + 2 * band) as usize % NEIGHBOUR_COLORS.len()];
        (0..SIDE_PX).flat_map(color).collect()
    };
    let bands = [0, 1].map(|band| row(band).repeat(NEIGHBOUR_PX as usize)).concat();
    RgbaImage::from_raw(SIDE_PX, SIDE_PX, bands.repeat((SIDE_PX / NEIGHBOUR_PX / 2) as usize)).unwrap_or_default()
}

fn paste(atlas: &mut RgbaImage, picture: &RgbaImage, [left, top]: [u32; 2]) {
    let rows: Vec<&[[u8; 4]]> = picture.as_chunks().0.chunks(picture.width() as usize).collect();
    let clear = vec![[0; 4]; rows[0].len()];
    let padded = [&clear, rows[0]].into_iter().chain(rows.iter().copied()).chain([rows[rows.len() - 1], &clear]);
    let lines = atlas.as_chunks_mut().0.chunks_mut(SIDE_PX as usize).skip((top - GAP_PX) as usize);
    for (line, row) in lines.zip(padded) {
        let row = [&[[0; 4], row[0]], row, &[row[row.len() - 1], [0; 4]]].concat();
        line[(left - GAP_PX) as usize..][..row.len()].copy_from_slice(&row);
    }
}
