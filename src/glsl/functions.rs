//! Which functions a program defines, and which of them it can reach.

use std::collections::{HashMap, HashSet};

use super::Token;
use super::declarations::{self, Item, ItemKind};

/// The name of each function that has a body.
pub fn defined<'a>(items: &[Item<'a>]) -> Vec<&'a Token> {
    let name = |item: &Item<'a>| match item.kind {
        ItemKind::Function { name, has_body: true } => Some(name),
        _ => None,
    };
    items.iter().filter_map(name).collect()
}

/// Drops the functions that `main` cannot reach. As in Creator, reach goes by name, so overloads stay or go together.
pub fn drop_unreachable(tokens: &[Token]) -> Vec<Token> {
    let items = declarations::parse(tokens);
    let mut bodies: HashMap<&str, Vec<&[Token]>> = HashMap::new();
    let mut unvisited: Vec<&[Token]> = Vec::new();
    for item in &items {
        match item.kind {
            ItemKind::Function { name, .. } if !name.is("main") => {
                bodies.entry(&name.text).or_default().push(&tokens[item.range.clone()])
            }
            _ => unvisited.push(&tokens[item.range.clone()]),
        }
    }
    while let Some(code) = unvisited.pop() {
        unvisited.extend(code.iter().filter_map(|token| bodies.remove(token.text.as_str())).flatten());
    }
    let unreached: HashSet<&str> = bodies.into_keys().collect();
    let is_kept = |item: &&Item<'_>| !matches!(item.kind, ItemKind::Function { name, .. } if unreached.contains(name.text.as_str()));
    items.iter().filter(is_kept).flat_map(|item| &tokens[item.range.clone()]).cloned().collect()
}
