//! Which functions a program can reach, and how large they make it.

use std::collections::HashMap;

use super::tree::{Item, Meaning, SymbolId, SymbolKind};
use super::{Token, Tree};

/// Drops the functions that `main` cannot reach. As in Creator, reach goes by name, so overloads stay or go together.
pub fn drop_unreachable(tree: &Tree<'_>) -> Vec<Token> {
    // One that never ends stays, for the compiler to report.
    let droppable = |item: &Item<'_>| {
        let function = item.function().filter(|function| function.is_ended && !function.name.is("main"))?;
        Some(function.name.text.clone())
    };
    let code_of = |item: &Item<'_>| &tree.tokens[item.range.clone()];
    let mut unreached: HashMap<_, Vec<&[Token]>> = HashMap::new();
    let mut unvisited = Vec::new();
    for item in &tree.items {
        match droppable(item) {
            Some(name) => unreached.entry(name).or_default().push(code_of(item)),
            None => unvisited.push(code_of(item)),
        }
    }
    while let Some(code) = unvisited.pop() {
        unvisited.extend(code.iter().filter_map(|token| unreached.remove(&token.text)).flatten());
    }
    let kept = tree.items.iter().filter(|item| droppable(item).is_none_or(|name| !unreached.contains_key(&name)));
    kept.flat_map(code_of).cloned().collect()
}

/// Whether every function that is called has a body, and none leads back to itself.
pub fn every_call_ends(tree: &Tree<'_>) -> bool {
    // A function ends once all that it calls are known to. The code outside functions counts as one, with no symbol.
    let mut open_calls: HashMap<Option<SymbolId>, usize> = HashMap::new();
    let mut callers: HashMap<SymbolId, Vec<Option<SymbolId>>> = HashMap::new();
    for item in &tree.items {
        let caller = item.function().filter(|function| function.body.is_some()).map(|function| function.symbol);
        let count = open_calls.entry(caller).or_default();
        for at in item.range.clone() {
            if let Meaning::Uses(callee) = tree.meaning(at)
                && matches!(tree[callee].kind, SymbolKind::Function(_))
            {
                *count += 1;
                callers.entry(callee).or_default().push(caller);
            }
        }
    }
    let leaves = open_calls.iter().filter(|(_, count)| **count == 0);
    let mut ended: Vec<SymbolId> = leaves.filter_map(|(function, _)| *function).collect();
    while let Some(callee) = ended.pop() {
        for caller in callers.remove(&callee).unwrap_or_default() {
            let count = open_calls.entry(caller).or_default();
            *count -= 1;
            if *count == 0 {
                ended.extend(caller);
            }
        }
    }
    callers.is_empty()
}

/// A function's number of tokens, and the name in each of its calls.
type Body<'a> = (usize, Vec<&'a str>);

/// How many tokens `main` would have with every call replaced by the function's body, as GPU drivers do it.
pub fn inlined_size(tree: &Tree<'_>) -> usize {
    let is_call = |at: &usize| tree.symbol_at(*at).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Function(_)));
    let mut bodies: HashMap<&str, Vec<Body<'_>>> = HashMap::new();
    for (function, body) in tree.functions() {
        let calls = body.range.clone().filter(is_call).map(|at| tree.tokens[at].text.as_str()).collect();
        bodies.entry(&function.name.text).or_default().push((body.range.end - tree.index_of(function.returns), calls));
    }
    size_of_call("main", &mut bodies, &mut HashMap::new())
}

/// That of the largest overload. A function that is still being measured counts for nothing, so recursion ends.
fn size_of_call<'a>(
    name: &'a str,
    unmeasured: &mut HashMap<&'a str, Vec<Body<'a>>>,
    sizes: &mut HashMap<&'a str, usize>,
) -> usize {
    for (mut size, calls) in unmeasured.remove(name).unwrap_or_default() {
        for callee in calls {
            size = size.saturating_add(size_of_call(callee, unmeasured, sizes));
        }
        let largest = sizes.entry(name).or_default();
        *largest = size.max(*largest);
    }
    sizes.get(name).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::{assert_code, lex_str};

    #[test]
    fn only_what_main_reaches_stays() {
        let kept = "float a (); float a (int x) { return 1.0; } float g = a(); void b () {} void main () { b(); }";
        let tokens = lex_str(&format!("void lost () {{ broken ( b; }} {kept} void open () {{"));
        assert_code(&drop_unreachable(&Tree::parse(&tokens)), &format!("{kept} void open () {{"));
    }
}
