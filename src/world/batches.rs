//! The draw calls that the engine makes of a world, and what breaks each batch.

use super::art::Kind;
use super::draws::Dress;
use super::dynamic_atlas::{self, TextureId};
use super::figure::Figure;
use super::{Trial, Wearers, World, WorldShot, buffers, view};
use crate::nodes::Undrawn;
use crate::project::Generation;
use crate::render::Stencil;
use crate::source::paths;
use crate::words::{Text, text};

/// One clears its bit of the stencil, and one draws its shape.
const DRAW_CALLS_OF_MASK: usize = 2;

/// Nodes that the engine draws together.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub nodes: Vec<usize>,
    /// One for each pass and each camera that sees it.
    pub draw_calls: usize,
    pub cause: Cause,
}

/// Why a batch's first node cannot join the batch before.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    First,
    NewCanvas,
    /// Its file's name. Nothing for the built-in one.
    Material(Option<String>),
    Blend,
    Texture(String),
    /// Its picture is on a page of the dynamic atlas, from 1, and the one before is not.
    AtlasPage(usize),
    LabelTexture,
    RenderTexture(String),
    Layer,
    Mask,
    InsideMask,
    AfterMask,
    BufferFull,
    /// It counts as one, and may be more.
    Undrawn(Undrawn),
    AfterUndrawn(Undrawn),
}

impl Cause {
    pub fn text(&self) -> Text {
        match self {
            Self::First => text!(world_cause_first),
            Self::NewCanvas => text!(world_cause_new_canvas),
            Self::Material(Some(name)) => text!(world_cause_material, name),
            Self::Material(None) => text!(world_cause_built_in_material),
            Self::Blend => text!(world_cause_blend),
            Self::Texture(name) => text!(world_cause_texture, name),
            Self::AtlasPage(page) => text!(world_cause_atlas_page, page),
            Self::LabelTexture => text!(world_cause_label_texture),
            Self::RenderTexture(name) => text!(world_cause_render_texture, name),
            Self::Layer => text!(world_cause_layer),
            Self::Mask => text!(world_cause_mask),
            Self::InsideMask => text!(world_cause_inside_mask),
            Self::AfterMask => text!(world_cause_after_mask),
            Self::BufferFull => text!(world_cause_buffer_full),
            Self::Undrawn(kind) => text!(world_cause_undrawn, kind = kind.name()),
            Self::AfterUndrawn(kind) => text!(world_cause_after_undrawn, kind = kind.name()),
        }
    }
}

/// What decides whether a node joins the one before.
struct Member<'a> {
    figure: &'a Figure,
    dress: Dress<'a>,
    texture: TextureId,
    layer: u32,
    buffer: usize,
}

impl World {
    /// With the dynamic atlas on, as it is in a browser.
    pub fn batches(&self, trial: Option<Trial<'_>>) -> Vec<Batch> {
        self.batches_on(&dynamic_atlas::pages(self), trial)
    }

    /// As in a native game or a mini game.
    pub fn batches_without_atlas(&self, trial: Option<Trial<'_>>) -> Vec<Batch> {
        self.batches_on(&vec![None; self.figures.len()], trial)
    }

    fn batches_on(&self, pages: &[Option<usize>], trial: Option<Trial<'_>>) -> Vec<Batch> {
        let shot = WorldShot { world: self, time_secs: 0.0, background: None, trial };
        let (tried, buffers, cameras) = (shot.tried(), buffers::of(self), self.cameras_by_layer());
        // The last node, or why nothing can join it.
        let (mut batches, mut last) = (Vec::<Batch>::new(), Err(Cause::First));
        for item in &self.order {
            let (index, node) = (item.node, &self.tree.nodes[item.node]);
            if item.starts_canvas && !batches.is_empty() {
                last = Err(Cause::NewCanvas);
            }
            let (cause, draw_calls, next) = match (item.stencil, &self.figures[index], node.undrawn) {
                (Stencil::Sets(_), ..) => (Some(Cause::Mask), DRAW_CALLS_OF_MASK, Err(Cause::InsideMask)),
                (Stencil::Clears(_), ..) => {
                    last = Err(Cause::AfterMask);
                    continue;
                }
                (_, Some(figure), _) => {
                    let Some(dress) = shot.dress(node, figure, tried[index]) else { continue };
                    let texture = pages[index].map_or(TextureId::unpacked(index, &figure.art), TextureId::Page);
                    let member = Member { figure, dress, texture, layer: node.layer, buffer: buffers[index] };
                    let cause = match &last {
                        Ok(last) => self.difference(last, &member, trial),
                        Err(cause) => Some(cause.clone()),
                    };
                    (cause, dress.shot.scene.programs.len(), Ok(member))
                }
                (_, None, Some(kind)) => (Some(Cause::Undrawn(kind)), 1, Err(Cause::AfterUndrawn(kind))),
                (_, None, None) => continue,
            };
            last = next;
            match (cause, batches.last_mut()) {
                (Some(cause), _) => {
                    // A layer is one bit.
                    let cameras = cameras.get(node.layer.trailing_zeros() as usize).copied().unwrap_or(0);
                    batches.push(Batch { nodes: vec![index], draw_calls: draw_calls * cameras, cause });
                }
                (None, batch) => batch.into_iter().for_each(|batch| batch.nodes.push(index)),
            }
        }
        batches.retain(|batch| batch.draw_calls > 0);
        batches
    }

    /// How many cameras see each layer.
    fn cameras_by_layer(&self) -> [usize; u32::BITS as usize] {
        let mut visibilities: Vec<u32> = view::screen_cameras(&self.tree).collect();
        if visibilities.is_empty() {
            visibilities.push(u32::MAX);
        }
        visibilities.extend(self.offscreen.iter().map(|eye| eye.visibility));
        std::array::from_fn(|layer| visibilities.iter().filter(|visibility| *visibility >> layer & 1 == 1).count())
    }

    fn difference(&self, last: &Member<'_>, next: &Member<'_>, trial: Option<Trial<'_>>) -> Option<Cause> {
        let (one, other, art) = (&last.dress, &next.dress, &next.figure.art);
        let is_3x = self.tree.generation == Generation::Three;
        // 3.x compares the assets, and 2.x what they hold.
        let is_same_material = one.look == other.look
            || (!is_3x
                && one.shot.scene.effect.file.path == other.shot.scene.effect.file.path
                && one.shot.material == other.shot.material);
        Some(if !is_same_material {
            let file = match (other.look, trial.map(|trial| trial.on)) {
                (Some(look), _) => self.looks.file(look),
                (None, Some(Wearers::Material(file))) => Some(&**file),
                (None, _) => Some(&*other.shot.scene.effect.file.path),
            };
            Cause::Material(file.map(paths::file_name))
        } else if one.blend != other.blend || (is_3x && other.blend.is_some()) {
            // 3.x gives each such node its own copy of the material, and so it does for a render texture.
            Cause::Blend
        } else if art.kind == Kind::RenderTexture && other.is_built_in {
            Cause::RenderTexture(art.name.clone())
        } else if last.texture != next.texture {
            match next.texture {
                TextureId::Shared(_) => Cause::Texture(art.name.clone()),
                TextureId::Painted(_) => Cause::LabelTexture,
                TextureId::Page(page) => Cause::AtlasPage(page + 1),
            }
        } else if last.layer != next.layer {
            Cause::Layer
        } else if last.buffer != next.buffer {
            Cause::BufferFull
        } else {
            return None;
        })
    }
}
