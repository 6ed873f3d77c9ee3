//! Problems and their cures.

use serde_json::{Value, json};

use super::client::{uri, within};
use super::{CHUNK, Desk, EFFECT, HOME, changed, each};

fn has_error(problems: &[Value]) -> bool {
    problems.iter().any(|problem| problem["severity"] == 1)
}

fn actions(desk: &mut Desk, range: &Value, context: Value) -> Value {
    let params = json!({ "textDocument": { "uri": desk.effect }, "range": range, "context": context });
    desk.editor.ask("textDocument/codeAction", params).unwrap()
}

#[test]
fn a_problem_in_unsaved_text_is_placed_after_chinese_and_its_cure_is_a_quick_fix() {
    let mut desk = Desk::new();
    let forms: [fn(&str) -> String; 2] = [str::to_owned, |text| text.replace('\n', "\r\n")];
    for form in forms {
        let text = form(&changed("tint * level", "tint * levle"));
        desk.editor.write(&desk.effect, &text);
        let problem = &desk.editor.problems(&desk.effect)[0];
        assert_eq!((within(&text, &problem["range"]), &problem["severity"]), ("levle", &json!(1)));
        let offered = actions(&mut desk, &problem["range"], json!({ "diagnostics": [], "triggerKind": 2 }));
        assert_eq!(each(&offered, "kind"), ["quickfix"]);
        assert_eq!(desk.editor.outcome(&offered[0]["edit"])["a.effect"], form(EFFECT));
        desk.editor.write(&desk.effect, &form(EFFECT));
        assert!(!has_error(&desk.editor.problems(&desk.effect)));
    }
}

#[test]
fn of_two_problems_on_a_line_the_one_at_the_cursor_is_cured() {
    let mut desk = Desk::new();
    for (typed, cures) in [("tnit * lev‸le", 1), ("‸ tnit * levle", 2)] {
        let at = desk.editor.write(&desk.effect, &changed("tint * level", typed))["position"].clone();
        desk.editor.problems(&desk.effect);
        let offered =
            actions(&mut desk, &json!({ "start": at, "end": at }), json!({ "diagnostics": [], "only": ["quickfix"] }));
        let titles = each(&offered, "title");
        assert!(titles.len() == cures && titles.contains(&"Change to \"level\""), "{titles:?}");
    }
}

#[test]
fn one_action_applies_every_cure_and_writes_nothing() {
    let mut desk = Desk::new();
    let text = changed("tint * level", "tint * levle").replace("uv, gain", "uv, gian");
    let at = desk.editor.write(&desk.effect, &text)["position"].clone();
    let offered =
        actions(&mut desk, &json!({ "start": at, "end": at }), json!({ "diagnostics": [], "only": ["source.fixAll"] }));
    assert_eq!(desk.editor.outcome(&offered[0]["edit"])["a.effect"], EFFECT);
    assert_eq!(desk.folder.read(&format!("{HOME}/a.effect")), EFFECT);
}

#[test]
fn the_problems_are_those_of_check() {
    let mut desk = Desk::new();
    desk.folder.write("game/package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    desk.folder.run(&["new", "new.effect"]);
    let text = desk.folder.read("new.effect").replace("cullMode", "cullMod").replace("blend: true", "blend: false");
    let path = desk.folder.write("game/assets/a.effect", &text);
    let run = desk.folder.run(&["check", "--format", "json", "game/assets/a.effect"]);
    let mut codes: Vec<Value> =
        run.stdout.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()["code"].clone()).collect();
    codes.retain(Value::is_string);
    assert!(codes.contains(&json!("no-script")) && codes.contains(&json!("no-blend")), "{}", run.stdout);
    desk.editor.write(&uri(&path), &text);
    let shown = desk.editor.problems_when(&uri(&path), |shown| shown.len() >= codes.len());
    assert!(shown.len() == codes.len() && shown.iter().all(|problem| codes.contains(&problem["code"])), "{shown:?}");
}

#[test]
fn a_chunks_unsaved_error_shows_in_it_and_on_the_include_until_it_is_closed() {
    let mut desk = Desk::new();
    let broken = CHUNK.replace("* height", "* heigth");
    desk.editor.write(&desk.effect, EFFECT);
    desk.editor.write(&desk.chunk, &broken);
    assert_eq!(within(&broken, &desk.editor.problems_when(&desk.chunk, has_error)[0]["range"]), "heigth");
    assert_eq!(within(EFFECT, &desk.editor.problems_when(&desk.effect, has_error)[0]["range"]), "  #include <./wave>");
    desk.editor.close(&desk.chunk);
    desk.editor.problems_when(&desk.effect, |problems| !has_error(problems));
    desk.editor.problems_when(&desk.chunk, <[Value]>::is_empty);
}

#[test]
fn a_chunk_that_another_program_saves_is_checked_again() {
    let mut desk = Desk::new();
    desk.editor.write(&desk.effect, EFFECT);
    assert!(!has_error(&desk.editor.problems(&desk.effect)));
    desk.folder.write(&format!("{HOME}/wave.chunk"), CHUNK.replace("* height", "* heigth"));
    desk.editor.problems_when(&desk.effect, has_error);
    desk.editor.problems_when(&desk.chunk, has_error);
}

#[test]
fn a_chunk_is_judged_in_an_effect_on_disk_and_with_none_is_spared_its_unknown_names() {
    let mut desk = Desk::new();
    let needy = CHUNK.replace("* height", "* fromTheEffect");
    desk.editor.write(&desk.chunk, &needy);
    assert_eq!(within(&needy, &desk.editor.problems(&desk.chunk)[0]["range"]), "fromTheEffect");
    let lone = uri(&desk.folder.path("lone.chunk"));
    desk.editor.write(&lone, &needy);
    assert_eq!(desk.editor.problems(&lone), [""; 0]);
    for broken in [needy.replace(';', "；"), CHUNK.replace(';', ""), CHUNK.replace("* height", "* (height")] {
        desk.editor.write(&lone, &broken);
        assert!(has_error(&desk.editor.problems(&lone)), "{broken}");
    }
}

#[test]
fn a_buffer_with_no_file_or_a_byte_order_mark_is_checked_like_any_other() {
    let mut desk = Desk::new();
    let text = format!("\u{feff}{}", crate::support::effect("", "vec4 shade () { return vec4(uw, 0.0, 1.0); }"));
    desk.editor.write("untitled:Untitled-1", &text);
    assert_eq!(within(&text, &desk.editor.problems("untitled:Untitled-1")[0]["range"]), "uw");
}

#[test]
fn the_missing_script_is_added_by_a_quick_fix() {
    let mut desk = Desk::new();
    desk.folder.write("game/package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    desk.folder.run(&["new", "new.effect"]);
    let text = desk.folder.read("new.effect");
    desk.effect = uri(&desk.folder.write("game/assets/a.effect", &text));
    desk.editor.write(&desk.effect, &text);
    let problem = desk.editor.problems_when(&desk.effect, |shown| !shown.is_empty()).remove(0);
    let offered = actions(&mut desk, &problem["range"], json!({ "diagnostics": [], "only": ["quickfix"] }));
    assert_eq!(offered[0]["diagnostics"][0]["code"], "no-script");
    desk.editor.ask("workspace/executeCommand", offered[0]["command"].clone()).unwrap();
    assert!(desk.folder.path("game/assets/SpriteFx.ts").is_file());
    desk.editor.problems_when(&desk.effect, <[Value]>::is_empty);
}
