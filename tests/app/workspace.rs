//! Unsaved text is what gets loaded and checked.

use spritefx::check;
use spritefx::document::Document;
use spritefx::effect::LoadOptions;
use spritefx::source::Workspace;

use crate::support::{Folder, draw, effect};

fn shade(color: &str) -> String {
    format!("vec4 shade () {{ return vec4({color}); }}\n")
}

#[test]
fn unsaved_text_of_an_effect_and_of_a_chunk_is_loaded_until_it_is_cleared() {
    let (folder, workspace) = (Folder::new(), Workspace::default());
    let chunk = folder.write("tone.chunk", shade("1, 0, 0, 1"));
    let path = folder.write("a.effect", effect("", "#include \"./tone\""));
    let color = || draw(&Document::of_effect(&path).load(&workspace)).get_pixel(4, 4).0;
    workspace.set_unsaved(&chunk, &shade("0, 1, 0, 1"));
    assert_eq!(color(), [0, 255, 0, 255]);
    workspace.set_unsaved(&folder.path("never-saved.chunk"), &shade("0, 0, 1, 1"));
    workspace.set_unsaved(&path, &effect("", "#include \"./never-saved\""));
    assert_eq!(color(), [0, 0, 255, 255]);
    workspace.clear_unsaved(&path);
    workspace.clear_unsaved(&chunk);
    assert_eq!(color(), [255, 0, 0, 255]);
}

#[test]
fn unsaved_text_of_an_effect_and_of_a_chunk_is_checked() {
    let (folder, workspace) = (Folder::new(), Workspace::default());
    let chunk = folder.write("tone.chunk", shade("1.0"));
    let path = folder.write("a.effect", effect("", "#include \"./tone\""));
    let errors = || {
        let found = check::verdict(&path, &LoadOptions::default(), &workspace.files());
        let spans = found.iter().filter(|fault| fault.is_error()).map(|fault| fault.span.clone().unwrap());
        spans.map(|span| (span.file.path.clone(), span.text().to_owned())).collect::<Vec<_>>()
    };
    assert_eq!(errors(), []);
    workspace.set_unsaved(&chunk, &shade("in_chunk"));
    assert_eq!(errors(), [(chunk, "in_chunk".into())]);
    workspace.set_unsaved(&path, &effect("", &shade("in_effect")));
    assert_eq!(errors(), [(path.clone(), "in_effect".into())]);
}
