//! A slot for a picture: a texture property, the sprite or the backdrop.

use std::path::{Path, PathBuf};

use egui::{Button, Popup, Rect, Ui, vec2};

use super::{actions, recipe};
use crate::material::{Control, Motion, Value};
use crate::source::{builtin, paths};
use crate::ui::Session;
use crate::ui::theme::FIELD_HEIGHT;
use crate::ui::thumbnails::Subject;
use crate::ui::widgets::row_with;
use crate::words::tr;

pub fn ui(ui: &mut Ui, session: &mut Session, control: &Control, default: &str) {
    let (material, name) = (&session.document.preset.material, control.name.clone());
    let follows_sprite = material.drivers.get(&name).is_some_and(|driver| driver.motion == Motion::Sprite);
    let path = match material.value(control.passes[0], &name) {
        _ if follows_sprite => Some(session.document.preset.stage.sprite_path()),
        Some(Value::Texture(path)) => Some(path.clone()),
        _ => None,
    };
    let held = match material.value(control.passes[0], &name) {
        Some(Value::Recipe(recipe)) if !follows_sprite => Some(recipe.clone()),
        _ => None,
    };
    let (the_sprite, unassigned) = (tr!(inspector_sprite_itself), tr!(inspector_default_texture, default));
    let caption = match &path {
        Some(_) if follows_sprite => the_sprite.into(),
        Some(path) => paths::file_name(path),
        None => held.as_ref().map_or(&*unassigned, |held| recipe::name_of(held)).to_owned(),
    };
    let is_changed = actions::differs_from_start(session, control);
    let response = row_with(ui, control.label(), is_changed, |ui, actions| {
        slot(ui, session, control.label(), &caption, path.as_deref(), |ui, session| {
            let assign = {
                let name = name.clone();
                move |session: &mut Session, path: PathBuf| {
                    session.document.preset.material.set(&name, Some(Value::Texture(path)))
                }
            };
            if ui.button(tr!(inspector_choose_file)).clicked() {
                session.pick_picture(tr!(inspector_choose_texture), assign.clone());
            }
            let material = &mut session.document.preset.material;
            if ui.button(&unassigned).clicked() {
                material.set(&name, None);
            }
            if ui.button(the_sprite).clicked() {
                material.set(&name, None);
                material.drivers.insert(name.clone(), Motion::Sprite.into());
            }
            if !control.is_cube() {
                ui.separator();
                if let Some(chosen) = recipe::menu_items(ui, session, held.as_ref()) {
                    session.document.preset.material.set(&name, Some(Value::Recipe(chosen)));
                }
            }
            if let Some(path) = builtin_pictures(ui, "textures") {
                assign(session, path);
            }
        });
        actions::ui(actions, session, control, is_changed);
    });
    actions::tooltip(response, control);
    if let Some(held) = held {
        let mut edited = held.clone();
        recipe::ui(ui, session, control.label(), &mut edited);
        if edited != held {
            session.document.preset.material.set(&name, Some(Value::Recipe(edited)));
        }
    }
}

/// A button that shows a picture and its name, and opens `menu`.
pub fn slot(
    ui: &mut Ui,
    session: &mut Session,
    name: &str,
    caption: &str,
    picture: Option<&Path>,
    menu: impl FnOnce(&mut Ui, &mut Session),
) {
    let indent = if picture.is_some() { "      " } else { "" };
    let button = Button::new((format!("{indent}{caption}"), egui::Atom::grow())).truncate();
    let response = ui.add_sized([ui.available_width(), FIELD_HEIGHT], button).accessible_name(name);
    if let Some(path) = picture {
        let rect = Rect::from_min_size(response.rect.min + vec2(3.0, 2.0), egui::Vec2::splat(FIELD_HEIGHT - 4.0));
        session.thumbnails.show(ui, rect, Subject { path, stage: None, time_secs: None });
    }
    Popup::menu(&response).show(|ui| menu(ui, session));
}

/// Menu items for the pictures in a folder of the embedded assets. Returns the one that was clicked.
pub fn builtin_pictures(ui: &mut Ui, folder: &str) -> Option<PathBuf> {
    ui.separator();
    let mut clicked = None;
    for name in builtin::pictures(folder) {
        if ui.button(name).clicked() {
            clicked = Some(builtin::path(name));
        }
    }
    clicked
}
