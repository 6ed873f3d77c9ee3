//! The scene's nodes, in the left panel. Only the rows in sight are built.

use std::collections::HashSet;

use egui::{Align2, FontId, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo};

use super::SceneView;
use crate::nodes::{Content, Node, Tree};
use crate::source::paths;
use crate::ui::theme::{ROW_HEIGHT, palette};
use crate::ui::widgets::{Icon, ListRow, empty_state, padded, search_field};
use crate::ui::{Command, Session};
use crate::words::tr;
use crate::world::World;

/// A scene with more nodes opens folded below the Canvas's children.
const MAX_NODES_UNFOLDED: usize = 100;

#[derive(Default)]
pub struct TreeView {
    folded: HashSet<usize>,
    query: String,
    /// The nodes that are listed. Nothing when they are to be worked out again.
    rows: Option<Vec<usize>>,
    /// A node to bring into sight.
    sought: Option<usize>,
}

impl TreeView {
    /// Folds stay as they are if the nodes are those of `before`.
    pub fn show(&mut self, tree: &Tree, before: Option<&Tree>) {
        self.rows = None;
        let ends = |tree: &Tree| tree.nodes.iter().map(|node| node.end).collect::<Vec<_>>();
        if before.is_some_and(|before| ends(before) == ends(tree)) {
            return;
        }
        (self.folded, self.sought) = (HashSet::new(), None);
        if tree.nodes.len() > MAX_NODES_UNFOLDED {
            self.folded.extend((0..tree.nodes.len()).filter(|node| tree.nodes[*node].depth > 0));
        }
    }

    pub fn reveal(&mut self, tree: &Tree, node: usize) {
        for ancestor in tree.line_of(node).skip(1) {
            self.folded.remove(&ancestor);
        }
        (self.rows, self.sought) = (None, Some(node));
    }

    fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    fn listed(&self, world: &World) -> Vec<usize> {
        let nodes = &world.tree.nodes;
        if self.is_searching() {
            let query = self.query.to_lowercase();
            let is_found = |node: &usize| {
                let words = format!("{} {}", nodes[*node].name, detail(world, *node)).to_lowercase();
                query.split_whitespace().all(|word| words.contains(word))
            };
            return (0..nodes.len()).filter(is_found).collect();
        }
        let (mut rows, mut next) = (Vec::new(), 0);
        while next < nodes.len() {
            rows.push(next);
            next = if self.folded.contains(&next) { nodes[next].end } else { next + 1 };
        }
        rows
    }

    /// Returns whether it was clicked.
    fn fold_handle_ui(&mut self, ui: &Ui, rect: Rect, index: usize, name: &str) -> bool {
        let is_folded = self.folded.contains(&index);
        let response = ui.interact(rect, ui.scope_id().with(("fold", index)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::DisclosureTriangle, true, !is_folded, tr!(scene_children_of, name))
        });
        let arrow = if is_folded { Icon::ChevronRight } else { Icon::ChevronDown };
        let ink = if response.hovered() { palette(ui).strong } else { palette(ui).subdued };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, arrow.unicode(), FontId::proportional(12.0), ink);
        if response.clicked() && !self.folded.remove(&index) {
            self.folded.insert(index);
        }
        response.clicked()
    }
}

impl SceneView {
    pub fn tree_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(world) = self.world.clone() else { return };
        let view = &mut self.tree;
        if padded(ui, |ui| search_field(ui, tr!(scene_search), &mut view.query)) {
            (view.rows, view.sought) = (None, self.picked);
        }
        let rows = view.rows.take().unwrap_or_else(|| view.listed(&world));
        if rows.is_empty() {
            empty_state(ui, Icon::SearchX, tr!(browser_nothing_found), tr!(scene_nothing_found_hint), |_| {});
        }
        let (mut is_refolded, area) = (false, ScrollArea::vertical().id_salt(&self.path).auto_shrink(false));
        area.animated(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            if let Some(row) = view.sought.take().and_then(|node| rows.binary_search(&node).ok()) {
                let top = ui.cursor().top() + (row as f32 - shown.start as f32) * ROW_HEIGHT;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top - ROW_HEIGHT..=top + 2.0 * ROW_HEIGHT),
                    None,
                );
            }
            for &index in &rows[shown] {
                let node = &world.tree.nodes[index];
                let indent = if view.is_searching() { 0 } else { node.depth + 1 };
                let (response, handle) = row_of(ui, &world, index, indent, self.picked);
                if node.end > index + 1 && !view.is_searching() {
                    is_refolded |= view.fold_handle_ui(ui, handle, index, &node.name);
                }
                if response.hovered() {
                    self.pointed = vec![index];
                }
                if response.clicked() {
                    session.send(Command::PickNode(index));
                }
            }
        });
        if is_refolded {
            ui.ctx().request_repaint();
        } else {
            view.rows = Some(rows);
        }
    }
}

/// Shows a node's row. Also gives the place of its fold's handle.
pub fn row_of(ui: &mut Ui, world: &World, index: usize, indent: usize, picked: Option<usize>) -> (Response, Rect) {
    let (node, detail) = (&world.tree.nodes[index], detail(world, index));
    let row = ListRow {
        indent,
        is_chosen: picked == Some(index),
        is_dimmed: node.is_hidden,
        tint: world.material_of(index).map(|_| palette(ui).accent),
        ..ListRow::new(icon(node), &node.name, &detail)
    };
    let response = row.show(ui);
    let handle = row.handle_rect(response.rect);
    (response, handle)
}

/// Its material, or else what of it is not drawn.
fn detail(world: &World, node: usize) -> String {
    match (world.material_of(node), world.tree.nodes[node].undrawn) {
        (Some(material), _) => paths::file_name(material),
        (None, Some(undrawn)) => undrawn.name().to_string(),
        (None, None) => String::new(),
    }
}

fn icon(node: &Node) -> Icon {
    match node.renderer.as_ref().map(|renderer| &renderer.content) {
        Some(Content::Sprite(_)) => Icon::Image,
        Some(Content::Label(_)) => Icon::Type,
        _ if node.mask.is_some() => Icon::Crop,
        _ if node.camera.is_some() => Icon::Video,
        _ if node.undrawn.is_some() => Icon::SquareDashed,
        _ => Icon::Dot,
    }
}
