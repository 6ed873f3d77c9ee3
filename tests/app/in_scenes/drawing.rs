//! A scene's picture, and what lies at its pixels. The Canvas's centre is the pixel 100, 50.

use image::RgbaImage;
use serde_json::json;
use spritefx::document::load_world;
use spritefx::nodes::Undrawn;
use spritefx::source::{Diagnostic, Workspace};
use spritefx::stage::Color;
use spritefx::world::{World, WorldProblem, WorldShot};

use super::game::{GREEN, MAIN, RED, game, link};
use super::nested::{Node, UI_LAYER, frame, node, square, world_of, write_picture, write_render_texture, write_scene};
use crate::support::{Folder, effect, gpu};

pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

pub fn draw(world: &World) -> RgbaImage {
    gpu().picture(&WorldShot { world, time_secs: 0.0, background: Some(Color::BLACK), trial: None }).unwrap().pixels
}

/// To the nearest of a few levels, so that a device's rounding does not count.
pub fn colors<const COUNT: usize>(picture: &RgbaImage, pixels: [[u32; 2]; COUNT]) -> [[u8; 3]; COUNT] {
    pixels.map(|[x, y]| [0, 1, 2].map(|channel| ((f32::from(picture[(x, y)][channel]) / 51.0).round() * 51.0) as u8))
}

fn mask(shape: u8, is_inverted: bool, side: i32) -> Node {
    node("mask", [0, 0], [side; 2]).with(json!({"__type__": "cc.Mask", "_type": shape, "_inverted": is_inverted}))
}

fn sheet() -> Node {
    square("sheet", [0, 0]).own("_lscale", json!({"x": 9, "y": 9}))
}

pub fn render(folder: &Folder, options: &str) -> RgbaImage {
    let run = folder.run(&Vec::from_iter(format!("render {MAIN} -o a.png {options}").split_whitespace()));
    assert_eq!(run.status, 0, "{}", run.stderr);
    image::open(folder.path("a.png")).unwrap().into_rgba8()
}

#[test]
fn later_nodes_lie_on_top_and_opacity_multiplies_down_the_tree() {
    let folder = game();
    let faded = node("faded", [60, 0], [0, 0]).with(json!({"__type__": "cc.UIOpacity", "_opacity": 102}));
    let world = world_of(
        &folder,
        [
            square("red", [-60, 0]).set("_customMaterial", link('3')),
            square("white", [-40, 0]),
            square("red again", [-20, 0]).set("_customMaterial", link('3')),
            faded.over([square("blue", [0, 0]).set("_color", json!({"r": 0, "g": 0, "a": 128}))]),
            square("hidden", [0, 40]).own("_active", false).over([square("child", [0, 0])]),
        ],
    );
    assert_eq!((world.canvas_px, &world.remarks[..]), ([200, 100], &[][..]));
    let found = colors(&draw(&world), [[30, 50], [50, 50], [70, 50], [160, 50], [100, 5]]);
    assert_eq!(found, [[255, 0, 0], WHITE, [255, 0, 0], [0, 0, 51], BLACK]);
}

#[test]
fn masks_intersect_and_end_with_their_node() {
    let folder = game();
    let ring = mask(1, false, 80).over([mask(0, true, 20).over([sheet()])]);
    let world = world_of(&folder, [ring, mask(0, false, 4).over([sheet()]), square("after", [80, 0])]);
    let pixels = [[100, 50], [107, 50], [130, 50], [136, 14], [180, 50]];
    assert_eq!(colors(&draw(&world), pixels), [WHITE, BLACK, WHITE, BLACK, WHITE]);
    let picked = pixels.map(|pixel| world.pick(pixel.map(|at| at as f32)));
    assert_eq!(picked, [Some(5), None, Some(3), None, Some(6)]);
}

#[test]
fn a_ninth_mask_is_named_and_does_not_clip() {
    let folder = game();
    let innermost = mask(0, false, 4).over([sheet()]);
    let world = world_of(&folder, [(0..8).fold(innermost, |inner, _| mask(0, false, 60).over([inner]))]);
    assert!(matches!(world.remarks[0].problem(), Some(WorldProblem::MasksTooDeep { limit: 8, .. })));
    assert_eq!(colors(&draw(&world), [[120, 50], [140, 50]]), [WHITE, BLACK]);
}

#[test]
fn a_click_goes_through_clear_texels() {
    let folder = game();
    write_picture(&folder, "assets/clear.png", 4, [0; 4], '8');
    let world = world_of(&folder, [square("below", [0, 0]), square("glass", [10, 10]).set("_spriteFrame", frame('8'))]);
    assert_eq!([[100.0, 50.0], [125.0, 25.0], [5.0, 5.0]].map(|pixel| world.pick(pixel)), [Some(1), Some(2), None]);
    assert_eq!(world.outline(2), [[90.0, 60.0], [130.0, 60.0], [130.0, 20.0], [90.0, 20.0]]);
}

#[test]
fn a_camera_draws_its_layer_into_a_texture_that_the_built_in_material_shows_upright() {
    let folder = game();
    write_render_texture(&folder, '8');
    let camera = |layers: u32| json!({"__type__": "cc.Camera", "_projection": 0, "_visibility": layers});
    let eye = node("eye", [500, 0], [0, 0]).with(camera(1)).set("_orthoHeight", 20).set("_targetTexture", link('8'));
    let world = world_of(
        &folder,
        [
            node("main", [0, 0], [0, 0]).with(camera(UI_LAYER)),
            eye.set("_color", json!({"r": 0, "g": 0})),
            square("upper half", [500, 20]).own("_layer", 1),
            square("unseen", [-60, 0]).own("_layer", 1),
            square("monitor", [0, 0]).set("_spriteFrame", frame('8')),
        ],
    );
    assert_eq!(colors(&draw(&world), [[100, 40], [100, 60], [40, 50]]), [WHITE, [0, 0, 255], BLACK]);
}

#[test]
fn a_prefab_lies_at_the_centre_of_a_picture_that_holds_it() {
    let folder = game();
    let path = folder.write("assets/a.prefab", square("root", [70, 9]).over([square("arm", [30, 0])]).file("data"));
    let world = load_world(&path, None, &Workspace::default().files()).unwrap();
    assert_eq!(world.canvas_px, [100, 40]);
    assert_eq!(colors(&draw(&world), [[25, 20], [35, 20], [98, 20]]), [BLACK, WHITE, WHITE]);
}

#[test]
fn creator_2_takes_a_size_from_the_frame_and_blends_any_material_by_the_sprites_factors() {
    let folder = game();
    let old = |name: &str, x: i32, size_mode: u8| {
        let sprite = json!({"__type__": "cc.Sprite", "_spriteFrame": frame('2'), "_sizeMode": size_mode});
        let node = node(name, [0, 0], [0, 0]).own("_contentSize", json!({"width": 40, "height": 40}));
        node.own("_position", json!({"x": x, "y": 50})).with(sprite)
    };
    let added = old("added", 100, 0).set("_materials", json!([link('4')])).set("_dstBlendFactor", 1);
    let nodes = [old("small", 30, 1), old("red", 100, 0).set("_materials", json!([link('3')])), added];
    let path = folder.write("assets/old.fire", node("", [0, 0], [0, 0]).over(nodes).file("scene"));
    let world = load_world(&path, Some([200, 100]), &Workspace::default().files()).unwrap();
    assert_eq!(colors(&draw(&world), [[30, 50], [40, 50], [100, 50]]), [WHITE, BLACK, [255, 255, 0]]);
}

#[test]
fn a_label_takes_the_size_of_its_text() {
    let folder = game();
    let label = json!({"__type__": "cc.Label", "_string": "HH", "_color": {"r": 0, "b": 0}});
    let world = world_of(&folder, [node("words", [0, 0], [1, 1]).with(label)]);
    assert!((world.tree.nodes[1].size[1] - 50.4).abs() < 0.01);
    assert!(draw(&world).pixels().filter(|pixel| pixel.0 == [0, 255, 0, 255]).count() > 100);
}

#[test]
fn what_is_lost_or_broken_costs_only_its_own_nodes() {
    let folder = game();
    folder.write(RED, "{ damaged");
    let world = world_of(
        &folder,
        [
            square("no frame", [-80, 0]).set("_spriteFrame", frame('9')),
            square("broken", [-40, 0]).set("_customMaterial", link('3')),
            square("no material", [0, 0]).set("_customMaterial", link('a')),
            square("fine", [40, 0]).set("_customMaterial", link('4')),
            node("boss", [80, 0], [40, 40]).with(json!({"__type__": "sp.Skeleton"})),
        ],
    );
    assert_eq!(colors(&draw(&world), [[20, 50], [60, 50], [100, 50], [140, 50]]), [BLACK, BLACK, WHITE, [0, 255, 0]]);
    let lost = Undrawn::Lost.name();
    assert_eq!(world.undrawn(), [(1, lost.clone()), (2, lost), (5, Undrawn::Spine.name())]);
    assert_eq!(world.remarks.iter().filter(|remark| !remark.is_error() && remark.line().is_some()).count(), 3);
    assert_eq!(world.material_of(2), Some(&*folder.path(RED)));
    assert_eq!(world.pick([180.0, 50.0]), Some(5));
}

#[test]
fn too_many_triangles_are_refused() {
    let folder = game();
    let floor = node("floor", [0, 0], [2000, 2000]).with(json!({"__type__": "cc.Sprite", "_type": 2}));
    write_scene(&folder, vec![floor.set("_spriteFrame", frame('2')); 5]);
    let fault: Diagnostic = load_world(&folder.path(MAIN), None, &Workspace::default().files()).unwrap_err();
    assert!(matches!(fault.problem(), Some(WorldProblem::TooManyTriangles { .. })));
    assert_eq!(fault.path, Some(folder.path(MAIN)));
}

#[test]
fn render_tunes_a_material_on_all_that_share_it_or_tries_an_effect_on_one() {
    let (folder, pixels) = (game(), [[50, 100], [150, 100], [250, 100], [350, 100]]);
    let [red, green, yellow] = [[255, 0, 0], [0, 255, 0], [255, 255, 0]];
    assert_eq!(colors(&render(&folder, ""), pixels), [red, red, green, WHITE]);
    assert_eq!(colors(&render(&folder, &format!("--try {RED} --set green=1")), pixels), [yellow, yellow, green, WHITE]);
    assert_eq!(colors(&render(&folder, &format!("--try {RED} --on Canvas/rock")), pixels), [red, red, green, red]);
    assert_eq!(render(&folder, "--canvas 100x50").dimensions(), (100, 50));

    for (options, status, words) in [
        (&[][..], 0, "not drawn: Spine, on \"Canvas/boss\""),
        (&["--set", "green=1"], 2, "--try"),
        (&["--size", "9x9"], 2, "its own sprites"),
        (&["--try", "builtin:grey"], 1, "--on"),
        (&["--try", "builtin:grey", "--on", "rocj"], 1, "rock"),
        (&["--try", "builtin:grey", "--on", "boss"], 1, "no Sprite or Label"),
    ] {
        let run = folder.run(&[&["render", MAIN, "-o", "a.png"], options].concat());
        assert!(run.status == status && run.stderr.contains(words), "{options:?}: {}", run.stderr);
    }
    assert_eq!(folder.run(&["render", MAIN, "-o", "assets/white.png", "--force"]).status, 1);
}

#[test]
fn an_effect_that_grows_reaches_past_its_node() {
    let folder = game();
    write_scene(&folder, [square("hero", [0, 0])]);
    let options = "--background #000000 --try builtin:outline --on hero";
    assert_eq!(colors(&render(&folder, "--background #000000"), [[121, 50]]), [BLACK]);
    assert_ne!(colors(&render(&folder, options), [[121, 50]]), [BLACK]);
}

#[test]
fn in_creator_2_an_empty_sampler_reads_what_another_material_left() {
    let folder = game();
    let effect = spritefx::source::builtin::file("sprite-2x").unwrap().contents_utf8().unwrap();
    let effect = effect.replace("uniform sampler2D texture;", "uniform sampler2D texture; uniform sampler2D extra;");
    let effect = effect.replace("alphaThreshold:", "extra: { value: white }\n        alphaThreshold:");
    folder.write("assets/old.effect", effect.replace("* tint", "* texture(extra, uv)"));
    folder.write("assets/old.effect.meta", json!({"uuid": link('9')["__uuid__"], "compiledShaders": []}).to_string());
    write_picture(&folder, "assets/blue.png", 4, [0, 0, 255, 255], '8');
    for (path, props) in [(RED, json!({"extra": link('8')})), (GREEN, json!({}))] {
        let values = json!({"0": {"props": props}});
        folder.write(
            path,
            json!({"__type__": "cc.Material", "_effectAsset": link('9'), "_techniqueData": values}).to_string(),
        );
    }
    let old = |x: i32, digit: char| {
        let node = square("", [0, 0]).own("_contentSize", json!({"width": 40, "height": 40}));
        node.own("_position", json!({"x": x, "y": 50})).set("_materials", json!([link(digit)]))
    };
    for (nodes, expected) in [(vec![old(30, '4')], BLACK), (vec![old(30, '4'), old(100, '3')], [0, 0, 255])] {
        let path = folder.write("assets/old.fire", node("", [0, 0], [0, 0]).over(nodes).file("scene"));
        let world = load_world(&path, Some([200, 100]), &Workspace::default().files()).unwrap();
        assert_eq!((colors(&draw(&world), [[30, 50]]), &world.remarks[..]), ([expected], &[][..]));
    }
}

#[test]
fn a_gif_under_another_ending_is_drawn() {
    let folder = game();
    let mut encoder = gif::Encoder::new(Vec::new(), 8, 8, &[0, 0, 255, 0, 0, 0]).unwrap();
    encoder.write_frame(&gif::Frame::from_indexed_pixels(8, 8, [0; 64], None)).unwrap();
    folder.write("assets/white.png", encoder.into_inner().unwrap());
    assert_eq!(colors(&draw(&world_of(&folder, [square("", [0, 0])])), [[100, 50]]), [[0, 0, 255]]);
}

#[test]
fn a_material_reads_a_render_texture_also_while_it_is_tuned() {
    let folder = game();
    write_render_texture(&folder, '8');
    let code = "uniform sampler2D seen;\nvec4 shade () { return texture(seen, uv); }";
    folder.write("assets/flat.effect", effect("seen: { value: white }", code));
    let values = json!([{"seen": link('8')}]);
    folder.write(RED, json!({"__type__": "cc.Material", "_effectAsset": link('1'), "_props": values}).to_string());
    let camera = json!({"__type__": "cc.Camera", "_projection": 0, "_visibility": 1, "_targetTexture": link('8')});
    let eye = node("eye", [0, 0], [0, 0]).with(camera).set("_color", json!({"r": 0, "g": 0}));
    assert_eq!(world_of(&folder, [eye, square("monitor", [0, 0]).set("_customMaterial", link('3'))]).remarks, []);
    for options in [String::new(), format!("--try {RED}")] {
        assert_eq!(colors(&render(&folder, &options), [[100, 50]]), [[0, 0, 255]]);
    }
}

#[test]
fn absurd_numbers_in_any_field_still_give_a_picture_or_a_message() {
    let folder = game();
    let label = node("words", [0, 0], [50, 20]).with(json!({"__type__": "cc.Label", "_fontSize": 9, "_overflow": 2}));
    let kinds = [1, 2, 3].map(|kind| square("", [0, 0]).set("_type", kind).set("_fillType", 2).set("_fillRange", 0.5));
    write_scene(&folder, [mask(1, false, 60).set("_segments", 8).over(kinds), label.set("_lineHeight", 9)]);
    let (text, workspace) = (folder.read(MAIN), Workspace::default());
    let lines: Vec<&str> = text.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        let Some((key, value)) = line.split_once(": ").filter(|(key, _)| !key.contains("__")) else { continue };
        if value.trim_end_matches(',').parse::<f64>().is_err() {
            continue;
        }
        for absurd in ["0", "-7", "1e300"] {
            let changed = format!("{key}: {absurd}{}", if value.ends_with(',') { "," } else { "" });
            let files = workspace
                .files()
                .with(folder.path(MAIN), [&lines[..at], &[&*changed], &lines[at + 1..]].concat().concat());
            match load_world(&folder.path(MAIN), Some([20, 10]), &files) {
                Ok(world) => {
                    assert_eq!(draw(&world).dimensions(), (20, 10));
                    assert!(world.batches(None).len() <= 5);
                    assert!(world.pick([10.0, 5.0]).is_none_or(|node| node < world.tree.nodes.len()));
                }
                Err(fault) => assert_eq!(fault.code(), "limit", "{changed}"),
            }
        }
    }
}

#[test]
fn the_instance_of_a_model_is_a_3d_object_and_not_lost() {
    let folder = game();
    std::fs::rename(folder.path("assets/coin.prefab"), folder.path("assets/coin.fbx")).unwrap();
    std::fs::rename(folder.path("assets/coin.prefab.meta"), folder.path("assets/coin.fbx.meta")).unwrap();
    let world = load_world(&folder.path("assets/shop.scene"), None, &Workspace::default().files()).unwrap();
    assert_eq!((world.undrawn(), world.remarks), (vec![(1, Undrawn::Model.name())], Vec::new()));
}
