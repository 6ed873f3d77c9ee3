//! The mechanical cures, and the command.

use spritefx::document::Document;
use spritefx::fix::{self, FixProblem, Wanted};
use spritefx::source::Workspace;
use spritefx::source::save::{self, Comment, Consent, Kind};

use super::source;
use crate::support::Folder;

/// Mistakes that hide each other, two of them on one line, and the same effect without them.
fn wrong_and_right() -> [String; 2] {
    [
        (
            "float gain; vec4 glow;",
            "float a = 1; float b = 2; // 两个\n    vec4 c = glow\n    return (c + gain + a) * b * tnit;",
        ),
        (
            "vec4 glow; float gain;",
            "float a = 1.0; float b = 2.0; // 两个\n    vec4 c = glow;\n    return (c + gain + a) * b * tint;",
        ),
    ]
    .map(|(members, body)| source(&format!("uniform Look {{ {members} }};"), body))
}

#[test]
fn every_mechanical_cure_is_applied_and_the_file_keeps_its_form() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n").trim_end()).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let [wrong, right] = wrong_and_right();
    for form in forms {
        let folder = Folder::new();
        let path = folder.write("特效/a.effect", form(&wrong));
        for summary in ["Files changed: 1", "Cures applied: 0"] {
            let run = folder.run(&["fix", "."]);
            assert!(run.status == 0 && run.stdout.contains(summary), "{}{}", run.stdout, run.stderr);
            assert!(std::fs::read(&path).unwrap() == form(&right), "{}", folder.read("特效/a.effect"));
        }
    }
}

#[test]
fn a_dry_run_prints_one_diff_for_a_file_and_writes_nothing() {
    let (folder, [wrong, _]) = (Folder::new(), wrong_and_right());
    folder.write("a.effect", &wrong);
    folder.write("p.json", r#"{ "version": 1, "effect": "a.effect" }"#);
    let run = folder.run(&["fix", "p.json", "a.effect", "--dry-run"]);
    assert!(run.stdout.starts_with("--- a.effect\n+++ a.effect\n@@"), "{}", run.stdout);
    assert_eq!(run.stdout.matches("\n+    float a = 1.0; float b = 2.0; // 两个\n").count(), 1);
    assert_eq!((run.status, folder.read("a.effect")), (0, wrong));
}

#[test]
fn only_the_named_code_is_cured() {
    let (folder, [wrong, _]) = (Folder::new(), wrong_and_right());
    folder.write("a.effect", &wrong);
    assert_eq!(folder.run(&["fix", "a.effect", "--only", "efx2205"]).status, 0);
    assert_eq!(folder.read("a.effect"), wrong.replace("float gain; vec4 glow;", "vec4 glow; float gain;"));
    assert_eq!(folder.run(&["fix", "a.effect", "--only", "atlus"]).status, 2);
    assert_eq!(folder.run(&["fix", "missing.effect", "--only", "EFX2205"]).status, 1);
}

#[test]
fn an_error_with_no_cure_is_reported_and_fails_the_command() {
    let folder = Folder::new();
    folder.write("a.effect", source("", "float a = 1;\n    return nowhere(a);"));
    let run = folder.run(&["fix", "a.effect", "missing.effect"]);
    assert!(
        run.status == 1 && run.stderr.contains("nowhere") && run.stderr.contains("missing.effect"),
        "{}",
        run.stderr
    );
    assert!(folder.read("a.effect").contains("float a = 1.0;"));
}

#[test]
fn a_file_in_another_encoding_and_a_built_in_effect_are_not_touched() {
    let folder = Folder::new();
    let bytes = [b"// \xd1\xd5\xc9\xab\n", wrong_and_right()[0].as_bytes()].concat();
    let path = folder.write("a.effect", &bytes);
    assert_eq!((folder.run(&["fix", "a.effect"]).status, std::fs::read(path).unwrap()), (1, bytes));
    let run = folder.run(&["fix", "builtin:sprite"]);
    assert!(run.status == 0 && run.stderr.contains("never changed"), "{}", run.stderr);
}

#[test]
fn with_no_device_only_what_check_proves_is_cured() {
    let (folder, workspace) = (Folder::new(), Workspace::default());
    let text = source("", "return texture(cc_spriteTexture, uv * 2);");
    let request = Document::open(&folder.write("a.effect", &text), &workspace).unwrap().request();
    let outcome = fix::cures(&request, &workspace, &Wanted { runtime: true, only: Vec::new() }, None);
    assert_eq!(outcome.changes[0].after, text.replace("uv * 2", "uv * 2.0"));
    assert!(outcome.left[0].is(&FixProblem::NoDevice));

    folder.write("a.effect", text + "// edited meanwhile\n");
    assert!(fix::save(&outcome.changes).is_err() && folder.read("a.effect").ends_with("meanwhile\n"));
}

#[test]
fn a_code_that_does_not_exist_is_refused_and_each_one_in_the_manual_is_taken() {
    let folder = Folder::new();
    folder.write("a.effect", &wrong_and_right()[1]);
    for code in ["nonsense", "EFX9999", "atlas,nonsense"] {
        let run = folder.run(&["fix", "a.effect", "--only", code]);
        assert!(run.status == 2 && run.stderr.contains("there is no code"), "{}", run.stderr);
    }
    let (mut codes, mut is_table_of_codes) = (Vec::new(), false);
    for line in include_str!("../../../docs/check.md").lines() {
        match line.split('|').nth(1).map(str::trim) {
            Some("Code") => is_table_of_codes = true,
            Some("---") => {}
            Some(cell) if is_table_of_codes => codes.extend(cell.split(", ").map(|code| code.trim_matches('`'))),
            _ => is_table_of_codes = false,
        }
    }
    assert!(codes.contains(&"no-script") && codes.contains(&"EFX3101"));
    let run = folder.run(&["fix", "a.effect", "--only", &codes.join(",")]);
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[test]
fn a_merged_stack_is_passed_over_until_it_is_edited_and_other_generated_effects_are_cured() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["export", "builtin:enemy", "-o", "a.effect"]).status, 0);
    let merged = folder.read("a.effect");
    let run = folder.run(&["fix", "a.effect", "--runtime"]);
    assert!(run.status == 0 && run.stderr.contains("fix the stack's preset"), "{}", run.stderr);
    assert_eq!(folder.read("a.effect"), merged);
    folder.write("a.effect", merged + "// mine\n");
    assert!(!folder.run(&["fix", "a.effect"]).stderr.contains("stack's preset"));

    let generated = Kind::Generated(Comment::Slashes);
    save::write(&folder.path("b.effect"), generated, wrong_and_right()[0].as_bytes(), &Consent::NONE).unwrap();
    assert!(folder.run(&["fix", "b.effect"]).stdout.contains("Files changed: 1"));
}
