//! Definitions, references, renaming and the outline.

use std::collections::HashMap;

use serde_json::{Value, json};
use spritefx::source::paths;

use super::client::{path_of, uri, within};
use super::{CHUNK, Desk, EFFECT, HOME, changed, each};

/// Each as `file:line text`.
fn places(desk: &Desk, locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let (uri, range) = (location["uri"].as_str().unwrap(), &location["range"]);
        let line = range["start"]["line"].as_u64().unwrap() + 1;
        format!("{}:{line} {}", paths::file_name(&path_of(uri)), within(&desk.editor.text(uri), range))
    };
    locations.as_array().unwrap().iter().map(place).collect()
}

fn rename(desk: &mut Desk, marked: &str, new: &str) -> Result<HashMap<String, String>, String> {
    let mut params = desk.editor.write(&desk.effect, &changed(&marked.replace('‸', ""), marked));
    params["newName"] = new.into();
    let edit = desk.editor.ask("textDocument/rename", params).map_err(|refusal| refusal.message)?;
    Ok(desk.editor.outcome(&edit))
}

#[test]
fn a_definition_is_found_through_includes_macros_and_the_header() {
    let mut desk = Desk::new();
    for (from, to) in [
        ("* lev‸el", "a.effect:36 level"),
        ("= wa‸ve(", "wave.chunk:3 wave"),
        ("TWI‸CE", "wave.chunk:1 TWICE"),
        ("ring.wi‸dth", "a.effect:32 width"),
        ("<./wa‸ve>", "wave.chunk:1 "),
        ("quad‸-vs:place", "a.effect:19 quad-vs"),
        ("paint:sh‸ade", "a.effect:34 shade"),
        ("ga‸in: {", "a.effect:31 gain"),
        ("float ga‸in", "a.effect:17 gain"),
    ] {
        let found = desk.ask_at("definition", from);
        assert_eq!(places(&desk, &found), [to], "{from}");
    }
    let found = desk.ask("definition", "tint * level;\n  }", "tint;\n  }\n  #define LOUD (ga‸in * 2.0)");
    assert_eq!(places(&desk, &found), ["a.effect:31 gain"]);
    let found = desk.ask_at("definition", "cc_mat‸ViewProj");
    assert!(places(&desk, &found)[0].ends_with(" cc_matViewProj"));
}

#[test]
fn references_keep_to_a_scope_and_cross_stages_and_files() {
    let mut desk = Desk::new();
    let found = desk.ask_at("references", "* lev‸el");
    assert_eq!(places(&desk, &found), ["a.effect:38 level", "a.effect:40 level"]);
    let found = desk.ask_at("references", "out vec2 u‸v");
    assert_eq!(places(&desk, &found), ["a.effect:25 uv", "a.effect:35 uv", "a.effect:36 uv"]);
    desk.folder.write(&format!("{HOME}/b.effect"), EFFECT);
    let mut params = desk.editor.write(&desk.chunk, &CHUNK.replace("wave", "wa‸ve"));
    params["context"] = json!({ "includeDeclaration": true });
    let found = desk.editor.ask("textDocument/references", params).unwrap();
    assert_eq!(places(&desk, &found), ["a.effect:36 wave", "b.effect:36 wave", "wave.chunk:3 wave"]);
}

#[test]
fn a_rename_changes_every_use_of_one_thing_and_nothing_else() {
    let mut desk = Desk::new();
    for (from, old) in [
        ("ga‸in: {", "gain"),
        ("uv, ga‸in", "gain"),
        ("in vec2 u‸v", "uv"),
        ("quad‸-vs:place", "quad-vs"),
        ("vec4 sh‸ade", "shade"),
        ("USE_‸RED", "USE_RED"),
        ("ring.wi‸dth", "width"),
    ] {
        assert_eq!(rename(&mut desk, from, "fresh").unwrap()["a.effect"], EFFECT.replace(old, "fresh"), "{from}");
    }
    let local = rename(&mut desk, "return lev‸el", "fresh").unwrap();
    assert_eq!(local["a.effect"], changed("level = 2.0; return level", "fresh = 2.0; return fresh"));
    assert_eq!(within(EFFECT, &desk.ask_at("prepareRename", "return ti‸nt")), "tint");
    assert_eq!(desk.editor.messages, [""; 0]);
}

#[test]
fn a_chunks_function_is_renamed_in_every_effect_that_includes_it() {
    let mut desk = Desk::new();
    desk.folder.write("other/b.effect", changed("<./wave>", &format!("\"../{HOME}/wave\"")));
    desk.folder.write("other/own.effect", changed("#include <./wave>", CHUNK));
    let files = rename(&mut desk, "= wa‸ve(", "ripple").unwrap();
    assert_eq!((files.len(), &files["wave.chunk"]), (3, &CHUNK.replace("wave", "ripple")));
    assert_eq!(files["a.effect"], changed("wave(", "ripple("));
    assert!(files["b.effect"].contains("ripple(uv"));
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let mut desk = Desk::new();
    for (from, new, reason) in [
        ("cc_mat‸ViewProj", "fresh", "cannot be renamed"),
        ("vec3 a_pos‸ition", "fresh", "cannot be renamed"),
        ("ga‸in: {", "tint", "already means"),
        ("ga‸in: {", "level", "already means"),
        ("ga‸in: {", "mix", "cannot be a name"),
        ("ga‸in: {", "亮度", "cannot be a name"),
        ("/* 亮‸度", "fresh", "no name here"),
    ] {
        let refusal = rename(&mut desk, from, new).unwrap_err();
        assert!(refusal.contains(reason), "{from}: {refusal}");
    }
}

#[test]
fn a_property_is_renamed_in_its_materials_and_scripts_that_name_it_are_pointed_out() {
    let mut desk = Desk::new();
    let material = |uuid: &str, values: &str| {
        format!(
            r#"{{ "__type__": "cc.Material", "_name": "材质", "_effectAsset": {{ "__uuid__": "{uuid}" }}, {values} }}"#
        )
    };
    let (ours, theirs) = ("11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222");
    let lists = material(ours, r#""_props": [{ "gain": 1, "tint": { "gain": 0 } }, { "gain": 2 }]"#);
    let keyed = material(ours, r#""_techniqueData": { "0": { "props": { "gain": 1 } } }"#);
    desk.folder.write(&format!("{HOME}/a.effect.meta"), json!({ "uuid": ours }).to_string());
    desk.folder.write("lists.mtl", &lists);
    desk.folder.write("keyed.mtl", &keyed);
    desk.folder.write("foreign.mtl", material(theirs, r#""_props": [{ "gain": 1 }]"#));
    desk.folder.write("both.mtl", material(ours, r#""_props": [{ "gain": 1, "power": 2 }]"#));
    desk.folder.write("Hero.ts", "material.setProperty('gain', 1);");
    let files = rename(&mut desk, "ga‸in: {", "power").unwrap();
    assert_eq!(files["lists.mtl"], lists.replace("[{ \"gain", "[{ \"power").replace(", { \"gain", ", { \"power"));
    assert_eq!((files.len(), &files["keyed.mtl"]), (3, &keyed.replace("gain", "power")));
    let [warning] = &desk.editor.messages[..] else { panic!("{:?}", desk.editor.messages) };
    assert!(["2 files", "Hero.ts", "both.mtl"].iter().all(|words| warning.contains(words)), "{warning}");
}

#[test]
fn the_outline_has_the_header_and_each_programs_own_names() {
    let mut desk = Desk::new();
    let outline = desk.editor.ask_at("documentSymbol", &desk.effect, EFFECT);
    assert_eq!(each(&outline, "name"), ["technique 0", "quad-vs", "paint"]);
    assert_eq!(each(&outline[0]["children"][0]["children"], "name"), ["tint", "gain"]);
    assert_eq!(each(&outline[2]["children"], "name"), ["uv", "Knobs", "Ring", "other", "shade"]);
    assert_eq!(each(&outline[2]["children"][1]["children"], "name"), ["tint", "gain"]);
    let outline = desk.editor.ask_at("documentSymbol", &uri(&desk.folder.path("lone.chunk")), CHUNK);
    assert_eq!(each(&outline, "name"), ["TWICE", "wave"]);
}

/// Of an effect with these globals and this body.
fn renamed_code(desk: &mut Desk, globals: &str, body: &str) -> Result<String, String> {
    let code =
        |globals: &str, body: &str| format!("{globals}\nvec4 shade () {{\nvec4 c = vec4(1.0);\n{body}\nreturn c;\n}}");
    let mut params = desk.editor.write(&desk.effect, &crate::support::effect("", &code(globals, body)));
    params["newName"] = "fresh".into();
    let edit = desk.editor.ask("textDocument/rename", params).map_err(|refusal| refusal.message)?;
    Ok(desk.editor.outcome(&edit).remove("a.effect").unwrap())
}

#[test]
fn a_rename_reaches_macros_and_every_branch() {
    let mut desk = Desk::new();
    for (globals, body, left) in [
        ("", "#if SOFT\nfloat ‸old = 1.0;\n#else\nfloat old = 2.0;\n#endif\nc *= old;", 0),
        ("#if SOFT\nstruct S { float ‸old; };\n#else\nstruct S { float old; int j; };\n#endif", "S s; c *= s.old;", 0),
        ("#define DIM c *= old\n#define TWICE DIM; DIM", "float ‸old = 1.0;\n#if !SOFT\nTWICE;\n#endif", 0),
        ("float old = 0.25;\n#define DIM c *= old", "float ‸old = 2.0; DIM;", 0),
        ("float ‸old = 0.25;\n#define DIM c *= old", "float old = 2.0; DIM;", 0),
        ("struct S { float ‸old; };\n#define GET(s) s.old", "S s; c *= GET(s);", 0),
        ("#define HALF(old) (old * 0.5)", "float ‸old = 2.0; c *= HALF(old);", 2),
        ("float old = 0.25;\n#define DIM c *= old", "DIM; { float ‸old = 2.0; c *= old; }", 2),
    ] {
        let text = renamed_code(&mut desk, globals, body).unwrap();
        assert_eq!(text.matches("old").count(), left, "{text}");
    }
    let refusal =
        renamed_code(&mut desk, "struct S { float ‸x; };\n#define GET(s) s.x", "S s; c *= GET(s);").unwrap_err();
    assert!(refusal.contains("vector's components"), "{refusal}");
}

#[test]
fn a_macro_that_the_engine_sets_keeps_its_name() {
    let mut desk = Desk::new();
    for name in ["SAMPLE_FROM_RT", "USE_LOCAL", "TWO_COLORED", "USE_ALPHA_TEST"] {
        let mut params = desk.editor.write(&desk.effect, &changed("USE_RED", &format!("‸{name}")));
        params["newName"] = "FRESH".into();
        assert!(desk.editor.ask("textDocument/rename", params).unwrap_err().message.contains("cannot be renamed"));
    }
}

#[test]
fn a_closed_file_that_is_not_utf8_is_never_edited() {
    let mut desk = Desk::new();
    let chunk = [b"/* \xd1\xd5\xc9\xab */ ", CHUNK.replace("* height", "* heigth").as_bytes()].concat();
    desk.folder.write(&format!("{HOME}/wave.chunk"), chunk);
    let refusal = rename(&mut desk, "= wa‸ve(", "ripple").unwrap_err();
    assert!(refusal.contains("wave.chunk") && refusal.contains("UTF-8"), "{refusal}");
    let start = json!({ "line": 0, "character": 0 });
    let context = json!({ "diagnostics": [], "only": ["source.fixAll"] });
    let params = json!({ "textDocument": { "uri": desk.effect }, "range": { "start": start, "end": start }, "context": context });
    let offered = desk.editor.ask("textDocument/codeAction", params).unwrap();
    assert_eq!((&offered[0]["edit"], &offered[0]["disabled"]["reason"]), (&Value::Null, &json!(refusal)));
}

#[test]
fn a_property_is_renamed_in_a_materials_curves_and_presets_outside_assets_are_pointed_out() {
    let mut desk = Desk::new();
    let (effect, material) = ("11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222");
    let kept = r#"{"version": 1, "drivers": {"gain": {"keys": []}}, "clips": {"gain": {"keys": {"gain": []}}}}"#;
    desk.folder.write("game/package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    desk.effect = uri(&desk.folder.write("game/assets/a.effect", EFFECT));
    desk.folder.write("game/assets/wave.chunk", CHUNK);
    desk.folder.write("game/assets/a.effect.meta", json!({ "uuid": effect }).to_string());
    let unset = json!({ "__type__": "cc.Material", "_effectAsset": { "__uuid__": effect }, "_props": [] });
    desk.folder.write("game/assets/m.mtl", unset.to_string());
    desk.folder.write("game/assets/m.mtl.meta", json!({ "uuid": material }).to_string());
    desk.folder.write(&format!("game/.spritefx/{material}.json"), kept);
    desk.folder.write("game/looks/p.json", r#"{"effect": "../assets/a.effect", "properties": {"gain": 1}}"#);
    let files = rename(&mut desk, "ga‸in: {", "power").unwrap();
    let wanted = kept.replacen("gain", "power", 1).replace("\"gain\": []", "\"power\": []");
    assert_eq!(files[&format!("{material}.json")], wanted);
    assert!(desk.editor.messages[0].contains("p.json"), "{:?}", desk.editor.messages);
}
