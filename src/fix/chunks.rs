//! Keeps a cure inside the effect. Other effects include the same chunks, so one that must change is copied in.

use std::path::Path;

use super::Reason;
use super::draft::{Draft, Patch};
use super::layout::append_program;
use crate::effect::{self, Dialect, Effect, Include};
use crate::source::edit::indented;
use crate::source::{Span, paths};

/// Each copies a chunk or a function, of which no real effect needs this many.
const MAX_STEPS: usize = 64;

pub enum Step {
    /// Changes that clear the way. The cure is asked again after them.
    Prepare(Patch),
    Finish(Patch),
}

pub fn can_rewrite(effect: &Effect) -> bool {
    matches!(effect.dialect, Dialect::V3 | Dialect::V2) && !effect::is_shadertoy_path(&effect.file.path)
}

/// The draft after all the steps of a cure.
pub fn rewritten<'a>(draft: &Draft<'a>, cure: impl Fn(&Effect) -> Result<Step, Reason>) -> Result<Draft<'a>, Reason> {
    let mut draft = draft.clone();
    for _ in 0..MAX_STEPS {
        let effect = draft.effect()?;
        if !can_rewrite(&effect) {
            return Err(Reason::OldFormat);
        }
        let step = cure(&effect)?;
        let (Step::Prepare(patch) | Step::Finish(patch)) = &step;
        if patch.is_empty() {
            break;
        }
        if let Some(outside) = patch.spans().find(|span| span.file.path != effect.file.path) {
            draft = draft.with(&copy_in(&effect, outside)?)?;
            continue;
        }
        draft = draft.with(patch)?;
        if matches!(step, Step::Finish(_)) {
            return Ok(draft);
        }
    }
    Err(Reason::NothingToRewrite)
}

/// Makes a program of the chunk that a span is in or, if another chunk includes that one, of the outermost.
fn copy_in(effect: &Effect, span: &Span) -> Result<Patch, Reason> {
    let includes: Vec<&Include> = effect.units().flat_map(|unit| &unit.includes).collect();
    let leads_to =
        |include: &Include, span: &Span| include.own.as_ref().is_some_and(|own| own.file.path == span.file.path);
    let mut chunk = span;
    for _ in 0..MAX_STEPS {
        match includes.iter().find(|include| leads_to(include, chunk) && include.span.file.path != effect.file.path) {
            Some(include) => chunk = &include.span,
            None => break,
        }
    }
    let name = unused_program_name(effect, &paths::stem(&chunk.file.path));
    let (mut patch, mut inside) = (Patch::default(), Patch::default());
    for include in &includes {
        if leads_to(include, chunk) {
            patch.replace(&include.span, include.span.text().replacen(&include.name, &name, 1));
        }
        if let Some(own) = &include.own
            && include.span.file.path == chunk.file.path
            && own.file.path != effect.file.path
        {
            inside.replace(&include.span, link(effect, &own.file.path));
        }
    }
    let code = inside.take_text(&chunk.file.span(0..chunk.file.text.len()))?;
    let origin = link(effect, &chunk.file.path);
    let comment = format!("// A copy of {origin}, changed for this effect alone.");
    append_program(&mut patch, effect, &format!("{comment}\nCCProgram {name} %{{\n{}}}%\n", indented(&code, "  ")));
    Ok(patch)
}

fn link(effect: &Effect, chunk: &Path) -> String {
    let link = paths::link(&effect.file.path, chunk).to_string_lossy().into_owned();
    if link.starts_with('.') { link } else { format!("./{link}") }
}

/// It must not hide one of the engine's chunks either, hence the prefix.
pub fn unused_program_name(effect: &Effect, model: &str) -> String {
    let plain: String = model.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    let mut name = format!("own-{}", plain.trim_matches('-'));
    while effect.programs.iter().any(|program| program.name == name) {
        name += "-2";
    }
    name
}
