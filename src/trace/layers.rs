//! Points the tokens of a stack's merged program at the layers' own files.
//!
//! Merging copies each function with few changes: some names get the layer's before them, and reads of the sprite become
//! calls. So a function is paired with the likest one of that name, and their tokens are compared.

use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::frame;
use crate::glsl::{Origin, Token, Tree};
use crate::shader::Program;

/// The merged program's own. A layer's function of either name always gets a prefix.
const OWN_ENTRIES: [&str; 2] = ["frag", "main"];

pub fn in_layers(program: &Program) -> Vec<Token> {
    let merged = &program.fragment.source;
    let mut tokens = merged.clone();
    if program.merged_from.is_empty() {
        return tokens;
    }
    let mut originals = Vec::new();
    for layer in &program.merged_from {
        let source = &layer.fragment.source;
        originals.extend(named_items(source).into_iter().map(|(name, range)| (name, &source[range])));
    }
    for (name, range) in named_items(merged) {
        let own = words(&merged[range.clone()]);
        let mut pairs = Vec::new();
        for (original_name, original) in &originals {
            if is_copy_of(name, original_name) && !OWN_ENTRIES.contains(&name) && !frame::is_in_own_code(name) {
                pairs.push((capture_diff_slices(Algorithm::Myers, &own, &words(original)), *original));
            }
        }
        let likest = pairs.into_iter().min_by_key(|(changes, _)| changes.iter().map(changed_tokens).sum::<usize>());
        match likest {
            Some((changes, original)) if is_mostly_kept(&changes, original) => {
                point_at(&mut tokens[range], original, &changes);
            }
            _ => {
                for token in &mut tokens[range] {
                    token.origin = Origin::Generated;
                }
            }
        }
    }
    tokens
}

/// The functions and variables of the top level.
fn named_items(tokens: &[Token]) -> Vec<(&str, Range<usize>)> {
    let mut items = Vec::new();
    for item in Tree::parse(tokens).items {
        let name = item.function().map(|function| function.name).or(item.variables().first().map(|first| first.name));
        items.extend(name.map(|name| (name.text.as_str(), item.range.clone())));
    }
    items
}

fn words(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

/// The same name, or one with a prefix and perhaps a number.
fn is_copy_of(name: &str, original: &str) -> bool {
    let ending = format!("_{}", original.trim_start_matches('_'));
    let is_number = |rest: &str| rest.chars().all(|letter| letter.is_ascii_digit());
    name == original || name.rsplit_once(&ending).is_some_and(|(_, rest)| is_number(rest))
}

fn changed_tokens(change: &DiffOp) -> usize {
    if matches!(change, DiffOp::Equal { .. }) { 0 } else { change.old_range().len() + change.new_range().len() }
}

/// Whether it is a copy, and not other code with a like name.
fn is_mostly_kept(changes: &[DiffOp], original: &[Token]) -> bool {
    changes.iter().map(changed_tokens).sum::<usize>() < original.len()
}

fn point_at(tokens: &mut [Token], original: &[Token], changes: &[DiffOp]) {
    for change in changes {
        let theirs = change.new_range();
        for (offset, token) in tokens[change.old_range()].iter_mut().enumerate() {
            let at = (theirs.start + offset).min(theirs.end.max(1) - 1);
            let Token { span, origin, from_engine, .. } = original[at].clone();
            (token.span, token.origin, token.from_engine) = (span, origin, from_engine);
        }
    }
}
