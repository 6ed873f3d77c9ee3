//! Packs a sprite among neighbours, as the engine's dynamic atlas and Auto Atlas do.

use image::{RgbaImage, imageops};

use crate::project::Region;
use crate::stage::{Image, Sampling, Sprite, Texture, Wrap};

/// The side of the engine's dynamic atlas.
const SIDE_PX: u32 = 2048;
/// Between two sprites. The engine fills the nearer half with a copy of the sprite's edge.
const GAP_PX: u32 = 2;
const NEIGHBOUR_PX: u32 = 64;
const NEIGHBOUR_COLORS: [[u8; 4]; 4] =
    [[255, 196, 0, 255], [0, 200, 120, 255], [255, 64, 160, 255], [0, 190, 255, 255]];

/// Whether the game could put this sprite in an atlas.
pub fn can_pack(sprite: &Sprite) -> bool {
    sprite.packable && fits(sprite)
}

fn fits(sprite: &Sprite) -> bool {
    sprite.texture.image.size_px().iter().all(|side| side + 2 * GAP_PX <= SIDE_PX)
}

/// The whole picture goes in, as in the engine. One too large for an atlas stays as it is.
pub fn pack(sprite: &Sprite, rotate: bool) -> Sprite {
    if !fits(sprite) {
        return sprite.clone();
    }
    let upright = &sprite.texture.image.pixels;
    let run = sprite.run.iter().flat_map(|(regions, _)| regions.iter());
    let turns = rotate && !sprite.rotated && !run.clone().any(|region| region.rotated);
    let turned = turns.then(|| imageops::rotate90(upright));
    let picture = turned.as_ref().unwrap_or(upright);
    // Off the corners, the centre and the diagonal, where a wrong UV could happen to be right.
    let [left, top] = [(picture.width(), 3), (picture.height(), 6)]
        .map(|(side, tenths)| GAP_PX + (SIDE_PX - side - 2 * GAP_PX) * tenths / 10);
    let mut atlas = neighbours();
    paste(&mut atlas, picture, left, top);
    let sampling = Sampling { wrap: [Wrap::Clamp; 2], ..sprite.texture.sampling };
    let moved = |[x, y, width, height]: [i64; 4]| {
        let [x, y] = if turns { [i64::from(upright.height()) - y - height, x] } else { [x, y] };
        [i64::from(left) + x, i64::from(top) + y, width, height]
    };
    let regions = run.map(|region| Region { rect: moved(region.rect), rotated: region.rotated || turns, ..*region });
    Sprite {
        texture: Texture { image: Image::new(atlas), sampling },
        rect: moved(sprite.rect),
        rotated: sprite.rotated || turns,
        run: sprite.run.as_ref().map(|(_, fps)| (regions.collect(), *fps)),
        ..sprite.clone()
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

fn paste(atlas: &mut RgbaImage, picture: &RgbaImage, left: u32, top: u32) {
    let rows: Vec<&[[u8; 4]]> = picture.as_chunks().0.chunks(picture.width() as usize).collect();
    let clear = vec![[0; 4]; rows[0].len()];
    let padded = [&clear, rows[0]].into_iter().chain(rows.iter().copied()).chain([rows[rows.len() - 1], &clear]);
    let lines = atlas.as_chunks_mut().0.chunks_mut(SIDE_PX as usize).skip((top - GAP_PX) as usize);
    for (line, row) in lines.zip(padded) {
        let row = [&[[0; 4], row[0]], row, &[row[row.len() - 1], [0; 4]]].concat();
        line[(left - GAP_PX) as usize..][..row.len()].copy_from_slice(&row);
    }
}
