//! Saving a `.mtl` that was opened.

use serde_json::json;
use spritefx::effect::MacroValue;
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::source::save::Consent;

use super::fixture::*;
use crate::support::{effect, open};
use spritefx::source::Workspace;

/// The material as another tool might have left it.
fn untidy(shape: Shape) -> String {
    let text =
        format!("{:#}", material(shape)).replace("\"x\": 0.25", "\"x\": 2.50e-1").replace("\"y\": 0", "\"y\": 0.0");
    let text = text.replace("\"amount\"", "\"stale\": null, \"odd\": {\"__type__\": \"my.Curve\"}, \"amount\"");
    format!("\u{feff}{}\n\n", text.replace("\"_name\"", "\"mine\" : [ 1.0,\"\\u00e9\" ], \"_name\""))
        .replace("  ", "\t")
        .replace('\n', "\r\n")
}

#[test]
fn with_no_edit_the_bytes_are_the_same() {
    for shape in SHAPES {
        let folder = project(shape);
        let mut document = open(&folder.write(MATERIAL, untidy(shape))).0;
        document.save_as(&folder.path("assets/copy.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
        assert_eq!(folder.read("assets/copy.mtl"), untidy(shape));
    }
}

#[test]
fn an_edit_changes_its_own_value_and_nothing_else() {
    for shape in SHAPES {
        let folder = project(shape);
        let edits = [
            ("--set", "amount=0.8125", "\"amount\": 0.25", "\"amount\": 0.8125"),
            ("--set", "shift=0.25,-2", "\"y\": 0.0", "\"y\": -2"),
            ("--set", "tint=#ff0033cc", "\"g\": 102", "\"g\": 0"),
            ("--define", "INVERT=false", "\"INVERT\": true", "\"INVERT\": false"),
        ];
        for (option, edit, old, new) in edits {
            folder.write(MATERIAL, untidy(shape));
            let run = folder.run(&["export", MATERIAL, option, edit, "-o", MATERIAL]);
            assert_eq!(run.status, 0, "{}", run.stderr);
            assert_eq!(folder.read(MATERIAL), untidy(shape).replace(old, new), "{shape:?}");
        }
    }
}

#[test]
fn a_new_value_adds_lines_in_the_style_of_the_file_and_a_reset_removes_them() {
    for shape in SHAPES {
        let folder = project(shape);
        let styled = |properties| {
            format!("{:#}", material_with(shape, json!({}), properties)).replace("  ", "\t").replace('\n', "\r\n")
        };
        let path = folder.write(MATERIAL, styled(json!({"amount": 1})));
        let mut document = open(&path).0;
        document.preset.material.set("tint", Some(Value::List(vec![1.0, 0.5, 0.0, 1.0])));
        document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
        let tint = json!({"__type__": "cc.Color", "r": 255, "g": 128, "b": 0, "a": 255});
        assert_eq!(folder.read(MATERIAL), styled(json!({"tint": tint, "amount": 1})));
        document.preset.material.set("tint", None);
        document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
        assert_eq!(folder.read(MATERIAL), styled(json!({"amount": 1})));
    }
}

#[test]
fn a_section_that_the_file_lacks_is_added() {
    let folder = project(Shape::Keyed);
    let path = write_material(
        &folder,
        &json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": EFFECT_UUID}, "_techniqueIndex": -1}),
    );
    let mut document = open(&path).0;
    document.preset.material.set_define("INVERT", Some(MacroValue::Bool(true)));
    document.preset.material.set("notInTheEffect", Some(Value::Number(1.0)));
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    let saved = read_json(&folder, MATERIAL);
    assert_eq!(
        (&saved["_techniqueData"], &saved["_techniqueIndex"]),
        (&json!({"0": {"defines": {"INVERT": true}}}), &json!(-1))
    );
}

#[test]
fn matrices_arrays_and_bright_colours_get_types_that_hold_them() {
    let folder = project(Shape::Lists);
    let shade =
        "uniform Values { mat4 turn; vec4 stops[2]; vec4 tint; }; vec4 shade () { return turn * stops[1] * tint; }";
    folder.write(EFFECT, effect("tint: { value: [1, 1, 1, 1], editor: { type: color } }", shade));
    let path = write_material(&folder, &material(Shape::Lists));
    let mut document = open(&path).0;
    for (name, count) in [("turn", 16), ("stops", 8), ("tint", 4)] {
        document.preset.material.set(name, Some(Value::List((0..count).map(f64::from).collect())));
    }
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    let saved = &read_json(&folder, MATERIAL)["_props"][0];
    assert_eq!((&saved["turn"]["__type__"], &saved["turn"]["m13"]), (&json!("cc.Mat4"), &json!(13)));
    assert_eq!(saved["stops"][1], json!({"__type__": "cc.Vec4", "x": 4, "y": 5, "z": 6, "w": 7}));
    assert_eq!(saved["tint"], json!({"__type__": "cc.Vec4", "x": 0, "y": 1, "z": 2, "w": 3}));
    assert_eq!(open(&path).0.preset.material, document.preset.material);
}

#[test]
fn an_outside_change_is_never_overwritten() {
    let folder = project(Shape::Lists);
    let path = write_material(&folder, &material(Shape::Lists));
    let mut document = open(&path).0;
    document.preset.stage.size = Some([40, 30]);
    assert!(document.has_unsaved_changes());
    document.preset.material.set("mask", Some(Value::Texture("builtin:noise".into())));

    let theirs = folder.read(MATERIAL).replace("\"amount\": 0.25", "\"amount\": 0.9");
    folder.write(MATERIAL, &theirs);
    assert!(document.changed_outside());
    assert_eq!(document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap_err().code(), "changed-outside");
    assert_eq!(folder.read(MATERIAL), theirs);
    assert_eq!(folder.path("assets/materials").read_dir().unwrap().count(), 1);

    document.reload(&Workspace::default()).unwrap();
    assert_eq!(document.preset.material.value(0, "amount"), Some(&Value::Number(0.9)));
    assert_eq!(document.preset.stage.size, Some([40, 30]));
}

#[test]
fn text_in_another_encoding_is_not_damaged() {
    let folder = project(Shape::Lists);
    let gbk = encoding_rs::GBK.encode(&material(Shape::Lists).to_string()).0.into_owned();
    let path = folder.write(MATERIAL, &gbk);
    let mut document = open(&path).0;
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    document.preset.material.set("amount", None);
    assert!(
        document
            .save_as(&path, &Consent::Renew, &Workspace::default())
            .unwrap_err()
            .message()
            .to_string()
            .contains("not in UTF-8")
    );
    assert_eq!(std::fs::read(&path).unwrap(), gbk);
}
