//! A preset as people type it works, or gets a message that names the key.

use serde_json::{Value, json};
use spritefx::material::Preset;
use spritefx::source::{Diagnostic, Severity, SourceFile, paths};

fn parse(keys: Value) -> Result<(Preset, Vec<Diagnostic>), Diagnostic> {
    let mut preset = json!({ "version": 1, "effect": "builtin:grey" });
    preset.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Preset::parse_with_remarks(&SourceFile::new(paths::absolute("a.json".as_ref()), format!("{preset:#}")))
}

#[test]
fn quotes_hex_and_capitals_mean_what_they_say() {
    let orange = [1.0, 128.0 / 255.0, 0.0, 1.0];
    let typed = json!({
        "version": "1", "technique": "0", "defines": { "A": "true", "B": "3", "C": "word" },
        "properties": {
            "hex": "#FF8000", "object": { "r": 255, "g": 128, "b": 0, "a": 255 }, "point": { "x": 1, "y": "2" },
            "number": " 0.5", "list": ["1", 2], "text": "1，2", "flag": "true", "picture": "#1.png"
        },
        "passes": [{ "properties": { "number": "2" } }],
        "drivers": { "d": { "kind": "Keyframes", "repeat": "LOOP", "keys": [{ "time": "1", "value": "#ff8000" }] } },
        "stage": { "size": ["64", 32.0], "wrap": "Repeat", "trim": "False", "frame": { "name": "12" } }
    });
    let strict = json!({
        "defines": { "A": true, "B": 3, "C": "word" },
        "properties": {
            "hex": orange, "object": orange, "point": [1, 2],
            "number": 0.5, "list": [1, 2], "text": [1, 2], "flag": true, "picture": "./#1.png"
        },
        "passes": [{ "properties": { "number": 2 } }],
        "drivers": { "d": { "kind": "keyframes", "repeat": "loop", "keys": [{ "time": 1, "value": orange }] } },
        "stage": { "size": [64, 32], "wrap": "repeat", "trim": false, "frame": { "name": "12" } }
    });
    assert_eq!(parse(typed).unwrap(), (parse(strict).unwrap().0, vec![]));
}

#[test]
fn a_macros_option_that_looks_like_a_fraction_stays_a_word() {
    let defines = json!({ "A": "0.5", "B": "1.0", "C": "1e3" });
    let saved = parse(json!({ "defines": defines })).unwrap().0.to_json("a.json".as_ref());
    assert_eq!(serde_json::from_str::<Value>(&saved).unwrap()["defines"], defines);
}

#[test]
fn an_unknown_key_is_pointed_out_at_its_line_and_survives() {
    let keys = json!({
        "$schema": "preset.schema.json", "team": "red", "stage": { "backgroud": "#ffffff" },
        "drivers": { "d": { "kind": "wave", "from": 0, "to": 1, "peroid": 2 } }
    });
    let (preset, remarks) = parse(keys).unwrap();
    let said = |remark: &Diagnostic| (remark.severity, remark.span.as_ref().unwrap().text().to_owned());
    let expected = [(Severity::Note, "team"), (Severity::Warning, "backgroud"), (Severity::Warning, "peroid")];
    assert!(remarks.iter().map(said).eq(expected.map(|(severity, key)| (severity, format!("\"{key}\"")))));
    assert!(remarks[1].render(false).contains("did you mean \"background\"?"));
    let saved = preset.to_json("a.json".as_ref());
    assert!(["$schema", "team", "backgroud", "peroid"].iter().all(|key| saved.contains(key)));
}

#[test]
fn a_value_that_cannot_be_read_names_its_key_and_line() {
    for (keys, words, line) in [
        (json!({ "stage": { "color": [255, 0, 0] } }), "\"stage.color\"", 5),
        (json!({ "stage": { "size": [8, "wide"] } }), "\"stage.size.1\"", 7),
        (json!({ "properties": { "tint": null } }), "\"properties.tint\"", 5),
        (json!({ "drivers": { "d": { "kind": "wave", "form": 0, "to": 1 } } }), "misspelling of \"from\"", 5),
    ] {
        let fault = parse(keys).unwrap_err();
        assert!(fault.render(false).contains(words), "{}", fault.render(false));
        assert_eq!(fault.line(), Some(line), "{fault}");
    }
}
