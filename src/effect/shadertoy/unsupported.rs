//! What a player has and a Sprite lacks. Code alone seldom says what its channels were, so each sign of it is named.

use std::path::Path;
use std::sync::Arc;

use super::Port;
use super::channels::SHADERTOY;
use super::port::MAIN_IMAGE;
use crate::effect::EffectProblem;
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
    let Some(channel) = SHADERTOY.into_iter().find_map(|name| port.first_use(name)) else { return found };
    if let Some(sign) = buffer_named_in(&file.text).or_else(|| buffer_beside(&file.path)) {
        found.push(EffectProblem::LikelyBuffer { sign }.warning().at(&channel.span).with_help(help()));
    } else if channel.is(SHADERTOY[0]) && found.is_empty() {
        found.push(EffectProblem::ChannelIsSprite.note().at(&channel.span));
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
