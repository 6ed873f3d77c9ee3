//! Names each function of a program by all that its validity rests on, so that one which passed is not read again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::glsl::tree::{ItemKind, Meaning};
use crate::glsl::{Token, Tree};

pub struct Proofs {
    /// Of the whole program.
    pub whole: u64,
    /// Each with the tokens of its body, for which a semicolon can stand once it has passed.
    pub functions: Vec<(u64, Range<usize>)>,
}

impl Proofs {
    /// `setting` is all else that decides whether the code is valid.
    pub fn of(tree: &Tree<'_>, setting: impl Hash) -> Self {
        let mut declarations = HashMap::new();
        for function in tree.items.iter().filter_map(|item| item.function()) {
            *declarations.entry(function.symbol).or_insert(0) += 1;
        }
        // `invariant` must come before every use, so it needs to see the bodies.
        let has_invariant = tree.items.iter().any(|item| matches!(item.kind, ItemKind::Invariant));
        let mut context = Context { common: hash(setting), names: HashMap::new() };
        let mut proofs = Self { whole: context.common, functions: Vec::new() };
        for item in &tree.items {
            let body = item.function().and_then(|function| function.body).map(|body| tree[body].range.clone());
            let head = item.range.start..body.as_ref().map_or(item.range.end, |body| body.start);
            let of_head = context.hash(&tree.tokens[head.clone()]);
            let of_item = hash((of_head, context.hash(&tree.tokens[head.end..item.range.end])));
            proofs.whole = hash((proofs.whole, of_item));
            match &item.kind {
                ItemKind::Function(function) => {
                    context.declare(function.name, of_head);
                    // A second prototype is an error, and a second body must meet the first.
                    let stands_alone = declarations[&function.symbol] == 1 && !function.name.is("main");
                    if let Some(body) = body
                        && stands_alone
                        && !item.is_broken
                        && !has_invariant
                    {
                        proofs.functions.push((of_item, body));
                    }
                }
                ItemKind::Variables(_) | ItemKind::Block(_) if !item.is_broken => {
                    for at in head.filter(|at| matches!(tree.meaning(*at), Meaning::Declares(_))) {
                        context.declare(&tree.tokens[at], of_head);
                    }
                }
                _ => context.common = of_item,
            }
        }
        proofs
    }
}

/// What the items so far mean to the next.
struct Context<'a> {
    /// Of what bears on all code, such as a default precision.
    common: u64,
    /// Of the declarations of each global name.
    names: HashMap<&'a str, u64>,
}

impl<'a> Context<'a> {
    fn hash(&self, tokens: &[Token]) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.common.hash(&mut hasher);
        for token in tokens {
            token.text.hash(&mut hasher);
            if token.is_word()
                && let Some(declarations) = self.names.get(token.text.as_str())
            {
                declarations.hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn declare(&mut self, name: &'a Token, declaration: u64) {
        let declarations = self.names.entry(&name.text).or_default();
        *declarations = hash((*declarations, declaration));
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
