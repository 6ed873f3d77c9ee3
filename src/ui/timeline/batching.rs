//! Says which of a clip's properties cost the game a draw call for each sprite that plays it.

use std::collections::HashSet;

use egui::{Button, RichText, Ui};

use crate::fix::{Cure, Wanted};
use crate::frame;
use crate::glsl::Tree;
use crate::glsl::tree::Item;
use crate::scene::Scene;
use crate::ui::derived::{Derived, Follows};
use crate::ui::{Command, Session};
use crate::words::tr;

#[derive(Default)]
pub struct Batching {
    /// The properties that travel in the vertices.
    per_sprite: Derived<HashSet<String>>,
}

impl Batching {
    pub fn update(&mut self, session: &Session) {
        self.per_sprite.update(session, Follows::Scene, |_, shot| Ok(per_sprite_properties(shot.scene)));
    }

    pub fn hint_ui(&self, ui: &mut Ui, session: &mut Session, property: &str) {
        if self.per_sprite.value().is_none_or(|names| names.contains(property)) {
            return;
        }
        let cure = Command::Fix(Wanted { runtime: true, only: vec![Cure::Batching.code().into()] });
        let has_frame = session.effect().is_some_and(|effect| effect.passes().any(frame::is_held_by));
        let can_cure = has_frame && cure.is_enabled(session);
        let button = Button::new(RichText::new(tr!(clips_draw_call)).small().weak()).frame(false).truncate();
        let mut hint = ui.add(button).on_hover_text(tr!(clips_draw_call_tip));
        if can_cure {
            hint = hint.on_hover_text(tr!(clips_draw_call_cure)).on_hover_cursor(egui::CursorIcon::PointingHand);
            if hint.clicked() {
                session.send(cure);
            }
        }
    }
}

fn per_sprite_properties(scene: &Scene) -> HashSet<String> {
    let mut names = HashSet::new();
    for compiled in scene.passes() {
        let tree = Tree::parse(&compiled.program.vertex.source);
        let blocks = tree.items.iter().filter_map(Item::block).filter(|block| block.name.is(frame::PER_SPRITE_BLOCK));
        for member in blocks.flat_map(|block| &block.members) {
            let properties = compiled.pass.properties.iter().filter(|property| member.name.is(property.uniform()));
            names.extend(properties.map(|property| property.name.clone()));
            names.insert(member.name.text.to_string());
        }
    }
    names
}
