//! The nodes of one file in the order that they are drawn, each placed in the world.

use std::path::{Path, PathBuf};

use super::expand::{Expansion, Saved};
use super::widget::Extent;
use super::{Matrix, Node};
use crate::project::{AssetKind, Generation};
use crate::source::{Diagnostic, Files};

#[derive(Clone, Debug)]
pub struct Tree {
    pub path: PathBuf,
    pub generation: Generation,
    pub is_prefab: bool,
    /// Depth first: each node, then its children as they are listed. A prefab's root is at the world's origin.
    pub nodes: Vec<Node>,
    /// About the prefabs that are lost or damaged.
    pub remarks: Vec<Diagnostic>,
}

pub fn is_scene_path(path: &Path) -> bool {
    matches!(AssetKind::of(path), Some(AssetKind::Scene | AssetKind::Prefab))
}

impl Tree {
    pub fn read(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let (Expansion { nodes: saved, remarks, .. }, entries) = Expansion::of(path, files)?;
        let (generation, is_prefab) = (entries.generation(), entries.is_prefab);
        let mut tree = Self { path: path.to_owned(), generation, is_prefab, nodes: Vec::new(), remarks };
        let mut places = vec![None; saved.len()];
        for root in if is_prefab { &[0][..] } else { &saved[0].children } {
            tree.add(&saved, *root, None, &mut places);
        }
        tree.move_root([0.0; 2]);
        Ok(tree)
    }

    /// `places` has, for each saved node that is added, its place in the tree.
    fn add(&mut self, saved: &[Saved], index: usize, parent: Option<usize>, places: &mut [Option<usize>]) {
        let place = self.nodes.len();
        let mut node = Node { parent, ..Node::read(&saved[index], parent.map(|at| &self.nodes[at]), self.generation) };
        if let Some(widget) = &mut node.widget {
            widget.target = saved[index].widget_target.and_then(|target| places[target]);
        }
        places[index] = Some(place);
        self.nodes.push(node);
        for child in &saved[index].children {
            self.add(saved, *child, Some(place), places);
        }
        self.nodes[place].end = self.nodes.len();
    }

    /// Whether a node and its ancestors are all active, and none is wholly clear.
    pub fn shows(&self, index: usize) -> bool {
        self.nodes[index].is_active && self.line_of(index).all(|index| self.nodes[index].opacity > 0.0)
    }

    /// Makes a node show, as a script does when it opens a popup or fades it in.
    pub fn wake(&mut self, index: usize) {
        if index >= self.nodes.len() {
            return;
        }
        for index in Vec::from_iter(self.line_of(index)) {
            let node = &mut self.nodes[index];
            node.is_on = true;
            if node.opacity == 0.0 {
                node.opacity = 1.0;
            }
        }
        for index in 0..self.nodes.len() {
            let Node { parent, is_on, .. } = self.nodes[index];
            self.nodes[index].is_active = is_on && parent.is_none_or(|parent| self.nodes[parent].is_active);
        }
        self.place();
    }

    /// Puts a prefab's root at a position, and places every node.
    pub fn move_root(&mut self, [x, y]: [f64; 2]) {
        if self.is_prefab {
            self.nodes[0].local.origin = [x, y, 0.0];
        }
        self.place();
    }

    /// Runs the Widgets and works out each node's place in the world. Do it again after changing a node's size.
    pub fn place(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { parent, widget, is_active, is_canvas, .. } = self.nodes[index];
            if let (Some(parent), Some(widget)) = (parent, widget)
                && is_active
                && !is_canvas
            {
                for axis in 0..2 {
                    let target = self.target_extent(parent, widget.target.unwrap_or(parent), axis);
                    let aligned = widget.align(axis, self.extent(index, axis), target);
                    let node = &mut self.nodes[index];
                    (node.local.origin[axis], node.size[axis]) = (aligned.position, aligned.size);
                }
            }
            let outer = parent.map_or(Matrix::IDENTITY, |parent| self.nodes[parent].world);
            self.nodes[index].world = outer * self.nodes[index].local;
        }
    }

    fn extent(&self, index: usize, axis: usize) -> Extent {
        let node = &self.nodes[index];
        Extent {
            position: node.local.origin[axis],
            scale: node.scale[axis],
            size: node.size[axis],
            anchor: node.anchor[axis],
        }
    }

    /// The target's box, with the position and scale that `parent` has in it. Rotation plays no part.
    fn target_extent(&self, parent: usize, target: usize, axis: usize) -> Extent {
        let (mut position, mut scale) = (0.0, 1.0);
        for between in self.line_of(parent).take_while(|ancestor| *ancestor != target) {
            let extent = self.extent(between, axis);
            (position, scale) = (position * extent.scale + extent.position, scale * extent.scale);
        }
        Extent { position, scale, ..self.extent(target, axis) }
    }

    /// How far a node is turned counter-clockwise, whatever its scale. Nothing if it is tilted out of the plane, or faces away.
    pub fn turn_radians(&self, index: usize) -> Option<f64> {
        const LEAST_SLOPE: f64 = 1e-6;
        let [across, up] = [0, 1].map(|axis| {
            let scale: f64 = self.line_of(index).map(|index| self.nodes[index].scale[axis]).product();
            self.nodes[index].world.axes[axis].map(|part| part / scale)
        });
        let is_flat = across[2].abs() < LEAST_SLOPE && up[2].abs() < LEAST_SLOPE;
        (is_flat && across[0] * up[1] > across[1] * up[0]).then(|| across[1].atan2(across[0]))
    }

    /// A node, then its ancestors.
    pub fn line_of(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.nodes[*index].parent)
    }

    /// Such as `Canvas/panel/icon`.
    pub fn path_of(&self, index: usize) -> String {
        let mut names: Vec<&str> = self.line_of(index).map(|index| self.nodes[index].name.as_str()).collect();
        names.reverse();
        names.join("/")
    }
}
