//! The sprite's frame, run of frames and type.

use egui::Ui;

use super::rows::optional;
use crate::material::Range;
use crate::project::FrameList;
use crate::stage::{Fill, FillType, Frame, Play, Sprite, SpriteType, Stage};
use crate::ui::Session;
use crate::ui::theme::GAP;
use crate::ui::widgets::{Icon, choice, icon_button, number_field, row_with, slider_field, switch, whole_field};
use crate::words::tr;

const FRACTION: Range = Range { min: 0.0, max: 1.0, step: Some(0.01), stated: true };

pub fn sprite_ui(ui: &mut Ui, session: &mut Session) {
    let Some(sprite) = session.shot().map(|shot| shot.scene.sprite.clone()) else { return };
    let stage = &mut session.document.preset.stage;
    // The scene is of the last picture until the next one has loaded.
    if let Some(list) = sprite.frames.as_deref().filter(|list| stage.sprite.as_ref() == Some(&list.path)) {
        frames_ui(ui, stage, list);
    }
    let types = [
        (SpriteType::Simple, tr!(inspector_simple)),
        (SpriteType::Sliced, tr!(inspector_sliced)),
        (SpriteType::Tiled, tr!(inspector_tiled)),
        (SpriteType::Filled, tr!(inspector_filled)),
    ];
    optional(ui, tr!(inspector_type), &mut stage.sprite_type, SpriteType::Simple, |ui, label, chosen| {
        choice(ui, label, chosen, &types)
    });
    match stage.sprite_type.unwrap_or_default() {
        SpriteType::Simple => {
            let trims = stage.trims();
            optional(ui, tr!(inspector_trim), &mut stage.trim, trims, switch).on_hover_text(tr!(inspector_trim_tip));
        }
        SpriteType::Sliced | SpriteType::Tiled => borders_ui(ui, stage, &sprite),
        SpriteType::Filled => fill_ui(ui, &mut stage.fill),
    }
}

fn frames_ui(ui: &mut Ui, stage: &mut Stage, list: &FrameList) {
    let name = stage.frame.as_ref().and_then(|frame| frame.name.as_deref());
    let position = name.and_then(|name| list.position(name).ok()).unwrap_or_else(|| list.usual());
    let (label, mut plays) = (tr!(inspector_play_frames), stage.plays());
    row_with(ui, label, stage.play.is_some(), |ui, _| {
        if !switch(ui, label, &mut plays) {
            return;
        }
        if list.timing.is_none() {
            stage.play = if plays { Some(Play::around(list, position)) } else { None };
        } else {
            let still = list.frames.get_index(position).map(|(name, _)| Frame::named(name));
            (stage.play, stage.frame) = (None, if plays { None } else { still });
        }
    });
    if let Some(play) = &mut stage.play {
        let [first, last] = play.ends(list).unwrap_or_default();
        play.first = frame_row(ui, tr!(inspector_first_frame), list, first).or(play.first.take());
        play.last = frame_row(ui, tr!(inspector_last_frame), list, last).or(play.last.take());
        let range = Range { min: 1.0, max: 60.0, step: Some(1.0), stated: true };
        slider_row(ui, tr!(inspector_fps), &mut play.fps, Play::default().fps, range);
    } else if !plays && let Some(name) = frame_row(ui, tr!(inspector_frame), list, position) {
        stage.frame = Some(Frame::named(&name));
    }
}

/// Returns the name of the frame that the user chose.
fn frame_row(ui: &mut Ui, label: &str, list: &FrameList, position: usize) -> Option<String> {
    let (count, mut chosen) = (list.frames.len(), None);
    row_with(ui, label, false, |ui, actions| {
        let (options, mut picked): (Vec<_>, _) = (list.frames.keys().enumerate().collect(), position);
        if choice(ui, label, &mut picked, &options) {
            chosen = Some(picked);
        }
        let steps = [
            (Icon::ChevronRight, tr!(inspector_next_frame, label), 1),
            (Icon::ChevronLeft, tr!(inspector_previous_frame, label), count - 1),
        ];
        for (icon, name, step) in steps {
            if icon_button(actions, icon, &name).clicked() {
                chosen = Some((position + step) % count);
            }
        }
    });
    chosen.and_then(|index| list.frames.get_index(index)).map(|(name, _)| name.clone())
}

fn borders_ui(ui: &mut Ui, stage: &mut Stage, sprite: &Sprite) {
    let before = stage.frame.as_ref().and_then(|frame| frame.borders);
    let mut borders = before;
    let label = tr!(inspector_borders);
    let sides = [
        tr!(inspector_border_left, label),
        tr!(inspector_border_top, label),
        tr!(inspector_border_right, label),
        tr!(inspector_border_bottom, label),
    ];
    let response = optional(ui, label, &mut borders, sprite.borders.map(|side| side as u32), |ui, _, borders| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let (width, mut changed) = ((ui.available_width() - 6.0) / 4.0, false);
        for (index, (border, side)) in borders.iter_mut().zip(sides).enumerate() {
            changed |= whole_field(ui, &side, border, 0..=sprite.size_px()[index % 2], width);
        }
        changed
    });
    response.on_hover_text(tr!(inspector_borders_tip));
    if borders != before {
        let frame = Frame { borders, ..stage.frame.take().unwrap_or_default() };
        stage.frame = Some(frame).filter(|frame| *frame != Frame::default());
    }
}

fn fill_ui(ui: &mut Ui, stored: &mut Option<Fill>) {
    let (mut fill, usual) = (stored.clone().unwrap_or_default(), Fill::default());
    let types = [
        (FillType::Horizontal, tr!(inspector_horizontal)),
        (FillType::Vertical, tr!(inspector_vertical)),
        (FillType::Radial, tr!(inspector_radial)),
    ];
    setting_row(ui, tr!(inspector_fill), &mut fill.fill_type, usual.fill_type, |ui, label, chosen| {
        choice(ui, label, chosen, &types)
    });
    slider_row(ui, tr!(inspector_fill_start), &mut fill.start, usual.start, FRACTION);
    slider_row(ui, tr!(inspector_fill_range), &mut fill.range, usual.range, Range { min: -1.0, ..FRACTION });
    if fill.fill_type == FillType::Radial {
        setting_row(ui, tr!(inspector_fill_center), &mut fill.center, usual.center, |ui, label, [x, y]| {
            let width = (ui.available_width() - GAP) / 2.0;
            number_field(ui, &format!("{label} x"), x, FRACTION, width)
                | number_field(ui, &format!("{label} y"), y, FRACTION, width)
        });
    }
    if fill != *stored.as_ref().unwrap_or(&usual) {
        *stored = Some(fill);
    }
}

fn slider_row(ui: &mut Ui, label: &str, value: &mut f64, usual: f64, range: Range) {
    setting_row(ui, label, value, usual, |ui, label, value| slider_field(ui, label, value, range));
}

/// A row for a setting that always has a value, and can be reset to its usual one.
fn setting_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    usual: T,
    field: impl FnOnce(&mut Ui, &str, &mut T) -> bool,
) {
    let mut setting = Some(*value).filter(|value| *value != usual);
    optional(ui, label, &mut setting, usual, field);
    *value = setting.unwrap_or(usual);
}
