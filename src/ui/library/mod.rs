//! The effect library, as live thumbnails on the present sprite.

mod catalogue;
mod copy;
mod words;

use std::sync::LazyLock;

pub use copy::new_from;
use egui::{Frame, Panel, RichText, ScrollArea, Ui};
pub use words::{controls_of, title_of};

use self::catalogue::{Catalogue, Item};
use super::thumbnails::Subject;
use super::widgets::{Icon, choice, empty_state, padded, search_field, tile, tile_rows, wide_button};
use super::{Command, Session};
use crate::document::library::{CATEGORIES, STACKS};
use crate::source::builtin;
use crate::stage::Stage;
use crate::words::tr;

/// Thumbnails move at this rate, to leave the device to the viewport.
const THUMBNAIL_FPS: f64 = 20.0;

#[derive(Default)]
pub struct Library {
    catalogue: Catalogue,
    query: String,
    /// The only one shown, in English.
    category: Option<&'static str>,
}

impl Library {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let effect = session.document.preset.effect.clone();
        if builtin::name(&effect).is_some() {
            Panel::bottom("new from this").frame(Frame::NONE).show(ui, |ui| {
                padded(ui, |ui| {
                    let command = Command::NewFrom(effect.clone());
                    let button = wide_button(ui, Icon::CopyPlus, command.label());
                    if button.on_hover_text(tr!(gallery_new_from_tip)).clicked() {
                        session.send(command);
                    }
                });
            });
        }
        padded(ui, |ui| self.filter_ui(ui));
        let mut found = self.catalogue.find(&self.query);
        found.retain(|item| self.category.is_none_or(|category| category == item.category()));
        if found.is_empty() {
            return empty_state(ui, Icon::SearchX, tr!(browser_nothing_found), tr!(gallery_nothing_found_hint), |_| {});
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        // Each search starts at the top of its own list.
        ScrollArea::vertical().id_salt((&self.query, self.category)).auto_shrink(false).show(ui, |ui| {
            for items in found.chunk_by(|a, b| a.category() == b.category()) {
                padded(ui, |ui| ui.label(RichText::new(words::translated(items[0].category())).small().strong()));
                tiles_ui(ui, session, items);
            }
        });
    }

    fn filter_ui(&mut self, ui: &mut Ui) {
        // A search looks everywhere, so that a forgotten category hides nothing.
        if search_field(ui, tr!(gallery_search), &mut self.query) {
            self.category = None;
        }
        let mut options = vec![(None, tr!(gallery_all_categories))];
        options.extend(CATEGORIES.map(|category| (Some(category), words::translated(category))));
        choice(ui, tr!(gallery_category), &mut self.category, &options);
    }
}

/// The library as a menu of its categories.
pub fn add_layer_menu_ui(ui: &mut Ui, session: &mut Session) {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);
    let mut items = CATALOGUE.find("");
    // A stack takes any effect to 2.4, and this edition would tie it to that.
    items.retain(|item| builtin::name(&item.path).is_some_and(|name| !name.ends_with("-2x")));
    for items in items.chunk_by(|a, b| a.category() == b.category()) {
        ui.menu_button(words::translated(items[0].category()), |ui| {
            for item in items {
                if ui.button(item.title()).on_hover_text(item.description()).clicked() {
                    session.send(Command::AddLayer(item.path.clone()));
                }
            }
        });
    }
}

fn tiles_ui(ui: &mut Ui, session: &mut Session, items: &[&Item]) {
    let stage = Stage {
        size: None,
        canvas: None,
        margin: None,
        position: None,
        backdrop: None,
        screen: None,
        time: None,
        blend: None,
        loop_secs: None,
        color: None,
        background: None,
        ..session.stage_to_share()
    };
    let time_secs = Some((session.clock.time_secs * THUMBNAIL_FPS).floor() / THUMBNAIL_FPS);
    session.needs_clock = true;
    tile_rows(ui, items.len(), |ui, index, rect| {
        let item = items[index];
        let (path, title) = (&item.path, item.title());
        let document = &session.document;
        let is_open = *path == document.path() || (*path == document.preset.effect && !document.preset.is_stack());
        let (response, picture) = tile(ui, rect, path, title, is_open);
        // The document's own picture comes first.
        if session.loads > 0 {
            session.thumbnails.show(ui, picture, Subject { path, stage: Some(&stage), time_secs });
        }
        if item.category() != STACKS {
            response.context_menu(|ui| {
                Command::AddLayer(path.clone()).menu_item(ui, session, None);
                Command::NewFrom(path.clone()).menu_item(ui, session, None);
            });
        }
        if response.on_hover_text(format!("{title}\n{}", item.description())).clicked() {
            session.send(Command::Open(path.clone()));
        }
    });
}
