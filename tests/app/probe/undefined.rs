//! Undefined results are reported when they reach the picture, at the code that made them.

use std::sync::Arc;

use spritefx::trace::{Code, Detector, Marks};

use super::load;
use crate::support::{Folder, effect, gpu};

fn search(top: &str, body: &str) -> Marks {
    let loaded = load(&format!(
        "{top}\nvec4 shade () {{ vec2 p = floor(uv * 4.0) - 2.0; float k = 1.0;\n{body}\nreturn vec4(vec3(0.1 + k * 0.5), 1.0); }}"
    ));
    let shot = loaded.shot(0.0).unwrap();
    Detector::new(Arc::new(Code::of(shot.scene))).unwrap().search(gpu(), &shot).unwrap()
}

fn blamed(top: &str, body: &str) -> Vec<String> {
    search(top, body).found.iter().map(|found| found.span.as_ref().unwrap().text().to_owned()).collect()
}

#[test]
fn each_operation_is_blamed_for_its_own_bad_arguments() {
    let guilty = [
        "sqrt(p.x)",
        "pow(p.x, 2.0)",
        "log(p.x)",
        "inversesqrt(p.x)",
        "asin(p.x)",
        "acos(p.x)",
        "atan(p.y, p.x)",
        "normalize(p)",
        "p / p.x",
        "mod(0.5, p.x)",
        "smoothstep(1.0, -2.0, p.x)",
        "clamp(0.0, 1.0, p.x)",
        "0.0 / 0.0",
    ];
    // Each has a strip of the picture to itself.
    let strips: String = (guilty.iter().enumerate())
        .map(|(strip, code)| format!("if (int(gl_FragCoord.y) % 13 == {strip}) k = vec2({code}).x;\n"))
        .collect();
    assert_eq!(blamed("", &strips), guilty);
}

#[test]
fn an_integer_division_by_zero_is_blamed_unless_it_is_tested_for() {
    let guilty = ["4 / n", "5 % n", "ivec2(4, 5) / n", "4u / uint(n)", "5u % uint(n)", "m /= n", "m %= n"];
    let start = "int n = int(abs(p.x)); int m = 5;\n";
    let strips: String = (guilty.iter().enumerate())
        .map(|(strip, code)| format!("if (int(gl_FragCoord.y) % 7 == {strip}) k = vec2({code}).x;\n"))
        .collect();
    assert_eq!(blamed("", &format!("{start}{strips}")), guilty);
    assert_eq!(blamed("", &format!("{start}k = float(n == 0 ? 0 : 1 / n) + float(m / (n + 9));")), [""; 0]);
}

#[test]
fn what_never_reaches_the_picture_is_not_reported() {
    let innocent = "float root = sqrt(p.x); k = p.x > 0.0 ? root : 0.0;
        k += clamp(0.1 / p.x, 0.0, 0.2) + smoothstep(0.5, 0.5, p.x) * 0.1 + pow(abs(p.x), 2.0) * 0.01;
        float late; if (p.y > 0.0) late = 0.2; if (p.y > 0.5) k += late;
        k += 1.0 / (1.0 + exp(p.x * 500.0));
        if (p.y < -1.5) return vec4(log(p.y), 0.0, 0.0, 0.0);";
    assert_eq!(blamed("", innocent), [""; 0]);
}

#[test]
fn whatever_is_read_before_it_is_written_is_named() {
    let top = "float shared; struct Pair { float a; float b; };
        void add (out float sum) { sum += 0.1; }
        float partly (float x) { if (x > 0.0) return 0.1; }";
    let body = "float local; Pair pair; pair.a = 0.0; add(k); k += local + pair.b + shared + partly(p.x);";
    let mut names = blamed(top, body);
    names.sort();
    assert_eq!(names, ["local", "pair", "partly", "shared", "sum"]);
}

#[test]
fn an_infinity_counts_whether_it_comes_from_a_constant_or_from_overflow() {
    assert_eq!(blamed("const float FAR = 1.0 / 0.0; const float FARTHER = FAR + 1.0;", "k = FARTHER;"), ["1.0 / 0.0"]);
    assert_eq!(blamed("", "float big = exp(p.x * 500.0);\nk = big - big * 0.5;"), ["exp(p.x * 500.0)"]);
}

#[test]
fn the_marks_are_the_pixels_that_depend_on_it() {
    let marks = search("", "k /= p.x; k = fract(k);");
    assert_eq!([49, 50, 74, 75].map(|x| marks.pixels.get_pixel(x, 9)[0]), [0, 1, 1, 0]);
}

#[test]
fn the_check_gives_the_line_in_both_languages() {
    let folder = Folder::new();
    folder.write("a.effect", effect("", "vec4 shade () {\n  float k = sqrt(uv.x - 0.5);\n  return vec4(k);\n}"));
    for (language, words) in [("en", "root of a negative"), ("zh-CN", "对负数开方")] {
        let run = folder.run(&["check", "a.effect", "--runtime", "--lang", language]);
        assert!(
            ["[undefined]", "a.effect:22:13", words].iter().all(|part| run.stdout.contains(part)),
            "{}",
            run.stdout
        );
    }
}
