//! Each rewrite for WebGL 1, by the picture before it and the pictures after it on either WebGL.

use std::path::Path;

use spritefx::fix::{self, Outcome, Wanted};
use spritefx::source::{Diagnostic, Workspace};
use spritefx::{check, lower};

use crate::convert::assert_has;
use crate::support::{self, Folder, compare, gpu};

/// `body` sets `c` from the whole numbers `x` and `y`, which run from 0 to 15.
fn effect(top: &str, body: &str) -> String {
    let start = "int x = int(uv.x * 16.0), y = int(uv.y * 16.0);\n    vec3 c = vec3(0.0);";
    support::effect(
        "",
        &format!("  {top}\n  vec4 shade () {{\n    {start}\n    {body}\n    return vec4(c, 1.0);\n  }}"),
    )
}

fn errors(path: &Path) -> Vec<String> {
    let found = check::verdict(path, &Default::default(), &Workspace::default().files());
    found.iter().filter(|fault| fault.is_error()).map(|fault| fault.render(false)).collect()
}

fn cures(path: &Path) -> Outcome {
    fix::cures(&support::open(path).0.request(), &Workspace::default(), &Wanted::default(), Some(gpu()))
}

fn picture(path: &Path) -> image::RgbaImage {
    let mut document = support::open(path).0;
    document.preset.stage.size = Some([32, 32]);
    support::draw(&document.load(&Workspace::default()))
}

/// Returns the new text.
#[track_caller]
fn lowered(top: &str, body: &str) -> String {
    let folder = Folder::new();
    let old = folder.write("old.effect", effect(top, body));
    assert!(!errors(&old).is_empty(), "WebGL 1 has this already");
    let (before, outcome) = (picture(&old), cures(&old));
    assert!(before.pixels().any(|pixel| pixel != before.get_pixel(0, 0)), "a blank picture proves nothing");
    let left: Vec<_> = outcome.left.iter().map(|fault| fault.render(false)).collect();
    let text = outcome.changes.first().unwrap_or_else(|| panic!("{}", left.concat())).after.clone();
    let new = folder.write("new.effect", &text);
    assert!(errors(&new).is_empty(), "{}\n{}\n{text}", errors(&new).concat(), left.concat());
    assert!(cures(&new).changes.is_empty(), "a second run changes nothing");
    for version in [Some(text.clone()), lower::as_on_webgl1(&text)].into_iter().flatten() {
        compare(&picture(&folder.write("new.effect", &version)), &before)
            .unwrap_or_else(|why| panic!("{why}\n{version}"));
    }
    text
}

#[test]
fn integer_arithmetic() {
    let text = lowered(
        "",
        "c = vec3(x % 5, min(x, y) + abs(x - 8), clamp(y, 2, 9) * sign(x - 3) + max(x % (y % 3 + 1), 1)) / 16.0;",
    );
    assert_has(&text, &["vec3(intRemainder(x, 5), intMin(x, y) + intAbs(x - 8),"]);
    lowered(
        "const int N = max(7 % 4, 2);",
        "ivec2 p = ivec2(x % 7, y); p %= N; c.xy = vec2(min(p, ivec2(1, 2))) / 2.0;",
    );
}

#[test]
fn remainders_below_zero_and_past_what_a_float_holds() {
    lowered("", "c.xy = vec2((x - 8) % 3 + 2, (y + 16777217) % 2) / 4.0;");
}

#[test]
fn an_overload_of_a_built_in_function_is_renamed() {
    let top = "float cross (vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }";
    let text = lowered(top, "c = cross(vec3(uv, x % 2), vec3(0, 0, 1)) + cross(uv, vec2(0.5));");
    assert_has(&text, &["float myCross (", "c = cross(vec3", "+ myCross(uv"]);
}

#[test]
fn bit_operators() {
    let hash = "int n = x + y * 57; n = (n << 13) ^ n; n = n * (n * n * 15731 + 789221) + 1376312589;";
    lowered(
        "",
        &format!("{hash} c = vec3(float(n & 0x7fffffff) / 2147483648.0, float(n >> 16 & 255) / 255.0, -(n >> 31));"),
    );
    lowered(
        "",
        "c = vec3((x & y) + ((x - 8) & 3), (x | y) - (~x ^ y) / 4, (x << 2 >> y / 4) + ((x - 8) >> 1)) / 24.0;",
    );
    lowered("const int MASK = (1 << 3) - 1;", "x &= MASK; x <<= 1; c.xy = vec2(ivec2(x, y) ^ 5) / 16.0;");
}

#[test]
fn a_loop_with_a_constant_bound_keeps_it() {
    let text = lowered("", "for (int i = 0; i < 8 && c.x < uv.x; i++) c.x += 0.1;");
    assert_has(&text, &["for (int i = 0; i < 8; i++) {\n      if (!(c.x < uv.x)) break;\n      c.x += 0.1;\n    }"]);
}

#[test]
fn loops_with_no_constant_bound() {
    assert_has(
        &lowered("", "for (int i = 0; i < x; i++) c.x += 0.05;"),
        &["i < MAX_LOOP_TURNS; i++", "if (i >= x) break;"],
    );
    lowered("", "while (c.x < uv.x) { c.x += 0.1; int k = y; while (k-- > 9) c.y += 0.02; }");
    lowered("", "do { c.x += 0.1; if (y > 8) continue; c.y += 0.1; } while (c.x < uv.x);");
    lowered("", "for (int i = x, k = 0; i > 0; i /= 2, k++) { if (k == 1) continue; c += 0.2; }");
    lowered("", "for (float i = 0.0; i++ < 9.0;) if (uv.y > 0.5) for (; x > 3; x -= 3) c.x += 0.2; else c.y += 0.1;");
    lowered("", "for (int i = 0; i < 9; i++) { c.x += 0.1; i += x / 4; }");
}

#[test]
fn switches() {
    let plain = "switch (x) {\n      case 1: c.x = 1.0; break; // red\n      default: c.z = 1.0; break;\n      case 2: case 3: c.y = 1.0;\n    }";
    assert_has(&lowered("", plain), &["if (x == 1) {", "// red", "} else if (x == 2 || x == 3) {"]);
    lowered(
        "",
        "switch (x / 2) { case 0: c.x = 1.0; case 1: c.y = 1.0; if (y > 7) break; default: c.z += 0.5; case 4: c.z += 0.3; }",
    );
    lowered(
        "",
        "for (int i = 0; i < 4; i++) { switch (x + i) { case 5: continue; case 7: c.x += 0.5; case 8: c.y += 0.4; } c.z += 0.2; }",
    );
}

#[test]
fn array_values() {
    lowered("const float W[3] = float[3](0.2, 0.5, 0.9);", "for (int i = 0; i < W.length(); i++) c[i] = W[i] * uv.x;");
    lowered("", "vec2[] a = vec2[](uv, uv.yx), b = a; b[0].x = 0.5; c = vec3(b[0], a[0].x);");
    lowered("float sum (float[2] pair) { return pair[0] + pair[1]; }", "c.x = sum(float[2](uv.x, 0.1));");
}

#[test]
fn variable_indices() {
    lowered("", "float w[4]; for (int i = 0; i < 4; i++) w[i] = float(i) / 4.0; w[y / 4] += 0.2; c[x / 6] = w[x / 4];");
    let top = "struct Spot { vec2 at; float level; };";
    lowered(
        top,
        "Spot spots[2]; spots[0] = Spot(uv, 0.2); spots[1] = Spot(uv.yx, 0.9); c = vec3(spots[x / 8].at, mat2(0.1, 0.4, 0.7, 1.0)[x / 8][y / 8]);",
    );
}

#[test]
fn newer_functions() {
    lowered(
        "",
        "vec2 p = uv * 6.0 - 3.0; c = vec3(round(p).x + round(float(x) * 0.5) / 4.0, trunc(p.y), roundEven(p.y)) / 8.0 + 0.4;",
    );
    lowered(
        "",
        "vec2 p = uv * 4.0 - 2.0; c = vec3(tanh(p * 50.0).x + tanh(p.y), sinh(p.x) / cosh(p.y), asinh(p.x) + acosh(p.y + 3.0) + atanh(uv.x)) / 6.0 + 0.4;",
    );
    lowered(
        "",
        "float whole; c.x = modf(uv.x * 3.0, whole); c.yz = mix(uv, vec2(whole / 3.0), lessThan(uv, uv.yx)) + float(isnan(uv.x) || isinf(uv.y));",
    );
}

#[test]
fn matrix_functions() {
    lowered(
        "",
        "mat2x2 m = mat2(2.0, uv.x, 0.3, 1.5); c = vec3(inverse(m) * uv + transpose(outerProduct(uv, vec2(0.1, 0.4)))[0], determinant(m) / 4.0);",
    );
    lowered("", "c = inverse(mat3(2.0, uv.x, 0.3, 0.1, 1.5, uv.y, -0.4, 0.2, 1.0)) * vec3(1.0);");
    let matrix = "mat4 m = mat4(2.0, uv.x, 0.3, 0.2, 0.1, 1.5, uv.y, -0.3, -0.4, 0.2, 1.0, 0.5, 0.6, -0.2, 0.1, 1.8);";
    lowered(
        "",
        &format!("{matrix} vec4 v = inverse(m) * vec4(1.0); c = vec3(v.xy + v.zw, determinant(m) / 4.0) * 0.6;"),
    );
}

#[test]
fn reads_by_texel() {
    let top = "#include <builtin/internal/sprite-texture>";
    let text =
        lowered(top, "c = texelFetch(cc_spriteTexture, textureSize(cc_spriteTexture, 0) * ivec2(x, y) / 16, 0).rgb;");
    assert_has(&text, &["spriteTextureSize: { value: ["]);
    lowered(
        top,
        "c = textureOffset(cc_spriteTexture, uv, ivec2(5, -3)).rgb * textureLod(cc_spriteTexture, uv, 0.0).a;",
    );
}

#[test]
fn code_in_macros() {
    let text = lowered("#define WRAP(n) ((n) % 4)", "c.xy = vec2(WRAP(x), WRAP(y + 1)) / 4.0;");
    assert_has(&text, &["#define WRAP(n) (intRemainder(", "WRAP(y + 1)"]);
    lowered("#define LEAST(a, b) min(a, b)", "c.xy = vec2(float(LEAST(x, 6)) / 8.0, LEAST(uv.y, 0.5f));");
    lowered("#define REPEAT(n) for (int i = 0; i < n; i++)", "REPEAT(x) c.x += 0.05; REPEAT(3) c.y += 0.2;");
}

#[test]
fn code_under_either_setting_of_a_switch() {
    let text = lowered("", "#if COARSE\n    c.x = float(x % 2);\n    #else\n    c.x = float(x % 7) / 7.0;\n    #endif");
    assert_has(&text, &["intRemainder(x, 2)", "intRemainder(x, 7)"]);
}

#[test]
fn a_slip_is_cured_before_the_rest_is_lowered() {
    let folder = Folder::new();
    let outcome =
        cures(&folder.write("a.effect", effect("", "float k = max(0.0, 1); c.x = k * float(min(x, 5)) / 5.0;")));
    assert_has(&outcome.changes[0].after, &["max(0.0, 1.0)", "intMin(x, 5)"]);
}

#[test]
fn what_has_no_equal_is_named_and_guarded_only_on_request() {
    let folder = Folder::new();
    let text =
        effect("uint hash (uint v) { return v * 1664525u; }", "c.x = float(hash(uint(x * 999))) / 4294967295.0;");
    let path = folder.write("a.effect", &text);
    assert_has(&errors(&path)[0], &["WebGL 1 has no \"uint\""]);
    let (before, outcome) = (picture(&path), cures(&path));
    let causes: Vec<_> = outcome.left.iter().filter(|fault| fault.is_error()).collect();
    assert_eq!(Vec::from_iter(causes.iter().map(|cause| (cause.code(), cause.line()))), [("webgl2-only", Some(21))]);
    assert!(outcome.changes.is_empty());
    assert_eq!(Vec::from_iter(outcome.offers.iter().map(|offer| offer.code)), ["webgl2-only"]);

    let run = folder.run(&["fix", "a.effect", "--only", "webgl2-only"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(folder.read("a.effect"), outcome.offers[0].changes[0].after);
    assert!(errors(&path).is_empty() && !cures(&path).left.iter().any(Diagnostic::is_error));
    compare(&picture(&path), &before).unwrap();
}

#[test]
fn line_ends_and_comments_stay() {
    let folder = Folder::new();
    let clean = effect("// 条纹", "while (x > 4) /* 步长 */ x -= 4; // 余数\n    c.x = float(x % /* 三 */ 3) / 3.0;");
    let [plain, windows] = [clean.clone(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))].map(|text| {
        folder.write("效果.effect", text);
        assert_eq!(folder.run(&["fix", "效果.effect"]).status, 0);
        folder.read("效果.effect")
    });
    assert_has(&plain, &["// 条纹", "/* 步长 */", "// 余数", "/* 三 */"]);
    assert_eq!(windows, format!("\u{feff}{}", plain.replace('\n', "\r\n")));
}

#[test]
fn cases_share_their_variables() {
    let top = "struct S { float v; };";
    let body = "float t = 0.25; switch (x % 3) {
      case 0: c.b = t; const float K = 0.5; float t = t + K, u; S s = S(c.g += 0.5); float a[2] = float[2](t, K);
      case 1: u = 0.25; c.r = t + u; break;
      default: t = K; s.v = t; a[1] = s.v; c.g = a[1];
    }
    c.b += t;";
    assert_has(&lowered(top, body), &["float t2;"]);
}

#[test]
fn an_array_may_start_from_the_one_that_it_hides() {
    lowered("", "float a[2] = float[2](uv.x, uv.y); { float a[2] = float[2](a[1], a[0]); c.rg = vec2(a[0], a[1]); }");
}

#[test]
fn an_array_is_built_after_what_its_statement_does_first() {
    let top = "float g; float first (float a[2]) { return a[0]; } float set (float to) { g = to; return 0.0; }";
    lowered(top, "float v = 0.1; c.r = (v = uv.x, first(float[2](v, 0.0))); c.g = set(uv.y) + first(float[2](g, v));");
}

#[test]
fn a_write_by_index_keeps_its_condition_and_its_turn() {
    for statement in [
        "x < 4 ? (a[x] = 1.0) : (c.r = 0.9);",
        "c.r = x < 4 ? (a[x] = 0.5) : 0.9;",
        "(c.r = uv.y) > 0.5 && x < 4 && (a[x] = 1.0) > 0.0;",
        "bool b = false; b = x > 3 || (a[x] = 1.0) < 0.0; c.r = float(b);",
        "c.r = (x /= 4, a[x] = uv.y);",
    ] {
        lowered("", &format!("vec4 a = vec4(0.0); {statement} c.gb = a.xz;"));
    }
}
