//! What a project's conversion may replace, and what it never touches.

use super::*;

const MATERIAL: &str = "new/assets/fx0/look0.mtl";

fn retune(folder: &Folder, level: f64) {
    material(folder, "fx0/look0.mtl", 1, &uuid(0), json!({"0": {"props": {"level": level}}}));
}

#[test]
fn a_second_run_renews_its_own_files_and_spares_edited_ones() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    convert(&folder);
    // As Creator and Git leave them.
    let imported = folder.read(&format!("{MATERIAL}.meta")).replace("false", "true");
    folder.write(&format!("{MATERIAL}.meta"), &imported);
    folder.write(MATERIAL, folder.read(MATERIAL).replace('\n', "\r\n"));
    retune(&folder, 0.75);
    assert_outcome(&convert(&folder), "fx0/look0.mtl", Outcome::Matches);
    assert_eq!(folder.read(&format!("{MATERIAL}.meta")), imported);

    let mine = folder.read(MATERIAL).replace("0.75", "0.751");
    folder.write(MATERIAL, &mine);
    assert!(says(&convert(&folder), "fx0/look0.mtl", &MigrationProblem::KeptEdit));
    retune(&folder, 0.25);
    for _ in 0..2 {
        let report = convert(&folder);
        assert_outcome(&report, "fx0/look0.mtl", Outcome::Failed);
        assert_eq!((report.in_the_way, folder.read(MATERIAL)), ([folder.path(MATERIAL)].into(), mine.clone()));
    }
    assert_eq!(folder.run(&["convert", "old", "-o", "new", "--force"]).status, 0);
    assert!(folder.read(MATERIAL).contains("0.25"));
}

#[test]
fn a_project_that_is_there_keeps_its_own_files() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    let mine = [
        ("new/package.json", r#"{"creator": {"version": "3.8.2"}}"#),
        ("new/assets/fx0/look0.effect", "// mine"),
        ("new/conversion.html", "mine"),
    ];
    for (name, text) in mine {
        folder.write(name, text);
    }
    let report = convert(&folder);
    assert!(report.page_fault.is_some() && !report.is_faithful());
    assert!(mine.iter().all(|(name, text)| folder.read(name) == *text));
    assert!(!folder.path("new/assets/fx0/look0.effect.meta").exists());
}

#[test]
fn a_file_whose_original_has_gone_is_named() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    convert(&folder);
    std::fs::remove_file(folder.path("old/assets/fx0/look0.mtl")).unwrap();
    assert!(says(&convert(&folder), "fx0/look0.mtl", &MigrationProblem::Leftover));
}

#[test]
fn neither_folder_may_lie_in_the_other() {
    let folder = Folder::new();
    let project = old_project::with_materials(&folder, 1);
    let outputs = ["old", "old/new", "old/assets/../new", "."].as_slice();
    #[cfg(unix)]
    let outputs = {
        std::os::unix::fs::symlink(&project, folder.path("link")).unwrap();
        [outputs, &["link/new"]].concat()
    };
    for output in outputs {
        let refusal = Migration::plan(&project, &folder.path(output), &Workspace::default()).err().expect(output);
        assert!(refusal.is(&MigrationProblem::Nested), "{output}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_to_the_original_and_a_broken_link_is_named() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    let text = effect_text("", PLAIN);
    folder.write("shared/a.effect", &text);
    folder.write("new/assets/.keep", "");
    symlink(folder.path("shared"), folder.path("old/assets/shared")).unwrap();
    symlink(folder.path("shared"), folder.path("new/assets/shared")).unwrap();
    symlink(folder.path("old/assets/fx0"), folder.path("new/assets/fx0")).unwrap();
    symlink(folder.path("nowhere"), folder.path("old/assets/lost.effect")).unwrap();
    let before = folder.read("old/assets/fx0/look0.mtl");
    let report = plan(&folder).run(Ok(gpu()), &options(Consent::Force), &Progress::default()).unwrap();
    for name in ["shared/a.effect", "fx0/look0.mtl"] {
        assert!(says(&report, name, &MigrationProblem::LinkedToOriginal), "{name}");
    }
    assert_outcome(&report, "lost.effect", Outcome::Failed);
    assert_eq!((folder.read("shared/a.effect"), folder.read("old/assets/fx0/look0.mtl")), (text, before));
}

#[test]
fn a_stopped_run_writes_no_more() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    let progress = Progress::default();
    progress.cancel();
    assert!(plan(&folder).run(Ok(gpu()), &options(Consent::Renew), &progress).is_err());
    assert!(!folder.path(MATERIAL).exists() && !folder.path("new/conversion.html").exists());
}
