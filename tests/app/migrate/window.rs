//! Converting a project in the window.

use super::*;
use crate::driver::Window;

#[test]
fn the_window_converts_a_project_and_asks_before_replacing() {
    let folder = Folder::new();
    let project = old_project::with_materials(&folder, 1);
    folder.write("old-3.8/assets/fx0/look0.mtl", "mine");
    let mut window = Window::open(&folder, None);
    window.choose("File", "Convert a project to Creator 3.8…");
    window.will_pick(&project.join("assets"));
    window.click("Choose the project");
    window.click("Convert");
    window.wait_for("the report", |window| window.shows("To mend by hand: 1"));
    assert_eq!(folder.read("old-3.8/assets/fx0/look0.mtl"), "mine");
    window.click("Replace my files (1)");
    window.wait_for("the second report", |window| window.shows("Matching: 2"));
    assert!(folder.read("old-3.8/conversion.html").contains("look0.mtl"));
}
