//! The scripts that saving a material puts in its project.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};
use spritefx::game;
use spritefx::project::Generation;
use spritefx::source::save::{self, Comment, Consent, Kind};

use super::game::without_types;
use crate::support::{Folder, data, open};

const SCRIPT: &str = "assets/SpriteFx.ts";

fn project(version: &str) -> Folder {
    let folder = Folder::new();
    if version.starts_with('2') {
        folder.write("project.json", json!({"version": version}).to_string());
    } else {
        folder.write("package.json", json!({"creator": {"version": version}}).to_string());
    }
    folder.write("assets/fx/notes.txt", "");
    folder
}

/// Returns what the command said.
fn save(folder: &Folder, mut preset: Json, material: &str, options: &[&str]) -> String {
    preset["version"] = 1.into();
    folder.write("preset.json", preset.to_string());
    let run = folder.run(&[&["export", "preset.json", "-o", material], options].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stderr
}

fn outline() -> Json {
    json!({"effect": "builtin:outline"})
}

fn with_clip(width: f64) -> Json {
    let keys = json!({"width": [{"time": 0, "value": width, "ease": "out"}, {"time": 0.25, "value": 0}]});
    json!({"effect": "builtin:outline", "clips": {"受击 \"1\"\u{2028}": {"keys": keys}}})
}

fn scripts(folder: &Folder) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter().flatten();
    files.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some_and(|end| end == "ts")).collect()
}

fn text_of(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The one script besides [`SCRIPT`].
fn motion_script(folder: &Folder) -> PathBuf {
    let others: Vec<_> = scripts(folder).into_iter().filter(|path| !path.ends_with(SCRIPT)).collect();
    assert_eq!(others.len(), 1, "{others:?}");
    others[0].clone()
}

fn write_as_ours(path: &Path, text: &str) {
    save::write(path, Kind::Generated(Comment::Slashes), text.as_bytes(), &Consent::Force).unwrap();
}

#[test]
fn a_project_gets_one_script_for_its_creator_wherever_that_is_moved() {
    for (version, effect, generation) in
        [("3.8.5", "builtin:outline", Generation::Three), ("2.4.15", "builtin:color-rotate-2x", Generation::Two)]
    {
        let folder = project(version);
        assert!(save(&folder, json!({"effect": effect}), "assets/a.mtl", &[]).contains("SpriteFx.ts"));
        assert!(folder.read(SCRIPT).starts_with(game::script(generation).trim_end()));
        assert!(!folder.read(SCRIPT).contains("\"./"), "it imports one of its own modules");

        let moved = folder.path("assets/fx/特效.ts");
        std::fs::rename(folder.path(SCRIPT), &moved).unwrap();
        assert!(!save(&folder, json!({"effect": effect}), "assets/fx/b.mtl", &[]).contains(".ts"));
        assert_eq!(scripts(&folder), [moved]);
    }
}

#[test]
fn a_material_that_needs_no_script_gets_none() {
    let folder = project("3.8.5");
    folder.write("assets/plain.effect", std::fs::read(data("export/macro.effect")).unwrap());
    assert!(!save(&folder, json!({"effect": "assets/plain.effect"}), "assets/a.mtl", &[]).contains("script"));
    assert!(scripts(&folder).is_empty());
}

#[test]
fn where_the_script_cannot_go_that_is_said() {
    let (old, loose) = (project("3.5.2"), Folder::new());
    assert!(save(&old, outline(), "assets/a.mtl", &[]).contains("is for 3.5"));
    assert!(save(&loose, outline(), "a.mtl", &[]).contains("needs the SpriteFx script"));
    assert!(scripts(&old).is_empty() && scripts(&loose).is_empty());
}

#[test]
fn an_older_script_is_renewed_unless_it_was_edited() {
    let folder = project("3.8.5");
    save(&folder, outline(), "assets/a.mtl", &[]);
    let (path, current) = (folder.path(SCRIPT), folder.read(SCRIPT));
    let older = "// SpriteFx 0.0.1, as it was.\nglobalThis.spriteFxUninstall = null;\n";

    write_as_ours(&path, older);
    save(&folder, outline(), "assets/a.mtl", &[]);
    assert_eq!(text_of(&path), current);

    write_as_ours(&path, &older.replace("0.0.1", "999.0.0"));
    save(&folder, outline(), "assets/a.mtl", &[]);
    assert!(text_of(&path).contains("999.0.0"), "a later one was replaced");

    let edited = format!("// mine\r\n{}", current.replace('\n', "\r\n"));
    folder.write(SCRIPT, &edited);
    assert!(!save(&folder, outline(), "assets/a.mtl", &[]).contains("edited"));
    assert_eq!(text_of(&path), edited);

    write_as_ours(&path, older);
    let edited = format!("// mine\n{}", text_of(&path));
    folder.write(SCRIPT, &edited);
    assert!(save(&folder, outline(), "assets/a.mtl", &[]).contains("has been edited"));
    assert_eq!(text_of(&path), edited);
    save(&folder, outline(), "assets/a.mtl", &["--force"]);
    assert_eq!(text_of(&path), current);
}

#[test]
fn a_users_file_of_the_same_name_is_kept() {
    let folder = project("3.8.5");
    folder.write(SCRIPT, "export const mine = 1;");
    save(&folder, outline(), "assets/a.mtl", &["--force"]);
    assert_eq!(folder.read(SCRIPT), "export const mine = 1;");
    assert!(folder.read("assets/SpriteFx-2.ts").starts_with("// SpriteFx"));
}

#[test]
fn clips_travel_beside_the_script_and_come_back_with_the_material() {
    let folder = project("3.8.5");
    save(&folder, with_clip(8.0), "assets/fx/a.mtl", &[]);
    let (material, first) = (folder.path("assets/fx/a.mtl"), motion_script(&folder));
    let (uuid, text) = (spritefx::project::uuid_of(&material).unwrap(), text_of(&first));
    assert_eq!(first.parent(), folder.path(SCRIPT).parent());
    assert!(text.contains(&uuid) && text.contains("[8.0]") && !text.contains("import "), "{text}");
    assert!(!without_types(&text).contains('\u{2028}'));
    assert_eq!(open(&material).0.preset.material.clips["受击 \"1\"\u{2028}"].keys["width"].len(), 2);

    let moved = folder.path("assets/moved.ts");
    std::fs::rename(&first, &moved).unwrap();
    save(&folder, with_clip(3.0), "assets/fx/a.mtl", &[]);
    assert_eq!(motion_script(&folder), moved);
    assert!(text_of(&moved).contains("[3.0]"));

    folder.write("preset.json", r#"{"version": 1, "effect": "builtin:outline"}"#);
    assert_eq!(folder.run(&["export", "preset.json", "-o", "assets/fx/a.mtl"]).status, 1, "clips were dropped unasked");
    save(&folder, outline(), "assets/fx/a.mtl", &["--force"]);
    assert_eq!(scripts(&folder), [folder.path(SCRIPT)]);
}

#[test]
fn clips_that_only_the_script_holds_are_replaced_only_by_force() {
    let folder = project("3.8.5");
    save(&folder, with_clip(8.0), "assets/a.mtl", &[]);
    let (before, material) = (text_of(&motion_script(&folder)), folder.read("assets/a.mtl"));
    std::fs::remove_dir_all(folder.path(".spritefx")).unwrap();

    // A game plays no driver of the frame, so that preset would have the script deleted.
    let unplayed = json!({"effect": "builtin:outline", "drivers": {"spriteSize": {"kind": "size"}}});
    for mut preset in [with_clip(3.0), with_clip(3.0), unplayed.clone(), unplayed] {
        preset["version"] = 1.into();
        folder.write("preset.json", preset.to_string());
        let run = folder.run(&["export", "preset.json", "-o", "assets/a.mtl"]);
        assert!(run.status == 1 && run.stderr.contains("saving would lose them"), "{}", run.stderr);
        assert_eq!(text_of(&motion_script(&folder)), before);
        assert_eq!(folder.read("assets/a.mtl"), material);
        assert!(!folder.path(".spritefx").exists());
    }

    for preset in [outline(), outline(), with_clip(8.0)] {
        save(&folder, preset, "assets/a.mtl", &[]);
        assert_eq!(text_of(&motion_script(&folder)), before);
    }

    std::fs::remove_dir_all(folder.path(".spritefx")).unwrap();
    save(&folder, with_clip(3.0), "assets/a.mtl", &["--force"]);
    assert!(text_of(&motion_script(&folder)).contains("[3.0]"));
}

#[test]
fn a_materials_script_goes_beside_the_main_one_after_that_is_moved() {
    let folder = project("3.8.5");
    save(&folder, outline(), "assets/a.mtl", &[]);
    let moved = folder.path("assets/fx/SpriteFx.ts");
    std::fs::rename(folder.path(SCRIPT), &moved).unwrap();
    save(&folder, with_clip(8.0), "assets/a.mtl", &[]);
    let all = scripts(&folder);
    assert!(all.len() == 2 && all.iter().all(|path| path.parent() == moved.parent()), "{all:?}");
}

#[test]
fn drivers_travel_too_but_not_those_of_the_frame_or_of_a_texture() {
    let folder = project("3.8.5");
    let size = json!({"effect": "builtin:outline", "drivers": {"spriteSize": {"kind": "size"}}});
    assert!(!save(&folder, size, "assets/a.mtl", &[]).contains("cannot hold"));
    assert_eq!(scripts(&folder), [folder.path(SCRIPT)]);

    folder.write("assets/driven.effect", std::fs::read(data("export/driven.effect")).unwrap());
    let mut preset: Json = serde_json::from_slice(&std::fs::read(data("export/driven.json")).unwrap()).unwrap();
    preset["effect"] = "assets/driven.effect".into();
    let said = save(&folder, preset, "assets/b.mtl", &[]);
    let text = text_of(&motion_script(&folder));
    for name in ["clock", "sine", "once", "sizes", "tint"] {
        assert!(text.contains(&format!("\"{name}\": ")) && !said.contains(&format!("driver of \"{name}\"")), "{name}");
    }
    assert!(!text.contains("\"own\"") && said.contains("driver of \"own\""), "{said}");
}
