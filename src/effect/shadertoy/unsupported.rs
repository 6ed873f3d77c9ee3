//! What a player has and a Sprite lacks. Code alone seldom says what its channels were, so each sign of it is named.

use std::path::Path;
use std::sync::Arc;

use super::Port;
use super::alpha::Alpha;
use super::channels::SHADERTOY;
use super::own_main::OwnMain;
use super::port::MAIN_IMAGE;
use crate::effect::EffectProblem;
use crate::glsl::tree::{Meaning, Storage};
use crate::source::{Diagnostic, SourceFile, Span, paths};
use crate::words::text;

/// How the names start under which glslViewer and GLSL Sandbox give earlier passes and frames.
const BUFFERS: [&str; 7] =
    ["u_buffer", "u_doubleBuffer", "u_pyramid", "u_flood", "u_scene", "u_backbuffer", "backbuffer"];

pub fn find(port: &Port<'_>, file: &Arc<SourceFile>) -> Vec<Diagnostic> {
    let help = || text!(effect_buffer_help);
    let mut found: Vec<Diagnostic> = Vec::new();
    for (name, span) in buffers(port) {
        found.push(EffectProblem::Buffer { name }.error().at(&span).with_help(help()));
    }
    let tree = port.tree;
    let is_pass =
        |name: &&crate::glsl::Token| name.is(MAIN_IMAGE) && tree.outline.branch_at(tree.index_of(name)).is_none();
    if let Some(second) = tree.function_names().filter(is_pass).nth(1) {
        found.push(EffectProblem::SeveralPasses.error().at(&second.span).with_help(help()));
    }
    if let Some(read) = &port.channels.read_by_direction {
        found.push(EffectProblem::CubeMap.warning().at(read));
    }
    if let Some(channel) = SHADERTOY.into_iter().find_map(|name| port.first_use(name))
        && let Some(sign) = buffer_named_in(&file.text).or_else(|| buffer_beside(&file.path))
    {
        found.push(EffectProblem::LikelyBuffer { sign }.warning().at(&channel.span).with_help(help()));
    } else if !found.iter().any(Diagnostic::is_error) {
        found.extend(stand_ins(port));
    }
    found.extend(lacking_inputs(port));
    found.extend(choices(port));
    found
}

/// The channels that show the sprite. Where the code reads none of its own, the preview gives it to a property.
fn stand_ins(port: &Port<'_>) -> Vec<Diagnostic> {
    if let Some(channel) = port.first_use(SHADERTOY[0]) {
        return vec![EffectProblem::ChannelIsSprite.note().at(&channel.span)];
    }
    if port.channels.sprite.as_ref().is_some_and(|name| port.first_use(name).is_some()) {
        return Vec::new();
    }
    let used = port.channels.others.iter().filter_map(|name| port.first_use(name));
    used.map(|name| EffectProblem::ChannelStandIn { name: name.text.to_string() }.note().at(&name.span)).collect()
}

fn lacking_inputs(port: &Port<'_>) -> Vec<Diagnostic> {
    let (tree, mut found) = (port.tree, Vec::new());
    for span in &port.inputs.unread_values {
        found.push(EffectProblem::UnreadValue { name: span.text().into() }.warning().at(span));
    }
    let is_read = |at: &usize| !port.is_superseded(*at) && tree.outline.branch_at(*at).is_none();
    for varying in tree.globals().filter(|global| matches!(global.storage(), Storage::In | Storage::Varying)) {
        let mut uses = (0..tree.tokens.len()).filter(|at| tree.meaning(*at) == Meaning::Uses(varying.symbol));
        if is_read(&varying.declarator.start) && uses.any(|at| is_read(&at)) {
            let name = varying.name.text.to_string();
            found.push(EffectProblem::UnknownVarying { name }.warning().at(&varying.name.span));
        }
    }
    found
}

/// Where the wrapper had to choose what the code means.
fn choices(port: &Port<'_>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    match port.alpha {
        Alpha::Spoilt => found.push(EffectProblem::AlphaIgnored.note().at(&port.entry.span)),
        Alpha::MayHide => found.push(EffectProblem::AlphaCounts.note().at(&port.entry.span)),
        Alpha::Ignored | Alpha::Kept => {}
    }
    if let Some(main) = OwnMain::of(port.tree).filter(|main| main.computes && !port.is_plain()) {
        found.push(EffectProblem::MainLeftOut.note().at(&main.name.span));
    }
    found
}

/// The channels that are known to be buffers: by their names, or by the `#iChannel0 "self"` of editors' extensions.
fn buffers(port: &Port<'_>) -> Vec<(String, Span)> {
    let mut found = Vec::new();
    for name in port.channels.sprite.iter().chain(&port.channels.others) {
        if BUFFERS.iter().any(|start| name.starts_with(start)) {
            found.extend(port.first_use(name).map(|token| (name.clone(), token.span.clone())));
        }
    }
    for directive in port.tree.outline.directives().filter(|directive| port.channels.has(directive.name)) {
        let span = directive.span();
        let source = span.file.line_text(span.line()).split(['"', '\'']).nth(1).unwrap_or_default();
        if source == "self" || crate::effect::is_shadertoy_path(Path::new(source)) {
            found.push((directive.name.to_owned(), span));
        }
    }
    found
}

/// The first words such as "Buffer A" or "bufB".
fn buffer_named_in(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let is_wordy = |letter: char| letter.is_ascii_alphanumeric();
    lower.match_indices("buf").find_map(|(start, _)| {
        let rest = &lower[start + "buf".len()..];
        let rest = rest.strip_prefix("fer").unwrap_or(rest);
        let after = rest.strip_prefix([' ', '_', '-']).unwrap_or(rest).strip_prefix(['a', 'b', 'c', 'd'])?;
        let is_whole = !after.starts_with(is_wordy) && !lower[..start].ends_with(is_wordy);
        is_whole.then(|| text[start..text.len() - after.len()].to_owned())
    })
}

/// Shadertoy's tabs are often saved as files of one folder, under their own names.
fn buffer_beside(path: &Path) -> Option<String> {
    if !paths::stem(path).eq_ignore_ascii_case("image") {
        return None;
    }
    let names = path.parent()?.read_dir().ok()?.flatten().map(|entry| paths::file_name(&entry.path()));
    names.filter(|name| buffer_named_in(name).is_some()).min()
}
