//! Colours by role, sizes and fonts. Widgets take their colours from here and nowhere else.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

use crate::source::{Severity, builtin};

pub const ROW_HEIGHT: f32 = 26.0;
pub const FIELD_HEIGHT: f32 = 22.0;
pub const BAR_HEIGHT: f32 = 34.0;
pub const PADDING: f32 = 12.0;
pub const GAP: f32 = 6.0;
pub const CORNER: f32 = 4.0;

pub struct Palette {
    pub viewport: Color32,
    pub panel: Color32,
    /// Section headers and cards.
    pub band: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub divider: Color32,
    pub subdued: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// What moves with time.
    pub motion: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub success: Color32,
    /// Far from both black and white, so that an outline of either shows on it.
    pub checker: [Color32; 2],
    /// For x, y, z and w.
    pub components: [Color32; 4],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    viewport: rgb(0x0b0c10),
    panel: rgb(0x15171d),
    band: rgb(0x1d2028),
    field: rgb(0x252933),
    hover: rgb(0x323744),
    divider: rgb(0x282c36),
    subdued: rgb(0x8b93a5),
    text: rgb(0xc6cbd7),
    strong: rgb(0xf2f4f8),
    accent: rgb(0x6c9bff),
    on_accent: rgb(0x0b1020),
    motion: rgb(0xc594ff),
    error: rgb(0xff7079),
    warning: rgb(0xf2b84b),
    success: rgb(0x5bd29a),
    checker: [rgb(0x5c616d), rgb(0x686e7b)],
    components: [rgb(0xff7d85), rgb(0x6fd99f), rgb(0x74a7ff), rgb(0xc6cbd7)],
};

const LIGHT: Palette = Palette {
    viewport: rgb(0xdfe2e9),
    panel: rgb(0xfafbfd),
    band: rgb(0xeff1f6),
    field: rgb(0xe6e9f0),
    hover: rgb(0xd7dce6),
    divider: rgb(0xd9dde6),
    subdued: rgb(0x656d7e),
    text: rgb(0x333a48),
    strong: rgb(0x10141c),
    accent: rgb(0x2b63e0),
    on_accent: rgb(0xffffff),
    motion: rgb(0x8344d6),
    error: rgb(0xcc2b3a),
    warning: rgb(0xa36500),
    success: rgb(0x13804f),
    checker: [rgb(0xc4c9d3), rgb(0xd3d7df)],
    components: [rgb(0xd23b47), rgb(0x188a52), rgb(0x2b63e0), rgb(0x656d7e)],
};

/// Marks drawn over the picture, which may be any colour in either theme.
pub const OVERLAY_INK: Color32 = Color32::WHITE;
pub const OVERLAY_SHADE: Color32 = Color32::from_black_alpha(170);
/// For a NaN, an infinity or an undefined result. Little art has this colour.
pub const UNDEFINED_MARK: Color32 = rgb(0xff00d4);

pub fn palette(ui: &Ui) -> &'static Palette {
    palette_of(ui.visuals())
}

pub fn palette_of(visuals: &egui::Visuals) -> &'static Palette {
    if visuals.dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn of_severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.accent,
        }
    }

    /// A pale, opaque background in a colour's hue.
    pub fn wash(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, 0.18)
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

/// Chinese is embedded, so that effects' labels show on a machine with no such font.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let embedded = |name: &str| builtin::asset(&format!("fonts/{name}")).unwrap_or_default();
    let embedded_fonts = [
        ("text", embedded("Inter-Medium.otf"), 0.0),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES, 0.09),
        ("chinese", embedded("NotoSansSC-Subset.otf"), 0.0),
    ];
    for (position, (name, bytes, y_offset_factor)) in embedded_fonts.into_iter().enumerate() {
        fonts.font_data.insert(
            name.into(),
            Arc::new(FontData::from_static(bytes).tweak(egui::FontTweak { y_offset_factor, ..Default::default() })),
        );
        fonts.families.entry(FontFamily::Proportional).or_default().insert(position, name.into());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().insert(1, "chinese".into());
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(12.5)),
        (TextStyle::Button, FontId::proportional(12.5)),
        (TextStyle::Heading, FontId::proportional(16.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Body;
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(FIELD_HEIGHT, FIELD_HEIGHT);
    (spacing.window_margin, spacing.menu_margin) = (Margin::same(18), Margin::same(6));
    (spacing.slider_rail_height, spacing.icon_width, spacing.tooltip_width, spacing.combo_height) =
        (4.0, 15.0, 340.0, 360.0);
    (spacing.scroll.bar_width, spacing.scroll.floating_width, spacing.scroll.dormant_handle_opacity) = (7.0, 4.0, 0.25);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) =
        (palette.panel, if visuals.dark_mode { palette.band } else { palette.panel }, palette.band);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (palette.field, Some(palette.field));
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(palette.subdued), palette.accent);
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.error);
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (palette.panel.lerp_to_gamma(palette.accent, 0.3), Stroke::new(1.0, palette.strong));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(6));
    visuals.window_stroke = Stroke::new(1.0, palette.divider);
    visuals.popup_shadow = Shadow {
        offset: [0, 6],
        blur: 20,
        spread: 0,
        color: Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 }),
    };
    visuals.window_shadow = visuals.popup_shadow;
    (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);

    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.field, palette.text),
        (&mut widgets.hovered, palette.hover, palette.strong),
        (&mut widgets.active, palette.hover, palette.strong),
        (&mut widgets.open, palette.hover, palette.strong),
    ];
    for (state, fill, text) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke, state.fg_stroke) =
            (fill, fill, Stroke::NONE, Stroke::new(1.5, text));
        (state.corner_radius, state.expansion) = (CORNER.into(), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.divider);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use egui::epaint::text::{Fonts, TextOptions};

    use super::*;

    #[test]
    fn the_fonts_have_every_character_of_the_catalogues() {
        let mut characters = BTreeSet::new();
        for file in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/words")).min_depth(2) {
            characters.extend(std::fs::read_to_string(file.unwrap().path()).unwrap().chars());
        }
        assert!(characters.contains(&'效'));
        let mut fonts = Fonts::new(TextOptions::default(), fonts());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            let mut lacking = characters.clone();
            lacking.retain(|character| {
                !character.is_control() && !fonts.has_glyph(&FontId::new(12.0, family.clone()), *character)
            });
            assert_eq!(String::from_iter(lacking), "", "{family}");
            assert!(!fonts.has_glyph(&FontId::new(12.0, family), '𪚥'));
        }
    }
}
