//! Labels: bitmap fonts, painted text, and the shared sheet of letters.

mod sprite;

use std::sync::Arc;

use image::RgbaImage;
use serde_json::json;
use spritefx::label::{
    Align, CacheMode, Font, Label, LabelProblem, Lettered, Outline, Overflow, Place, Shadow, share_letter_sheet,
};
use spritefx::source::{Diagnostic, Workspace};
use spritefx::stage::Color;

use crate::support::Folder;

const RED: Color = Color([255, 0, 0, 255]);
const BLUE: Color = Color([0, 0, 255, 255]);

/// Letters 8 wide and 10 high that advance by 10: A on the page's left, B and 中 on its right.
const FNT: &str =
    "info face=\"Two Blocks\" size=10\ncommon lineHeight=99 base=99 pages=1\npage id=0 file=\"字 page.png\"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5
char id=65 x=0 y=0 width=8 height=10 xoffset=1 yoffset=0 xadvance=10
char id=66 x=8 y=0 width=8 height=10 xoffset=1 yoffset=0 xadvance=10
char id=20013 x=8 y=0 width=8 height=10 xoffset=1 yoffset=0 xadvance=10
kerning first=65 second=66 amount=-2
";

/// The page is red on its left and blue on its right.
fn write_bitmap_font(folder: &Folder) -> std::path::PathBuf {
    let path = folder.write("blocks.fnt", FNT);
    let page = RgbaImage::from_fn(16, 10, |x, _| image::Rgba(if x < 8 { RED.0 } else { BLUE.0 }));
    page.save(folder.path("字 page.png")).unwrap();
    path
}

fn blocks(folder: &Folder, string: &str) -> Label {
    Label {
        string: string.into(),
        font: Font::File(write_bitmap_font(folder)),
        font_size: 10.0,
        line_height: 10.0,
        horizontal: Align::Start,
        vertical: Align::Start,
        ..Label::default()
    }
}

fn built_in(string: &str) -> Label {
    Label { string: string.into(), font: Font::BuiltIn, font_size: 30.0, ..Label::default() }
}

/// Anchored at the top-left.
fn try_lay(label: &Label, size: [f32; 2], view_scale: f32) -> Result<Lettered, Diagnostic> {
    let files = Workspace::default().files();
    label.lay_out(Place { size, anchor: [0.0, 1.0], color: RED, view_scale }, &files.cache(), &files)
}

fn lay(label: &Label, size: [f32; 2]) -> Lettered {
    try_lay(label, size, 1.0).unwrap()
}

/// Each glyph's left and top.
fn corners(lettered: &Lettered) -> Vec<[f32; 2]> {
    lettered.quads.iter().map(|quad| [quad.rect[0], quad.rect[3]]).collect()
}

fn count(lettered: &Lettered, color: Color) -> usize {
    lettered.texture.image.pixels.pixels().filter(|pixel| pixel.0 == color.0).count()
}

#[test]
fn glyphs_are_kerned_but_for_the_last_pair_and_2x_does_not_scale_kerning() {
    let folder = Folder::new();
    let label = Label { font_size: 20.0, spacing_x: 1.0, ..blocks(&folder, "AB?AB") };
    let lettered = lay(&label, [0.0; 2]);
    assert_eq!(corners(&lettered), [[2.0, 0.0], [19.0, 0.0], [40.0, 0.0], [61.0, 0.0]]);
    assert_eq!((lettered.size, lettered.tint), ([77.0, 10.0], RED));
    assert_eq!(lettered.quads[1].uv, [0.5, 1.0, 1.0, 0.0]);
    assert_eq!(corners(&lay(&Label { is_2x: true, ..label }, [0.0; 2]))[1], [21.0, 0.0]);
}

#[test]
fn words_move_down_whole_and_chinese_breaks_anywhere() {
    let folder = Folder::new();
    let wrapped = |string| lay(&Label { overflow: Overflow::ResizeHeight, ..blocks(&folder, string) }, [35.0, 0.0]);
    assert_eq!(corners(&wrapped("A AAA")), [[1.0, 0.0], [1.0, -10.0], [11.0, -10.0], [21.0, -10.0]]);
    assert_eq!(corners(&wrapped("A 中中中")), [[1.0, 0.0], [16.0, 0.0], [26.0, 0.0], [1.0, -10.0]]);
    assert_eq!(wrapped("AAAAAAA").size, [35.0, 30.0]);
    assert_eq!(wrapped("A\r\nA").size, [35.0, 20.0]);
}

#[test]
fn a_box_aligns_clamps_and_shrinks_its_glyphs() {
    let folder = Folder::new();
    let boxed = |overflow| Label { overflow, wraps: false, ..blocks(&folder, "AAAA") };
    let aligned = Label { horizontal: Align::End, vertical: Align::Centre, ..boxed(Overflow::Clamp) };
    assert_eq!(corners(&lay(&aligned, [50.0, 30.0]))[0], [12.0, -10.0]);
    let clamped = lay(&boxed(Overflow::Clamp), [26.0, 6.0]);
    assert_eq!((clamped.quads.len(), clamped.quads[2].rect), (3, [21.0, -6.0, 29.0, 0.0]));
    assert_eq!(lay(&boxed(Overflow::Shrink), [20.0, 30.0]).quads[3].rect, [15.5, -5.0, 19.5, 0.0]);
    // 2.x shrinks only once half a glyph is outside.
    let of_2x = Label { is_2x: true, ..boxed(Overflow::Shrink) };
    assert_eq!(lay(&of_2x, [36.0, 30.0]).quads[3].rect[2], 39.0);
}

#[test]
fn a_fnt_reads_the_same_however_it_was_saved_and_a_bad_one_names_its_line() {
    let folder = Folder::new();
    let label = blocks(&folder, "AB中A");
    let clean = lay(&label, [0.0; 2]).quads;
    let xml: String = FNT.lines().map(|line| format!("<{line} />")).collect();
    for text in
        [format!("\u{feff}{}", FNT.replace('\n', "\r\n")), FNT.replace('\n', "\r"), FNT.replace(" x", "\tx"), xml]
    {
        folder.write("blocks.fnt", &text);
        assert_eq!(lay(&label, [0.0; 2]).quads, clean, "{text}");
    }
    folder.write("blocks.fnt", FNT.replace("id=66 x=8", "id=66 x=eight"));
    let fault = try_lay(&label, [0.0; 2], 1.0).unwrap_err();
    assert!(fault.is(&LabelProblem::MissingValue { key: "x" }) && fault.line() == Some(7), "{fault}");
    folder.write("blocks.fnt", b"BMF\x03\x01");
    assert!(try_lay(&label, [0.0; 2], 1.0).unwrap_err().is(&LabelProblem::BinaryBitmapFont));
    let broken = Label { font: Font::File(folder.write("a.ttf", "no font")), ..label };
    assert!(try_lay(&broken, [0.0; 2], 1.0).unwrap_err().is(&LabelProblem::NotAFont));
}

#[test]
fn painted_text_has_its_colour_in_the_texture_and_a_box_of_the_engines_height() {
    let lettered = lay(&built_in("红色"), [0.0; 2]);
    assert_eq!((lettered.size, lettered.tint), ([60.0, 50.4], Color::WHITE));
    assert_eq!(lettered.texture.image.size_px(), [60, 50]);
    assert_eq!(lettered.texture.image.pixels[(0, 0)].0, [255, 0, 0, 1]);
    assert!(count(&lettered, RED) > 100);
    assert_ne!(lay(&built_in("蓝色"), [0.0; 2]).texture.image.pixels, lettered.texture.image.pixels);
    let sharp = try_lay(&built_in("红色"), [0.0; 2], 2.0).unwrap();
    assert_eq!((sharp.size, sharp.texture.image.size_px()), (lettered.size, [120, 100]));
}

#[test]
fn an_outline_grows_the_box_and_a_shadow_only_the_texture() {
    let outlined = lay(&Label { outline: Some(Outline { color: BLUE, width: 3.0 }), ..built_in("红色") }, [0.0; 2]);
    assert_eq!((outlined.size, outlined.texture.image.size_px()), ([66.0, 56.4], [66, 56]));
    assert!(count(&outlined, BLUE) > count(&outlined, RED) && count(&outlined, RED) > 100);
    let label = Label { shadow: Some(Shadow { color: BLUE, offset: [4.0, -4.0], blur: 2.0 }), ..built_in("红色") };
    let shaded = lay(&label, [0.0; 2]);
    assert_eq!((shaded.quads[0].rect, shaded.texture.image.size_px()), ([0.0, -50.4, 60.0, 0.0], [66, 56]));
    assert!(shaded.texture.image.pixels.pixels().any(|pixel| pixel[2] > 200 && pixel[3] > 100));
    assert_eq!(lay(&Label { is_2x: true, ..label }, [0.0; 2]).quads[0].rect[2], 66.0);
}

#[test]
fn painted_lines_keep_words_and_closing_marks_together() {
    let lines = |string: &str, width| {
        let lettered = lay(&Label { overflow: Overflow::ResizeHeight, ..built_in(string) }, [width, 0.0]);
        (lettered.size[1] / 40.0) as u32
    };
    assert_eq!([lines("一二三四五六", 95.0), lines("一二三。五六", 95.0), lines("I wood I", 85.0)], [2, 3, 3]);
    let shrunk = lay(&Label { overflow: Overflow::Shrink, wraps: false, ..built_in("一一一一") }, [40.0, 40.0]);
    let inked_rows = shrunk.texture.image.pixels.rows().filter(|row| row.clone().any(|pixel| pixel[3] > 1)).count();
    assert!(shrunk.size == [40.0; 2] && (1..=2).contains(&inked_rows), "{inked_rows}");
}

#[test]
fn labels_in_char_mode_share_one_sheet_and_its_letters() {
    let mut labels =
        ["红色", "色\n色"].map(|string| lay(&Label { cache: CacheMode::Char, ..built_in(string) }, [0.0; 2]));
    share_letter_sheet(&mut labels);
    let [first, second] = &labels;
    assert!(Arc::ptr_eq(&first.texture.image, &second.texture.image));
    assert_eq!((first.texture.image.size_px(), second.size), ([1024; 2], [30.0, 80.0]));
    assert!(first.quads[1].uv == second.quads[1].uv && first.quads[0].uv != first.quads[1].uv);
}

#[test]
fn a_component_of_either_version_is_read_with_its_own_defaults() {
    let mut old = Label::read(&json!({"_string": "a", "_N$overflow": 2, "_styleFlags": 5}), true, None);
    old.decorate(&json!({"__type__": "cc.LabelOutline"}));
    assert_eq!((old.horizontal, old.overflow, old.bold, old.italic), (Align::Start, Overflow::Shrink, true, false));
    assert_eq!(old.outline, Some(Outline { color: Color::WHITE, width: 1.0 }));
    let component =
        json!({"_font": {"__uuid__": "u"}, "_isSystemFontUsed": false, "_enableOutline": true, "_outlineWidth": 5});
    let mut new = Label::read(&component, false, Some("a.ttf".into()));
    new.decorate(&json!({"__type__": "cc.LabelOutline"}));
    assert_eq!((Label::font_uuid(&component), new.horizontal), (Some("u"), Align::Centre));
    assert_eq!((new.font, new.outline.unwrap().width), (Font::File("a.ttf".into()), 5.0));
}

#[test]
fn absurd_labels_are_refused_or_drawn_within_bounds() {
    assert!(try_lay(&built_in(&"a".repeat(50_001)), [0.0; 2], 1.0).is_err());
    assert!(try_lay(&Label { font_size: 1e9, ..built_in("a") }, [0.0; 2], 1.0).is_err());
    for overflow in [Overflow::None, Overflow::Clamp, Overflow::Shrink, Overflow::ResizeHeight] {
        for cache in [CacheMode::None, CacheMode::Char] {
            for (font_size, size) in [(0.0, [0.0; 2]), (30.0, [-5.0, 1e9])] {
                let lettered = lay(&Label { overflow, cache, font_size, ..built_in("a b\n") }, size);
                assert!(lettered.texture.image.size_px().iter().all(|side| (1..=2048).contains(side)));
            }
        }
    }
}

#[test]
fn a_label_atlas_and_a_renamed_page_are_found_through_their_meta() {
    let folder = Folder::new();
    let label = blocks(&folder, "B");
    std::fs::rename(folder.path("字 page.png"), folder.path("digits.png")).unwrap();
    assert_eq!(try_lay(&label, [0.0; 2], 1.0).unwrap_err().path, Some(folder.path("字 page.png")));
    folder.write("digits.png.meta", r#"{"uuid": "d1"}"#);
    folder.write("blocks.fnt.meta", r#"{"textureUuid": "d1"}"#);
    assert_eq!(lay(&label, [0.0; 2]).texture.image.size_px(), [16, 10]);
    let settings = json!({"spriteFrameUuid": "d1@f9941", "itemWidth": 8, "itemHeight": 5, "startChar": "0"});
    folder.write("a.labelatlas.meta", json!({"userData": settings}).to_string());
    let font = Font::File(folder.write("a.labelatlas", "{}"));
    let lettered = lay(&Label { string: "394".into(), font, font_size: 8.0, ..label }, [0.0; 2]);
    assert_eq!((lettered.quads.len(), lettered.size[0], lettered.quads[0].uv), (1, 16.0, [0.5, 1.0, 1.0, 0.5]));
}
