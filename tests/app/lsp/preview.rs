//! The preview that follows an editor's unsaved text.

use std::io::Write;

use serde_json::json;
use spritefx::document::Overrides;
use spritefx::live::EditorMessage;
use spritefx::ui::Launch;

use super::{Desk, EFFECT, in_process};
use crate::driver::Window;
use crate::support::{Folder, effect};

fn open_preview(desk: &mut Desk, uri: &str) -> Result<(), String> {
    let command = json!({ "command": "spritefx.preview", "arguments": [uri] });
    desk.editor.ask("workspace/executeCommand", command).map(drop).map_err(|refusal| refusal.message)
}

#[cfg(unix)]
#[test]
fn one_window_is_started_on_the_effect_of_a_chunk_and_hears_of_every_change() {
    use super::client::path_of;

    let mut desk = Desk::with(|folder| {
        let window = folder.write("window", "#!/bin/sh\ncd \"${0%/*}\"\necho \"$@\" >>started\nexec cat >heard\n");
        std::fs::set_permissions(&window, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.path("heard")).status().unwrap().success());
        in_process(folder, "en", window)
    });
    let (effect, chunk) = (path_of(&desk.effect), desk.chunk.clone());
    desk.editor.write(&chunk, "// 一");
    open_preview(&mut desk, &chunk).unwrap();
    let heard = std::io::BufReader::new(std::fs::File::open(desk.folder.path("heard")).unwrap());
    desk.editor.write(&chunk, "// 二");
    open_preview(&mut desk, &chunk).unwrap();
    desk.editor.close(&chunk);
    let text = |text: Option<&str>| EditorMessage::Text { path: path_of(&chunk), text: text.map(Into::into) };
    let heard: Vec<EditorMessage> =
        serde_json::Deserializer::from_reader(heard).into_iter().take(4).flatten().collect();
    assert_eq!(heard, [text(Some("// 一")), text(Some("// 二")), EditorMessage::Open(effect.clone()), text(None)]);
    assert_eq!(desk.folder.read("started"), format!("{} --follow-editor\n", effect.display()));
}

#[test]
fn a_preview_that_cannot_start_says_why() {
    let mut desk = Desk::with(|folder| in_process(folder, "en", folder.path("gone")));
    let (effect, lone) = (desk.effect.clone(), super::uri(&desk.folder.path("lone.chunk")));
    desk.editor.write(&effect, EFFECT);
    desk.editor.write(&lone, "");
    assert!(open_preview(&mut desk, &effect).unwrap_err().contains("could not be started"));
    assert!(open_preview(&mut desk, &lone).unwrap_err().contains("nothing to preview"));
}

#[test]
fn the_window_shows_unsaved_text_until_the_editor_leaves() {
    let folder = Folder::new();
    let with = |name: &str| {
        let code = format!("uniform Knobs {{ float {name}; }};\nvec4 shade () {{ return vec4({name}); }}");
        effect(&format!("{name}: {{ value: 0.5 }}"), &code)
    };
    let path = folder.write("a.effect", with("onDisk"));
    folder.write("home/settings.json", r#"{ "language": "english" }"#);
    let (input, mut editor) = std::io::pipe().unwrap();
    let mut launch = Launch::new(Some(&path), Overrides::default(), folder.path("home"));
    launch.editor = Some(Box::new(input));
    let mut window = Window::launch(launch);
    assert!(window.shows("onDisk"));
    writeln!(editor, "{}", json!(EditorMessage::Text { path, text: Some(with("justTyped")) })).unwrap();
    window.wait_for("the unsaved text", |window| window.shows("justTyped"));
    drop(editor);
    window.wait_for("the saved text", |window| window.shows("onDisk"));
}
