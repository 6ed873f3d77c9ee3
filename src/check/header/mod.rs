//! What Creator 3.8 and 2.4 make of an effect's header.

pub mod keys;
mod passes;
mod problem;
mod properties;
mod shape;
mod unlisted;

pub use problem::HeaderProblem;

use super::programs::Summaries;
use crate::effect::{Effect, Importer};
use crate::source::{Diagnostic, Span};

pub fn check(effect: &Effect, importer: &Importer, summaries: &Summaries, found: &mut Vec<Diagnostic>) {
    let Some(header) = &effect.header else { return };
    if importer.reads_outermost_keys {
        shape::colons(header, true, found);
    }
    for (technique, node) in effect.techniques.iter().zip(header.list("techniques")) {
        shape::colons(node, true, found);
        keys::technique(node, found);
        let written = node.list("passes");
        let node_at = |span: &Span| written.iter().find(|node| node.span == *span);
        let passes: Vec<_> = technique.passes.iter().filter_map(|pass| Some((pass, node_at(&pass.span)?))).collect();
        for (pass, node) in &passes {
            shape::pass(node, importer, found);
            keys::pass(node, importer, found);
            passes::check(node, summaries.of(pass), importer, found);
            properties::check(pass, summaries.of(pass), importer, found);
            unlisted::list_samplers(pass, node, effect.dialect.rules().sprite_sampler, found);
        }
        if effect.dialect.rules().shares_first_depth_state {
            found.extend(passes::hidden_by_depth(&passes, summaries));
        }
    }
}
