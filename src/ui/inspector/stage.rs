//! The settings of the sprite, its node and the canvas.

use egui::Ui;

use super::rows::{optional, reset_button, size_field};
use super::screen::screen_ui;
use super::sprite::sprite_ui;
use super::text::text_ui;
use super::texture::{builtin_pictures, slot};
use crate::material::Range;
use crate::source::paths;
use crate::stage::{BlendMode, Color, Filter, Layout, Wrap};

use crate::ui::theme::GAP;
use crate::ui::widgets::{choice, color_field, number_field, row_with, section, segmented, slider_field, switch};
use crate::ui::{Command, Session};
use crate::words::tr;

const FIRST_BACKGROUND: Color = Color([0x30, 0x48, 0x60, 0xff]);

pub fn stage_ui(ui: &mut Ui, session: &mut Session) {
    let layout = session.shot().map(|shot| shot.layout());
    if session.document.preset.stage.screen.is_some() {
        return section(ui, tr!(inspector_canvas), |ui| {
            if let Some(layout) = &layout {
                canvas_ui(ui, session, layout);
            }
            screen_ui(ui, session);
        });
    }
    let Some(layout) = layout else {
        return section(ui, tr!(inspector_sprite), |ui| picture_ui(ui, session));
    };
    section(ui, tr!(inspector_sprite), |ui| {
        picture_ui(ui, session);
        if session.document.preset.stage.text.is_none() {
            sprite_ui(ui, session);
        }
        sampling_ui(ui, session);
    });
    section(ui, tr!(inspector_node), |ui| node_ui(ui, session, &layout));
    section(ui, tr!(inspector_canvas), |ui| {
        canvas_ui(ui, session, &layout);
        screen_ui(ui, session);
    });
}

fn picture_ui(ui: &mut Ui, session: &mut Session) {
    let (label, path) = (tr!(inspector_picture), session.document.preset.stage.sprite_path());
    let (caption, picture) = match session.document.preset.stage.text {
        Some(_) => (tr!(text_text).to_owned(), None),
        None => (paths::file_name(&path), Some(path.as_path())),
    };
    row_with(ui, label, false, |ui, _| {
        slot(ui, session, label, &caption, picture, |ui, session| {
            Command::ChooseSprite.menu_item(ui, session, None);
            if ui.button(tr!(text_text)).clicked() {
                session.choose_text();
            }
            if ui.button(Command::ToggleTestTexture.label()).clicked() {
                session.choose_sprite(None);
            }
            if let Some(path) = builtin_pictures(ui, "sprites") {
                session.choose_sprite(Some(path));
            }
        });
    });
    text_ui(ui, session);
}

fn sampling_ui(ui: &mut Ui, session: &mut Session) {
    let Some((sampling, is_premultiplied)) =
        session.shot().map(|shot| (shot.scene.sprite.texture.sampling, shot.scene.sprite.premultiplied))
    else {
        return;
    };
    let stage = &mut session.document.preset.stage;
    let filters = [(Filter::Linear, tr!(inspector_linear)), (Filter::Nearest, tr!(inspector_nearest))];
    optional(ui, tr!(inspector_filter), &mut stage.filter, sampling.mag, |ui, label, filter| {
        choice(ui, label, filter, &filters)
    });
    let wraps = [
        (Wrap::Clamp, tr!(inspector_clamp)),
        (Wrap::Repeat, tr!(inspector_repeat)),
        (Wrap::Mirror, tr!(inspector_mirror)),
    ];
    optional(ui, tr!(inspector_wrap), &mut stage.wrap, sampling.wrap[0], |ui, label, wrap| {
        choice(ui, label, wrap, &wraps)
    });
    optional(ui, tr!(inspector_premultiply), &mut stage.premultiply, is_premultiplied, switch)
        .on_hover_text(tr!(inspector_premultiply_tip));
    let label = tr!(inspector_packed);
    row_with(ui, label, stage.packed, |ui, _| _ = switch(ui, label, &mut stage.packed))
        .on_hover_text(tr!(inspector_packed_tip));
}

fn node_ui(ui: &mut Ui, session: &mut Session, layout: &Layout) {
    let stage = &mut session.document.preset.stage;
    optional(ui, tr!(window_size), &mut stage.size, layout.node, size_field);
    optional(ui, tr!(inspector_position), &mut stage.position, [0.0; 2], |ui, label, [x, y]| {
        let (width, range) =
            ((ui.available_width() - GAP) / 2.0, Range { min: -300.0, max: 300.0, step: Some(1.0), stated: false });
        number_field(ui, &format!("{label} x"), x, range, width)
            | number_field(ui, &format!("{label} y"), y, range, width)
    });
    let [red, green, blue, alpha] = stage.node_color().0;
    let mut tint = Some(Color([red, green, blue, 255])).filter(|tint| *tint != Color::WHITE);
    let mut opacity = Some(f64::from(alpha)).filter(|opacity| *opacity < 255.0);
    optional(ui, tr!(window_color), &mut tint, Color::WHITE, |ui, label, color| color_field(ui, label, color, false));
    optional(ui, tr!(inspector_opacity), &mut opacity, 255.0, |ui, label, opacity| {
        slider_field(ui, label, opacity, Range { min: 0.0, max: 255.0, step: Some(1.0), stated: true })
    });
    let mut color = tint.unwrap_or(Color::WHITE);
    color.0[3] = opacity.unwrap_or(255.0) as u8;
    if color != stage.node_color() {
        stage.color = Some(color).filter(|color| *color != Color::WHITE);
    }
    let modes = [
        (None, tr!(inspector_effects_own)),
        (Some(BlendMode::Normal), tr!(inspector_normal)),
        (Some(BlendMode::Additive), tr!(inspector_additive)),
        (Some(BlendMode::Multiply), tr!(inspector_multiply)),
        (Some(BlendMode::Screen), tr!(inspector_screen)),
    ];
    let label = tr!(inspector_blending);
    row_with(ui, label, stage.blend.is_some(), |ui, _| _ = choice(ui, label, &mut stage.blend, &modes));
}

fn canvas_ui(ui: &mut Ui, session: &mut Session, layout: &Layout) {
    let stage = &mut session.document.preset.stage;
    let mut is_solid = stage.background.is_some();
    row_with(ui, tr!(window_background), is_solid, |ui, _| {
        if segmented(ui, &mut is_solid, &[(false, tr!(inspector_checker)), (true, tr!(inspector_solid))]) {
            stage.background = is_solid.then_some(FIRST_BACKGROUND);
        }
    });
    if let Some(color) = &mut stage.background {
        let label = tr!(inspector_fill_color);
        row_with(ui, label, false, |ui, _| _ = color_field(ui, label, color, false));
    }
    optional(ui, tr!(inspector_canvas_size), &mut stage.canvas, layout.canvas, size_field);
    if stage.canvas.is_none() && stage.backdrop.is_none() && stage.screen.is_none() {
        optional(
            ui,
            tr!(inspector_margin),
            &mut stage.margin,
            layout.canvas[0].saturating_sub(layout.node[0]) / 2,
            |ui, label, margin| {
                let mut pixels = f64::from(*margin);
                let changed = slider_field(
                    ui,
                    label,
                    &mut pixels,
                    Range { min: 0.0, max: 256.0, step: Some(1.0), stated: false },
                );
                *margin = pixels as u32;
                changed
            },
        );
    }
    let (label, backdrop) = (tr!(inspector_backdrop), stage.backdrop.clone());
    let caption = match &backdrop {
        Some(path) => paths::file_name(path),
        None => tr!(inspector_none).to_owned(),
    };
    let response = row_with(ui, label, backdrop.is_some(), |ui, actions| {
        slot(ui, session, label, &caption, backdrop.as_deref(), |ui, session| {
            if ui.button(tr!(inspector_choose_screenshot)).clicked() {
                session.pick_picture(tr!(inspector_choose_backdrop), |session, path| {
                    session.document.preset.stage.backdrop = Some(path)
                });
            }
        });
        if backdrop.is_some() && reset_button(actions, label) {
            let stage = &mut session.document.preset.stage;
            (stage.backdrop, stage.position) = (None, None);
        }
    });
    response.on_hover_text(tr!(inspector_backdrop_tip));
}
