//! The rows for text that is the sprite.

use egui::{TextEdit, Ui};

use super::rows::optional;
use super::texture::slot;
use crate::label::{Font, MAX_CHARACTERS, MAX_STROKE_PX};
use crate::material::Range;
use crate::source::paths;
use crate::ui::Session;
use crate::ui::session::Pick;
use crate::ui::widgets::{color_field, padded, row_with, slider_field};
use crate::words::tr;

const SIZES: Range = Range { min: 8.0, max: 200.0, step: Some(1.0), stated: false };
const BOX_WIDTHS: Range = Range { min: 16.0, max: 1024.0, step: Some(1.0), stated: false };
const OUTLINES: Range = Range { min: 0.0, max: 16.0, step: Some(0.5), stated: false };

pub fn text_ui(ui: &mut Ui, session: &mut Session) {
    let Some(text) = &mut session.document.preset.stage.text else { return };
    padded(ui, |ui| {
        let field = TextEdit::multiline(&mut text.string).desired_rows(2).desired_width(f32::INFINITY);
        ui.add(field.margin(6.0).char_limit(MAX_CHARACTERS)).accessible_name(tr!(text_string));
    });
    let caption = text.font.as_deref().map_or(tr!(text_built_in_font).to_owned(), paths::file_name);
    let label = tr!(text_font);
    row_with(ui, label, text.font.is_some(), |ui, _| slot(ui, session, label, &caption, None, font_menu));

    let Some(text) = &mut session.document.preset.stage.text else { return };
    length_row(ui, tr!(text_size), &mut text.size, SIZES);
    if text.string.contains('\n') {
        optional(ui, tr!(text_line_height), &mut text.line_height, text.size, |ui, label, height| {
            slider_field(ui, label, height, SIZES)
        });
    }
    if let Some(size) = text.style.box_size {
        optional(ui, tr!(text_box_width), &mut text.style.box_size, size, |ui, label, size| {
            slider_field(ui, label, &mut size[0], BOX_WIDTHS)
        });
    }
    if text.font.as_deref().is_some_and(Font::is_bitmap_path) {
        return;
    }
    length_row(ui, tr!(text_outline), &mut text.outline, OUTLINES);
    if text.outline > 0.0 {
        let label = tr!(text_outline_color);
        row_with(ui, label, false, |ui, _| _ = color_field(ui, label, &mut text.outline_color, true));
    }
}

fn font_menu(ui: &mut Ui, session: &mut Session) {
    if ui.button(tr!(inspector_choose_file)).clicked() {
        let dialog = session.dialog(tr!(text_choose_font)).add_filter(tr!(text_fonts), &Font::EXTENSIONS);
        session.pick(Pick::File, dialog, |session, path| session.choose_font(Some(path)));
    }
    if ui.button(tr!(text_built_in_font)).clicked() {
        session.choose_font(None);
    }
}

fn length_row(ui: &mut Ui, label: &str, length: &mut f64, range: Range) {
    row_with(ui, label, false, |ui, _| {
        if slider_field(ui, label, length, range) {
            *length = length.clamp(0.0, MAX_STROKE_PX.into());
        }
    });
}
