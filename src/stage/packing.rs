//! Packs a sprite among neighbours, as the engine's dynamic atlas and Auto Atlas do.

use std::sync::{Arc, Mutex, Weak};

use image::{RgbaImage, imageops};

use super::{Image, Sampling, Sprite, Texture, Wrap};
use crate::project::Region;
use crate::source::lock;

/// The side of the engine's dynamic atlas.
const SIDE_PX: u32 = 2048;
/// Between two sprites. The engine fills the nearer half with a copy of the sprite's edge.
const GAP_PX: u32 = 2;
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
    picture: Weak<Image>,
    placing: Placing,
    atlas: Weak<Image>,
}

#[derive(Clone, Copy, PartialEq)]
struct Placing {
    corner_px: [u32; 2],
    turns: bool,
}

impl Sprite {
    /// Whether the game could put this sprite in an atlas.
    pub fn can_pack(&self) -> bool {
        self.packable && self.lone().fits_an_atlas()
    }

    fn fits_an_atlas(&self) -> bool {
        self.texture.image.size_px().iter().all(|side| side + 2 * GAP_PX <= SIDE_PX)
    }
}

impl Atlases {
    /// The whole picture goes in, as in the engine. One too large for an atlas stays as it is.
    pub fn pack(&self, sprite: &Sprite, slot: Slot) -> Sprite {
        let sprite = sprite.lone();
        if !sprite.fits_an_atlas() {
            return sprite.clone();
        }
        let run = sprite.run.iter().flat_map(|(regions, _)| regions.iter());
        let turns = slot == Slot::LateRotated && !sprite.rotated && !run.clone().any(|region| region.rotated);
        let [width, height] = sprite.texture.image.size_px();
        let size_px = if turns { [height, width] } else { [width, height] };
        let corner_px @ [left, top] = [0, 1].map(|axis| {
            let spare = SIDE_PX - size_px[axis] - 2 * GAP_PX;
            let from_corner = FROM_CORNER_PX[axis].min(spare);
            GAP_PX + if slot == Slot::Early { from_corner } else { spare - from_corner }
        });
        let moved = |[x, y, across, down]: [i64; 4]| {
            let [x, y] = if turns { [i64::from(height) - y - down, x] } else { [x, y] };
            [i64::from(left) + x, i64::from(top) + y, across, down]
        };
        let regions =
            run.map(|region| Region { rect: moved(region.rect), rotated: region.rotated || turns, ..*region });
        Sprite {
            texture: Texture {
                image: self.atlas(&sprite.texture.image, Placing { corner_px, turns }),
                sampling: Sampling { wrap: [Wrap::Clamp; 2], ..sprite.texture.sampling },
            },
            rect: moved(sprite.rect),
            rotated: sprite.rotated || turns,
            run: sprite.run.as_ref().map(|(_, fps)| (regions.collect(), *fps)),
            unpacked: Some(Arc::new(sprite.clone())),
            ..sprite.clone()
        }
    }

    fn atlas(&self, picture: &Arc<Image>, placing: Placing) -> Arc<Image> {
        let mut made = lock(&self.made);
        made.retain(|made| made.atlas.strong_count() > 0);
        let known = made.iter().find(|made| made.picture.as_ptr() == Arc::as_ptr(picture) && made.placing == placing);
        if let Some(atlas) = known.and_then(|made| made.atlas.upgrade()) {
            return atlas;
        }
        let turned = placing.turns.then(|| imageops::rotate90(&picture.pixels));
        let mut pixels = neighbours();
        paste(&mut pixels, turned.as_ref().unwrap_or(&picture.pixels), placing.corner_px);
        let atlas = Image::new(pixels);
        made.push(Made { picture: Arc::downgrade(picture), placing, atlas: Arc::downgrade(&atlas) });
        atlas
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
