//! A Label from its component in a scene or prefab. An absent field has the engine's default.

use std::path::PathBuf;

use serde_json::Value;

use super::installed::DEFAULT_FAMILY;
use super::{Align, CacheMode, Font, Label, Outline, Overflow, Shadow};
use crate::project::json_number;
use crate::stage::Color;

/// WebGL's number for the blend factor one.
const GL_ONE: f32 = 1.0;

impl Label {
    /// The font asset that a `cc.Label` names. A system font has none.
    pub fn font_uuid(component: &Value) -> Option<&str> {
        component["_font"]["__uuid__"].as_str().or_else(|| component["_N$file"]["__uuid__"].as_str())
    }

    /// `font` is the file of [`Self::font_uuid`].
    pub fn read(component: &Value, is_2x: bool, font: Option<PathBuf>) -> Self {
        // 2.x puts `_N$` before the fields whose changes it is told of.
        let field = |name: &str| &component[format!("{}{name}", if is_2x { "_N$" } else { "_" })];
        let choice = |name: &str| json_number(field(name)).map(|number| number as i64);
        let align = |name: &str| match choice(name) {
            Some(1) => Align::Centre,
            Some(2) => Align::End,
            None if !is_2x => Align::Centre,
            _ => Align::Start,
        };
        let family = field("fontFamily").as_str().filter(|family| !family.is_empty()).unwrap_or(DEFAULT_FAMILY);
        let system = Font::System { family: family.to_owned() };
        let font = match font.map(Font::File) {
            Some(font) if font.is_bitmap() || component["_isSystemFontUsed"] == false => font,
            _ => system,
        };
        let usual = Self::default();
        let mut label = Self {
            string: match &component["_string"] {
                Value::String(string) => string.clone(),
                Value::Number(number) => number.to_string(),
                _ if is_2x => component["_N$string"].as_str().unwrap_or_default().to_owned(),
                _ => usual.string.clone(),
            },
            font,
            font_size: number(&component["_fontSize"], usual.font_size),
            line_height: number(&component["_lineHeight"], usual.line_height),
            spacing_x: number(&component["_spacingX"], 0.0),
            horizontal: align("horizontalAlign"),
            vertical: align("verticalAlign"),
            overflow: match choice("overflow") {
                Some(1) => Overflow::Clamp,
                Some(2) => Overflow::Shrink,
                Some(3) => Overflow::ResizeHeight,
                _ => Overflow::None,
            },
            wraps: component["_enableWrapText"] != false,
            cache: match choice("cacheMode") {
                Some(1) => CacheMode::Bitmap,
                Some(2) => CacheMode::Char,
                _ => CacheMode::None,
            },
            is_2x,
            ..usual
        };
        if is_2x {
            label.read_style_of_2x(component);
        } else {
            label.read_style_of_3x(component);
        }
        label
    }

    fn read_style_of_2x(&mut self, component: &Value) {
        let flags = component["_styleFlags"].as_u64().unwrap_or(0);
        [self.bold, self.italic, self.underline] = [1, 2, 4].map(|flag| flags & flag != 0);
        let stated_height = number(&component["_underlineHeight"], 0.0);
        self.underline_height = if stated_height > 0.0 { stated_height } else { self.font_size / 8.0 };
        self.premultiplied = number(&component["_srcBlendFactor"], 0.0) == GL_ONE;
    }

    fn read_style_of_3x(&mut self, component: &Value) {
        [self.bold, self.italic, self.underline] =
            ["_isBold", "_isItalic", "_isUnderline"].map(|key| component[key] == true);
        self.underline_height = number(&component["_underlineHeight"], self.underline_height);
        if component["_enableOutline"] == true {
            self.set_outline(&component["_outlineColor"], &component["_outlineWidth"]);
        }
        if component["_enableShadow"] == true {
            self.set_shadow(&component["_shadowColor"], &component["_shadowOffset"], &component["_shadowBlur"]);
        }
    }

    /// Takes in another component of the Label's node, if it is a `cc.LabelOutline` or a `cc.LabelShadow`.
    pub fn decorate(&mut self, component: &Value) {
        if component["_enabled"] == false {
            return;
        }
        // Since 3.8.2 these components have no fields, and the Label's own stand.
        let has_own_fields = self.is_2x || component.get("_color").is_some();
        match component["__type__"].as_str() {
            Some("cc.LabelOutline") if has_own_fields || self.outline.is_none() => {
                self.set_outline(&component["_color"], &component["_width"]);
            }
            Some("cc.LabelShadow") if has_own_fields || self.shadow.is_none() => {
                self.set_shadow(&component["_color"], &component["_offset"], &component["_blur"]);
            }
            _ => {}
        }
    }

    fn set_outline(&mut self, color: &Value, width: &Value) {
        let width = number(width, if self.is_2x { 1.0 } else { 2.0 });
        self.outline = (width > 0.0).then_some(Outline { color: self.decoration_color(color), width });
    }

    fn set_shadow(&mut self, color: &Value, offset: &Value, blur: &Value) {
        let offset = if offset.is_object() { ["x", "y"].map(|axis| number(&offset[axis], 0.0)) } else { [2.0; 2] };
        let shadow = Shadow { color: self.decoration_color(color), offset, blur: number(blur, 2.0).max(0.0) };
        self.shadow = (shadow.blur > 0.0 || offset != [0.0; 2]).then_some(shadow);
    }

    fn decoration_color(&self, color: &Value) -> Color {
        if !color.is_object() {
            return if self.is_2x { Color::WHITE } else { Color::BLACK };
        }
        Color([("r", 0.0), ("g", 0.0), ("b", 0.0), ("a", 255.0)].map(|(key, usual)| number(&color[key], usual) as u8))
    }
}

fn number(value: &Value, usual: f32) -> f32 {
    json_number(value).map_or(usual, |number| number as f32)
}
