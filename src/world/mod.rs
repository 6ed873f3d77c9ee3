//! A scene or prefab as the engine draws it with no scripts running: its draws, its batches, and what lies at a pixel.

mod art;
mod batches;
mod buffers;
mod draws;
mod dynamic_atlas;
mod figure;
mod labels;
mod leftovers;
mod loading;
mod looks;
mod order;
mod picking;
mod problem;
mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::art::Art;
pub use self::batches::{Batch, Cause};
pub use self::draws::WorldShot;
use self::figure::Figure;
use self::looks::Looks;
pub use self::looks::{Look, LookLoader};
use self::order::Item;
pub use self::problem::WorldProblem;
use self::view::Eye;
pub use self::view::USUAL_SIZE_PX;
use crate::material::Material;
use crate::nodes::Tree;
use crate::render::Gpu;
use crate::scene::Scene;
use crate::shader::Program;
use crate::source::Diagnostic;
use crate::words::Text;

/// Handing more to the device can take longer than one of the window's frames.
const QUICK_ITEMS: usize = 200;
const QUICK_VERTICES: usize = 30_000;

#[derive(Debug)]
pub struct World {
    /// With the sizes that the engine gives Labels and Sprites, and with what could not be loaded marked as lost.
    pub tree: Tree,
    /// Why parts of it are not drawn as saved. None is an error.
    pub remarks: Vec<Diagnostic>,
    pub canvas_px: [u32; 2],
    /// For each node, what it draws, or the shape of its Mask.
    figures: Vec<Option<Figure>>,
    /// By UUID, the file of each custom material.
    materials: HashMap<String, PathBuf>,
    looks: Looks,
    /// By UUID, those that materials read.
    render_textures: HashMap<String, Arc<Art>>,
    order: Vec<Item>,
    screen: Eye,
    /// The cameras that draw into render textures, in the order that they draw.
    offscreen: Vec<Eye>,
}

/// An effect and values that some nodes are drawn with, in place of their own material.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub scene: &'a Scene,
    pub material: &'a Material,
    pub on: &'a Wearers,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wearers {
    /// All that have this file as their material.
    Material(PathBuf),
    Nodes(Vec<usize>),
}

impl World {
    /// Nothing for the built-in material.
    pub fn material_of(&self, node: usize) -> Option<&Path> {
        let uuid = self.tree.nodes[node].renderer.as_ref()?.material.as_ref()?;
        self.materials.get(uuid).map(PathBuf::as_path)
    }

    pub fn is_animated(&self) -> bool {
        self.looks.loaded().any(|look| look.scene.is_animated(&look.material))
    }

    /// Whether a frame could take too long to draw at once.
    pub fn may_be_slow(&self, gpu: &Gpu) -> bool {
        self.order.len() > QUICK_ITEMS
            || self.vertex_count() > QUICK_VERTICES
            || gpu.may_be_slow(self.programs(), self.canvas_px)
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.looks.loaded().flat_map(|look| &look.scene.programs).map(|(_, program)| &**program)
    }

    /// The active nodes that hold something which is not drawn, each with its name.
    pub fn undrawn(&self) -> Vec<(usize, Text)> {
        let active = self.tree.nodes.iter().enumerate().filter(|(_, node)| node.is_active);
        active.filter_map(|(index, node)| Some((index, node.undrawn?.name()))).collect()
    }

    /// The nodes at a path such as `Canvas/panel/icon`, or whose paths end so.
    pub fn nodes_at(&self, path: &str) -> Vec<usize> {
        let is_at = |node: &usize| {
            let mut names = self.tree.line_of(*node).map(|node| self.tree.nodes[node].name.as_str());
            self.tree.nodes[*node].name == path || path.rsplit('/').all(|name| names.next() == Some(name))
        };
        (0..self.tree.nodes.len()).filter(is_at).collect()
    }

    /// For each node, whether it is one of them.
    pub fn marks(&self, wearers: &Wearers) -> Vec<bool> {
        let mut marks = vec![false; self.tree.nodes.len()];
        match wearers {
            Wearers::Material(path) => {
                for (node, mark) in marks.iter_mut().enumerate() {
                    *mark = self.material_of(node) == Some(path);
                }
            }
            Wearers::Nodes(nodes) => {
                for node in nodes {
                    if let Some(mark) = marks.get_mut(*node) {
                        *mark = true;
                    }
                }
            }
        }
        marks
    }

    /// Whether a camera draws one of them.
    pub fn shows_any(&self, wearers: &Wearers) -> bool {
        let marks = self.marks(wearers);
        let mut drawn = self.order.iter().filter(|item| marks[item.node] && self.figures[item.node].is_some());
        drawn.any(|item| self.offscreen.iter().chain([&self.screen]).any(|eye| eye.sees(&self.tree.nodes[item.node])))
    }

    fn vertex_count(&self) -> usize {
        self.order.iter().filter_map(|item| self.figures[item.node].as_ref()).map(|figure| figure.vertex_count).sum()
    }
}
