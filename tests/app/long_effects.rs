//! The short cuts that keep long effects quick change no verdict and no picture.

use std::path::Path;

use spritefx::check;
use spritefx::effect::LoadOptions;
use spritefx::source::Workspace;

use crate::support::{Folder, draw, effect, open};

const VALID: &str = "const int TURNS = 3;
const int TWICE = TURNS * 2;
struct Ring { float width; };
Ring ring;
float half_of (float x) { return x * 0.5; }
float sum (float x) { for (int i = 0; i < TWICE; i++) x += half_of(ring.width); return x; }
float last (float x) { return sum(x); }
vec4 shade () { return vec4(last(uv.x)); }";

fn errors(workspace: &Workspace, code: &str) -> Vec<String> {
    let files = workspace.files().with("a.effect", effect("", code));
    let found = check::verdict(Path::new("a.effect"), &LoadOptions::default(), &files);
    found.iter().filter(|fault| fault.is_error()).map(ToString::to_string).collect()
}

#[test]
fn a_function_that_passed_is_judged_again_when_anything_that_it_rests_on_changes() {
    let workspace = Workspace::default();
    assert_eq!(errors(&workspace, VALID), [""; 0]);
    for (old, new) in [
        ("const int TURNS", "const float TURNS"),
        ("const int TWICE", "int TWICE"),
        ("float width", "vec2 width"),
        ("Ring ring;", ""),
        ("half_of (float x) { return x", "half_of (vec2 x) { return x.x"),
        ("return sum(x);", "return sum(x)"),
        ("Ring ring;", "Ring ring"),
        ("return x * 0.5; }", "x += 1.0\nreturn x * 2; }"),
        ("float last", "float sum (float x) { return x; }\nfloat last"),
        ("return sum(x);", "return last(sum(x));"),
        ("float half_of (float x) { return x", "float last (float x);\nfloat half_of (float x) { return last(x)"),
        ("float half_of (float x) { return x * 0.5; }", "float half_of (float x);"),
    ] {
        let code = VALID.replacen(old, new, 1);
        let afresh = errors(&Workspace::default(), &code);
        assert!(!afresh.is_empty(), "{code}");
        assert_eq!(errors(&workspace, &code), afresh, "{code}");
        assert_eq!(errors(&workspace, &code), afresh, "the second time: {code}");
    }
    assert_eq!(errors(&workspace, &format!("float last (float x);\n{VALID}")), [""; 0]);
}

#[test]
fn hundreds_of_small_functions_are_folded_into_their_callers_and_draw_the_same() {
    let mut code = "float twice (float x) { return x * 2.0; }\nfloat link0 (float x) { return x; }\n".to_owned();
    let mut calls = String::new();
    for index in 1..=60 {
        code += &format!("float link{index} (float x) {{ x += 1.0; return link{}(x); }}\n", index - 1);
        code += &format!("void add{index} (inout float total) {{ float own; own += twice(0.5); total += own; }}\n");
        calls += &format!("add{index}(green);");
    }
    code += &format!(
        "vec4 shade () {{ float green = 0.0; for (int i = 0; i < 2; i++) {{ {calls} }}
          float blue = 40.0; float red = link60(blue); return vec4(red, green, blue, 255.0) / 255.0; }}"
    );
    let folder = Folder::new();
    let (_, loaded) = open(&folder.write("a.effect", effect("", &code)));
    assert_eq!(draw(&loaded).get_pixel(9, 9).0, [100, 120, 40, 255]);
    let (_, program) = &loaded.scene.as_ref().unwrap().programs[0];
    assert!(program.fragment.module.ir.functions.len() < 5);
}
