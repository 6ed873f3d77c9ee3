//! Walks the tree as the engine does, into the order of drawing.

use std::collections::HashMap;

use super::WorldProblem;
use super::figure::Figure;
use crate::nodes::{Tree, Undrawn};
use crate::project::Generation;
use crate::render::Stencil;
use crate::source::Diagnostic;
use crate::words::text;

/// With an effect that asks for its frame, these nearly fill the largest buffer that every device offers.
const MAX_TRIANGLES: usize = 600_000;
/// 3.x skips a node that is clearer than this.
const LEAST_OPACITY: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub node: usize,
    /// With that of its ancestors.
    pub opacity: f32,
    /// A Mask has two items, which set and clear its bit.
    pub stencil: Stencil,
    /// Whether it is the first under a Canvas of 3.x, where no batch goes on.
    pub starts_canvas: bool,
}

struct Walk<'a> {
    tree: &'a Tree,
    figures: &'a [Option<Figure>],
    items: Vec<Item>,
    /// Of the items so far. Each counts for at least one.
    triangles: usize,
    too_deep: Option<usize>,
}

/// The Masks that a node is inside.
#[derive(Clone, Copy, Default)]
struct Masks {
    count: usize,
    /// The stencil where all of them pass.
    bits: u8,
}

/// Every node with a figure, and those that the engine draws and we do not.
pub(super) fn of(
    tree: &Tree,
    figures: &[Option<Figure>],
    remarks: &mut Vec<Diagnostic>,
) -> Result<Vec<Item>, Diagnostic> {
    let mut walk = Walk { tree, figures, items: Vec::new(), triangles: 0, too_deep: None };
    let roots = roots(tree);
    for root in &roots {
        let first = walk.items.len();
        walk.visit(*root, 1.0, Masks::default())?;
        if let Some(item) = walk.items.get_mut(first) {
            item.starts_canvas = tree.generation == Generation::Three;
        }
    }
    if let Some(node) = walk.too_deep {
        remarks.push(WorldProblem::MasksTooDeep { node: tree.path_of(node), limit: Stencil::LEVELS }.warning());
    }
    if roots.is_empty()
        && let Some(node) = figures.iter().position(Option::is_some)
    {
        remarks.push(WorldProblem::OutsideCanvas { node: tree.path_of(node) }.warning());
    }
    if walk.items.is_empty()
        && let Some(node) = hider(tree)
    {
        let note = WorldProblem::AllHidden { node: tree.path_of(node) }.note();
        remarks.push(note.with_help(text!(world_all_hidden_help)));
    }
    Ok(walk.items)
}

/// The outermost node that hides the first hidden renderer.
fn hider(tree: &Tree) -> Option<usize> {
    let hidden = (0..tree.nodes.len()).find(|node| tree.nodes[*node].renderer.is_some() && !tree.shows(*node))?;
    tree.line_of(hidden).take_while(|node| !tree.shows(*node)).last()
}

/// Fails past the limit.
pub(super) fn count_triangles(total: &mut usize, figure: Option<&Figure>) -> Result<(), Diagnostic> {
    *total += figure.map_or(0, |figure| figure.vertex_count / 3).max(1);
    if *total > MAX_TRIANGLES {
        return Err(WorldProblem::TooManyTriangles { limit: MAX_TRIANGLES }.error());
    }
    Ok(())
}

/// 3.x draws from each Canvas, even one inside another, in the order of their places among their own siblings.
fn roots(tree: &Tree) -> Vec<usize> {
    let is_by_canvas = tree.generation == Generation::Three && !tree.is_prefab;
    let (mut children, mut roots) = (HashMap::new(), Vec::new());
    for (index, node) in tree.nodes.iter().enumerate() {
        let place: &mut usize = children.entry(node.parent).or_default();
        *place += 1;
        let is_root = if is_by_canvas { node.is_render_root && node.is_active } else { node.parent.is_none() };
        if is_root {
            roots.push((*place, index));
        }
    }
    roots.sort_unstable();
    roots.into_iter().map(|(_, root)| root).collect()
}

impl Walk<'_> {
    fn visit(&mut self, index: usize, outer_opacity: f32, mut masks: Masks) -> Result<(), Diagnostic> {
        let node = &self.tree.nodes[index];
        let opacity = outer_opacity * node.opacity as f32;
        if !node.is_active || opacity <= LEAST_OPACITY {
            return Ok(());
        }
        let item = |stencil: Stencil| Item { node: index, opacity, stencil, starts_canvas: false };
        let (has_figure, mut last) = (self.figures[index].is_some(), None);
        match &node.mask {
            Some(_) if masks.count == Stencil::LEVELS => _ = self.too_deep.get_or_insert(index),
            Some(mask) if has_figure => {
                let bit = 1 << masks.count;
                masks = Masks { count: masks.count + 1, bits: masks.bits | if mask.is_inverted { 0 } else { bit } };
                self.add(item(Stencil::Sets(bit)))?;
                last = Some(item(Stencil::Clears(bit)));
            }
            None if has_figure || node.undrawn.is_some_and(Undrawn::is_drawn_by_engine) => {
                self.add(item(if masks.count == 0 { Stencil::Off } else { Stencil::Equals(masks.bits) }))?;
            }
            _ => {}
        }
        let mut child = index + 1;
        while child < node.end {
            self.visit(child, opacity, masks)?;
            child = self.tree.nodes[child].end;
        }
        last.map_or(Ok(()), |last| self.add(last))
    }

    fn add(&mut self, item: Item) -> Result<(), Diagnostic> {
        self.items.push(item);
        count_triangles(&mut self.triangles, self.figures[item.node].as_ref())
    }
}
