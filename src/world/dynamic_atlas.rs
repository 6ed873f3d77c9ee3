//! Which page of the dynamic atlas each picture goes to. It decides the batches only: the picture is drawn unpacked.

use std::collections::HashMap;
use std::sync::Arc;

use super::World;
use super::art::{Art, Kind};
use crate::nodes::Content;
use crate::project::Generation;
use crate::stage::{Filter, Sampling, SpriteType, Wrap};

const SIDE_PX: u32 = 2048;
const GAP_PX: u32 = 2;
const MAX_PAGES: usize = 5;
const MAX_FRAME_PX: u32 = 512;

/// A texture as the engine sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TextureId {
    Shared(usize),
    /// That of the Label on this node.
    Painted(usize),
    Page(usize),
}

impl TextureId {
    pub fn unpacked(node: usize, art: &Art) -> Self {
        if art.kind == Kind::PaintedText { Self::Painted(node) } else { Self::Shared(art.texture_id()) }
    }
}

/// The newest page, which is filled in rows. The engine never goes back to an older one.
#[derive(Default)]
struct Packer {
    page: usize,
    pen_px: [u32; 2],
    next_row_px: u32,
    textures: HashMap<TextureId, usize>,
}

/// By node, the page that its picture is on.
pub(super) fn pages(world: &World) -> Vec<Option<usize>> {
    let generation = world.tree.generation;
    let frame_of = |node: usize, art: &Arc<Art>| (Arc::as_ptr(art), TextureId::unpacked(node, art));
    // 3.x packs for every active node, and 2.x as it draws.
    let nodes: Vec<usize> = match generation {
        Generation::Three => (0..world.figures.len()).collect(),
        Generation::Two => world.order.iter().map(|item| item.node).collect(),
    };
    let (mut packer, mut frames) = (Packer::default(), HashMap::new());
    packer.start_page(0);
    for node in nodes {
        let Some(figure) = &world.figures[node] else { continue };
        let content = world.tree.nodes[node].renderer.as_ref().map(|renderer| &renderer.content);
        let is_tiled = matches!(content, Some(Content::Sprite(sprite)) if sprite.sprite_type == SpriteType::Tiled);
        let frame @ (_, texture) = frame_of(node, &figure.art);
        if can_pack(&figure.art, generation)
            && !(is_tiled && generation == Generation::Three)
            && !frames.contains_key(&frame)
            && let Some(page) = packer.add(texture, figure.art.sprite.texture.image.size_px())
        {
            frames.insert(frame, page);
        }
    }
    let page_of = |node: usize| frames.get(&frame_of(node, &world.figures[node].as_ref()?.art)).copied();
    (0..world.figures.len()).map(page_of).collect()
}

/// 3.x measures the frame and 2.x its whole picture, but both pack the whole picture.
fn can_pack(Art { sprite, .. }: &Art, generation: Generation) -> bool {
    let sampling @ Sampling { min, mag, mip, .. } = sprite.texture.sampling;
    let (size_px, is_sampled_alike) = match generation {
        Generation::Three => (sprite.size_px(), (min, mag, mip) == (Filter::Linear, Filter::Linear, None)),
        Generation::Two => {
            (sprite.texture.image.size_px(), sampling == Sampling::linear(Wrap::Clamp) && !sprite.premultiplied)
        }
    };
    sprite.packable && is_sampled_alike && size_px.iter().all(|side| *side <= MAX_FRAME_PX)
}

impl Packer {
    fn start_page(&mut self, page: usize) {
        (self.page, self.pen_px, self.next_row_px) = (page, [GAP_PX; 2], GAP_PX);
    }

    fn add(&mut self, texture: TextureId, size_px: [u32; 2]) -> Option<usize> {
        if self.page < MAX_PAGES && self.textures.get(&texture) != Some(&self.page) && !self.fits(size_px) {
            self.start_page(self.page + 1);
            if !self.fits(size_px) {
                return None;
            }
        }
        self.textures.insert(texture, self.page);
        (self.page < MAX_PAGES).then_some(self.page)
    }

    /// Moves the pen past it.
    fn fits(&mut self, [width, height]: [u32; 2]) -> bool {
        if self.pen_px[0] + width + GAP_PX > SIDE_PX {
            self.pen_px = [GAP_PX, self.next_row_px];
        }
        self.next_row_px = self.next_row_px.max(self.pen_px[1] + height + GAP_PX);
        self.pen_px[0] += width + GAP_PX;
        self.next_row_px <= SIDE_PX
    }
}
