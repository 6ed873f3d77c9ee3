//! The right panel: controls generated from the effect, and the stage's settings.

mod curve;
mod driver;
mod property;
mod stage;
mod texture;
mod value;

use egui::Ui;
pub use stage::{optional, stage_ui};

use super::Session;
use super::widgets::{Icon, choice, empty_state, icon_button, row, section, switch, whole_field, wide_row_with};
use crate::effect::{Dialect, Effect, Macro, MacroKind, MacroValue};
use crate::material::{Control, Controls, Material, Preset};
use crate::words::tr;

pub fn effect_ui(ui: &mut Ui, session: &mut Session) {
    let Some(loaded) = session.preview.tunable().cloned() else { return };
    let effect = session.effect().cloned();
    section(ui, tr!(inspector_effect_file), |ui| file_ui(ui, &mut session.document.preset, effect.as_deref()));
    let controls = &*super::library::controls_of(&loaded);
    let material = &session.document.preset.material;
    let shown: Vec<&Control> =
        controls.properties.values().filter(|control| is_shown(control, material, controls)).collect();
    let macros: Vec<&Macro> = controls
        .macros
        .values()
        .filter(|own| !own.editor.hidden && is_parent_on(own.editor.parent.as_deref(), material, controls))
        .collect();
    let (attributes, properties): (Vec<&Control>, Vec<&Control>) =
        shown.into_iter().partition(|control| control.is_attribute);
    if properties.is_empty() && macros.is_empty() && attributes.is_empty() && loaded.scene.is_some() {
        let hint = tr!(inspector_nothing_to_tune_hint);
        empty_state(ui, Icon::SlidersHorizontal, tr!(inspector_nothing_to_tune), hint, |_| {});
    }
    for (title, group) in [(tr!(inspector_properties), properties), (tr!(inspector_vertex_attributes), attributes)] {
        if !group.is_empty() {
            section(ui, title, |ui| group.into_iter().for_each(|control| property::ui(ui, session, control)));
        }
    }
    if !macros.is_empty() {
        section(ui, tr!(inspector_macros), |ui| macros.into_iter().for_each(|own| macro_ui(ui, session, own)));
    }
}

/// Whether a control is offered: its uniform exists under the present macros, and the author does not hide it.
pub fn is_shown(control: &Control, material: &Material, controls: &Controls) -> bool {
    control.active && !control.editor.hidden && is_parent_on(control.editor.parent.as_deref(), material, controls)
}

/// `parent` is a macro's name, with `!` before it for one that must be off, or several joined by `&&`.
fn is_parent_on(parent: Option<&str>, material: &Material, controls: &Controls) -> bool {
    parent.into_iter().flat_map(|parent| parent.split("&&")).map(str::trim).all(|term| {
        let name = term.trim_start_matches('!');
        controls
            .macros
            .get(name)
            .is_none_or(|own| material.define(0, name).unwrap_or(&own.default).is_on() == (name == term))
    })
}

fn file_ui(ui: &mut Ui, preset: &mut Preset, effect: Option<&Effect>) {
    let label = tr!(inspector_creator_version);
    let detected = match effect.filter(|_| preset.dialect.is_none()) {
        Some(effect) => tr!(inspector_detected, version = effect.dialect.to_string()),
        None => tr!(inspector_detect).into(),
    };
    let dialects: Vec<_> = [(None, detected)]
        .into_iter()
        .chain(Dialect::ALL.map(|dialect| (Some(dialect), dialect.to_string())))
        .collect();
    row(ui, label, |ui| _ = choice(ui, label, &mut preset.dialect, &dialects))
        .on_hover_text(tr!(inspector_version_tip));
    let Some(effect) = effect else { return };
    if effect.shaders.len() > 1 {
        let (label, mut chosen) = (tr!(inspector_shader), effect.shader.clone());
        let shaders: Vec<_> = effect.shaders.iter().map(|name| (Some(name.clone()), name)).collect();
        row(ui, label, |ui| {
            if choice(ui, label, &mut chosen, &shaders) {
                preset.shader = chosen;
            }
        });
    }
    if effect.techniques.len() > 1 || preset.material.technique > 0 {
        let named = |(index, technique): (usize, &crate::effect::Technique)| {
            (index, format!("{index}  {}", technique.name.as_deref().unwrap_or_default()))
        };
        let techniques: Vec<_> = effect.techniques.iter().enumerate().map(named).collect();
        let label = tr!(inspector_technique);
        row(ui, label, |ui| _ = choice(ui, label, &mut preset.material.technique, &techniques));
    }
}

fn macro_ui(ui: &mut Ui, session: &mut Session, own: &Macro) {
    let starter = session.document.baseline().defines.get(&own.name).cloned();
    let material = &mut session.document.preset.material;
    let current = material.define(0, &own.name).unwrap_or(&own.default).clone();
    let is_changed = current.to_string() != starter.as_ref().unwrap_or(&own.default).to_string();
    let label = own.editor.display_name.as_deref().unwrap_or(&own.name);
    let response = wide_row_with(ui, label, is_changed, |ui, actions| {
        let edited = match &own.kind {
            MacroKind::Options(options) => {
                let mut chosen = current.to_string();
                choice(
                    ui,
                    label,
                    &mut chosen,
                    &options.iter().map(|option| (option.clone(), option)).collect::<Vec<_>>(),
                )
                .then_some(MacroValue::Text(chosen))
            }
            MacroKind::Number { min, max } => {
                let mut number = current.to_string().parse().unwrap_or(*min);
                value::stepper(ui, label, &mut number, *min..=*max).then_some(MacroValue::Number(number))
            }
            MacroKind::Bool | MacroKind::Constant => {
                let mut is_on = current.is_on();
                switch(ui, label, &mut is_on).then_some(MacroValue::Bool(is_on))
            }
        };
        if edited.is_some() {
            material.set_define(&own.name, edited);
        } else if is_changed && reset_button(actions, label) {
            material.set_define(&own.name, starter);
        }
    });
    response.on_hover_text(own.editor.tooltip.as_deref().unwrap_or(&own.name));
}

fn reset_button(ui: &mut Ui, label: &str) -> bool {
    icon_button(ui, Icon::RotateCcw, &tr!(inspector_reset, label)).clicked()
}

/// Two whole numbers side by side, such as a width and a height.
fn size_field(ui: &mut Ui, label: &str, size: &mut [u32; 2]) -> bool {
    let width = (ui.available_width() - super::theme::GAP) / 2.0;
    let names = [tr!(inspector_width_of, label), tr!(inspector_height_of, label)];
    let mut is_changed = false;
    for (side, name) in size.iter_mut().zip(names) {
        is_changed |= whole_field(ui, &name, side, 1..=crate::stage::MAX_SIDE_PX, width);
    }
    is_changed
}
