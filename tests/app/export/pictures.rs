use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};
use spritefx::export::pictures::{Format, Job, Progress, Timing};
use spritefx::source::save::Consent;

use crate::support::{Folder, compare, draw_file, effect, gpu, open};

/// Red is the time in tenths of a second, and the rest shows where the pixel is.
pub const CLOCK: &str = "vec4(cc_time.x * 10.0 / 255.0, uv, 1.0)";

fn shader(color: &str) -> String {
    effect("", &format!("#include <builtin/uniforms/cc-global>\nvec4 shade () {{ return {color}; }}"))
}

/// A folder with `p.json`, which draws `color` at 12x8 and loops from 1 s to 1.5 s.
pub fn folder_with(color: &str) -> Folder {
    let folder = Folder::new();
    folder.write("e.effect", shader(color));
    folder.write(
        "p.json",
        r#"{ "version": 1, "effect": "e.effect", "stage": { "size": [12, 8], "time": 9, "loop": [1, 1.5] } }"#,
    );
    folder
}

/// Returns the messages.
pub fn render(folder: &Folder, status: i32, options: &str) -> String {
    let run = folder.run(&["render", "p.json"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
    assert_eq!(run.status, status, "{options}: {}", run.stderr);
    run.stderr_but_blank()
}

pub fn picture(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

pub fn names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Each frame, and its milliseconds.
fn decoded<'a>(decoder: impl AnimationDecoder<'a>) -> Vec<(RgbaImage, u128)> {
    let split = |frame: image::Frame| (frame.buffer().clone(), std::time::Duration::from(frame.delay()).as_millis());
    decoder.into_frames().map(|frame| split(frame.unwrap())).collect()
}

fn gif_frames(path: &Path) -> Vec<(RgbaImage, u128)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let split = |frame: gif::Frame<'_>| {
        let pixels = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        (pixels, u128::from(frame.delay) * 10)
    };
    decoder.into_iter().map(|frame| split(frame.unwrap())).collect()
}

#[test]
fn every_format_holds_the_frames_of_the_loop() {
    let folder = folder_with(CLOCK);
    for name in ["f%02d.png", "a.apng", "a.webp", "a.GIF"] {
        assert_eq!(render(&folder, 0, &format!("--fps 10 -o {name}")), "");
    }
    let sequence: Vec<_> = (0..5).map(|frame| (picture(&folder, &format!("f{frame:02}.png")), 100)).collect();
    assert_eq!(sequence.iter().map(|(pixels, _)| pixels[(0, 0)][0]).collect::<Vec<_>>(), [10, 11, 12, 13, 14]);
    assert!(!folder.path("f05.png").exists());
    let file = |name: &str| BufReader::new(File::open(folder.path(name)).unwrap());
    assert_eq!(decoded(PngDecoder::new(file("a.apng")).unwrap().apng().unwrap()), sequence);
    assert_eq!(decoded(WebPDecoder::new(file("a.webp")).unwrap()), sequence);
    assert_eq!(gif_frames(&folder.path("a.GIF")), sequence);
}

#[test]
fn options_choose_the_frames_and_rounding_does_not_add_up() {
    let folder = folder_with(CLOCK);
    render(&folder, 0, "--time 2 --frames 6 -o a.gif");
    let frames = gif_frames(&folder.path("a.gif"));
    assert_eq!(frames.iter().map(|(_, millis)| *millis).collect::<Vec<_>>(), [30, 40, 30, 30, 40, 30]);
    assert_eq!([frames[0].0[(0, 0)][0], frames[3].0[(0, 0)][0]], [20, 21]);
    render(&folder, 0, "-o still.png");
    assert_eq!(picture(&folder, "still.png")[(0, 0)][0], 90);
    for wrong in ["--frames 2 -o a.png", "--frames 0 -o a.gif", "--fps 60 -o a.gif", "--fps NaN -o a.webp", "-o a.mp4"]
    {
        render(&folder, 2, wrong);
    }
}

#[test]
fn a_gif_keeps_a_rainbow_smooth() {
    let rainbow = "vec4(clamp(abs(mod(uv.x * 6.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0) * (0.8 + 0.2 * uv.y), uv.y > 0.1)";
    let folder = folder_with(rainbow);
    render(&folder, 0, "--size 96x48 --frames 1 -o a.gif");
    render(&folder, 0, "--size 96x48 -o a.png");
    let (actual, expected) = (gif_frames(&folder.path("a.gif")).remove(0).0, picture(&folder, "a.png"));
    assert!(actual.pixels().zip(expected.pixels()).all(|(actual, expected)| actual[3] == expected[3]));
    // From a step back, dithering averages out and bands do not.
    let [actual, expected] = [actual, expected].map(|pixels| image::imageops::thumbnail(&pixels, 24, 12));
    let error: f64 = actual.iter().zip(expected.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    assert!(error / (actual.len() as f64) < 1.0, "{}", error / actual.len() as f64);
}

#[test]
fn a_transparent_picture_over_a_background_is_the_preview_there() {
    let folder = folder_with("vec4(uv.y, 0.9, 0.2, uv.x)");
    assert_eq!(render(&folder, 0, "-o clear.png"), "");
    render(&folder, 0, "--background #c03060 -o solid.png");
    let mut laid = RgbaImage::from_pixel(12, 8, Rgba([0xc0, 0x30, 0x60, 255]));
    for (behind, over) in laid.pixels_mut().zip(picture(&folder, "clear.png").pixels()) {
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * f32::from(over[3]) / 255.0;
        (0..3).for_each(|channel| behind[channel] = mix(behind[channel], over[channel]).round() as u8);
    }
    compare(&laid, &picture(&folder, "solid.png")).unwrap();

    assert!(render(&folder, 0, "-o a.gif").contains("clear or solid"));
    folder.write("e.effect", shader("vec4(0.5)").replace("blendDst: one_minus_src_alpha", "blendDst: one"));
    assert!(render(&folder, 0, "-o added.webp").contains("depends on what is behind"));
    assert_eq!(render(&folder, 0, "--background #000000 -o added.gif"), "");
}

#[test]
fn a_sheet_reads_back_as_an_atlas_of_its_frames() {
    let folder = folder_with(CLOCK);
    render(&folder, 0, "--fps 10 -o 火&光.plist");
    render(&folder, 0, "--fps 10 -o f%d.png");
    assert_eq!(picture(&folder, "火&光.png").dimensions(), (28, 30));
    folder.write("plain.effect", effect("", "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;\nvec4 shade () { return texture(cc_spriteTexture, uv); }"));
    for frame in 0..5 {
        let stage = format!(r#"{{ "sprite": "火&光.plist", "frame": {{ "name": "火&光_000{frame}.png" }} }}"#);
        let preset =
            folder.write("back.json", format!(r#"{{ "version": 1, "effect": "plain.effect", "stage": {stage} }}"#));
        assert_eq!(draw_file(&preset), picture(&folder, &format!("f{frame}.png")));
    }
    render(&folder, 1, "--sprite 火&光.plist -o 火&光.png");
    assert!(render(&folder, 1, "--size 4096x4096 -o large.plist").contains("do not fit"));
}

#[test]
fn an_export_replaces_neither_its_sprite_nor_a_strangers_picture() {
    let folder = folder_with(CLOCK);
    render(&folder, 0, "-o hero1.png");
    let before = (names(&folder), picture(&folder, "hero1.png"));
    for options in ["--sprite hero1.png -o ./hero1.png", "--sprite hero1.png -o hero%d.png", "-o hero1.plist"] {
        render(&folder, 1, options);
    }
    assert_eq!((names(&folder), picture(&folder, "hero1.png")), before);
}

#[test]
fn a_failure_part_of_the_way_leaves_earlier_files_and_no_litter() {
    let folder = folder_with(CLOCK);
    let earlier = ["f0.png", "a.gif", "a.plist", "a.png"].map(|name| folder.write(name, "earlier"));
    std::fs::create_dir(folder.path("f9.png")).unwrap();
    let before = names(&folder);
    assert!(render(&folder, 1, "--force -o f%d.png").contains("f9.png"));
    let endless = "#include <builtin/uniforms/cc-global>\nvec4 shade () { float x = 0.0; while (cc_time.x > 1.3 && x >= 0.0) x += uv.x; return vec4(x); }";
    folder.write("e.effect", effect("", endless));
    for name in ["a.gif", "a.plist"] {
        assert!(render(&folder, 1, &format!("--force --size 2x2 -o {name}")).contains("loop did not end"));
    }
    assert_eq!(names(&folder), before);
    assert!(earlier.iter().all(|path| std::fs::read(path).unwrap() == b"earlier"));
}

#[test]
fn cancelling_leaves_earlier_files_and_no_litter() {
    let folder = folder_with(CLOCK);
    folder.write("f0.png", "earlier");
    let (before, (document, loaded)) = (names(&folder), open(&folder.path("p.json")));
    let timing = Timing::new(0.0, 100_000, 30.0);
    let (job, progress) = (Job { format: Format::Sequence, path: folder.path("f%d.png"), timing }, Progress::default());
    let outcome = std::thread::scope(|scope| {
        let export = scope
            .spawn(|| job.run(gpu(), loaded.scene.as_ref().unwrap(), &document.preset, &progress, &Consent::Force));
        while progress.frames_done() < 3 && !export.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        export.join().unwrap()
    });
    assert_eq!(outcome.unwrap_err().code(), "cancelled");
    assert_eq!((names(&folder), folder.read("f0.png")), (before, "earlier".into()));
}

#[test]
fn frames_left_from_a_longer_sequence_are_pointed_out() {
    let folder = folder_with(CLOCK);
    render(&folder, 0, "--frames 3 -o f%d.png");
    assert!(render(&folder, 0, "--frames 2 -o f%d.png").contains("f2.png"));
}
