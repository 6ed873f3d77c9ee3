//! `spritefx new` and File > New effect.

use serde_json::Value;

use crate::driver::Window;
use crate::support::Folder;

/// The messages of the errors and warnings.
fn problems(folder: &Folder, path: &str) -> Vec<String> {
    let run = folder.run(&["check", path, "--runtime", "--format", "json"]);
    let rows = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows: Vec<Value> = rows.collect();
    assert!(rows.iter().any(|row| row["code"] == "cost"), "it was not drawn: {}{}", run.stdout, run.stderr);
    rows.iter().filter(|row| row["severity"] != "note").map(|row| row["message"].to_string()).collect()
}

#[test]
fn a_new_effect_is_quiet_and_is_never_replaced_unasked() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "我的.effect"]).status, 0);
    assert_eq!(problems(&folder, "我的.effect"), [""; 0]);
    folder.write("我的.effect", "mine");
    assert_eq!((folder.run(&["new", "我的.effect"]).status, folder.read("我的.effect")), (1, "mine".into()));
    assert_eq!(folder.run(&["new", "我的.effect", "--force", "--dialect", "2.x"]).status, 0);
    assert!(folder.read("我的.effect").contains("a_uv0"));
    assert_eq!(folder.run(&["new", "notes.txt"]).status, 2);
}

#[test]
fn it_suits_its_project_and_brings_the_script_where_that_runs() {
    for (project_file, settings, name, has_script) in [
        ("package.json", r#"{ "creator": { "version": "3.8.5" } }"#, "<builtin/uniforms/cc-global>", true),
        ("package.json", r#"{ "creator": { "version": "3.4.2" } }"#, "<cc-global>", false),
        ("project.json", r#"{ "version": "2.4.15" }"#, "a_uv0", true),
        ("project.json", r#"{ "version": "2.3.4" }"#, "a_uv0", false),
    ] {
        let folder = Folder::new();
        folder.write(project_file, settings);
        folder.write("assets/notes.txt", "");
        assert_eq!(folder.run(&["new", "assets/a.effect"]).status, 0, "{settings}");
        assert!(folder.read("assets/a.effect").contains(name), "{settings}");
        assert_eq!(folder.path("assets/SpriteFx.ts").exists(), has_script, "{settings}");
        assert_eq!(problems(&folder, "assets/a.effect"), [""; 0], "{settings}");
    }
}

#[test]
fn the_window_writes_one_and_opens_it() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.will_pick(&folder.path("glow"));
    window.choose("File", "New effect…");
    assert_eq!(window.session().document.path(), folder.path("glow.effect"));
    assert!(window.session().preview.faults().is_empty() && window.shows("amount"));
}
