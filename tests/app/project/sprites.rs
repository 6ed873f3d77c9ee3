//! Frames, sprite types, atlases and what a picture's `.meta` asks for.

use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritefx::source::{Diagnostic, Workspace};
use spritefx::stage::{Filter, ImageCache, Play, Sampling, Sprite, Stage, Texture, Wrap, check_mesh, mesh};

use super::fixture::{atlas, walk_atlas};
use crate::support::{Folder, compare_with_file, data, draw_file};

fn stage(sprite: &Path, settings: Value) -> Stage {
    Stage { sprite: Some(sprite.into()), ..serde_json::from_value(settings).unwrap() }
}

fn load(stage: &Stage) -> Result<Sprite, Diagnostic> {
    Sprite::load(stage, &ImageCache::default(), &Workspace::default().files())
}

/// Draws a sprite with the effect of the engine's reference pictures, and compares it with one of them.
fn assert_draws(folder: &Folder, stage: Stage, expected: &str) {
    let stage = Stage { background: "#304860".parse().ok(), ..stage };
    let preset = json!({"version": 1, "effect": data("project/frames/uv.effect"), "stage": stage});
    compare_with_file(
        &draw_file(&folder.write("preset.json", preset.to_string())),
        &data(&format!("project/frames/{expected}.expected.png")),
    )
    .unwrap();
}

/// The area that the triangles cover; a clockwise one would count against it.
fn area(settings: Value) -> f32 {
    let stage = stage(&data("project/frames/badge.png"), settings);
    let sprite = load(&stage).unwrap();
    let corners: Vec<_> =
        mesh(&sprite, &stage, &stage.layout(&sprite, None)).iter().map(|vertex| vertex.position).collect();
    corners
        .as_chunks()
        .0
        .iter()
        .map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0)
        .sum::<f32>()
        .round()
}

#[test]
fn frames_and_sprite_types_match_the_engine() {
    for name in [
        "atlas-rect",
        "atlas-rotated",
        "filled-horizontal",
        "filled-radial",
        "sliced",
        "tiled",
        "trimmed",
        "trimmed-keep-margins",
    ] {
        let picture = draw_file(&data(&format!("project/frames/{name}.json")));
        compare_with_file(&picture, &data(&format!("project/frames/{name}.expected.png"))).unwrap();
    }
}

#[test]
fn a_fill_covers_its_share_of_the_node() {
    let filled = |fill: Value| area(json!({"size": [100, 100], "type": "filled", "fill": fill}));
    assert_eq!(filled(json!({"type": "vertical", "start": 0.5, "range": -0.25})), 2500.0);
    assert_eq!(filled(json!({"type": "horizontal", "start": 0.75, "range": 2})), 2500.0);
    for start in [-0.125, 0.0, 0.3, 0.875, 7.5] {
        for (range, expected) in [(0.0, 0.0), (0.25, 2500.0), (-0.5, 5000.0), (1.0, 10000.0), (3.0, 10000.0)] {
            assert_eq!(filled(json!({"type": "radial", "start": start, "range": range})), expected, "{start} {range}");
        }
    }
    assert_eq!(filled(json!({"type": "radial", "range": 0.125, "center": [0, 0]})), 5000.0);
}

#[test]
fn slices_and_tiles_cover_the_node_once_whatever_their_borders() {
    for kind in ["sliced", "tiled"] {
        for (size, borders) in
            [([300, 170], [30, 10, 20, 5]), ([20, 9], [30, 10, 20, 5]), ([200, 90], [48, 40, 48, 40])]
        {
            assert_eq!(
                area(json!({"size": size, "type": kind, "frame": {"borders": borders}})),
                (size[0] * size[1]) as f32
            );
        }
    }
    let stage = stage(
        &data("project/frames/badge.png"),
        json!({"size": [8192, 8192], "type": "tiled", "frame": {"rect": [0, 0, 1, 1]}}),
    );
    let sprite = load(&stage).unwrap();
    assert_eq!(check_mesh(&sprite, &stage, stage.layout(&sprite, None).node_size()).unwrap_err().code(), "limit");
}

#[test]
fn the_meta_of_either_generation_trims_the_sprite() {
    let frame = json!({
        "trimType": "auto", "trimX": 10, "trimY": 18, "width": 60, "height": 40, "rawWidth": 96, "rawHeight": 64,
        "offsetX": -8, "offsetY": -6, "borderLeft": 1, "borderTop": 2, "borderRight": 3, "borderBottom": 4, "packable": false,
    });
    for meta in
        [json!({"userData": {}, "subMetas": {"f9941": {"userData": frame}}}), json!({"subMetas": {"hero": frame}})]
    {
        let folder = Folder::new();
        let path = folder.write("hero.png", std::fs::read(data("project/frames/padded.png")).unwrap());
        folder.write("hero.png.meta", meta.to_string());
        assert_draws(&folder, stage(&path, json!({"size": [96, 64]})), "trimmed");
        assert_draws(&folder, stage(&path, json!({"trim": false})), "trimmed-keep-margins");
        let sprite = load(&stage(&path, json!({}))).unwrap();
        assert_eq!((sprite.borders, sprite.packable), ([1.0, 2.0, 3.0, 4.0], false));

        // Repainted at another size while Creator was closed.
        RgbaImage::from_fn(20, 10, |x, y| Rgba([9, 9, 9, u8::from(x >= 5 && y < 4)])).save(&path).unwrap();
        assert_eq!(load(&stage(&path, json!({}))).unwrap().rect, [5, 0, 15, 4]);
    }
}

#[test]
fn the_meta_decides_how_a_picture_is_sampled() {
    let folder = Folder::new();
    let path = folder.path("dots.png");
    let imported = |width: u32, meta: Value| {
        RgbaImage::from_fn(width, 2, |x, y| Rgba(if x + y == 0 { [200, 100, 0, 128] } else { [0; 4] }))
            .save(&path)
            .unwrap();
        folder.write("dots.png.meta", meta.to_string());
        let texture =
            Texture::load(&path, Wrap::Repeat, &ImageCache::default(), &Workspace::default().files()).unwrap();
        assert_eq!(load(&stage(&path, json!({}))).unwrap().texture.sampling, texture.sampling);
        texture
    };
    let settings = json!({"wrapModeS": "mirrored-repeat", "wrapModeT": "clamp-to-edge", "minfilter": "linear", "magfilter": "nearest", "mipfilter": "nearest"});
    let treated = json!({"flipVertical": true, "fixAlphaTransparencyArtifacts": true});
    let new = imported(3, json!({"userData": treated, "subMetas": {"6c48a": {"userData": settings}}}));
    assert_eq!(
        new.sampling,
        Sampling {
            min: Filter::Linear,
            mag: Filter::Nearest,
            mip: Some(Filter::Nearest),
            wrap: [Wrap::Mirror, Wrap::Clamp]
        }
    );
    assert_eq!(
        [(0, 1), (1, 0), (2, 0)].map(|at| new.image.pixels[at].0),
        [[200, 100, 0, 128], [200, 100, 0, 0], [0; 4]]
    );

    let meta = json!({"wrapMode": "repeat", "filterMode": "point", "genMipmaps": true, "premultiplyAlpha": true});
    let nearest =
        Sampling { min: Filter::Nearest, mag: Filter::Nearest, mip: Some(Filter::Linear), wrap: [Wrap::Repeat; 2] };
    let old = imported(4, meta.clone());
    assert_eq!((old.sampling, old.image.pixels[(0, 0)].0), (nearest, [100, 50, 0, 128]));
    assert_eq!(imported(3, meta).sampling, Sampling { mip: None, wrap: [Wrap::Clamp; 2], ..nearest });

    let stated = load(&stage(&path, json!({"filter": "linear", "premultiply": false}))).unwrap();
    assert_eq!((stated.texture.sampling.mag, stated.premultiplied), (Filter::Linear, false));
    folder.write("dots.png.meta", "{\n  \"uuid\": ,\n}");
    assert_eq!(load(&stage(&path, json!({}))).unwrap_err().line(), Some(2));
}

#[test]
fn every_atlas_format_gives_its_frames() {
    let whole = |key: &str, number: u32| format!("<key>{key}</key><integer>{number}</integer>");
    let formats = [
        ([whole("x", 8), whole("y", 40), whole("width", 96), whole("height", 64)].concat(), "atlas-rect"),
        ("<key>frame</key><string>{{8, 40}, {96, 64}}</string>".into(), "atlas-rect"),
        ("<key>frame</key><string>{{116,12},{96,64}}</string><key>rotated</key><true/>".into(), "atlas-rotated"),
        (
            "<key>textureRect</key><string>{{116,12},{96,64}}</string><key>textureRotated</key><true/>".into(),
            "atlas-rotated",
        ),
    ];
    for (keys, expected) in formats {
        let folder = Folder::new();
        let path = atlas(&folder, &[("a.png", "<key>frame</key><string>{{0,0},{1,1}}</string>"), ("徽章.png", &keys)]);
        assert_draws(&folder, stage(&path, json!({"frame": {"name": "徽章"}})), expected);
    }
}

#[test]
fn an_atlas_frame_has_margins_from_the_plist_and_borders_from_the_meta() {
    let folder = Folder::new();
    let keys = "<key>textureRect</key><string>{{0,0},{10,20}}</string><key>spriteOffset</key><string>{-2,3.5}</string>
        <key>spriteSourceSize</key><string>{30,31}</string>";
    let path = atlas(&folder, &[("panel.png", keys)]);
    folder.write(
        "图集.plist.meta",
        json!({"subMetas": {"1a2b3": {"name": "panel", "userData": {"trimX": 0, "borderTop": 6}}}}).to_string(),
    );
    let sprite = load(&stage(&path, json!({}))).unwrap();
    assert_eq!((sprite.margins, sprite.borders), ([8.0, 2.0, 12.0, 9.0], [0.0, 6.0, 0.0, 0.0]));
}

#[test]
fn frames_play_in_the_order_of_their_numbers_on_a_steady_node() {
    let folder = Folder::new();
    let path = walk_atlas(&folder);
    let playing = stage(&path, json!({"play": {"first": "walk_1", "last": "walk_10", "fps": 10}}));
    let sprite = load(&playing).unwrap();
    assert_eq!([0.0, 0.1, 0.29, 0.3, -0.05].map(|time| sprite.at(time).rect[0]), [8, 30, 60, 8, 60]);
    assert_eq!(playing.layout(&sprite, None).node, [32, 24]);
    folder.write("图集.plist", folder.read("图集.plist").replacen("{32,24}", "{50,24}", 1));
    assert_eq!(load(&playing).unwrap().margins, [20.0, 2.0, 20.0, 2.0], "a smaller frame is centred in the largest");
    walk_atlas(&folder);
    let around = Play::around(sprite.frames.as_ref().unwrap(), 2);
    assert_eq!((around.first.unwrap(), around.last.unwrap()), ("walk_1.png".into(), "walk_10.png".into()));

    let render = |options: &[&str]| {
        let run =
            folder.run(&[&["render", "builtin:sprite", "--sprite", "图集.plist", "-o", "out.png"], options].concat());
        assert_eq!(run.status, 0, "{}", run.stderr);
        image::open(folder.path("out.png")).unwrap().into_rgba8()
    };
    let (played, chosen) =
        (render(&["--play", "walk_1..", "--play-fps", "2", "--time", "0.5"]), render(&["--frame", "walk_2"]));
    assert!(image::imageops::crop_imm(&played, 6, 2, 20, 20).to_image() == chosen);
}

#[test]
fn a_frame_that_is_not_there_is_a_clear_fault() {
    let folder = Folder::new();
    let path = walk_atlas(&folder);
    let fault = |path: &Path, settings: Value| load(&stage(path, settings)).unwrap_err();
    assert_eq!(fault(&path, json!({"frame": {"name": "idel"}})).help().unwrap().to_string(), "did you mean \"idle\"?");
    assert!(
        fault(&folder.path("sheet.png"), json!({"frame": {"name": "idle"}}))
            .message()
            .to_string()
            .contains("single picture")
    );
    assert!(
        fault(&path, json!({"frame": {"rect": [4294967295u32, 0, 9, 9]}}))
            .message()
            .to_string()
            .contains("does not lie within")
    );
    folder.write("图集.plist", folder.read("图集.plist").replace("{30,40}", "{30}"));
    assert_eq!(fault(&path, json!({})).line(), Some(5));
    folder.write("图集.plist", folder.read("图集.plist").replace("<key>idle.png</key>", "<key>idle.png</dict>"));
    assert_eq!(fault(&path, json!({})).line(), Some(9));
}
