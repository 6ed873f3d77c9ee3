//! Clips on the timeline.

use egui::{Key, Modifiers, vec2};
use serde_json::{Value, json};

use super::{hit, preset_with};
use crate::driver::Window;
use crate::support::Folder;

fn open(folder: &Folder, clips: Value) -> Window {
    preset_with(folder, clips);
    Window::open(folder, Some(&folder.path("a.json")))
}

fn open_hit(folder: &Folder) -> Window {
    let mut window = open(folder, json!({ "hit": hit() }));
    window.choose("Clips", "hit");
    window
}

/// The time and first number of each key of a property, in the chosen clip.
fn keys(window: &mut Window, property: &str) -> Vec<(f64, f64)> {
    let keys = window.session().clip().unwrap().keys.get(property).cloned().unwrap_or_default();
    keys.iter().map(|key| (key.time, key.value.numbers().unwrap()[0])).collect()
}

fn names(window: &mut Window) -> Vec<String> {
    window.session().document.preset.material.clips.keys().cloned().collect()
}

fn undo(window: &mut Window) {
    window.press(Modifiers::COMMAND, Key::Z);
}

#[test]
fn a_slider_sets_keys_in_a_new_clip_and_leaves_the_material_alone() {
    let folder = Folder::new();
    let mut window = open(&folder, json!({}));
    assert!(!window.shows("Length") && !window.shows("Set a key"));
    window.choose("Clips", "New clip…");
    window.type_into("Clip name", "受击");
    window.type_into("Time in seconds", "0.4");
    window.slide("amount", 1.0);
    assert_eq!(keys(&mut window, "amount"), [(0.0, 0.2), (0.4, 1.0)]);
    window.type_into("Time in seconds", "0.2");
    assert_eq!(window.picture_pixel(), [153, 102, 0]);
    // Past the end, the slider already shows the value to come back to.
    window.type_into("Time in seconds", "0.6");
    window.click("Set a key for amount");
    assert_eq!(keys(&mut window, "amount"), [(0.0, 0.2), (0.4, 1.0), (0.6, 0.2)]);

    window.press(Modifiers::COMMAND, Key::S);
    let saved: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    assert_eq!(saved["clips"]["受击"]["keys"]["amount"][1], json!({ "time": 0.4, "value": 1.0, "ease": "linear" }));
    assert_eq!((&saved["properties"], &saved["stage"]["time"]), (&json!({}), &Value::Null));
    window.click("Back to the material's own values");
    window.type_into("Time in seconds", "0.4");
    assert_eq!(window.picture_pixel(), [51, 102, 0]);
}

#[test]
fn choosing_a_clip_is_no_edit_and_editing_one_is() {
    let folder = Folder::new();
    let mut window = open_hit(&folder);
    assert_eq!(window.picture_pixel(), [255, 102, 0]);
    let document = &window.session().document;
    assert!(!document.has_unsaved_changes() && !document.can_undo());
    window.slide("other", 0.0);
    window.choose("Clips", "No clip");
    window.choose("Edit", "Reset all values");
    window.press(Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save your changes"));
    window.click("Cancel");
    undo(&mut window);
    assert_eq!(keys(&mut window, "other"), [], "undo shows the clip that it changes");
    assert!(!window.session().document.has_unsaved_changes());
}

#[test]
fn keys_are_dragged_eased_and_deleted() {
    let folder = Folder::new();
    let mut window = open_hit(&folder);
    let [first, last] = ["amount, key 1", "amount, key 2"].map(|key| window.widget(key).rect().center());
    window.drag(last, first.lerp(last, 1.6));
    assert_eq!(keys(&mut window, "amount"), [(0.0, 1.0), (0.8, 0.0)]);
    let last = window.widget("amount, key 2").rect().center();
    window.drag(last, first - vec2(30.0, 0.0));
    assert_eq!(keys(&mut window, "amount"), [(0.0, 1.0), (0.01, 0.0)], "a key does not pass another");
    undo(&mut window);
    undo(&mut window);
    assert_eq!(keys(&mut window, "amount"), [(0.0, 1.0), (0.5, 0.0)]);

    window.click("amount, key 1");
    window.choose("Easing", "Ease in");
    window.type_into("Time in seconds", "0.25");
    assert_eq!(window.picture_pixel(), [191, 102, 0]);

    window.click("amount, key 2");
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(keys(&mut window, "amount"), [(0.0, 1.0)]);
    window.click("amount, key 1");
    window.click("Remove this key");
    assert!(window.session().clip().unwrap().keys.is_empty() && window.shows("move a slider to set a key"));
}

#[test]
fn the_length_and_the_ending_are_set() {
    let folder = Folder::new();
    let mut window = open_hit(&folder);
    window.type_into("Length", "2");
    assert_eq!(keys(&mut window, "amount"), [(0.0, 1.0), (2.0, 0.0)]);
    window.type_into("Time in seconds", "2.4");
    assert_eq!(window.picture_pixel()[0], 51);
    for (ending, red) in [("Stay there", 0), ("Loop", 204), ("Back and forth", 51)] {
        window.choose("At the end", ending);
        assert_eq!(window.picture_pixel()[0], red, "{ending}");
    }
    window.choose("File", "Export picture or animation…");
    assert!(window.shows("120 frames, 4 s"));
}

#[test]
fn clips_are_duplicated_renamed_and_deleted_with_undo() {
    let folder = Folder::new();
    let mut window = open_hit(&folder);
    window.choose("Clips", "Duplicate clip…");
    window.type_into("Clip name", "hit");
    assert!(window.shows("Another clip has this name"));
    window.type_into("Clip name", "die");
    window.choose("Clips", "hit");
    window.choose("Clips", "Rename clip…");
    window.type_into("Clip name", "say \"ouch\"");
    assert_eq!(names(&mut window), ["say \"ouch\"", "die"]);
    assert!(window.shows(r#"this.node, "say \"ouch\"")"#));
    window.choose("Clips", "Delete clip");
    assert_eq!(names(&mut window), ["die"]);
    undo(&mut window);
    undo(&mut window);
    assert_eq!((names(&mut window), keys(&mut window, "amount").len()), (vec!["hit".into(), "die".into()], 2));
}
