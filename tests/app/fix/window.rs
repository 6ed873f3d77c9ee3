//! Hazards and their cures in the window.

use egui::{Key, Modifiers};
use serde_json::json;

use super::source;
use crate::driver::Window;
use crate::support::{Folder, program};

const SOUND: &str = "return texture(cc_spriteTexture, uv) * tint;";
const NEVER_FADES: &str = "return texture(cc_spriteTexture, uv);";

fn open(folder: &Folder, text: &str) -> Window {
    let mut window = Window::open(folder, Some(&folder.write("a.effect", text)));
    window.click("Show problems");
    window
}

#[test]
fn no_problems_is_said_only_once_the_search_has_found_none() {
    let folder = Folder::new();
    let mut window = open(&folder, &source("", SOUND));
    window.wait_for("the search", |window| window.shows("No problems"));
    let loads = window.session().loads;
    folder.write("a.effect", source("", NEVER_FADES));
    window.wait_for("the load", |window| window.session().loads > loads);
    window.step();
    window.wait_for("the hazard", |window| {
        assert!(!window.shows("No problems"));
        window.shows("the sprite does not fade")
    });
}

#[test]
fn what_the_command_calls_unchecked_or_lost_is_not_green() {
    let folder = Folder::new();
    let text = format!("// spritefx-allow unsupported\n{}", source("#include <common/math/coordinates>", SOUND));
    let mut window = open(&folder, &text);
    window.wait_for("the check", |window| {
        assert!(!window.shows("No problems"));
        window.shows("Unchecked, since a code")
    });
    let lost = json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": "0f0f0f0f-1111-4222-8333-444444444444"}});
    let mut window = Window::open(&folder, Some(&folder.write("a.mtl", lost.to_string())));
    window.click("Show problems");
    window.wait_for("the verdict", |window| window.shows("This material will not draw"));
}

#[test]
fn a_new_value_is_searched_again() {
    let folder = Folder::new();
    let text = source("uniform Look { float solid; };", "return texture(cc_spriteTexture, uv) * max(tint, solid);");
    let mut window = open(&folder, &text.replace("properties: {}", "properties: { solid: { value: 0.001 } }"));
    window.wait_for("the search", |window| window.shows("No problems"));
    window.slide("solid", 1.0);
    window.type_into("solid", "1");
    window.wait_for("the hazard", |window| {
        assert!(!window.shows("No problems"));
        window.shows("the sprite does not fade")
    });
}

#[test]
fn a_hazard_is_cured_after_its_diff_is_shown_and_undo_brings_the_file_back() {
    let (folder, text) = (Folder::new(), source("", NEVER_FADES));
    let mut window = open(&folder, &text);
    window.wait_for("the hazard", |window| window.shows("Fix: Fading out"));
    window.click("Fix: Fading out");
    assert!(window.shows("Apply the node's opacity once") && window.shows(&format!("-     {NEVER_FADES}")));
    window.click("Cancel");
    assert_eq!(folder.read("a.effect"), text);

    window.click("Hazards");
    window.click("Close the bottom panel");
    window.widget("Fix: Fading out").scroll_to_me();
    window.settle();
    window.click("Fix: Fading out");
    window.click("Apply");
    window.click("Show problems");
    window.wait_for("the hazard to go", |window| window.shows("No problems"));
    assert_ne!(folder.read("a.effect"), text);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(folder.read("a.effect"), text);
}

#[test]
fn fix_all_cures_mistakes_and_then_the_hazards_behind_them() {
    let folder = Folder::new();
    let mut window = open(&folder, &source("", "float a = 1;\n    return texture(cc_spriteTexture, uv) * a"));
    window.click("Fix all…");
    window.click("Apply");
    window.wait_for("the reload", |window| window.session().preview.faults().is_empty());
    window.settle();
    window.click("Show problems");
    window.wait_for("all to be well", |window| window.shows("No problems"));
    assert!(folder.read("a.effect").contains("float a = 1.0;"));
}

#[test]
fn a_file_that_changed_behind_the_diff_is_left_alone() {
    let folder = Folder::new();
    let mut window = open(&folder, &source("", NEVER_FADES));
    window.choose("Edit", "Fix the effect…");
    let edited = source("// mine", NEVER_FADES);
    folder.write("a.effect", &edited);
    window.click("Apply");
    assert_eq!(folder.read("a.effect"), edited);
    assert!(!window.shows("Fixed") && !window.session().document.can_undo());
}

#[test]
fn an_offered_cure_is_applied_only_if_it_is_accepted() {
    let body = "vec2 p = uv + cc_time.x * 20.0; return texture(cc_spriteTexture, fract(p * tiles));";
    let text = source("uniform Tiling { float tiles; };", body)
        .replace("properties: {}", "properties: { tiles: { value: 1.0 } }");
    let folder = Folder::new();
    let mut window = open(&folder, &text);
    window.wait_for("the hazard", |window| window.shows("Fix: After a long run"));
    window.click("Close the bottom panel");
    window.click("After a long run");
    window.click("Fix: After a long run");
    assert!(window.shows("would jump back to the start"));
    window.click("Apply");
    assert_eq!(folder.read("a.effect"), text);
    window.click("Apply the cure for \"uptime\" anyway");
    window.click("Apply");
    assert_ne!(folder.read("a.effect"), text);
}

#[test]
fn saving_a_material_with_a_hazard_says_so_and_offers_the_cure() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&folder.write("a.effect", source("", NEVER_FADES))));
    window.will_pick(&folder.path("a.mtl"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.wait_for("the warning", |window| window.shows("will go wrong in the game: the sprite does not fade"));
    window.settle();
    window.click("Fix the effect…");
    window.click("Apply");
    assert!(!window.shows("will go wrong"));
    let run = folder.run(&["export", "a.mtl", "-o", "b.mtl"]);
    assert!(run.status == 0 && !run.stderr.contains("[opacity]"), "{}", run.stderr);
}

#[test]
fn export_warns_of_a_materials_hazards_or_calls_them_unchecked() {
    let folder = Folder::new();
    folder.write("a.effect", source("", NEVER_FADES));
    let run = folder.run(&["export", "a.effect", "-o", "a.mtl"]);
    assert_eq!(run.status, 0);
    assert!(
        run.stderr.contains("[opacity]") && run.stderr.contains("`spritefx fix --runtime a.mtl`"),
        "{}",
        run.stderr
    );

    let mut command = program();
    command.args(["export", "a.effect", "-o", "b.mtl"]).env("WGPU_BACKEND", "noop").current_dir(folder.path(""));
    let output = command.output().unwrap();
    assert!(output.status.success() && folder.path("b.mtl").exists());
    assert!(String::from_utf8_lossy(&output.stderr).contains("hazards are unchecked"));
}

#[test]
fn a_clip_that_costs_a_draw_call_says_so_and_can_be_cured() {
    let folder = Folder::new();
    let text = source(
        "uniform Look { float gain; float lift; };",
        "return texture(cc_spriteTexture, uv.yx) * tint * gain + lift;",
    );
    folder.write("a.effect", text.replace("properties: {}", "properties: { gain: { value: 1 } }"));
    assert_eq!(folder.run(&["fix", "--only", "atlas", "a.effect"]).status, 0);
    let clips = json!({ "hit": { "keys": { "gain": [{ "time": 0, "value": 2 }] } } });
    let preset = folder.write("a.json", json!({ "version": 1, "effect": "a.effect", "clips": clips }).to_string());
    let mut window = Window::open(&folder, Some(&preset));
    window.choose("Clips", "hit");
    window.click("+1 draw call");
    window.click("Apply");
    window.wait_for("the hint to go", |window| !window.shows("draw call"));
    assert!(folder.read("a.effect").contains("uniform PerSprite { float gain; };"));
}
