//! Cures a material or a preset whose own macros or values are the fault.

use super::{Change, Cured, Wanted};
use crate::check::{self, SpriteProblem, Switches};
use crate::document::{Document, Origin};
use crate::effect::{self, LoadOptions};
use crate::material::Passes;
use crate::material::mtl::MaterialFile;
use crate::source::edit::edited;
use crate::source::{Diagnostic, Files, SourceFile};
use crate::words::text;

/// Sets the macros in the document too. Nothing for an effect opened alone, which has no values of its own.
pub fn cure_values(
    document: &mut Document,
    files: &Files,
    wanted: &Wanted,
) -> Result<Option<(Change, Vec<Cured>)>, Diagnostic> {
    if document.origin == Origin::Effect {
        return Ok(None);
    }
    let (mut all, mut cured) = (Switches::new(), Vec::new());
    // One cure can bring the next to light, but none is undone.
    let found = loop {
        let found = check::on_sprite(document, files);
        let mut cures = found.iter().filter_map(|fault| Some((fault.code(), SpriteProblem::switches(fault)?)));
        let is_new = |switches: &Switches| switches.keys().all(|name| !all.contains_key(name));
        let Some((code, switches)) = cures.find(|(code, switches)| wanted.has_code(code) && is_new(switches)) else {
            break found;
        };
        document.preset.material.set_defines(switches);
        cured.push(Cured { code, title: text!(sprite_set_switches, settings = SpriteProblem::settings(switches)) });
        all.extend(switches.clone());
    };
    let before = files.text(document.path())?;
    let mut edits = Vec::new();
    for fault in &found {
        if let (Some(SpriteProblem::BoolValue { .. }), Some(fix)) = (fault.problem(), &fault.fix)
            && wanted.has_code(fault.code())
        {
            edits.extend(fix.edits.iter().map(|(span, number)| (span.range(), number.clone())));
            cured.push(Cured { code: fault.code(), title: fix.title.clone() });
        }
    }
    if cured.is_empty() {
        return Ok(None);
    }
    let preset = &document.preset;
    let after = if let Origin::Material { .. } = document.origin {
        let options = LoadOptions { dialect: preset.dialect, shader: None };
        let effect = effect::load(&preset.effect, &options, files).map_err(|mut faults| faults.swap_remove(0))?;
        let file = SourceFile::new(&before.path, &edited(&before.text, &edits)?);
        MaterialFile::parse(file)?.with_macros(Passes::of(&effect, preset.material.technique), &all)?
    } else {
        // Without what the command line has overridden.
        let mut saved = document.saved().clone();
        saved.material.set_defines(&all);
        saved.to_json(document.path())
    };
    Ok(Some((Change { before, after }, cured)))
}
