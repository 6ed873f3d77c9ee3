//! What a piece of a layer's code needs from the rest of its program.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::frame;
use crate::glsl::Tree;
use crate::glsl::tree::{Item, ItemKind};

/// The global names that an item declares.
pub fn declared_by<'a>(tree: &Tree<'a>, item: &Item<'a>) -> Vec<&'a str> {
    let mut names: Vec<&str> = item.variables().iter().map(|variable| variable.name.text.as_str()).collect();
    match &item.kind {
        ItemKind::Function(function) => names.push(&function.name.text),
        ItemKind::Block(block) => names.extend(block.instance.map(|instance| instance.text.as_str())),
        ItemKind::Variables(declaration) => {
            let name = declaration.definition.as_ref().map(|definition| tree[definition.symbol].name);
            names.extend(name.filter(|name| !name.is("struct")).map(|name| name.text.as_str()));
        }
        _ => {}
    }
    names
}

/// Follows global names through a program. It does not go into the frame's code, which the merged effect holds whole.
pub struct Reach<'t, 'a> {
    tree: &'t Tree<'a>,
    declarations: HashMap<&'a str, Vec<&'t Item<'a>>>,
}

impl<'t, 'a> Reach<'t, 'a> {
    pub fn new(tree: &'t Tree<'a>) -> Self {
        let mut declarations: HashMap<_, Vec<_>> = HashMap::new();
        for item in tree.items.iter().filter(|item| !is_interface(item)) {
            for name in declared_by(tree, item).into_iter().filter(|name| !frame::is_in_own_code(name)) {
                declarations.entry(name).or_default().push(item);
            }
        }
        Self { tree, declarations }
    }

    /// The tokens in these ranges, and those of every function, constant and plain global that they need, in order.
    pub fn closure(&self, roots: &[Range<usize>]) -> Vec<Range<usize>> {
        let items = self.items(roots, None).into_iter().map(|item| item.range.clone());
        items.chain(roots.iter().cloned()).collect()
    }

    /// The items that some code, and the function `entry`, need, in order.
    pub fn items(&self, roots: &[Range<usize>], entry: Option<&str>) -> Vec<&'t Item<'a>> {
        let mut unvisited: Vec<&str> = roots.iter().flat_map(|range| self.globals_in(range.clone())).collect();
        unvisited.extend(entry);
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        while let Some(name) = unvisited.pop() {
            if !seen.insert(name) {
                continue;
            }
            for item in self.declarations.get(name).into_iter().flatten() {
                unvisited.extend(self.globals_in(item.range.clone()));
                found.push(*item);
            }
        }
        found.sort_by_key(|item| item.range.start);
        found.dedup_by_key(|item| item.range.start);
        found
    }

    pub fn declarations_of(&self, name: &str) -> usize {
        self.declarations.get(name).map_or(0, Vec::len)
    }

    pub fn globals_in(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        range.filter(|at| self.tree.is_global_word(*at)).map(|at| self.tree.tokens[at].text.as_str())
    }
}

/// Whether an item declares uniforms, attributes, varyings or outputs.
fn is_interface(item: &Item<'_>) -> bool {
    matches!(item.kind, ItemKind::Block(_)) || item.variables().iter().any(|variable| variable.is_interface())
}
