//! Which effects need the game's script.

use std::path::PathBuf;

use crate::effect::{self, Dialect, LoadOptions};
use crate::frame;
use crate::game::{Lack, ScriptSearch};
use crate::material::Preset;
use crate::source::{Diagnostic, Files, Workspace, builtin, on_large_stack};

/// An effect that reads its frame.
pub struct FrameReader {
    pub path: PathBuf,
    pub dialect: Dialect,
}

/// Among the user's own effects in a preset. One that does not load has other problems first.
pub fn frame_readers(preset: &Preset, files: &Files) -> Vec<FrameReader> {
    let mut readers = Vec::new();
    for (place, layer) in preset.all_layers().into_iter().enumerate() {
        if layer.hidden || builtin::name(&layer.effect).is_some() || effect::is_shadertoy_path(&layer.effect) {
            continue;
        }
        let alone = preset.layer_alone(place);
        let options = LoadOptions { dialect: alone.dialect, shader: alone.shader.clone() };
        if let Ok(Ok(effect)) = on_large_stack(|| effect::load(&layer.effect, &options, files))
            && effect.passes().any(frame::is_held_by)
        {
            readers.push(FrameReader { path: layer.effect, dialect: effect.dialect });
        }
    }
    readers
}

/// A warning for each such effect whose project lacks the script. Outside a project none is missed.
pub fn missed_scripts(readers: &[FrameReader], search: &mut ScriptSearch, workspace: &Workspace) -> Vec<Diagnostic> {
    let mut missed = Vec::new();
    for FrameReader { path, dialect } in readers {
        match search.lack(path, *dialect, workspace) {
            None | Some(Lack::NoProject) => {}
            Some(lack) => missed.push(lack.diagnostic(path)),
        }
    }
    missed
}
