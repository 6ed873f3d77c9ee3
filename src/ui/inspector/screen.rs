//! The rows for an effect that runs over the whole screen.

use egui::Ui;

use super::rows::reset_button;
use super::texture::slot;
use crate::project::SCENE_EXTENSIONS;
use crate::source::paths;
use crate::stage::{Flip, Screen};
use crate::ui::session::Pick;
use crate::ui::widgets::{choice, padded, row_with, switch};
use crate::ui::{Command, Session};
use crate::words::tr;

pub fn screen_ui(ui: &mut Ui, session: &mut Session) {
    let screen = &mut session.document.preset.stage.screen;
    let (label, mut is_on) = (tr!(screen_whole), screen.is_some());
    let response = row_with(ui, label, is_on, |ui, _| {
        if switch(ui, label, &mut is_on) {
            *screen = is_on.then(Screen::default);
        }
    });
    response.on_hover_text(tr!(screen_whole_tip));
    let Some(Screen { flip, scene, .. }) = screen else { return };
    let (label, flips) = (tr!(screen_flip), [(Flip::WebGl, "WebGL"), (Flip::Metal, "Metal, Vulkan")]);
    row_with(ui, label, *flip != Flip::default(), |ui, _| _ = choice(ui, label, flip, &flips));
    let (is_upside_down, scene) = (*flip == Flip::WebGl, scene.clone());

    let label = tr!(screen_scene);
    let caption = scene.as_deref().map_or(tr!(inspector_none).to_owned(), paths::file_name);
    row_with(ui, label, scene.is_some(), |ui, actions| {
        slot(ui, session, label, &caption, None, scene_menu);
        if scene.is_some() && reset_button(actions, label) {
            session.document.preset.stage.screen.get_or_insert_default().scene = None;
        }
    });
    if scene.is_none() && session.document.preset.stage.backdrop.is_none() {
        padded(ui, |ui| ui.weak(tr!(screen_empty_hint)));
    } else if is_upside_down {
        padded(ui, |ui| ui.weak(tr!(screen_flip_hint)));
    }
}

fn scene_menu(ui: &mut Ui, session: &mut Session) {
    if ui.button(tr!(inspector_choose_file)).clicked() {
        let dialog = session.dialog(tr!(screen_choose_scene)).add_filter(tr!(scene_scenes), &SCENE_EXTENSIONS);
        session.pick(Pick::File, dialog, |session, path| {
            session.document.preset.stage.screen.get_or_insert_default().scene = Some(path);
        });
    }
    let stage = &mut session.document.preset.stage;
    if let Some(scene) = stage.screen.as_ref().and_then(|screen| screen.scene.clone())
        && ui.button(tr!(screen_show_nodes)).clicked()
    {
        stage.screen = None;
        session.send(Command::Open(scene));
    }
}
