//! Picture files and atlases are read as the engine reads them.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use moxcms::ColorProfile;
use spritefx::source::{Diagnostic, Workspace};
use spritefx::stage::{ImageCache, Sprite, Stage};

use super::fixture::atlas;
use crate::support::Folder;

fn load(path: &Path) -> Result<Sprite, Diagnostic> {
    Sprite::load(
        &Stage { sprite: Some(path.into()), ..Stage::default() },
        &ImageCache::default(),
        &Workspace::default().files(),
    )
}

/// One row of pixels, through a PNG file with this metadata.
fn through_png(row: &[u8], color: ExtendedColorType, describe: impl FnOnce(&mut PngEncoder<&mut Vec<u8>>)) -> Sprite {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    describe(&mut encoder);
    encoder.write_image(row, row.len() as u32 / u32::from(color.channel_count()), 1, color).unwrap();
    load(&Folder::new().write("a.png", bytes)).unwrap()
}

#[test]
fn a_profile_is_converted_to_srgb_and_alpha_is_left_alone() {
    let converted = |row: &[u8], color, icc: Vec<u8>| {
        through_png(row, color, |encoder| encoder.set_icc_profile(icc).unwrap()).texture.image.pixels[(0, 0)].0
    };
    let is_near = |ours: [u8; 4], right: [u8; 4]| ours.iter().zip(right).all(|(ours, right)| ours.abs_diff(right) <= 1);
    let display_p3 =
        converted(&[200, 100, 50, 77], ExtendedColorType::Rgba8, ColorProfile::new_display_p3().encode().unwrap());
    assert!(is_near(display_p3, [215, 93, 31, 77]), "{display_p3:?}");
    let linear = converted(&[128, 9], ExtendedColorType::La8, ColorProfile::new_gray_with_gamma(1.0).encode().unwrap());
    assert!(is_near(linear, [188, 188, 188, 9]), "{linear:?}");
    assert_eq!(converted(&[1, 2, 3, 4], ExtendedColorType::Rgba8, b"damaged".into()), [1, 2, 3, 4]);
}

#[test]
fn a_pngs_gamma_is_applied_when_a_browser_would() {
    let grey = |gamma: f32, has_primaries: bool| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        if has_primaries {
            encoder.set_source_chromaticities(png::SourceChromaticities::new(
                (0.3127, 0.329),
                (0.64, 0.33),
                (0.3, 0.6),
                (0.15, 0.06),
            ));
        }
        encoder.write_header().unwrap().write_image_data(&[16]).unwrap();
        load(&Folder::new().write("a.png", bytes)).unwrap().texture.image.pixels[(0, 0)][1]
    };
    assert_eq!(grey(0.45455, false), 16);
    assert!(grey(0.45455, true).abs_diff(7) <= 1 && grey(1.0, false).abs_diff(71) <= 1);
}

#[test]
fn a_photo_is_turned_upright() {
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let sprite = through_png(&[10, 20], ExtendedColorType::L8, |encoder| {
        encoder.set_exif_metadata(turn_clockwise.into()).unwrap()
    });
    assert_eq!((sprite.size_px(), sprite.texture.image.pixels[(0, 1)][0]), ([1, 2], 20));
}

#[test]
fn a_frame_may_hang_over_the_edge_of_its_sheet_but_not_miss_it() {
    let framed =
        |rect: &str| load(&atlas(&Folder::new(), &[("a.png", &format!("<key>frame</key><string>{rect}</string>"))]));
    let sprite = framed("{{2,-1},{50,50}}").unwrap();
    assert_eq!(sprite.size_px(), [50, 50]);
    assert_eq!(sprite.uv([0.0, 0.0])[1], -1.0 / sprite.texture.image.size_px()[1] as f32);
    assert!(framed("{{2,-50},{50,50}}").unwrap_err().to_string().contains("does not lie within"));
}

#[test]
fn an_atlas_takes_only_the_name_of_its_picture() {
    let folder = Folder::new();
    let path = atlas(&folder, &[("a.png", "<key>frame</key><string>{{0,0},{1,1}}</string>")]);
    folder.write("图集.plist", folder.read("图集.plist").replace("sheet.png", r"\\host\share\sheet.png"));
    assert!(folder.read("图集.plist").contains("host"));
    assert_eq!(load(&path).unwrap().frames.unwrap().frames[0].picture, folder.path("sheet.png"));
}

#[test]
fn a_binary_plist_is_named_as_such() {
    let fault = load(&Folder::new().write("a.plist", b"bplist00\xd2\x01\x02")).unwrap_err();
    assert!(fault.to_string().contains("binary .plist"), "{fault}");
}
