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

/// How many tokens `main` would have with every call replaced by the function's body, as GPU drivers do it.
pub fn inlined_size(tokens: &[Token]) -> usize {
    let items = declarations::parse(tokens);
    let mut bodies: HashMap<&str, Vec<&[Token]>> = HashMap::new();
    for item in &items {
        if let ItemKind::Function { name, has_body: true } = item.kind {
            bodies.entry(&name.text).or_default().push(&tokens[item.range.clone()]);
        }
    }
    size_of_call("main", &mut bodies, &mut HashMap::new())
}

/// That of the largest overload. A function that is still being measured counts for nothing, so recursion ends.
fn size_of_call<'a>(
    name: &'a str,
    unmeasured: &mut HashMap<&'a str, Vec<&'a [Token]>>,
    sizes: &mut HashMap<&'a str, usize>,
) -> usize {
    for body in unmeasured.remove(name).unwrap_or_default() {
        let calls = body.windows(2).filter(|pair| pair[0].is_word() && pair[1].is("(")).skip(1);
        let size =
            calls.map(|pair| size_of_call(&pair[0].text, unmeasured, sizes)).fold(body.len(), usize::saturating_add);
        sizes.entry(name).and_modify(|largest| *largest = size.max(*largest)).or_insert(size);
    }
    sizes.get(name).copied().unwrap_or(0)
}
