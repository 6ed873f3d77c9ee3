//! Gradients, noise and palettes in a texture slot.

mod baking;
mod window;

use std::path::PathBuf;

use image::{Rgba, RgbaImage};
use serde_json::{Value as Json, json};
use spritefx::material::{Preset, Value};
use spritefx::recipe::{Recipe, RecipeProblem, Swap, palette_of};
use spritefx::source::{Diagnostic, SourceFile};
use spritefx::stage::{Color, Image, Sampling, Sprite, Texture, Wrap};

use crate::support::{Folder, draw_file, effect, open};

pub const RED: [u8; 4] = [200, 0, 0, 255];
pub const SKIN: [u8; 4] = [240, 200, 160, 255];

pub fn recipe(text: &str) -> Recipe {
    Recipe::from_text(text).unwrap().unwrap()
}

fn parse(value: &Json) -> Result<Preset, Diagnostic> {
    let preset = json!({"version": 1, "effect": "a.effect", "properties": {"slot": value}});
    Preset::parse(&SourceFile::new("a.json", format!("{preset:#}")))
}

/// Draws its one texture over the whole node.
pub fn viewer(folder: &Folder) -> PathBuf {
    let code = "uniform sampler2D slot;\nvec4 shade () { return texture(slot, uv); }";
    folder.write("viewer.effect", effect("slot: { value: white }", code))
}

/// Swaps colours, and draws `ink` where the sprite is clear. The sprite is red on the left and skin on the right.
pub fn swapper(folder: &Folder) -> PathBuf {
    let code = "uniform sampler2D paletteTexture;
  uniform Knobs { vec4 ink; };
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  vec4 shade () {
    vec4 own = texture(cc_spriteTexture, uv), color = own;
    for (int i = 0; i < 16; i++) {
      float x = (float(i) + 0.5) / 16.0;
      if (distance(texture(paletteTexture, vec2(x, 0.25)), own) < 0.01) color = texture(paletteTexture, vec2(x, 0.75));
    }
    return own.a > 0.0 ? color : ink;
  }";
    RgbaImage::from_fn(64, 64, |x, _| Rgba(if x < 32 { RED } else { SKIN })).save(folder.path("hero.png")).unwrap();
    let properties = "paletteTexture: { value: white }, ink: { value: [1, 1, 1, 0.2], editor: { type: color } }";
    folder.write("swap.effect", effect(properties, code))
}

#[test]
fn a_gradient_blends_between_its_stops_and_holds_its_ends() {
    let pixels = recipe("gradient:#000000@0.2,#ff000080@0.6,#0000ff@0.6,#00ff00").pixels();
    assert_eq!(pixels.dimensions(), (256, 1));
    let expected = [[0, 0, 0, 255], [128, 0, 0, 192], [253, 0, 0, 129], [0, 5, 250, 255], [0, 255, 0, 255]];
    assert_eq!([0, 102, 152, 155, 255].map(|x| pixels[(x, 0)].0), expected);
}

#[test]
fn noise_tiles_spans_every_level_and_is_the_same_everywhere() {
    let mut checksums = Vec::new();
    for kind in ["clouds", "smooth", "veins", "cells", "shards"] {
        let pixels = recipe(&format!("noise:{kind},7.5,3")).pixels();
        let step = |line: u32| -> u32 {
            let across = |at: u32| pixels[(line, at)][0].abs_diff(pixels[((line + 1) % 256, at)][0]);
            let down = |at: u32| pixels[(at, line)][0].abs_diff(pixels[(at, (line + 1) % 256)][0]);
            (0..256).map(|at| u32::from(across(at)) + u32::from(down(at))).sum()
        };
        assert!(step(255) <= (0..255).map(step).max().unwrap(), "{kind} has a seam");
        assert!([0, 255].iter().all(|level| pixels.pixels().any(|pixel| pixel[0] == *level)), "{kind}");
        let dark_share = pixels.pixels().filter(|pixel| pixel[0] < 77).count() as f64 / 65536.0;
        assert!((dark_share - 0.3).abs() < 0.03, "{kind}: {dark_share}");
        assert_ne!(pixels, recipe(&format!("noise:{kind},7.5,4")).pixels());
        checksums.push(crc32fast::hash(&pixels));
    }
    // Saved presets depend on these.
    assert_eq!(checksums, [2872626524, 643240805, 2914111831, 3101591467, 2446717110]);
}

#[test]
fn a_palette_is_exact_for_pixel_art_and_quantised_for_painted_art() {
    let sprite = |pixels| Sprite::whole(Texture { image: Image::new(pixels), sampling: Sampling::linear(Wrap::Clamp) });
    let art = sprite(RgbaImage::from_fn(4, 1, |x, _| Rgba([SKIN, RED, [9, 9, 9, 20], RED][x as usize])));
    let blue = Swap { from: Color(RED), to: Color([0, 0, 200, 255]) };
    let swaps = palette_of(&art, &[blue, Swap::keeping(Color::WHITE)]);
    assert_eq!(swaps, [blue, Swap::keeping(Color(SKIN))]);
    let pixels = Recipe::Palette(swaps).pixels();
    assert_eq!(pixels.dimensions(), (16, 2));
    assert_eq!(
        [(0, 0), (0, 1), (1, 1), (2, 0), (15, 1)].map(|at| pixels[at].0),
        [RED, blue.to.0, SKIN, [0; 4], [0; 4]]
    );

    let frame = Sprite { rect: [1, 0, 1, 1], ..art };
    assert_eq!(palette_of(&frame, &[]), [Swap::keeping(Color(RED))], "only the frame counts");
    assert_eq!(palette_of(&sprite(RgbaImage::new(3, 3)), &[]), []);

    let painted = RgbaImage::from_fn(512, 512, |x, y| Rgba([(x / 2) as u8, (y / 2) as u8, 90, 255]));
    let swaps = palette_of(&sprite(painted.clone()), &[]);
    assert_eq!(swaps.len(), 16);
    for pixel in painted.pixels().step_by(997) {
        let is_near = |swap: &Swap| (0..3).all(|channel| swap.from.0[channel].abs_diff(pixel[channel]) < 90);
        assert!(swaps.iter().any(is_near), "{pixel:?}");
    }
}

#[test]
fn typed_forms_mean_the_stored_one_and_survive_a_save() {
    let stop = |at: f64, color: &str| json!({"at": at, "color": color});
    let forms = [
        vec![
            json!({"gradient": [stop(0.0, "#000000"), stop(0.5, "#ff0000"), stop(0.75, "#00ff00"), stop(1.0, "#ffffff")]}),
            json!({"Gradient": ["#000000", ["50%", "#FF0000"], {"color": "00ff00"}, {"AT": "1", "color": "#ffffff"}]}),
            json!({"gradient": ["#ffffff@1", "#00ff00@0.75", "#ff0000@0.5", "#000000@0"]}),
            json!("gradient： #000000，#ff0000 @ 0.5, #00ff00, #ffffff"),
        ],
        vec![
            json!({"noise": {"kind": "cells", "scale": 6.0, "seed": 0}}),
            json!({"noise": {"kind": "Cells", "scale": "6"}}),
            json!({"noise": "cells"}),
            json!("noise:cells,6,0"),
        ],
        vec![
            json!({"palette": [{"from": "#aa0000", "to": "#0000aa"}, {"from": "#111111", "to": "#111111"}]}),
            json!({"palette": [["#aa0000", "#0000aa"], {"from": "#111111"}]}),
            json!("palette:#aa0000=#0000aa,#111111"),
        ],
    ];
    for alike in forms {
        for form in &alike {
            let saved = parse(form).unwrap().to_json("a.json".as_ref());
            assert_eq!(serde_json::from_str::<Json>(&saved).unwrap()["properties"]["slot"], alike[0], "{form}");
        }
    }
    let picture = parse(&json!("noise.png")).unwrap();
    assert!(matches!(picture.material.properties["slot"], Value::Texture(_)));
}

#[test]
fn a_mistake_is_named_at_its_line() {
    let cases = [
        (json!({"gradient": ["#000000", "#fff"]}), "#fff", RecipeProblem::NotColor { typed: "#fff".into() }),
        (json!({"gradient": [{"color": "#000000", "at": 50}]}), "\"at\"", RecipeProblem::StopOutside),
        (json!({"gradient": []}), "gradient", RecipeProblem::StopCount { limit: 64 }),
        (json!({"gradient": vec!["#000000"; 65]}), "gradient", RecipeProblem::StopCount { limit: 64 }),
        (json!({"noise": {"scale": 1e9}}), "scale", RecipeProblem::ScaleOutside { limit: 64.0 }),
        (json!({"noise": {"seed": -1}}), "seed", RecipeProblem::NotSeed),
        (json!({"noise": {}, "palette": []}), "slot", RecipeProblem::NotAlone),
        (json!({"palette": vec!["#000000"; 17]}), "palette", RecipeProblem::SwapCount { limit: 16 }),
        (json!({"palette": ["#000000", 7]}), "7", RecipeProblem::NotSwap),
        (
            json!({"gradeint": []}),
            "gradeint",
            RecipeProblem::UnknownKey { key: "gradeint".into(), known: vec!["gradient", "noise", "palette"] },
        ),
    ];
    for (value, place, problem) in cases {
        let fault = parse(&value).unwrap_err();
        assert_eq!(fault.problem(), Some(&problem), "{value}");
        assert!(fault.span.as_ref().unwrap().text().contains(place), "{value}");
    }
}

#[test]
fn set_takes_a_recipe_and_draws_its_pixels() {
    let folder = Folder::new();
    viewer(&folder);
    for (text, size) in [("gradient:#ff0000,#0000ff", "256x1"), (r#"{"noise": {"seed": 9}}"#, "256x256")] {
        let set = format!("slot={text}");
        let run = folder.run(&["export", "viewer.effect", "--set", &set, "--size", size, "-o", "a.json"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        crate::support::compare(&draw_file(&folder.path("a.json")), &recipe(text).pixels()).unwrap();
    }
    let run = folder.run(&["render", "viewer.effect", "--set", "slot=noise:fog", "-o", "a.png"]);
    assert!(run.status == 2 && run.stderr.contains("clouds, smooth"), "{}", run.stderr);
}

#[test]
fn a_palette_slot_starts_as_the_sprites_own_colours() {
    let folder = Folder::new();
    let (mut document, _) = open(&swapper(&folder));
    document.try_sprite(Some(folder.path("hero.png")));
    document.load(&Default::default());
    assert_eq!(document.preset.material.properties["paletteTexture"], Value::Recipe(recipe("palette:#c80000,#f0c8a0")));
}
