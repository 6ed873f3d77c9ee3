//! The right panel: controls generated from the effect, and the stage's settings.

mod actions;
mod curve;
mod driver;
mod keyed;
mod layers;
mod property;
mod recipe;
mod rows;
mod screen;
mod sprite;
mod stage;
mod starters;
mod text;
mod texture;
mod value;

use egui::Ui;
pub use stage::stage_ui;

use self::rows::reset_button;

use super::Session;
use super::widgets::{Icon, choice, empty_state, row, section, switch, wide_row_with};
use crate::document::Loaded;
use crate::effect::{Dialect, Effect, Macro, MacroKind, MacroValue};
use crate::material::{Control, Controls, Material, Preset, split_layer_key};
use crate::words::tr;

pub fn effect_ui(ui: &mut Ui, session: &mut Session) {
    let Some(loaded) = session.preview.tunable().cloned() else { return };
    let effect = session.effect().cloned();
    keyed::reminder_ui(ui, session);
    let controls = &*super::library::controls_of(&loaded);
    let material = &session.document.preset.material;
    let shown: Vec<&Control> =
        controls.properties.values().filter(|control| is_shown(control, material, controls)).collect();
    let mut macros: Vec<&Macro> = controls.macros.values().collect();
    macros.retain(|Macro { editor, .. }| !editor.hidden && is_parent_on(editor.parent.as_deref(), material, controls));
    if session.document.preset.is_stack() {
        layers::list_ui(ui, session);
        return layer_controls_ui(ui, session, &loaded, &shown, &macros);
    }
    section(ui, tr!(inspector_effect_file), |ui| {
        file_ui(ui, &mut session.document.preset, effect.as_deref());
        starters::switch_ui(ui, session);
    });
    // No value counts while the viewport shows a fresh material.
    if session.shows_fresh_material() {
        ui.disable();
    }
    let (attributes, properties): (Vec<&Control>, Vec<&Control>) =
        shown.into_iter().partition(|control| control.is_attribute);
    if properties.is_empty() && macros.is_empty() && attributes.is_empty() && loaded.scene.is_some() {
        let hint = tr!(inspector_nothing_to_tune_hint);
        empty_state(ui, Icon::SlidersHorizontal, tr!(inspector_nothing_to_tune), hint, |_| {});
    }
    for (title, group) in [(tr!(inspector_properties), properties), (tr!(inspector_vertex_attributes), attributes)] {
        if !group.is_empty() {
            section(ui, title, |ui| {
                for control in group {
                    starters::mark_ui(ui, session, &control.name);
                    property::ui(ui, session, control);
                }
            });
        }
    }
    if !macros.is_empty() {
        section(ui, tr!(inspector_macros), |ui| {
            for declared in macros {
                starters::mark_ui(ui, session, &declared.name);
                macro_ui(ui, session, declared);
            }
        });
    }
    layers::add_button_ui(ui, session);
}

/// A section for each shown layer, top first.
fn layer_controls_ui(ui: &mut Ui, session: &mut Session, loaded: &Loaded, controls: &[&Control], macros: &[&Macro]) {
    let layers = session.document.preset.all_layers();
    for shown in loaded.layers.iter().rev() {
        // The last load may be of another order.
        let Some(layer) = layers.get(shown.place).filter(|layer| layer.effect == shown.loaded.request.preset.effect)
        else {
            continue;
        };
        let is_own = |key: &str| split_layer_key(key).0 == shown.place;
        section(ui, &layers::heading(shown.place, layer), |ui| {
            let preset = &mut session.document.preset;
            let technique = match shown.place.checked_sub(1) {
                Some(above) => &mut preset.layers[above].technique,
                None => &mut preset.material.technique,
            };
            if let Some(effect) = &shown.loaded.effect {
                technique_ui(ui, technique, effect);
            }
            for control in controls.iter().filter(|control| is_own(&control.name)) {
                property::ui(ui, session, control);
            }
            for declared in macros.iter().filter(|declared| is_own(&declared.name)) {
                macro_ui(ui, session, declared);
            }
        });
    }
}

/// Whether a control is offered: its uniform exists under the present macros, and the author does not hide it.
pub fn is_shown(control: &Control, material: &Material, controls: &Controls) -> bool {
    control.active && !control.editor.hidden && is_parent_on(control.editor.parent.as_deref(), material, controls)
}

/// `parent` is a macro's name, with `!` before it for one that must be off, or several joined by `&&`.
fn is_parent_on(parent: Option<&str>, material: &Material, controls: &Controls) -> bool {
    let Some(parent) = parent else { return true };
    for term in parent.split("&&").map(str::trim) {
        let name = term.trim_start_matches('!');
        let Some(declared) = controls.macros.get(name) else { continue };
        let must_be_on = name == term;
        if material.define(0, name).unwrap_or(&declared.default).is_on() != must_be_on {
            return false;
        }
    }
    true
}

fn file_ui(ui: &mut Ui, preset: &mut Preset, effect: Option<&Effect>) {
    let label = tr!(inspector_creator_version);
    let detected = match effect {
        Some(effect) if preset.dialect.is_none() => tr!(inspector_detected, version = effect.dialect.to_string()),
        _ => tr!(inspector_detect).into(),
    };
    let mut dialects = vec![(None, detected)];
    dialects.extend(Dialect::ALL.map(|dialect| (Some(dialect), dialect.to_string())));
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
    technique_ui(ui, &mut preset.material.technique, effect);
}

fn technique_ui(ui: &mut Ui, chosen: &mut usize, effect: &Effect) {
    if effect.techniques.len() > 1 || *chosen > 0 {
        let named = |(index, technique): (usize, &crate::effect::Technique)| {
            (index, format!("{index}  {}", technique.name.as_deref().unwrap_or_default()))
        };
        let techniques: Vec<_> = effect.techniques.iter().enumerate().map(named).collect();
        let label = tr!(inspector_technique);
        row(ui, label, |ui| _ = choice(ui, label, chosen, &techniques));
    }
}

fn macro_ui(ui: &mut Ui, session: &mut Session, declared: &Macro) {
    let starter = session.document.baseline().defines.get(&declared.name).cloned();
    let material = &mut session.document.preset.material;
    let current = material.define(0, &declared.name).unwrap_or(&declared.default).clone();
    let is_changed = current.to_string() != starter.as_ref().unwrap_or(&declared.default).to_string();
    let label = declared.editor.display_name.as_deref().unwrap_or(&declared.name);
    let response = wide_row_with(ui, label, is_changed, |ui, actions| {
        let mut edited = None;
        match &declared.kind {
            MacroKind::Options(options) => {
                let mut chosen = current.to_string();
                let options: Vec<_> = options.iter().map(|option| (option.clone(), option)).collect();
                if choice(ui, label, &mut chosen, &options) {
                    edited = Some(MacroValue::Text(chosen));
                }
            }
            MacroKind::Number { min, max } => {
                let mut number = current.to_string().parse().unwrap_or(*min);
                if value::stepper(ui, label, &mut number, *min..=*max) {
                    edited = Some(MacroValue::Number(number));
                }
            }
            MacroKind::Bool | MacroKind::Constant => {
                let mut is_on = current.is_on();
                if switch(ui, label, &mut is_on) {
                    edited = Some(MacroValue::Bool(is_on));
                }
            }
        }
        if edited.is_some() {
            material.set_define(&declared.name, edited);
        } else if is_changed && reset_button(actions, label) {
            material.set_define(&declared.name, starter);
        }
    });
    response.on_hover_text(declared.editor.tooltip.as_deref().unwrap_or(&declared.name));
}
