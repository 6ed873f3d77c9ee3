//! A Label as a sprite, so that all that works on a picture works on text.

use std::sync::Arc;

use super::{Font, Label, Lettered, Outline, Overflow, Place};
use crate::source::{Diagnostic, Files};
use crate::stage::{
    Atlases, Glyphs, ImageCache, Lettering, MAX_SIDE_PX, Point, Slot, Sprite, Stage, StageText, TextStyle, Vertex,
};

/// The stage's text, or else its picture.
pub fn load_sprite(stage: &Stage, images: &ImageCache, files: &Files) -> Result<Sprite, Diagnostic> {
    let Some(text) = &stage.text else { return Sprite::load(stage, images, files) };
    let label = Label { premultiplied: stage.premultiply == Some(true), ..Label::of_text(text) };
    let size = text.style.box_size.unwrap_or_default().map(|side| (side as f32).clamp(0.0, MAX_SIDE_PX as f32));
    let place = Place { size, anchor: [0.0; 2], color: stage.node_color(), view_scale: 1.0 };
    let mut lettered = label.lay_out(place, images, files)?;
    let corner = lettered.enclose_glyphs();
    let mut sprite = lettered.sprite(corner);
    sprite.premultiplied = label.premultiplied && !label.font.is_bitmap();
    stage.override_sampling(&mut sprite.texture.sampling);
    Ok(if stage.packed { files.cache::<Atlases>().pack(&sprite, Slot::Early) } else { sprite })
}

impl Label {
    fn of_text(text: &StageText) -> Self {
        let style = &text.style;
        Self {
            string: text.string.clone(),
            font: text.font.clone().map_or(Font::BuiltIn, Font::File),
            font_size: text.size as f32,
            line_height: text.line_height.unwrap_or(text.size) as f32,
            outline: (text.outline != 0.0).then_some(Outline { color: text.outline_color, width: text.outline as f32 }),
            overflow: if style.box_size.is_some() { style.overflow } else { Overflow::None },
            wraps: !style.no_wrap,
            horizontal: style.horizontal,
            vertical: style.vertical,
            spacing_x: style.spacing as f32,
            cache: style.cache,
            bold: style.bold,
            italic: style.italic,
            underline: style.underline.is_some(),
            underline_height: style.underline.unwrap_or_default() as f32,
            shadow: style.shadow,
            ..Self::default()
        }
    }

    /// On a node of this size. The built-in font stands for an installed one.
    pub fn to_text(&self, node_size: [f64; 2]) -> StageText {
        let usual = StageText::default();
        StageText {
            string: self.string.clone(),
            font: if let Font::File(path) = &self.font { Some(path.clone()) } else { None },
            size: self.font_size.into(),
            line_height: (self.line_height != self.font_size).then_some(self.line_height.into()),
            outline: self.outline_width().into(),
            outline_color: self.outline.map_or(usual.outline_color, |outline| outline.color),
            style: TextStyle {
                box_size: (self.overflow != Overflow::None).then_some(node_size),
                overflow: self.overflow,
                no_wrap: !self.wraps,
                horizontal: self.horizontal,
                vertical: self.vertical,
                spacing: self.spacing_x.into(),
                cache: self.cache,
                bold: self.bold,
                italic: self.italic,
                underline: self.underline.then_some(self.underline_height.into()),
                shadow: self.shadow,
                ..TextStyle::default()
            },
            ..usual
        }
    }
}

impl Lettered {
    /// `corner` is the box's bottom-left in the space of the quads.
    pub fn sprite(&self, corner: [f32; 2]) -> Sprite {
        let [width, height] = self.texture.image.size_px().map(|side| side as f32);
        let point = |Vertex { position, uv }: Vertex| Point {
            in_node: [position[0] - corner[0], position[1] - corner[1]],
            in_frame: [uv[0] * width, (1.0 - uv[1]) * height],
        };
        let glyphs = || Arc::new(Glyphs { size: self.size, points: self.triangles().into_iter().map(point).collect() });
        let is_bitmap = self.has_glyph_quads && self.letters.is_none();
        let lettering = Lettering {
            is_colored: !is_bitmap,
            glyphs: self.has_glyph_quads.then(glyphs),
            lacked: self.lacked.clone(),
        };
        // The dynamic atlas takes a bitmap font's page, but not a painted Label's own texture.
        Sprite { lettering: Some(lettering), packable: is_bitmap, ..Sprite::whole(self.texture.clone()) }
    }

    /// Grows the box to whole pixels round the glyphs that stand out of it, which a picture of that size would cut off.
    /// Gives its new bottom-left.
    fn enclose_glyphs(&mut self) -> [f32; 2] {
        [0, 1].map(|axis| {
            let edges = self.quads.iter().flat_map(|quad| [quad.rect[axis], quad.rect[axis + 2]]);
            let low = edges.clone().fold(0.0, f32::min).floor();
            self.size[axis] = (edges.fold(self.size[axis], f32::max).ceil() - low).max(1.0);
            low
        })
    }
}
