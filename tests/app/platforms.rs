//! What differs between Windows, macOS and Linux, as far as each can be tried on the others.

use egui::OutputCommand;
use serde_json::{Value, json};

use crate::driver::Window;
use crate::support::{self, Folder, effect, gpu};

#[test]
fn a_preset_cannot_make_us_contact_another_computer_and_keeps_its_link() {
    let folder = Folder::new();
    let preset = json!({ "version": 1, "effect": "builtin:grey", "stage": { "sprite": "//localhost/share/a.png" } });
    let (document, loaded) = support::open(&folder.write("a.json", preset.to_string()));
    assert!(loaded.faults[0].to_string().contains("another computer"), "{}", loaded.faults[0]);
    let saved: Value = serde_json::from_str(&document.preset.to_json(&folder.path("b.json"))).unwrap();
    assert_eq!(saved["stage"], preset["stage"]);
}

#[test]
fn a_large_frame_with_loops_is_whole_and_an_endless_one_is_caught() {
    let folder = Folder::new();
    let picture = |body: &str| {
        let (_, mut loaded) =
            support::open(&folder.write("a.effect", effect("", &format!("vec4 shade () {{ {body} }}"))));
        assert!(loaded.controls.properties.is_empty(), "the budget is none of the author's uniforms");
        loaded.request.preset.stage.size = Some([256, 500]);
        gpu().picture(&loaded.shot(0.0).unwrap()).map(|picture| picture.pixels)
    };
    let looped = picture("vec4 c = vec4(0); for (int i = 0; i < 2; i++) c += vec4(uv, 0.0, 0.5) * 0.5; return c;");
    assert!(looped.unwrap() == picture("return vec4(uv, 0.0, 0.5);").unwrap());
    let endless = picture("float x = 0.0; while (uv.x < 0.01 && abs(uv.y - 0.5) < 0.01) x += 1.0; return vec4(x);");
    assert!(endless.unwrap_err().is(&spritefx::render::RenderProblem::EndlessLoop));
}

#[test]
fn help_copies_the_system_information() {
    let mut window = Window::open(&Folder::new(), None);
    window.click("Help");
    window.widget("Copy system information").click();
    let mut copied = String::new();
    window.wait_for("the clipboard", |window| {
        for command in &window.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                copied.clone_from(text);
            }
        }
        !copied.is_empty()
    });
    assert!(copied.contains(env!("CARGO_PKG_VERSION")) && copied.contains(&gpu().adapter.get_info().name), "{copied}");
}

#[cfg(not(target_os = "macos"))]
#[test]
fn the_back_end_is_chosen_in_preferences_and_remembered() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.choose("Edit", "Preferences…");
    window.choose("Graphics", "OpenGL");
    window.harness.state_mut().save_settings();
    assert_eq!(serde_json::from_str::<Value>(&folder.read("home/settings.json")).unwrap()["graphics"], "gl");
}

#[test]
fn the_mac_application_takes_every_kind_of_file_that_opens() {
    let info = plist::Value::from_file(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/Info.plist")).unwrap();
    let kinds = info.as_dictionary().unwrap()["CFBundleDocumentTypes"].as_array().unwrap();
    let listed = kinds.iter().filter_map(|kind| kind.as_dictionary()?.get("CFBundleTypeExtensions")?.as_array());
    let listed: Vec<&str> = listed.flatten().filter_map(plist::Value::as_string).collect();
    let ours = ["effect", "mtl", "json", "js", "ts", "plist"];
    for extension in
        ours.iter().chain(&spritefx::stage::Image::EXTENSIONS).chain(&spritefx::effect::shadertoy::EXTENSIONS)
    {
        assert!(listed.contains(extension), "{extension}");
    }
}

#[test]
fn an_extension_that_windows_adds_to_a_typed_one_is_dropped() {
    let folder = Folder::new();
    let mut window =
        Window::open(&folder, Some(&folder.write("a.effect", effect("", "vec4 shade () { return vec4(1); }"))));
    window.will_pick(&folder.path("首领.mtl.json"));
    window.choose("File", "Save as preset or material…");
    assert!(folder.read("首领.mtl").contains("cc.Material") && !folder.path("首领.mtl.json").exists());
}

#[test]
fn a_save_warns_of_a_link_to_another_computer() {
    let folder = Folder::new();
    folder.write(
        "a.json",
        r#"{ "version": 1, "effect": "builtin:grey", "properties": { "gone": "//localhost/share/a.png" } }"#,
    );
    let run = folder.run(&["export", "a.json", "-o", "b.json"]);
    assert!(run.status == 0 && run.stderr.contains("will not be followed"), "{}", run.stderr);
}
