//! The editors under a texture slot that holds a gradient, noise or a palette.

mod gradient;
mod noise;
mod palette;

use egui::{Id, Rect, Ui, vec2};

use crate::recipe::{Noise, Recipe, Stop, palette_of};
use crate::stage::{Color, Sprite};
use crate::ui::Session;
use crate::ui::theme::{GAP, PADDING};
use crate::words::tr;

/// A gradient starts as fire, which shows more of an effect than greys would.
const FIRST_STOPS: [Stop; 3] = [
    Stop { at: 0.0, color: Color([0x1a, 0x0b, 0x3d, 255]) },
    Stop { at: 0.5, color: Color([0xe8, 0x49, 0x2e, 255]) },
    Stop { at: 1.0, color: Color([0xff, 0xf2, 0xb0, 255]) },
];

pub fn name_of(recipe: &Recipe) -> &'static str {
    match recipe {
        Recipe::Gradient(_) => tr!(recipe_gradient),
        Recipe::Noise(_) => tr!(recipe_noise),
        Recipe::Palette(_) => tr!(recipe_palette),
    }
}

/// A menu item for each kind. Returns what to put in the slot. Choosing the kind that it holds loses nothing.
pub fn menu_items(ui: &mut Ui, session: &Session, held: Option<&Recipe>) -> Option<Recipe> {
    let mut chosen = None;
    if ui.button(tr!(recipe_new_gradient)).clicked() && !matches!(held, Some(Recipe::Gradient(_))) {
        chosen = Some(Recipe::Gradient(FIRST_STOPS.into()));
    }
    if ui.button(tr!(recipe_new_noise)).clicked() && !matches!(held, Some(Recipe::Noise(_))) {
        chosen = Some(Recipe::Noise(Noise::default()));
    }
    if ui.button(tr!(recipe_palette_of_sprite)).clicked() && !matches!(held, Some(Recipe::Palette(_))) {
        chosen = Some(Recipe::Palette(sprite(session).map(|sprite| palette_of(sprite, &[])).unwrap_or_default()));
    }
    chosen
}

pub fn ui(ui: &mut Ui, session: &Session, label: &str, recipe: &mut Recipe) {
    match recipe {
        Recipe::Gradient(stops) => gradient::ui(ui, label, stops),
        Recipe::Noise(noise) => noise::ui(ui, &session.workspace.cache(), noise),
        Recipe::Palette(swaps) => palette::ui(ui, sprite(session), swaps),
    }
    ui.add_space(GAP);
}

fn sprite(session: &Session) -> Option<&Sprite> {
    session.shot().map(|shot| &shot.scene.sprite)
}

/// Room across the panel, in line with the indented rows.
fn strip(ui: &mut Ui, height: f32) -> Rect {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height + GAP));
    Rect::from_min_max(rect.min + vec2(2.0 * PADDING, GAP / 2.0), rect.max - vec2(PADDING, GAP / 2.0))
}

/// Which of `count` stops or colours the rows below edit. It lasts between frames.
struct Selection {
    id: Id,
    index: usize,
}

impl Selection {
    fn load(ui: &Ui, count: usize) -> Self {
        let id = ui.scope_id().with("selection");
        let index: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
        Self { id, index: index.min(count.saturating_sub(1)) }
    }

    fn store(self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(self.id, self.index));
    }
}
