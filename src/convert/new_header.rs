//! Writes a YAML header for a 2.1 effect, whose own is in another syntax, or a 2.0 script, which has none.

use super::Values;
use super::programs::Programs;
use super::states::{self, Keys};
use super::uniforms::{self, Slot};
use crate::effect::state::Named;
use crate::effect::{Editor, Effect, Pass, Property};
use crate::material::naming;
use crate::shader::ShaderStage;
use crate::source::edit::indented;

pub fn write(effect: &Effect, programs: &Programs, values: &Values) -> String {
    let mut techniques = String::new();
    for technique in &effect.techniques {
        let name = technique.name.as_deref().map(|name| format!("name: {}\n", quoted(name))).unwrap_or_default();
        let passes: String = technique.passes.iter().map(|each| item(&pass(effect, each, programs, values))).collect();
        techniques += &item(&format!("{name}passes:\n{passes}"));
    }
    format!("CCEffect %{{\n{}}}%", indented(&format!("techniques:\n{techniques}"), "  "))
}

fn item(map: &str) -> String {
    format!("- {}", indented(map, "  ").trim_start())
}

fn pass(effect: &Effect, pass: &Pass, programs: &Programs, values: &Values) -> String {
    let keys = [
        ("vert", programs.reference(&pass.vert, ShaderStage::Vertex)),
        ("frag", programs.reference(&pass.frag, ShaderStage::Fragment)),
        ("depthStencilState", states::flow(&states::depth(&pass.state))),
        ("rasterizerState", states::flow(&[("cullMode", pass.state.cull.name().into())])),
    ];
    let mut text = states::pairs(&keys).join("\n") + "\n";
    if pass.state.blend.enabled {
        let target = format!("blend: true\n{}", states::pairs(&states::blend(&pass.state)).join("\n"));
        text += &format!("blendState:\n  targets:\n{}", indented(&item(&target), "  "));
    }
    let mut slots = uniforms::slots(pass, programs);
    let mut properties = String::new();
    let mut previous_line = 0;
    for listed in &pass.properties {
        let comments = if effect.header.is_some() { comments(listed, &mut previous_line) } else { String::new() };
        if let Some(slot) = slots.shift_remove(&listed.name) {
            properties += &(comments + &property(&listed.name, Some(listed), slot, programs, values));
        }
    }
    // A script could set any uniform, listed or not. As a property it also shows in the inspector.
    for (name, slot) in slots.into_iter().filter(|(_, slot)| !matches!(slot, Slot::Numbers { is_array: true, .. })) {
        properties += &property(&name, None, slot, programs, values);
    }
    if !properties.is_empty() {
        text += &format!("properties:\n{}", indented(&properties, "  "));
    }
    text
}

fn property(name: &str, listed: Option<&Property>, slot: Slot, programs: &Programs, values: &Values) -> String {
    let numbers = listed.and_then(uniforms::default_numbers).or(values.defaults.get(name).map(Vec::as_slice));
    let mut keys = vec![("value", slot.value(numbers.unwrap_or_default()))];
    keys.extend(programs.renames.get(name).map(|uniform| ("target", uniform.clone())));
    let is_four = matches!(slot, Slot::Numbers { ty, .. } if ty.components() == 4);
    let editor = editor(&listed.map(|property| property.editor.clone()).unwrap_or_default(), name, is_four);
    keys.extend((!editor.is_empty()).then(|| ("editor", states::flow(&editor))));
    format!("{name}: {}\n", states::flow(&keys))
}

fn editor(editor: &Editor, name: &str, is_four: bool) -> Keys {
    let is_color = editor.kind.as_ref().map_or(naming::is_color(name), |kind| kind.starts_with("color"));
    let keys = [
        ("type", (is_four && is_color).then(|| "color".to_owned())),
        ("displayName", editor.display_name.as_deref().map(quoted)),
        ("tooltip", editor.tooltip.as_deref().map(quoted)),
        ("range", editor.min.zip(editor.max).map(|(min, max)| format!("[{min}, {max}]"))),
        ("step", editor.step.map(|step| step.to_string())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The comments just above a property and inside it. `previous_line` is the last line of the one before.
fn comments(property: &Property, previous_line: &mut usize) -> String {
    let file = &property.span.file;
    let comment = |line: usize| file.line_text(line).split_once("//").filter(|(before, _)| !before.ends_with(':'));
    let is_comment_line = |line: &usize| comment(*line).is_some_and(|(before, _)| before.trim().is_empty());
    let first = (*previous_line + 1..property.span.line()).rev().take_while(is_comment_line).last();
    *previous_line = file.line_of(property.node.as_ref().map_or(&property.span, |node| &node.span).range().end);
    let lines = first.unwrap_or(property.span.line())..=*previous_line;
    lines.filter_map(comment).map(|(_, text)| format!("# {}\n", text.trim())).collect()
}

/// Creator cuts a header's line at `#`, and the block at `}%`, even inside quotes.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('#', "\\x23").replace("}%", "}\\x25").replace("%}", "\\x25}")
}
