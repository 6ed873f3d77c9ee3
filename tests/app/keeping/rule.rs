//! What the commands may replace.

use std::process::{Child, Stdio};
use std::time::Duration;

use spritefx::source::save::{self, Batch, Consent, Kind, Target};

use super::{gbk, hidden_files, refuses, run, succeeds};
use crate::support::{Folder, effect};

const TOY: &str = "void mainImage(out vec4 o, in vec2 p) { o = vec4(p / iResolution.xy, 0.0, 1.0); }\n";
const SHEET: &str = "render builtin:wave --size 8x8 --frames 2 -o";

#[test]
fn a_file_of_another_kind_needs_force() {
    let folder = Folder::new();
    folder.write("toy.glsl", TOY);
    let cases = [
        ("package.json", r#"{"version": "1.0.0", "effect": "none"}"#, "export builtin:grey -o"),
        ("newer.json", r#"{"version": 2, "effect": "builtin:grey"}"#, "export builtin:grey -o"),
        ("model.mtl", "newmtl wood", "export builtin:grey -o"),
        ("Player.ts", "export class Player {}", "export builtin:grey -o"),
        ("mine.effect", "// mine", "convert toy.glsl --size 8x8 -o"),
        ("notes.png", "BMW parts to order", "render builtin:grey --size 8x8 -o"),
        ("fire.plist", "<plist><dict><key>maxParticles</key><integer>9</integer></dict></plist>", SHEET),
    ];
    for (name, contents, command) in cases {
        folder.write(name, contents);
        refuses(&folder, &format!("{command} {name}"), &[name, "--force"]);
        succeeds(&folder, &format!("{command} {name} --force"));
        assert_ne!(std::fs::read(folder.path(name)).unwrap(), contents.as_bytes());
        // What it wrote, it may renew.
        succeeds(&folder, &format!("{command} {name}"));
    }
}

#[test]
fn generated_text_is_ours_through_git_but_not_once_edited() {
    let folder = Folder::new();
    folder.write("toy.glsl", TOY);
    for (command, name) in
        [("export builtin:grey -o", "Grey.ts"), ("convert toy.glsl --size 8x8 -o", "toy.effect"), (SHEET, "a.plist")]
    {
        let line = format!("{command} {name}");
        succeeds(&folder, &line);
        let written = folder.read(name);
        folder.write(name, format!("\u{feff}{}", written.replace('\n', "\r\n")));
        succeeds(&folder, &line);
        assert_eq!(folder.read(name), written);
        folder.write(name, written.replacen('e', "E", 1));
        refuses(&folder, &line, &[name, "edited"]);
    }
}

#[test]
fn several_files_are_judged_before_any_is_written() {
    let folder = Folder::new();
    succeeds(&folder, "render builtin:grey --size 4x4 -o fire.png");
    refuses(&folder, &format!("{SHEET} fire.plist"), &["fire.png"]);
    folder.write("fire.plist", "<plist><dict><key>maxParticles</key><integer>9</integer></dict></plist>");
    refuses(&folder, &format!("{SHEET} fire.plist"), &["fire.plist"]);
    folder.write("f1.png", "notes");
    refuses(&folder, &format!("{SHEET} f%d.png"), &["f1.png"]);
    folder.write("model.mtl", "newmtl wood");
    refuses(&folder, "export builtin:dissolve --sprite builtin:icon -o model.mtl", &["model.mtl"]);
}

#[test]
fn a_file_that_turns_up_during_a_batch_is_spared() {
    let folder = Folder::new();
    let [first, second] = ["a.png", "b.png"].map(|name| folder.path(name));
    let targets = [&first, &second].map(|path| Target::new(path, Kind::Picture));
    let batch = Batch::begin(targets.into(), &Consent::Renew).unwrap();
    batch.put(&first, b"ours").and_then(|()| batch.put(&second, b"ours")).unwrap();
    assert!(batch.put(&folder.path("c.png"), b"never judged").is_err());
    folder.write("b.png", "theirs");
    assert_eq!(batch.commit().unwrap_err().code(), "exists");
    assert_eq!((first.exists(), folder.read("b.png"), hidden_files(&folder)), (false, "theirs".into(), 0));
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_what_it_leads_to() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(folder.write("notes.txt", "mine"), folder.path("out.png")).unwrap();
    refuses(&folder, "render builtin:grey --size 8x8 -o out.png", &["not a picture"]);
    succeeds(&folder, "export builtin:grey -o real.json");
    std::os::unix::fs::symlink("real.json", folder.path("link.json")).unwrap();
    succeeds(&folder, "export builtin:wave -o link.json");
    assert!(folder.path("link.json").is_symlink() && folder.read("real.json").contains("builtin:wave"));
}

#[cfg(unix)]
#[test]
fn a_linked_preset_names_files_from_where_it_really_is() {
    let folder = Folder::new();
    folder.write("real/a.effect", effect("", "vec4 shade () { return vec4(1.0); }"));
    let preset = folder.write("real/p.json", r#"{"version": 1, "effect": "a.effect"}"#);
    std::os::unix::fs::symlink(preset, folder.path("p.json")).unwrap();
    succeeds(&folder, "export p.json --time 2 -o p.json");
    assert!(folder.read("real/p.json").contains(r#""effect": "a.effect""#) && folder.path("p.json").is_symlink());
}

#[test]
fn text_that_could_not_be_decoded_is_not_written() {
    let folder = Folder::new();
    folder.write("p.json", gbk(r#"{"version": 1, "name": "溶解效果", "effect": "builtin:grey"}"#));
    for output in ["p.json", "other.json", "p.json --force"] {
        refuses(&folder, &format!("export p.json --set amount=0.3 -o {output}"), &["save p.json as UTF-8"]);
    }
    folder.write("toy.glsl", gbk(&format!("// 溶解效果\n{TOY}")));
    refuses(&folder, "convert toy.glsl --size 8x8 -o toy.effect", &["save toy.glsl as UTF-8"]);

    // A copy is made of bytes, and a comment gets into nothing else.
    let commented = gbk(&format!("// 溶解效果\n{}", effect("", "vec4 shade () { return vec4(1.0); }")));
    folder.write("old/a.effect", &commented);
    folder.write("new/.keep", "");
    for output in ["new/a.mtl", "new/a.json", "new/A.ts"] {
        succeeds(&folder, &format!("export old/a.effect -o {output}"));
    }
    assert_eq!(std::fs::read(folder.path("new/a.effect")).unwrap(), commented);

    // The character itself, in a file that is UTF-8, is the author's.
    folder.write("odd.json", "{\"version\": 1, \"name\": \"\u{fffd}\", \"effect\": \"builtin:grey\"}");
    succeeds(&folder, "export odd.json --set amount=0.3 -o odd.json");
}

/// Starts a command, and returns once it has begun to write.
fn start_writing(folder: &Folder, line: &str) -> Child {
    let mut command = crate::support::program();
    let mut child = command.args(line.split(' ')).current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap();
    while hidden_files(folder) < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn what_a_killed_export_left_is_cleared_but_not_a_running_one() {
    let folder = Folder::new();
    let mut export = start_writing(&folder, "render builtin:wave --size 64x64 --frames 100000 -o f%d.png");
    save::sweep(&folder.path(""));
    let while_running = hidden_files(&folder);
    export.kill().unwrap();
    export.wait().unwrap();
    assert!(while_running >= 2 && hidden_files(&folder) >= 2);
    succeeds(&folder, "render builtin:grey --size 8x8 -o a.png");
    assert_eq!(hidden_files(&folder), 0);
}

/// A software renderer would need many minutes for this frame, so the command ends only if nothing waits for it.
#[cfg(unix)]
#[test]
fn ctrl_c_does_not_wait_for_a_slow_frame() {
    // A real device gets a small one, since it would be reset, and the desktop with it.
    let size = if crate::support::gpu().is_software() { "4096x4096" } else { "64x64" };
    let folder = Folder::new();
    let slow = "vec4 shade () { float x = uv.x; for (int i = 0; i < 50000; i++) x = sin(x + uv.y); return vec4(x); }";
    folder.write("slow.effect", effect("", slow));
    let mut export = start_writing(&folder, &format!("render slow.effect --size {size} --frames 100000 -o slow.apng"));
    std::thread::sleep(Duration::from_secs(1));
    std::process::Command::new("kill").args(["-INT", &export.id().to_string()]).status().unwrap();
    // The deadline only turns a hang into a failure.
    let deadline = std::time::Instant::now() + Duration::from_secs(30);
    while export.try_wait().unwrap().is_none() && std::time::Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    export.kill().ok();
    assert_eq!((export.wait().unwrap().code(), folder.path("").read_dir().unwrap().count()), (Some(130), 1));
}

#[test]
fn a_word_that_is_no_command_and_no_file_opens_no_window() {
    let folder = Folder::new();
    for (line, words) in
        [("frobnicate", "no command, file or folder"), ("rendr", "\"render\"?"), ("rendr a", "\"render\"?")]
    {
        let run = run(&folder, line);
        assert!(run.status == 2 && run.stderr.contains(words), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_slip_in_a_typed_preset_is_named_by_every_command() {
    let folder = Folder::new();
    let write = |rest: &str| folder.write("p.json", format!(r#"{{"version": 1, "effect": "builtin:grey", {rest}}}"#));
    for (rest, status) in [
        (r#""properties": {"tint": "orange"}"#, 1),
        (r#""properties": {"tint": "builtin:noise"}"#, 0),
        (r#""properties": {"tint": [255, 128, 0]}"#, 0),
        (r#""drivers": {"tint": {"kind": "wave", "from": [0, 0, 0], "to": [255, 128, 0]}}"#, 0),
    ] {
        write(rest);
        let run = run(&folder, "export p.json -o o.json");
        assert!(run.status == status && run.stderr.contains("\"tint\" is a colour"), "{rest}: {}", run.stderr);
        assert!(!run.stderr.contains("cannot read"), "{}", run.stderr);
    }
    write(r#""stage": {"backgroud": "white"}"#);
    for line in ["export p.json -o o.json", "inspect p.json", "check p.json"] {
        let run = run(&folder, line);
        assert!(run.status == 0 && (run.stdout + &run.stderr).contains("background"), "{line}");
    }
}

#[test]
fn a_repainted_sheet_and_game_data_that_looks_like_a_preset_are_spared() {
    let folder = Folder::new();
    let sheet = "render builtin:wave --size 8x8 --frames 2 -o a.plist";
    assert_eq!([run(&folder, sheet).status, run(&folder, sheet).status], [0, 0]);
    image::RgbaImage::new(2, 2).save(folder.path("a.png")).unwrap();
    assert_eq!(run(&folder, sheet).status, 1);
    assert_eq!(image::image_dimensions(folder.path("a.png")).unwrap(), (2, 2));
    folder.write("skill.json", r#"{"version": 1, "effect": "explosion", "damage": 40}"#);
    assert_eq!(run(&folder, "export builtin:grey -o skill.json").status, 1);
}

#[test]
fn renewing_a_material_does_not_drop_its_curves_unasked() {
    let folder = Folder::new();
    folder.write(
        "a.effect",
        crate::support::effect("k: { value: 0 }", "uniform K { float k; };\nvec4 shade () { return vec4(k); }"),
    );
    folder.write(
        "p.json",
        r#"{"version": 1, "effect": "a.effect", "drivers": {"k": {"kind": "wave", "from": 0, "to": 1}}}"#,
    );
    let has_curve = || folder.read(".spritefx/a.mtl.json").contains("wave");
    assert_eq!([run(&folder, "export p.json -o a.mtl").status, run(&folder, "export p.json -o a.mtl").status], [0, 0]);
    assert!(run(&folder, "export a.effect -o a.mtl").status == 1 && has_curve());
    assert!(run(&folder, "export a.effect -o a.mtl --force").status == 0 && !has_curve());
}
