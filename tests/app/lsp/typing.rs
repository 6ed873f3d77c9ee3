//! Completion, hover, signatures and swatches.

use serde_json::{Value, json};

use super::client::{edited, within};
use super::{CHUNK, Desk, EFFECT, changed, each};

fn item<'a>(items: &'a Value, label: &str) -> &'a Value {
    items.as_array().unwrap().iter().find(|item| item["label"] == label).unwrap()
}

#[test]
fn completion_offers_what_fits_the_place_in_half_written_text() {
    let mut desk = Desk::new();
    let last = "return tint * level;";
    #[rustfmt::skip]
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        (last, "return ti‸", &["tint", "level", "ring", "wave", "TWICE", "smoothstep", "cc_time"], &["a_position", "height", "width"]),
        ("return level; }", "return ‸", &["level", "gain"], &["ring", "shade"]),
        (last, "return ring.‸", &["width", "centre"], &["x", "tint"]),
        (last, "return mix(ring.centre.‸", &["x", "xy", "rg"], &["z"]),
        (last, "return 1.‸", &[], &["x", "tint"]),
        (last, "// ti‸", &[], &["tint"]),
        ("#endif", "#elif US‸\n#endif", &["USE_RED"], &["tint"]),
        ("#endif", "#en‸", &["endif", "include"], &["tint"]),
        ("<./wave>", "<‸", &["./wave", "quad-vs", "builtin/uniforms/cc-global"], &["paint"]),
        ("cullMode: none", "cu‸", &["cullMode"], &["vert"]),
        ("cullMode: none", "cullMode: ‸", &["none", "front", "back"], &["one"]),
        ("blendSrc: src_alpha", "blendSrc: sr‸", &["src_alpha", "one"], &["none"]),
        ("frag: paint:shade", "fr‸", &["frag", "properties"], &["vert"]),
        ("frag: paint:shade", "frag: paint:‸", &["paint:shade"], &["paint:other"]),
        ("gain: { value: 0.5 }", "‸", &["gain"], &["tint", "cc_time"]),
        ("type: color }, value: [1, 0.5, 0, 1] }", "ty‸", &["type", "range"], &["tooltip"]),
        ("type: color", "type: ‸", &["color"], &["range"]),
    ];
    for (old, new, wanted, unwanted) in cases {
        let items = desk.ask("completion", old, new);
        let labels = each(&items, "label");
        assert!(wanted.iter().all(|label| labels.contains(label)), "{new}: {labels:?}");
        assert!(!unwanted.iter().any(|label| labels.contains(label)), "{new}: {labels:?}");
    }
}

#[test]
fn a_slash_brings_a_list_only_in_an_include() {
    let mut desk = Desk::new();
    for (old, new, is_listed) in [("<./wave>", "<./‸", true), ("tint * level", "tint /‸", false)] {
        let mut params = desk.editor.write(&desk.effect, &changed(old, new));
        params["context"] = json!({ "triggerKind": 2, "triggerCharacter": "/" });
        assert_eq!(desk.editor.ask("textDocument/completion", params).unwrap() != json!([]), is_listed);
    }
}

#[test]
fn a_completion_replaces_the_whole_typed_path_and_brings_the_include_that_it_needs() {
    let mut desk = Desk::new();
    let items = desk.ask("completion", "<./wave>", "<./wa‸>");
    assert_eq!(edited(&desk.editor.text(&desk.effect), &json!([item(&items, "./wave")["textEdit"]])), EFFECT);
    let items = desk.ask("completion", "tint * level", "tint * cc_time‸.x");
    let included = edited(&desk.editor.text(&desk.effect), &item(&items, "cc_time")["additionalTextEdits"]);
    desk.editor.write(&desk.effect, &included);
    assert!(desk.editor.problems(&desk.effect).iter().all(|problem| problem["severity"] != 1), "{included}");
}

#[test]
fn hover_explains_code_and_header() {
    let mut desk = Desk::new();
    for (place, word, said) in [
        ("return ti‸nt", "tint", "uniform vec4 tint"),
        ("return ti‸nt", "tint", "value: [1, 0.5, 0, 1]"),
        ("= wa‸ve(", "wave", "float wave(vec2 at, float height)"),
        ("= wa‸ve(", "wave", "一道波浪"),
        ("TWI‸CE", "TWICE", "((x) * 2.0)"),
        ("ring.wi‸dth", "width", "float width"),
        ("cc_mat‸ViewProj", "cc_matViewProj", "clip space"),
        ("USE_‸RED", "USE_RED", "switch"),
        ("ty‸pe: color", "type", "kind of control"),
        ("one_minus‸_src_alpha", "one_minus_src_alpha", "usual `blendDst`"),
        ("ga‸in: {", "gain", "uniform float gain"),
    ] {
        let hover = desk.ask_at("hover", place);
        assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(said)), "{place}: {hover}");
        assert_eq!(within(EFFECT, &hover["range"]), word);
    }
    let hover = desk.editor.ask_at("hover", &desk.chunk, &CHUNK.replace("sin", "s‸in"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("genType sin(genType angle)"));
}

#[test]
fn signature_help_follows_the_argument_of_the_innermost_open_call() {
    let mut desk = Desk::new();
    for (typed, parameter) in [
        ("wave(‸", "vec2 at"),
        ("wave(vec2(1.0, 2.0), ‸", "float height"),
        ("mix(tint, tint, smoothstep(0.0, (gain + ‸", "float high"),
        ("TWICE(‸", "x"),
    ] {
        let help = desk.ask("signatureHelp", "tint * level;", typed);
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let signature = &help["signatures"][number(&help["activeSignature"])];
        let ends = &signature["parameters"][number(&help["activeParameter"])]["label"];
        assert_eq!(&signature["label"].as_str().unwrap()[number(&ends[0])..number(&ends[1])], parameter);
    }
    assert_eq!(desk.ask("signatureHelp", "tint * level;", "wave(uv, 1.0) * ‸"), Value::Null);
}

#[test]
fn colours_have_swatches_and_a_picked_one_keeps_its_form() {
    let mut desk = Desk::new();
    let swatches = desk.editor.ask_at("documentColor", &desk.effect, EFFECT);
    assert_eq!(swatches[0]["color"], json!({ "red": 1.0, "green": 0.5, "blue": 0.0, "alpha": 1.0 }));
    let mut forms = Vec::new();
    for swatch in swatches.as_array().unwrap() {
        let color = json!({ "red": 0.2, "green": 1.0, "blue": 0.0, "alpha": 0.5 });
        let params = json!({ "textDocument": { "uri": desk.effect }, "range": swatch["range"], "color": color });
        let picked = desk.editor.ask("textDocument/colorPresentation", params).unwrap();
        forms.push(format!(
            "{} {}",
            within(EFFECT, &swatch["range"]),
            picked[0]["textEdit"]["newText"].as_str().unwrap()
        ));
    }
    assert_eq!(forms, ["[1, 0.5, 0, 1] [0.2, 1.0, 0.0, 0.5]", "vec3(1.0, 0.0, 0.0) vec3(0.2, 1.0, 0.0)"]);
}

#[test]
fn an_include_is_offered_the_projects_chunk_folder() {
    let mut desk = Desk::new();
    desk.folder.write("game/package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    desk.folder.write("game/assets/chunks/lib/tone.chunk", "");
    desk.effect = super::uri(&desk.folder.write("game/assets/fx/a.effect", EFFECT));
    assert!(each(&desk.ask("completion", "<./wave>", "<‸"), "label").contains(&"lib/tone"));
}
