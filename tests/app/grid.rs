//! A grid of sprites by looks, from the command line.

mod window;

use std::sync::Arc;

use image::{Rgba, RgbaImage, imageops};
use serde_json::json;
use spritefx::grid::{Content, DEFAULT_BACKGROUND, Line, Loader, LookSource, MAX_SPRITES, Order, Sheet, Subject};
use spritefx::source::Workspace;

use crate::support::{Folder, effect, gpu};

/// Red and green are the place on the screen, and blue is the sprite's red times `level`, plus the time.
const PLACE: &str = "#include <builtin/uniforms/cc-global>
  uniform Knobs { float level; };
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  vec4 shade () {
    return vec4(gl_FragCoord.xy / cc_screenSize.xy, texture(cc_spriteTexture, uv).r * level + fract(cc_time.x) * 0.5, 1.0);
  }";

const ATLAS: &str = r#"<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict><key>frames</key><dict>
<key>left.png</key><dict><key>frame</key><string>{{0,0},{4,8}}</string></dict>
<key>right.png</key><dict><key>frame</key><string>{{4,0},{8,8}}</string></dict>
</dict><key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>sheet.png</string></dict></dict></plist>"#;

fn sprite(folder: &Folder, name: &str, [width, height]: [u32; 2]) {
    folder.write(name, "");
    let pixels = RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 20 + y % 2 * 9) as u8, 0, 0, 255]));
    pixels.save(folder.path(name)).unwrap();
}

fn art() -> Folder {
    let folder = Folder::new();
    folder.write("place.effect", effect("level: { value: 0.5 }", PLACE));
    let red = json!({ "version": 1, "name": "红队", "effect": "place.effect", "properties": { "level": 0.25 } });
    folder.write("red.json", red.to_string());
    sprite(&folder, "图标/icon_10.png", [10, 6]);
    sprite(&folder, "图标/icon_2.png", [7, 9]);
    sprite(&folder, "图标/sheet.png", [12, 8]);
    folder.write("图标/sheet.plist", ATLAS);
    folder
}

fn run(folder: &Folder, status: i32, words: &str) -> String {
    let run = folder.run(&words.split(' ').collect::<Vec<_>>());
    assert_eq!(run.status, status, "{}", run.stderr);
    run.stderr
}

fn picture(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

fn sheet(folder: &Folder, looks: &[&str], sprites: &str, scale: Option<f64>) -> Sheet {
    let (workspace, mut order) = (Workspace::default(), Order::default());
    Subject::add_from(&folder.path(sprites), &workspace.files(), &mut order.subjects).unwrap();
    for look in looks {
        order.looks.push(LookSource::File(if look.starts_with("builtin:") { look.into() } else { folder.path(look) }));
    }
    Sheet::new(Arc::new(Loader::new(workspace, gpu().clone()).load(&order)), scale, DEFAULT_BACKGROUND)
}

#[test]
fn each_cell_is_what_render_gives_alone_with_its_pixels_as_squares() {
    let (folder, looks) = (art(), ["red.json", "builtin:outline"]);
    run(
        &folder,
        0,
        "grid red.json builtin:outline --sprites 图标 --time 0.5 --scale 3 --background #102030 -o grid.png",
    );
    let (whole, sheet) = (picture(&folder, "grid.png"), sheet(&folder, &looks, "图标", Some(3.0)));
    let names: Vec<_> = (0..sheet.grid.subjects.len()).map(|sprite| sheet.grid.name(Line::Sprite(sprite))).collect();
    assert_eq!((names, sheet.grid.name(Line::Look(0))), (vec!["icon_2", "icon_10", "left", "right"], "红队"));
    let sprites = ["icon_2.png", "icon_10.png", "sheet.plist --frame left.png", "sheet.plist --frame right.png"];
    let mut cells = 0;
    for part in sheet.table.parts(0..u32::MAX) {
        let crop =
            |[x, y]: [u32; 2], [width, height]: [u32; 2]| imageops::crop_imm(&whole, x, y, width, height).to_image();
        let Content::Cell { sprite, look } = part.content else {
            assert!(crop(part.top_left, part.size).pixels().any(|pixel| pixel[0] > 150), "{part:?} is blank");
            continue;
        };
        let (look, sprite) = (looks[look], sprites[sprite]);
        run(&folder, 0, &format!("render {look} --sprite 图标/{sprite} --time 0.5 --background #102030 -o one.png"));
        let alone = picture(&folder, "one.png");
        let expected = RgbaImage::from_fn(alone.width() * 3, alone.height() * 3, |x, y| alone[(x / 3, y / 3)]);
        let size: [u32; 2] = expected.dimensions().into();
        let corner = [0, 1].map(|axis| part.top_left[axis] + (part.size[axis] - size[axis]) / 2);
        assert!(crop(corner, size) == expected, "{sprite} in {look}");
        cells += 1;
    }
    assert_eq!(cells, 8);
}

#[test]
fn an_animation_lasts_until_every_look_repeats() {
    let folder = art();
    let wave = json!({ "kind": "wave", "period": 1.5, "from": 0, "to": 1 });
    let slow = json!({ "version": 1, "effect": "pulse.effect", "drivers": { "level": wave } });
    folder.write(
        "pulse.effect",
        effect("level: { value: 0 }", "uniform K { float level; }; vec4 shade () { return vec4(level); }"),
    );
    folder.write("slow.json", slow.to_string());
    run(&folder, 0, "grid red.json slow.json --sprites 图标/icon_2.png --fps 4 -o grid.apng");
    let file = std::io::BufReader::new(std::fs::File::open(folder.path("grid.apng")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().animation_control().unwrap().num_frames, 12);
    let mut frame = vec![0; reader.output_buffer_size().unwrap()];
    for _ in 0..2 {
        reader.next_frame(&mut frame).unwrap();
    }
    run(&folder, 0, "grid red.json slow.json --sprites 图标/icon_2.png --time 0.25 -o still.png");
    assert!(frame == picture(&folder, "still.png").into_raw());
}

#[test]
fn one_large_picture_among_icons_is_reduced_and_says_so() {
    let folder = art();
    sprite(&folder, "图标/sky.png", [300, 150]);
    let sheet = sheet(&folder, &["red.json"], "图标", None);
    assert_eq!((sheet.grid.cell_px, sheet.scale), ([10, 9], 16.0));
    assert_eq!(sheet.grid.label(Line::Sprite(4)), "sky (reduced)");
    assert!((sheet.grid.scale_of(4, 16.0) * 300.0 - 160.0).abs() < 1e-6);
    run(&folder, 0, "grid red.json --sprites 图标 --frames 2 -o grid.gif");
}

#[test]
fn a_stack_is_a_look_and_its_cells_have_room_to_grow() {
    let folder = art();
    let stack = json!({ "version": 1, "effect": "builtin:grey", "layers": [{ "effect": "builtin:outline" }] });
    folder.write("stack.json", stack.to_string());
    run(&folder, 0, "render stack.json --sprite 图标/icon_2.png -o one.png");
    let (grid, alone) = (sheet(&folder, &["stack.json"], "图标/icon_2.png", None).grid, picture(&folder, "one.png"));
    assert!(grid.cell_px[0] > 7 && alone.dimensions() == grid.cell_px.into());
    assert!(gpu().picture(&grid.series[0].cell(0).unwrap().shot(0.0)).unwrap().pixels == alone);
}

#[test]
fn a_fault_is_named_and_nothing_is_written() {
    let folder = art();
    folder.write("broken.effect", effect("", "vec4 shade () { return nothing; }"));
    folder.write("empty/readme.txt", "");
    assert!(run(&folder, 1, "grid red.json broken.effect -o out.png").contains("broken.effect:"));
    assert!(run(&folder, 1, "grid red.json --sprites gone.png -o out.png").contains("gone.png"));
    assert!(run(&folder, 1, "grid red.json --sprites empty -o out.png").contains("holds no picture"));
    assert!(run(&folder, 1, "grid red.json --clip hit -o out.png").contains("hit"));
    assert!(run(&folder, 1, "grid red.json builtin:grey --scale 16 -o out.png").contains("at most 8192"));
    run(&folder, 2, "grid red.json --scale 1.5 -o out.png");
    run(&folder, 2, "grid red.json -o out.plist");
    for number in 0..=MAX_SPRITES {
        folder.write(&format!("many/{number}.png"), "");
    }
    assert!(run(&folder, 1, "grid red.json --sprites many -o out.png").contains("at most 1000 sprites"));
    assert!(!folder.path("out.png").exists());

    let before = picture(&folder, "图标/sheet.png");
    run(&folder, 1, "grid red.json --sprites 图标 --force -o 图标/sheet.png");
    assert_eq!(picture(&folder, "图标/sheet.png"), before);
}
