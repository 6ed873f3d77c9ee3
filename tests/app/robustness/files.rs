//! Files as people really save them, damaged ones, and ones that must not be shown.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use spritefx::document::Document;
use spritefx::source::Workspace;

use super::{PLAIN, refusal};
use crate::formats::{GREEN, color, open_with};
use crate::support::{self, Folder, effect};

const SHOWS_SPRITE: &str = "#include <sprite-texture>\nvec4 shade () { return texture(cc_spriteTexture, uv); }";
const SECRET: &str = "password = hunter2 ] }";

fn picture(width: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let pixels = image::DynamicImage::from(RgbaImage::from_pixel(width, 8, Rgba(GREEN))).to_rgb8();
    pixels.write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

#[test]
fn encodings_line_ends_and_letter_case_change_nothing() {
    let text = effect(
        "level: { value: 1 }",
        "// 绿色表\nuniform V { float level; };\nvec4 shade () { return vec4(0, level, 0, 1); }",
    )
    .replace("  techniques:", "  # 技术\n  techniques:");
    let marked = format!("\u{feff}{text}");
    let variants: [(&str, Vec<u8>); 7] = [
        ("a.EFFECT", text.clone().into()),
        ("a.effect", marked.clone().into()),
        ("a.effect", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("a.effect", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("a.effect", encoding_rs::GBK.encode(&text).0.into()),
        ("a.effect", text.replace('\n', "\r\n").into()),
        ("a.effect", text.replace("  ", "\t").into()),
    ];
    for (name, bytes) in variants {
        let loaded = open_with(&[(name, &bytes)], |_| {});
        assert_eq!((color(&loaded), loaded.remarks), (GREEN, Vec::new()));
    }
}

#[test]
fn chinese_names_spaces_and_a_png_named_jpg_work() {
    let folder = Folder::new();
    folder.write("我的 特效/图 片.JPG", picture(8, ImageFormat::Png));
    folder.write("我的 特效/公共 库.chunk", SHOWS_SPRITE);
    folder.write("我的 特效/发光.effect", effect("", "#include \"公共 库\""));
    let preset =
        r#"{ "version": 1, "effect": "我的 特效\\发光.effect", "stage": { "sprite": "我的 特效/图 片.JPG" } }"#;
    assert_eq!(color(&support::open(&folder.write("预设.JSON", format!("\u{feff}{preset}"))).1), GREEN);
}

#[test]
fn damaged_and_huge_pictures_are_refused_by_name() {
    let formats = [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tga];
    let cut_off = formats.map(|format| picture(64, format)).map(|whole| whole[..whole.len() / 2].to_vec());
    let others =
        [Vec::new(), SECRET.into(), picture(64, ImageFormat::Jpeg)[..200].to_vec(), picture(9000, ImageFormat::Png)];
    for bytes in cut_off.into_iter().chain(others) {
        let text = effect("", SHOWS_SPRITE);
        let loaded = open_with(&[("a.effect", text.as_bytes()), ("hero.tga", &bytes)], |request| {
            request.preset.stage.sprite = Some(request.preset.effect.with_file_name("hero.tga"));
        });
        let shown = refusal(&loaded).render(false);
        assert!(shown.contains("cannot read this picture") && shown.contains("hero.tga") && !shown.contains("hunter2"));
    }
}

#[test]
fn a_huge_effect_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.effect")).unwrap().set_len(5 << 20).unwrap();
    assert!(refusal(&support::open(&folder.path("a.effect")).1).message().to_string().contains("limit of 4 MiB"));
}

#[test]
fn damaged_and_newer_presets_are_explained() {
    let deep = format!(r#"{{ "version": 1, "effect": "a.effect", "x": {}"#, "[".repeat(100_000));
    for (text, words) in [
        (r#"{ "version": 1, "effect": "a.eff"#, "EOF"),
        (r#"{ "version": 2, "effect": "a.effect" }"#, "version 2"),
        (r#"{ "version": 1, "effect": "a.effect", "stage": { "size": [-1, 4] } }"#, "-1"),
        ("[]", "not a spritefx preset"),
        (&deep, "recursion limit"),
    ] {
        let path = spritefx::source::paths::absolute("a.json".as_ref());
        let workspace = Workspace::default();
        workspace.set_unsaved(&path, text);
        let fault = Document::open(&path, &workspace).unwrap_err();
        assert!(fault.message().to_string().contains(words), "{fault}");
    }
}

/// Everything that the program prints about a file, which it must refuse.
fn printed(folder: &Folder, name: &str) -> String {
    let run = folder.run(&["inspect", "--glsl", name]);
    assert_eq!(run.status, 1);
    run.stdout + &run.stderr
}

#[test]
fn files_that_are_not_shaders_are_never_shown() {
    let folder = Folder::new();
    let secret = folder.write("secret.txt", SECRET);
    folder.write("config.js", SECRET);
    for name in ["secret.txt", "config.js", "secret.txt\0", &secret.display().to_string()] {
        folder.write("a.effect", effect("", &format!("#include \"{name}\"\n#error")));
        folder.write("a.json", serde_json::json!({ "version": 1, "effect": name }).to_string());
        assert!(!(printed(&folder, "a.effect") + &printed(&folder, "a.json")).contains("hunter2"), "{name}");
    }
}

#[test]
fn an_include_by_absolute_path_is_not_even_looked_for() {
    let folder = Folder::new();
    let chunk = folder.write("elsewhere.chunk", PLAIN);
    let rooted: std::path::PathBuf =
        chunk.components().filter(|part| !matches!(part, std::path::Component::Prefix(_))).collect();
    let path = folder.write("a.effect", effect("", &format!("#include \"{}\"", rooted.display())));
    let files = Workspace::default().files();
    let effect = spritefx::effect::load(&path, &Default::default(), &files).unwrap();
    assert_eq!((effect.diagnostics[0].code(), files.wanted().contains(&chunk)), ("EFX2001", false));
}

#[cfg(unix)]
#[test]
fn links_are_followed_unless_they_disguise_another_kind_of_file() {
    let folder = Folder::new();
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(folder.path(target), folder.path(name)).unwrap();
    folder.write("real/shade.chunk", PLAIN);
    folder.write("real/fx/a.effect", effect("", "#include \"../shade\""));
    link("real/fx", "linked");
    assert_eq!(color(&support::open(&folder.path("linked/a.effect")).1), GREEN);

    folder.write("secret.txt", SECRET);
    folder.write("b.effect", effect("", "#include \"fake\""));
    link("secret.txt", "fake.chunk");
    link("secret.txt", "fake.effect");
    link("round.effect", "round.effect");
    for name in ["b.effect", "fake.effect", "round.effect"] {
        assert!(!printed(&folder, name).contains("hunter2"), "{name}");
    }
}
