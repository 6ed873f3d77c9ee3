//! The probe in the window.

use std::path::Path;

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use spritefx::document::Overrides;

use crate::driver::Window;
use crate::support::{Folder, effect};

const CODE: &str = "#include <builtin/uniforms/cc-global>
uniform Knobs { float gain; };
vec4 shade () {
  float side = step(0.5, uv.x) * gain;
  float now = cc_time.x;
  for (int i = 1; i < 4; i++)
    now += float(i);
  if (side == 0.0)
    discard;
  return vec4(0.0, side, now, 1.0);
}";

fn open(folder: &Folder, code: &str) -> Window {
    let path = folder.write("a.effect", effect("gain: { value: 0.5 }", code));
    open_small(folder, &path)
}

/// The search for hazards is quick on a small node.
fn open_small(folder: &Folder, path: &Path) -> Window {
    Window::open_with(folder, Some(path), Overrides { size: Some([16, 16]), ..Overrides::default() })
}

/// A place on the picture, left of its middle or right of it.
fn beside_centre(window: &Window, side: f32) -> Pos2 {
    window.viewport().center() + vec2(50.0 * side, 40.0)
}

fn click_picture(window: &mut Window, side: f32) {
    let at = beside_centre(window, side);
    window.harness.hover_at(at);
    window.step();
    window.harness.drag_at(at);
    window.harness.drop_at(at);
    window.settle();
}

fn is_idle(window: &Window, line: usize) -> bool {
    let mut labels =
        window.harness.query_all_by_label_contains("(not run").filter_map(|row| row.accesskit_node().label());
    labels.any(|label| label.starts_with(&format!("{line}: ")))
}

fn rewrite(window: &mut Window, folder: &Folder, from: &str, to: &str) {
    let loads = window.session().loads;
    folder.write("a.effect", folder.read("a.effect").replace(from, to));
    window.wait_for("the reload", |window| window.session().loads > loads);
    window.settle();
}

#[test]
fn lines_follow_the_pixel_the_sliders_the_clock_and_the_chosen_turn() {
    let folder = Folder::new();
    let mut window = open(&folder, CODE);
    click_picture(&mut window, 1.0);
    assert!(!window.session().settings.shows_details, "a newcomer's click opens nothing");

    window.press(Modifiers::NONE, Key::P);
    click_picture(&mut window, -1.0);
    assert!(window.shows("Line 24 gives side = 0.000") && window.shows("Line 29 gives discarded"));
    assert!(is_idle(&window, 30) && !is_idle(&window, 29));
    click_picture(&mut window, 1.0);
    assert!(window.shows("Line 24 gives side = 0.500") && is_idle(&window, 29) && !is_idle(&window, 30));
    assert!(window.shows("Line 27 does"));

    window.type_into("gain", "0.25");
    window.session().clock.time_secs = 2.0;
    window.settle();
    assert!(window.shows("Line 30 gives → 0.000, 0.250, 8.000, 1.000"));

    window.click("Next turn");
    window.click("Next turn");
    assert!(window.shows("turn 2 of 3") && window.shows("Line 27 gives now = 5.000"));
    rewrite(&mut window, &folder, "  float now", "\n  float now");
    assert!(window.shows("turn 2 of 3") && window.shows("Line 28 gives now = 5.000"));
    window.click("Show all turns and calls again");
    assert!(window.shows("3 turns") && window.shows("Line 28 gives now = 8.000"));
}

#[test]
fn an_open_source_shows_nothing_of_the_probe_until_a_click_which_reads_the_latest_code() {
    let folder = Folder::new();
    let mut window = open(&folder, CODE);
    window.session().settings.show_source();
    for _ in 0..3 {
        window.settle();
    }
    assert!(!window.shows(" gives ") && !window.shows("(not run"));
    rewrite(&mut window, &folder, "* gain", "* gain * 3.0");
    click_picture(&mut window, 1.0);
    assert!(window.shows("Line 24 gives side = 1.500"));
}

#[test]
fn a_clicked_expression_covers_the_picture_and_its_pin_outlives_edits() {
    let folder = Folder::new();
    let mut window = open(&folder, &CODE.replace("cc_time.x", "0.0"));
    window.press(Modifiers::NONE, Key::P);
    window.settle();
    window.click("Show step(0.5, uv.x) * gain, line 24");
    assert!(window.shows("0.000 … 0.500"));
    let [left, right] = [-1.0, 1.0].map(|side| beside_centre(&window, side));
    assert_eq!([window.pixel(left), window.pixel(right)], [[0; 3], [128; 3]]);
    window.click("Stretch the range from black to white");
    assert_eq!(window.pixel(right), [255; 3]);

    window.click("Pin as a thumbnail");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.pixel(right), [0, 128, 255]);
    rewrite(&mut window, &folder, "float side = step(0.5, uv.x) * gain", "\n\nfloat side = step(0.5, uv.x) * 1.5");
    assert!(window.shows("Pinned: step(0.5, uv.x) * 1.5, line 26 (0.000 … 1.500)"));
    rewrite(&mut window, &folder, "step(0.5, uv.x) * 1.5", "gain");
    assert!(window.shows("is no longer in the fragment program"));
    rewrite(&mut window, &folder, "side = gain", "side = step(0.5, uv.x) * 1.5");
    assert!(window.shows("line 26 (0.000 … 1.500)"));

    window.press(Modifiers::NONE, Key::P);
    for path in [folder.write("b.effect", folder.read("a.effect")), folder.write("a.effect", folder.read("a.effect"))] {
        window.drop_file(&path);
        window.settle();
    }
    window.press(Modifiers::NONE, Key::P);
    window.wait_for("the pin, after a look at another effect", |window| window.shows("line 26 (0.000 … 1.500)"));
}

#[test]
fn an_undefined_result_leads_from_the_problems_to_its_pixels() {
    let folder = Folder::new();
    let mut window = open(&folder, &CODE.replace("step(0.5, uv.x)", "sqrt(uv.x - 0.45)").replace("cc_time.x", "0.0"));
    window.click("Bottom panel");
    window.wait_for("the search", |window| window.shows("Show the pixels"));
    // It is below the hazards, out of the pointer's reach.
    window.widget("Show the pixels").click_accesskit();
    window.wait_for("the marked pixel's values", |window| window.shows("Line 24 gives side = NaN"));
    window.settle();
    assert!(window.shows("a.effect:24  The root of a negative number"));
    let is_marked = |window: &mut Window, side: f32| {
        let (at, picture) = (beside_centre(window, side), window.screenshot());
        (0..40).any(|step| picture.get_pixel(at.x as u32, at.y as u32 - step).0 == [255, 0, 212, 255])
    };
    assert!(is_marked(&mut window, -1.0) && !is_marked(&mut window, 1.0));
    window.click("Mark NaNs, infinities and undefined results");
    assert!(!is_marked(&mut window, -1.0));
}

#[test]
fn a_stack_of_library_effects_is_probed_in_its_layers_own_files() {
    let folder = Folder::new();
    let mut window = open_small(
        &folder,
        &folder.write(
            "a.json",
            r#"{ "version": 1, "effect": "builtin:grey", "layers": [{ "effect": "builtin:flash" }] }"#,
        ),
    );
    window.press(Modifiers::NONE, Key::P);
    window.settle();
    assert!(window.shows("vec4 frag ()") && window.shows(" gives "));
}
