//! The game's script, and the author's own.

use spritefx::fix::{FixProblem, Reason};

use super::{outcome, source};
use crate::driver::Window;
use crate::support::Folder;

const TURNED: &str = "return texture(cc_spriteTexture, uv.yx) * tint;";
const SCRIPT: &str = "assets/SpriteFx.ts";

fn project(version: &str, effect: &str) -> Folder {
    let folder = Folder::new();
    folder.write("package.json", format!(r#"{{ "creator": {{ "version": "{version}" }} }}"#));
    folder.write("assets/a.effect", effect);
    folder
}

#[test]
fn the_atlas_cure_brings_the_script_and_check_misses_it() {
    let folder = project("3.8.5", &source("", TURNED));
    assert!(!folder.run(&["check", "assets"]).stdout.contains("no-script"));
    let dry = folder.run(&["fix", "assets", "--only", "atlas", "--dry-run"]);
    assert!(dry.stderr.contains("SpriteFx.ts") && !folder.path(SCRIPT).exists(), "{}", dry.stderr);
    assert!(folder.run(&["fix", "assets", "--only", "atlas"]).stdout.contains("Files changed: 2"));
    let script = folder.read(SCRIPT);
    assert!(script.contains("for Creator 3.6"));

    folder.write(SCRIPT, "// Another script of that name.");
    folder.write("assets/b.effect", folder.read("assets/a.effect"));
    let run = folder.run(&["check", "assets"]);
    assert!(run.status == 0 && run.stdout.matches("warning[no-script]").count() == 2, "{}", run.stdout);
    assert!(folder.run(&["fix", "assets", "--only", "EFX2205"]).stdout.contains("Files changed: 0"));
    for summary in ["Cures applied: 1. Files changed: 1", "Cures applied: 0"] {
        let said = folder.run(&["fix", "assets"]).stdout;
        assert!(said.contains(summary), "{said}");
    }
    assert_eq!(folder.read(SCRIPT), "// Another script of that name.");
    assert!(!folder.run(&["check", "assets"]).stdout.contains("no-script"));
}

#[test]
fn where_the_script_cannot_be_added_the_cure_says_why() {
    let folder = project("3.5.2", &source("", TURNED));
    let run = folder.run(&["fix", "assets", "--only", "atlas"]);
    assert!(run.status == 0 && run.stderr.contains("is for 3.5") && !folder.path(SCRIPT).exists(), "{}", run.stderr);

    let folder = Folder::new();
    folder.write("a.effect", source("", TURNED));
    assert!(folder.run(&["fix", "a.effect", "--only", "atlas"]).stderr.contains("note[no-script]"));
    assert!(!folder.run(&["check", "a.effect"]).stdout.contains("no-script"));
    assert!(!folder.run(&["fix", "a.effect"]).stderr.contains("no-script"));
}

#[test]
fn the_window_adds_the_script_with_the_cure() {
    let folder = project("3.8.5", &source("", TURNED));
    let mut window = Window::open(&folder, Some(&folder.path("assets/a.effect")));
    window.choose("Edit", "Fix the effect…");
    assert!(window.shows("SpriteFx.ts") && !folder.path(SCRIPT).exists());
    window.click("Apply");
    assert!(folder.read("assets/a.effect").contains("fxReadImage") && folder.path(SCRIPT).exists());
}

fn remapping(place: &str, properties: &str) -> String {
    let top = "uniform Look { vec4 box; vec2 low; vec2 high; };
  float along (float at, float from, float to) { return (at - from) / (to - from); }";
    source(top, &format!("vec2 p = {place}; return texture(cc_spriteTexture, uv) * vec4(p, 1.0, 1.0) * tint;"))
        .replace("properties: {}", &format!("properties: {{ {properties} }}"))
}

#[test]
fn an_effect_whose_script_gives_it_a_rectangle_is_only_offered_the_cure() {
    let (whole, two) = ("box: { value: [0, 0, 1, 1] }", "low: { value: [0, 0] }, high: { value: [1, 1] }");
    for (place, properties, name, uniform) in [
        ("(uv - box.xy) / box.zw", whole, "box", "box"),
        ("vec2(along(uv.x, box.x, box.z), along(uv.y, box.y, box.w))", whole, "box", "box"),
        ("(uv - box.xy) / box.zw", "extent: { value: [1, 1], target: box.zw }", "extent", "box"),
        ("(uv - low) / (high - low)", two, "low", "low"),
        ("(uv - low) / high", two, "high", "high"),
    ] {
        let folder = project("3.8.5", &remapping(place, properties));
        folder.write("assets/other.ts", format!("const {name} = 1;"));
        let applied = outcome(&folder.path("assets/a.effect"), "atlas");
        assert_eq!((applied.changes.len(), applied.left.len()), (1, 1), "{place}: {:?}", applied.left);
        let Some(FixProblem::RectangleUniform { uniform: named }) = applied.left[0].problem() else {
            panic!("{place}")
        };
        assert!(named.contains(uniform));

        let script = folder.write("assets/frame.js", format!("material.setProperty('{name}', value);"));
        let offered = outcome(&folder.path("assets/a.effect"), "atlas");
        assert!(offered.changes.is_empty());
        assert_eq!(offered.offers[0].reason, Reason::ScriptSetsRectangle { uniform: uniform.into(), script });
    }
}

#[test]
fn a_centre_and_a_radius_are_no_rectangle() {
    let folder = project("3.8.5", &remapping("(uv - box.xy) / box.z", "box: { value: [0.5, 0.5, 0.4, 0] }"));
    folder.write("assets/move.ts", "material.setProperty('box', value);");
    let found = outcome(&folder.path("assets/a.effect"), "atlas");
    assert_eq!((found.changes.len(), &found.left[..]), (1, &[][..]));
}
