//! A material is clean only when everything in it is in a file.

use serde_json::json;
use spritefx::material::mtl::Shape;
use spritefx::material::{Motion, Value};
use spritefx::source::save::Consent;

use super::{gbk, refuses, run, snapshot, succeeds};
use crate::project::fixture::*;
use crate::support::{Folder, draw, draw_file, open};
use spritefx::source::Workspace;

#[test]
fn a_value_tuned_before_the_effect_broke_is_written() {
    for breakage in [("techniques:", "techniques: ["), ("return color", "return nothing")] {
        let folder = project(Shape::Lists);
        let path = write_material(&folder, &material_with(Shape::Lists, json!({}), json!({})));
        let mut document = open(&path).0;
        document.preset.material.set("amount", Some(Value::Number(0.75)));
        folder.write(EFFECT, folder.read(EFFECT).replace(breakage.0, breakage.1));
        assert!(document.load(&Workspace::default()).scene.is_none());
        document.save_as(&path, &Consent::NONE, &Workspace::default()).unwrap();
        assert_eq!(read_json(&folder, MATERIAL)["_props"][0]["amount"], 0.75);
        assert!(!document.has_unsaved_changes());
    }
}

#[test]
fn what_the_file_did_not_take_stays_unsaved() {
    let folder = project(Shape::Flat);
    add_pass(&folder, "");
    let path = write_material(&folder, &material(Shape::Flat));
    for (name, pass) in [("gone", 0), ("amount", 1)] {
        let mut document = open(&path).0;
        document.preset.material.set_in_pass(pass, name, Some(Value::Number(0.75)));
        document.save_as(&path, &Consent::NONE, &Workspace::default()).unwrap();
        assert!(document.has_unsaved_changes() && document.save_notes()[0].message().to_string().ends_with(name));
        document.save_as(&folder.path(&format!("{name}.json")), &Consent::NONE, &Workspace::default()).unwrap();
        assert!(!document.has_unsaved_changes());
    }
}

fn driven_preset(folder: &Folder) -> std::path::PathBuf {
    let drivers = json!({"amount": {"kind": "wave", "from": 0, "to": 1}});
    let stage = json!({"sprite": TEXTURE, "background": "#304860", "time": 0.3});
    folder.write("driven.json", json!({"version": 1, "effect": EFFECT, "drivers": drivers, "stage": stage}).to_string())
}

#[test]
fn drivers_and_the_stage_come_back_even_after_a_move() {
    let folder = project(Shape::Lists);
    let (mut document, loaded) = open(&driven_preset(&folder));
    document.save_as(&folder.path("assets/new.mtl"), &Consent::NONE, &Workspace::default()).unwrap();
    assert!(!document.has_unsaved_changes() && !folder.read("assets/new.mtl").contains("wave"));
    for suffix in ["mtl", "mtl.meta"] {
        let [from, to] = ["new", "textures/改名"].map(|stem| folder.path(&format!("assets/{stem}.{suffix}")));
        std::fs::rename(from, to).unwrap();
    }
    let moved = "assets/textures/改名.mtl";
    assert_eq!(open(&folder.path(moved)).0.preset.material.drivers, document.preset.material.drivers);
    assert!(draw_file(&folder.path(moved)) == draw(&loaded));

    let before = snapshot(&folder);
    succeeds(&folder, &format!("export {moved} -o {moved}"));
    assert!(snapshot(&folder) == before, "saving with no edit changed a file");
    succeeds(&folder, &format!("export {moved} --set amount=0.5 -o {moved}"));
    assert!(open(&folder.path(moved)).0.preset.material.drivers.is_empty());
}

#[test]
fn a_material_with_nothing_more_to_keep_gets_no_companion() {
    let folder = project(Shape::Lists);
    write_material(&folder, &material(Shape::Lists));
    succeeds(&folder, &format!("export {MATERIAL} --set amount=0.5 -o {MATERIAL}"));
    assert!(snapshot(&folder).iter().all(|(path, _)| !path.ends_with(".spritefx")));
}

#[test]
fn a_companion_is_never_lost_and_never_keeps_its_material_from_opening() {
    const COMPANION: &str = "assets/materials/.spritefx/tint.mtl.json";
    let folder = project(Shape::Lists);
    let path = write_material(&folder, &material(Shape::Lists));
    let before = folder.read(MATERIAL);
    folder.write(&format!("{MATERIAL}.meta"), r#"{"uuid": "../no uuid"}"#);
    folder.write("hero.png", std::fs::read(folder.path(TEXTURE)).unwrap());
    succeeds(&folder, &format!("export {MATERIAL} --sprite hero.png -o {MATERIAL}"));
    assert_eq!(folder.read(MATERIAL), before);

    let mut document = open(&path).0;
    document.preset.material.drivers.insert("tint".into(), Motion::NodeColor.into());
    succeeds(&folder, &format!("export {MATERIAL} --time 2 -o {MATERIAL}"));
    assert_eq!(document.save_as(&path, &Consent::NONE, &Workspace::default()).unwrap_err().code(), "changed-outside");

    std::fs::remove_file(folder.path("hero.png")).unwrap();
    let drawn = run(&folder, &format!("render {MATERIAL} -o a.png"));
    assert!(drawn.status == 0 && drawn.stderr.contains("hero.png"), "{}", drawn.stderr);
    for damaged in [b"<<<<<<< ours".to_vec(), gbk(r#"{"version": 1, "effect": "溶解效果.effect"}"#)] {
        folder.write(COMPANION, damaged);
        succeeds(&folder, &format!("export {MATERIAL} -o {MATERIAL}"));
        refuses(&folder, &format!("export {MATERIAL} --time 3 --set amount=1 -o {MATERIAL}"), &["tint.mtl.json"]);
    }
}

#[test]
fn a_second_material_uses_the_copies_that_the_project_has() {
    let folder = project(Shape::Lists);
    succeeds(&folder, "export builtin:dissolve -o assets/first.mtl");
    folder.write("assets/dissolve.effect", folder.read("assets/dissolve.effect").replace('\n', "\r\n"));
    folder.write("assets/other/.keep", "");
    succeeds(&folder, "export builtin:dissolve -o assets/other/second.mtl");
    let [first, second] =
        ["first.mtl", "other/second.mtl"].map(|name| open(&folder.path("assets").join(name)).0.preset);
    assert_eq!((&second.effect, &second.material), (&first.effect, &first.material));
    assert!(!folder.path("assets/other/dissolve.effect").exists() && !folder.path("assets/other/noise.png").exists());
}
