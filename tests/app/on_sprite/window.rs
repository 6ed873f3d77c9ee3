//! The findings, the marks on starter values and the fresh material, in the window.

use serde_json::json;

use super::{GUARDED, material, project, v3};
use crate::driver::Window;
use crate::support::Folder;

#[test]
fn a_starter_is_marked_and_a_switch_draws_without_it() {
    let folder = Folder::new();
    let body = "c = vec4(1.0, 0.0, 0.0, 1.0);\n#if USE_TEXTURE\nc = c.grba;\n#endif";
    let mut window = Window::open(&folder, Some(&folder.write("a.effect", v3("", "", body))));
    assert!(window.shows("Starter value: USE_TEXTURE"));
    assert_eq!(window.picture_pixel(), [0, 255, 0]);
    window.wait_for("the word on the picture", |window| window.shows("The picture is one flat colour"));
    window.click("Fresh material");
    assert_eq!(window.picture_pixel(), [255, 0, 0]);
    assert!(!window.session().document.has_unsaved_changes());
    window.click("Fresh material");
    assert_eq!(window.picture_pixel(), [0, 255, 0]);
}

#[test]
fn a_materials_macro_is_set_from_the_list() {
    let folder = project(&v3("", "", GUARDED));
    let mut window = Window::open(&folder, Some(&folder.write("assets/a.mtl", material(json!({}), json!({})))));
    window.click("Show problems");
    window.wait_for("the finding", |window| window.shows("USE_TEXTURE is off"));
    window.click("Set USE_TEXTURE = true");
    window.wait_for("it to clear", |window| !window.shows("USE_TEXTURE is off"));
    assert!(window.session().document.has_unsaved_changes());
}

#[test]
fn a_missing_script_is_listed_until_it_is_added() {
    let folder =
        project(&std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/outline.effect")).unwrap());
    let mut window = Window::open(&folder, Some(&folder.path("assets/a.effect")));
    window.click("Show problems");
    window.wait_for("the finding", |window| window.shows("Fix: no-script"));
    window.click("Fix: no-script");
    window.wait_for("the proposal", |window| window.shows("Apply"));
    window.click("Apply");
    window.wait_for("it to clear", |window| !window.shows("Fix: no-script"));
    assert!(folder.path("assets/SpriteFx.ts").exists());
}
