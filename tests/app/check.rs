//! Creator's verdict: the rules, their cures, and the command.

mod advice;
mod folders;

use std::path::Path;

use serde_json::Value;
use spritefx::check;
use spritefx::effect::{Dialect, LoadOptions};
use spritefx::source::{Diagnostic, Severity, Workspace, edit};

use crate::support::{Folder, data};

/// Each `@name` is a place for a test to put something.
const BASE: &str = "CCEffect %{
  techniques:
  - passes:
    - vert: quad:place
      frag: paint:shade
      @pass
      properties:
        gain: { value: 0.5 }
        @property
    @passes
}%
CCProgram quad %{
  precision highp float;
  #include <cc-global>
  in vec3 a_position;
  in vec2 UV;
  out vec2 st;
  @vertex
  vec4 place () { st = UV; @place return cc_matViewProj * vec4(a_position, 1.0); }
}%
CCProgram paint %{
  @top
  precision highp float;
  in vec2 st;
  SAMPLER
  uniform Knobs {
    @first
    float gain; // how much
    @member
  };
  @global
  vec4 shade () {
    vec4 c = texture(PICTURE, st) * gain;
    @body
    return c;
  }
}%
";

/// `parts` is a run of `@place text`.
fn effect(dialect: Dialect, parts: &str) -> String {
    let mut text = BASE.to_owned();
    for (place, part) in parts.split('@').filter_map(|part| part.split_once(' ')) {
        let end = if place == "place" { " " } else { "\n" };
        assert!(text.contains(&format!("@{place}{end}")), "{place}");
        text = text.replace(&format!("@{place}{end}"), &format!("{}{end}", part.trim_end()));
    }
    let text: String = text.replace("@place", "").split_inclusive('\n').filter(|line| !line.contains('@')).collect();
    let sampler = if dialect == Dialect::V3 { "#include <sprite-texture>" } else { "uniform sampler2D texture;" };
    let rules = dialect.rules();
    text.replace("SAMPLER", sampler).replace("PICTURE", rules.sprite_sampler).replace("UV", rules.uv_attribute)
}

fn verdict(text: &str, dialect: Dialect) -> Vec<Diagnostic> {
    let options = LoadOptions { dialect: Some(dialect), ..LoadOptions::default() };
    check::verdict(Path::new("test.effect"), &options, &Workspace::default().files().with("test.effect", text))
}

fn shown(found: &[Diagnostic]) -> String {
    found.iter().map(|fault| fault.render(false) + "\n").collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Cure {
    InWords,
    /// Applying the fix must leave nothing to report.
    Fix,
}
use Cure::{Fix, InWords};

/// The one diagnostic has this code, a cure, and stands on a line that holds `marked`.
fn only(text: &str, dialect: Dialect, severity: Severity, code: &str, marked: &str, cure: Cure) -> Result<(), String> {
    let found = verdict(text, dialect);
    let is_wanted = |fault: &Diagnostic| {
        let line = fault.span.as_ref().map_or("", |span| span.file.line_text(span.line()));
        fault.severity == severity && fault.code() == code && line.contains(marked) && fault.help().is_some()
    };
    if !matches!(&found[..], [fault] if is_wanted(fault) && fault.fix.is_some() == (cure == Fix)) {
        return Err(format!(
            "wanted {code} at `{marked}`, got {:?}:\n{}",
            found.first().map(|own| &own.fix),
            shown(&found)
        ));
    }
    let Some(fix) = &found[0].fix else { return Ok(()) };
    let edits: Vec<_> = fix.edits.iter().map(|(span, new)| (span.range(), new.clone())).collect();
    let fixed = edit::edited(text, &edits).map_err(|_| format!("{code}: the edits overlap"))?;
    let left = verdict(&fixed, dialect);
    if left.is_empty() { Ok(()) } else { Err(format!("the fix for {code} at `{marked}` leaves:\n{}", shown(&left))) }
}

/// Each case is tried as written, and as an editor on Windows would save it.
fn each(dialect: Dialect, severity: Severity, cases: &[(&str, &str, &str, Cure)]) {
    let outcome = |(parts, code, marked, cure): &(&str, &str, &str, Cure)| {
        let text = effect(dialect, parts);
        only(&text, dialect, severity, code, marked, *cure)?;
        only(&format!("// 颜色\n{text}").replace('\n', "\r\n"), dialect, severity, code, marked, *cure)
    };
    let failures: Vec<String> = cases.iter().filter_map(|case| outcome(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn agrees_with_the_real_compilers() {
    let verdicts: Value =
        serde_json::from_slice(&std::fs::read(data("check/verdicts/verdicts.json")).unwrap()).unwrap();
    for (name, wanted) in verdicts.as_object().unwrap() {
        let found =
            check::verdict(&data("check/verdicts").join(name), &LoadOptions::default(), &Workspace::default().files());
        let errors: Vec<_> = found.iter().filter(|fault| fault.is_error()).collect();
        let is_near = |fault: &Diagnostic| {
            wanted["line"].as_u64().is_none_or(|line| fault.line().unwrap().abs_diff(line as usize) <= 1)
        };
        let agrees = match wanted["code"].as_str() {
            Some(code) => errors.iter().any(|error| error.code() == code) && errors.iter().all(|error| is_near(error)),
            None => errors.is_empty(),
        };
        assert!(agrees, "{name}: wanted {wanted}, got\n{}", shown(&found));
    }
}

#[test]
#[rustfmt::skip]
fn refuses_headers() {
    each(Dialect::V3, Severity::Error, &[
        ("@pass blendState: { targets: { blend: false } }", "EFX1002", "targets", InWords),
        ("@pass rasterizerState: none", "EFX1003", "rasterizer", InWords),
        ("@property tint: [1, 1, 1, 1] @first vec4 tint;", "EFX1003", "tint", Fix),
        ("@property tint: { editor: color } @first vec4 tint;", "EFX1003", "tint", InWords),
        ("@property tint: { editor: { type:color } } @first vec4 tint;", "EFX1004", "tint", Fix),
        ("@pass priority: 300", "EFX3000", "300", InWords),
        ("@pass priority: highest", "EFX3000", "highest", InWords),
        ("@pass depthStencilState: { stencilWriteMaskFront: 1 }", "EFX3100", "stencil", InWords),
        ("@pass depthStencilState: { stencilReadMaskFront: 1, stencilReadMaskBack: 2 }", "EFX3101", "stencil", InWords),
        ("@pass depthStencilState: { stencilRefBack: 1 }", "EFX3102", "stencil", InWords),
        ("@pass switch: GLOW @body #if GLOW\n#endif", "EFX3200", "switch", InWords),
        ("@property tint: { type: color } @first vec4 tint;", "EFX3300", "tint", Fix),
        ("@property more: { value: 1, type: float } @member float more;", "EFX3300", "more", Fix),
        ("@property more:\n          type: float\n          value: 1 @member float more;", "EFX3300", "type", Fix),
        ("@property noise: { sampler: { minFiltre: linear } } @global uniform sampler2D noise;", "EFX3301", "noise", Fix),
        ("@property strenght: { value: 1 } @member float strength;", "EFX3302", "strenght", Fix),
        ("@property more: { value: white } @member float more;", "EFX3302", "more", InWords),
        ("@property more: { value: -.5 } @member float more;", "EFX3302", "more", Fix),
        ("@property more: { value: } @member float more;", "EFX3302", "more", InWords),
        ("@property tint: { value: 1 } @first vec4 tint;", "EFX3302", "tint", InWords),
        ("@property part: { value: [1, 1], target: both.x } @first vec2 both;", "EFX3302", "part", InWords),
        ("@property cc_spriteTexture: { value: white }", "EFX3302", "cc_sprite", InWords),
        ("@property part: { value: 1, target: bothh.x } @first vec2 both;", "EFX3305", "part", Fix),
    ]);
}

#[test]
#[rustfmt::skip]
fn refuses_declarations_and_directives() {
    each(Dialect::V3, Severity::Error, &[
        ("@global #pragma define F(x) F(x)", "EFX2002", "F(x)", InWords),
        ("@global #include <cc-fog>", "EFX2003", "cc-fog", InWords),
        ("@body CCPassShadowParams(c);", "EFX2004", "Shadow", InWords),
        ("@global #pragma warning careful", "EFX2107", "careful", InWords),
        ("@global #if OLD\n#pragma error no\n#endif", "EFX2108", "error", InWords),
        ("@global uniform highp float speed;", "EFX2201", "speed", Fix),
        ("@global #if 0\nuniform vec3 tone;\n#endif", "EFX2201", "tone", InWords),
        ("@top #define N 4 @first vec4 lights[N];", "EFX2202", "lights", Fix),
        ("@first vec2 points[3];", "EFX2203", "points", InWords),
        ("@first ivec3 cell;", "EFX2204", "cell", InWords),
        ("@member // where\n    vec2 spot; // 位置\n    highp vec4 ink;", "EFX2205", "spot", Fix),
        ("@global uniform More { float a; mat4 m; };", "EFX2205", "More", Fix),
        ("@global uniform More { float a; } more; @body c *= more.a;", "EFX2209", "More", Fix),
        ("@top struct Light { highp vec4 at; }; @first Light light;", "EFX2211", "Light light", InWords),
        ("@body c *= texture(noise, st);", "EFX2300", "noise", Fix),
        ("@global uniform sampler2D noise; @body c *= texture(niose, st);", "EFX2300", "niose", Fix),
        ("@body #if __VERSION__ > 100\n#elif SOFT\n#endif", "EFX2301", "elif", InWords),
        ("@global layout(set = 2, binding = 11) uniform sampler2D noise;", "EFX2602", "noise", Fix),
        ("@global layout(binding = 5) uniform More { float a; };", "EFX2601", "More", Fix),
        ("@global layout(binding = 1) uniform sampler2D a;\nlayout(binding = 1) uniform sampler2D b;", "EFX2600", "D b", Fix),
        ("@vertex layout(location = 7) in vec4 a_color;", "EFX2607", "a_color", Fix),
        ("@global #extension GL_OES_standard_derivatives : enable", "EFX2400", "extension", Fix),
        ("@body float half = 0.5;\nc *= half;", "EFX2402", "float half", Fix),
        ("@body switch (1) { case 1: break; }", "EFX2402", "switch", InWords),
        ("@global float f (float x) {\n    if (x > 0.0)\n      x = 1.0;\n    } // if\n    return x;\n  }", "EFX2403", "// if", InWords),
        ("@body if (c.a < 0.5) {\n      discard;", "EFX2403", "if (c.a", InWords),
    ]);
}

#[test]
#[rustfmt::skip]
fn refuses_what_webgl_1_refuses() {
    let cases = [
        ("@body c.r = c.g * 2;", "* 2", Fix),
        ("@body c.r = 1 - c.g;", "1 -", Fix),
        ("@body float a = 1;", "float a", Fix),
        ("@body c.r = clamp(c.r, 0, 1);", "clamp", Fix),
        ("@body c.r = 0.5f;", "0.5f", Fix),
        ("@body c.r = lenght(st);", "lenght", Fix),
        ("@body float bitMask = 1.0;\nc.r = bitMaks;", "bitMaks", Fix),
        ("@body flaot a = 1.0;", "flaot", Fix),
        ("@body c.r = max（c.r, c.g);", "max", Fix),
        ("@body 颜色变暗", "颜色变暗", InWords),
        ("@body c.r = sin(cc_time.x);", "cc_time", Fix),
        ("@body c.r = fwidth(st.x);", "fwidth", Fix),
        ("@body c.r = round(c.r);", "round", InWords),
        ("@body c = textureLod(PICTURE, st, 0.0);", "textureLod", InWords),
        ("@body while (c.r < 1.0) c.r += 0.1;", "while", InWords),
        ("@body c.r = c[int(gain)];", "c[int", InWords),
        ("@body float w[2] = float[2](1.0, 2.0);", "w[2]", InWords),
        ("@body st.x = 1.0;", "st.x", InWords),
        ("@global float x = st.x;", "st.x", InWords),
        ("@global float f (float x) { return f(x); } @body c.r = f(\n1.0);", "f(", InWords),
        ("@global float f (float x) { float x = 1.0; return x; } @body c.r = f(1.0);", "float x = 1", InWords),
        ("@global float f () { return 1.0; }\n#define F f() @body c.r = F;", "c.r = F", InWords),
        ("@global void main () {}", "shade ()", InWords),
        ("@global in  vec4 tint; @vertex out vec4 tint;", "in  vec4", Fix),
        ("@vertex out vec2 a, b;", "a, b", Fix),
        ("@member float a, b; @body c.r = b;", "a, b", Fix),
        ("@vertex in vec4 a_color\nout vec4 tint;", "a_color", Fix),
        ("@body tint = c;\nc = tint;\nc.rg = tint.rg;", "tint = c", InWords),
        ("@first float a @body c.r = a;", "float a", Fix),
        ("@global #include <common/common-define>\n#define PI 3.14", "3.14", Fix),
        ("@global #define SOFT true @body #if SOFT\n#endif", "true", Fix),
        ("@body #if A&&B\n#endif", "A&&B", Fix),
        ("@body #if A\n#else if B\n#endif", "else if", Fix),
        ("@top #version 300 es", "version", Fix),
        ("@global #pragma define TAPS range([1, 4]) @body c.r = float(TAPS);", "range(", Fix),
        ("@global #ifndef TAPS\n#pragma define TAPS 4\n#endif", "ifndef", InWords),
    ];
    each(Dialect::V3, Severity::Error, &cases.map(|(parts, marked, cure)| (parts, "EFX2406", marked, cure)));
    each(Dialect::V3, Severity::Error, &[
        ("@vertex out vec3 tint; @global in vec4 tint; @body c *= tint;", "EFX2407", "in vec4", InWords),
        ("@vertex uniform N { int n; }; @place st.x *= float(n); @global uniform N { int n; }; @body c *= float(n);", "EFX2407", "int n", Fix),
    ]);
}

#[test]
#[rustfmt::skip]
fn refuses_by_the_rules_of_2_4() {
    each(Dialect::V2, Severity::Error, &[
        ("@global #define F(x) F(x)", "EFX2002", "F(x)", InWords),
        ("@global #pragma", "EFX2100", "pragma", InWords),
        ("@global #pragma define N range([0, 2]) options([a])", "EFX2102", "pragma", InWords),
        ("@global #pragma define N", "EFX2105", "pragma", InWords),
        ("@body #ifdef SOFT\n#endif", "EFX2106", "ifdef", Fix),
        ("@body #if defined(SOFT)\n#endif", "EFX2106", "defined", InWords),
        ("@global uniform lowp sampler2D noise;", "EFX2201", "noise", Fix),
        ("@global uniform More { vec4 a; mat4 m; };", "EFX2205", "More", Fix),
        ("@body c.r = 1.0", "EFX2404", "c.r", Fix),
        ("@body c *= texture( texture, st);", "EFX2406", "c *=", Fix),
        ("@body c.r = fwidth(st.x);", "EFX2406", "fwidth", InWords),
        ("@global uniform ccMine { float a; };", "EFX2500", "ccMine", InWords),
        ("@global layout(binding = 4) uniform More { float a; };", "EFX2600", "More", Fix),
        ("@global layout(binding = 0) uniform sampler2D noise;", "EFX2601", "noise", Fix),
        ("@property part: { value: 1, target: both.x } @first vec2 both;", "target", "part", InWords),
    ]);
    let blocks: String = (0..17).map(|n| format!("uniform B{n} {{ float b{n}; }};\n")).collect();
    each(Dialect::V2, Severity::Error, &[(&format!("@global {blocks}"), "EFX2501", "B16", InWords)]);
}

#[test]
#[rustfmt::skip]
fn warns_of_what_imports_and_misbehaves() {
    each(Dialect::V3, Severity::Warning, &[
        ("@vertex #include <cc-local>", "cc-local", "cc-local", Fix),
        ("@vertex #include <cc-local> @place st *= cc_matWorld[0].xy;", "cc-local", "cc-local", InWords),
        ("@pass blendState: { targets: [{ blend: true }] }", "blend-factors", "blend", Fix),
        ("@pass blendState:\n        targets:\n        - blend: true # 混合", "blend-factors", "blend: true", Fix),
        ("@passes - { vert: quad:place, frag: paint:shade }", "hidden-pass", "- {", Fix),
        ("@body c *= texture2D(PICTURE, st);\nc *= texture2D(PICTURE, -st);", "webgl2", "texture2D", Fix),
        ("@global float twice = gain * 2.0;", "webgl2", "twice", InWords),
        ("@global float round (float x) { return x; } @body c.r = round(c.r);", "webgl2", "float round", InWords),
        ("@body float sample = 1.0;", "webgl2", "sample", InWords),
        ("@pass rasterizerState: { cullmode: none }", "unknown-key", "cullmode", Fix),
        ("@pass depthTest: false", "unknown-key", "depthTest", InWords),
        ("@property tint: { editor: { linear: true } } @first vec4 tint;", "unknown-key", "linear", InWords),
        ("@pass depthStencilState: { depthTest: flase }", "unknown-value", "flase", Fix),
        ("@body #if SOFT\n#endif\n#ifdef SOFT\n#endif", "always-defined", "ifdef", Fix),
        ("@body #if A||B\n#endif", "unseen-macro", "A||B", Fix),
        ("@member float a, b;", "lost-member", "a, b", Fix),
    ]);
    each(Dialect::V2, Severity::Warning, &[
        ("@global #include <cc-global> @body c.rg = cc_screenSize.xy;", "never-filled", "c.rg", InWords),
        ("@top #extension GL_OES_standard_derivatives : enable @body c.r = fwidth(st.x);", "EFX2406", "fwidth", InWords),
    ]);
    let changed = |dialect, from, to| effect(dialect, "").replace(from, to);
    for (dialect, text, code, marked) in [
        (Dialect::V3, changed(Dialect::V3, "a_texCoord", "a_uv0"), "uv-attribute", "in vec2 a_uv0"),
        (Dialect::V2, changed(Dialect::V2, "a_uv0", "a_texCoord"), "uv-attribute", "in vec2 a_texCoord"),
        (Dialect::V3, changed(Dialect::V3, "#include <sprite-texture>", "uniform sampler2D cc_spriteTexture;"), "sprite-texture", "uniform"),
        (Dialect::V2, changed(Dialect::V2, "texture;", "own;").replace("(texture", "(own"), "sprite-texture", "frag:"),
    ] {
        only(&text, dialect, Severity::Warning, code, marked, Fix).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn mends_a_missing_entry_or_precision() {
    let base = effect(Dialect::V3, "");
    for (text, code, marked) in [
        (base.replace("paint:shade", "paint:frag"), "EFX2403", "frag:"),
        (base.replace("paint:shade", "paint"), "EFX2403", "frag:"),
        (base.replace("  precision highp float;\n  in vec2 st", "  in vec2 st"), "EFX2401", "in vec2 st"),
    ] {
        only(&text, Dialect::V3, Severity::Error, code, marked, Fix).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn stays_quiet_on_what_creator_accepts() {
    for parts in [
        "@body for (int i = 0; i < 4; ++i) c[i] += 0.1;",
        "@global const float two = 2.0; float twice = two * 2.0; @member float step; @body c *= twice * step;",
        "@body float distance = 1.0, textureSize = 2.0; c *= distance * textureSize + gl_DepthRange.near;",
        "@global float unused (float input) { return texture(nothing, st).r; }",
        "@body #if SOFT\nc.r = 1.0;\n#else\nc.r = 0.0;\n#endif",
        "@body #if __VERSION__ >= 300\nc.r = round(c.r);\n#else\nc = texture2D(PICTURE, st);\n#endif",
        "@global #pragma define-meta TAPS range([2, 6]) @body float w[TAPS];\n#if TAPS > 2\n#endif",
        "@global #pragma define-meta CHANNEL options([r, g]) @body c.a = c.CHANNEL;",
        "@top #pragma define N 2 @first vec4 lights[N * 2];",
        "@global #define K 1\n#define K 1\n#undef K\n#define K 2",
        "@global in vec4 tint; @body vec4 tint = c; c = tint;",
        "@global vec4 read (sampler2D from) { return texture(from, st); } @body c = read(PICTURE);",
        "@vertex #if USE_LOCAL\n#include <cc-local>\n#endif",
        "@pass priority: max - 1 @property noise: { value: grey, editor: { range:[0, 1], custom: 1 } } @global uniform sampler2D noise;",
        "@first vec4 ink;\nmat4 turn; @member int steps;\nvec2 spot;",
    ] {
        assert_eq!(shown(&verdict(&effect(Dialect::V3, parts), Dialect::V3)), "", "{parts}");
    }
}

#[test]
fn reports_every_mistake_at_once() {
    let parts = "@property sped: { value: 1 } @first vec3 tone; @body c.r = 1.0\nc.g = 1.0\nfloat a = 1;\nc.b = nope;";
    let found = verdict(&effect(Dialect::V3, parts), Dialect::V3);
    let codes: Vec<&str> = found.iter().map(|fault| fault.code()).collect();
    assert_eq!(codes, ["EFX3302", "EFX2204", "EFX2406", "EFX2406", "EFX2406", "EFX2406"], "{}", shown(&found));
}

#[test]
fn reordering_members_takes_their_comments_along() {
    let text = effect(Dialect::V3, "@member // the colour\n    vec4 ink;");
    let fault = verdict(&text, Dialect::V3).remove(0);
    assert_eq!(fault.help().unwrap().to_string(), "put the largest first: ink, gain");
    let edits: Vec<_> =
        fault.fix.iter().flat_map(|fix| &fix.edits).map(|(span, new)| (span.range(), new.clone())).collect();
    let wanted = "{\n    // the colour\n    vec4 ink;\n    float gain; // how much\n  };";
    assert!(edit::edited(&text, &edits).unwrap().contains(wanted));
}

#[test]
fn a_chunk_that_we_lack_leads_to_no_error() {
    let parts = "@property glow: { value: 1 } @global #include <legacy/shading-toon> @body c = CCToonShading(c);";
    for parts in [parts, "@global #include <legacy/fog-fs> @body c = CC_SOMETHING_OF_THE_ENGINES(c);"] {
        let found = verdict(&effect(Dialect::V3, parts), Dialect::V3);
        assert!(
            found.iter().any(|own| own.code() == "unsupported") && !found.iter().any(Diagnostic::is_error),
            "{}",
            shown(&found)
        );
    }
}

#[test]
fn an_older_project_softens_only_what_may_be_newer_than_it() {
    let severities = |file: &str, contents: &str, dialect, parts| {
        let folder = Folder::new();
        folder.write(file, contents);
        let path = folder.write("assets/a.effect", effect(dialect, parts));
        check::verdict(&path, &LoadOptions::default(), &Workspace::default().files())
            .iter()
            .map(|own| own.severity)
            .collect::<Vec<_>>()
    };
    let of_3x = |version: &str, parts| {
        severities("package.json", &format!(r#"{{"creator":{{"version":"{version}"}}}}"#), Dialect::V3, parts)
    };
    let of_2x =
        |version: &str, parts| severities("project.json", &format!(r#"{{"version":"{version}"}}"#), Dialect::V2, parts);
    assert_eq!(of_3x("3.4.2", "@global #include <cc-fog-fs>\n#include <common>"), [Severity::Note]);
    assert_eq!(of_3x("3.4.2", "@global #include <its-own-chunk>"), [Severity::Warning]);
    assert_eq!(of_3x("3.8.5", "@global #include <cc-fog-fs>"), [Severity::Error]);
    assert_eq!(of_3x("3.4.2", "@body float a = 1;"), [Severity::Error]);
    assert_eq!(of_3x("3.7.0", "@member vec4 ink;"), [Severity::Error]);
    assert_eq!(of_2x("2.2.2", "@global uniform More { float a; }"), [Severity::Warning]);
    assert_eq!(of_2x("2.4.3", "@global uniform More { float a; }"), [Severity::Error]);
}

fn script(second: &str) -> String {
    let shader = |name: &str, body: &str| {
        let vert = "uniform mat4 viewProj; attribute vec3 a_position; void main () { gl_Position = viewProj * vec4(a_position, 1); }";
        format!(
            "{{ name: '{name}', vert: `{vert}`,\nfrag: `uniform vec3 tone; void main () {{ {body} gl_FragColor = vec4(tone, 1); }}` }}"
        )
    };
    format!("module.exports = [{},\n{}];", shader("first", ""), shader("second", second))
}

#[test]
fn a_script_gets_only_real_glsl_errors_in_each_of_its_shaders() {
    let report = |text: String| {
        check::report(Path::new("a.js"), &LoadOptions::default(), &Workspace::default().files().with("a.js", text))
    };
    assert_eq!(shown(&report(script("")).diagnostics), "");
    let broken = report(script("float a = 1;"));
    assert_eq!(broken.judge, None);
    assert_eq!(broken.diagnostics.iter().map(|own| (own.code(), own.line())).collect::<Vec<_>>(), [("glsl", Some(4))]);
}

#[test]
fn a_fix_changes_no_other_byte() {
    let saved = |body: &str| format!("\u{feff}// 颜色\n{}", effect(Dialect::V3, body)).replace('\n', "\r\n");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let broken = saved("@body c.r = cc_time.x;");
    let mended =
        broken.replace("float;\r\n  in vec2 st", "float;\r\n  #include <builtin/uniforms/cc-global>\r\n  in vec2 st");
    let folder = Folder::new();
    let fix_in = |bytes: &[u8]| {
        let found =
            check::verdict(&folder.write("a.effect", bytes), &LoadOptions::default(), &Workspace::default().files());
        found[0].fix.clone().unwrap()
    };
    let on_disk = || std::fs::read(folder.path("a.effect")).unwrap();
    for (before, after) in
        [(broken.clone().into_bytes(), mended.clone().into_bytes()), (utf16(&broken), utf16(&mended))]
    {
        let fix = fix_in(&before);
        edit::apply_fix(&fix).unwrap();
        assert_eq!(on_disk(), after);
        assert_eq!(edit::apply_fix(&fix).unwrap_err().code(), "changed-outside");
        assert_eq!(on_disk(), after);
    }
    let gbk = [b"// \xd1\xd5\xc9\xab\n", effect(Dialect::V3, "@body float a = 1;").as_bytes()].concat();
    assert!(edit::apply_fix(&fix_in(&gbk)).unwrap_err().message().to_string().contains("UTF-8"));
    assert_eq!(on_disk(), gbk);
}

#[test]
fn a_project_kept_under_a_folder_called_assets_still_has_its_library_skipped() {
    let folder = Folder::new();
    folder.write("assets/game/package.json", "{}");
    folder.write("assets/game/library/copy.effect", "");
    let own = folder.write("assets/game/assets/library/own.effect", "");
    assert_eq!(check::assets_under(&folder.path("assets/game")), [Ok(own)]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_searched_and_a_dead_link_gets_a_note() {
    let folder = Folder::new();
    folder.write("shared/glow.effect", "");
    folder.write("assets/notes.txt", "");
    for (target, link) in [("shared", "assets/linked"), ("assets", "assets/round"), ("nowhere", "assets/gone.effect")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    std::os::unix::fs::symlink("nowhere", folder.path("assets/.#lock.effect")).unwrap();
    let dead = check::CheckProblem::DeadLink.note().in_file(&folder.path("assets/gone.effect"));
    assert_eq!(check::assets_under(&folder.path("assets")), [Err(dead), Ok(folder.path("assets/linked/glow.effect"))]);
}

#[test]
fn the_command_searches_folders_and_prints_json() {
    let folder = Folder::new();
    let broken = effect(Dialect::V3, "@body float a = 1;");
    folder.write("assets/好.effect", effect(Dialect::V3, "@body c.a = 1.0;"));
    folder.write("assets/build/bad.EFFECT", &broken);
    folder.write("assets/game.ts", "// gl_FragColor\nexport const lives = 3;");
    folder.write("assets/old.js", script(""));
    for generated in ["library", "temp", "build", "node_modules"] {
        folder.write(&format!("{generated}/bad.effect"), &broken);
    }
    let run = folder.run(&["check", ".", "--format", "json"]);
    let line: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    assert_eq!(Path::new(line["file"].as_str().unwrap()), Path::new("assets/build/bad.EFFECT"));
    assert_eq!([&line["severity"], &line["code"], &line["judge"]], ["error", "EFX2406", "Creator 3.8"]);
    assert_eq!([&line["line"], &line["column"]], [26, 13]);

    let text = folder.run(&["check", "assets"]).stdout;
    for wanted in ["float a = 1;", "Creator 3.8 refuses", "3 files checked: 1 error, 0 warnings"] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    assert!(!text.contains("好.effect"), "{text}");
    assert!(folder.run(&["check", "assets/好.effect"]).stdout.contains("好.effect: Creator 3.8 accepts"));
}

#[test]
fn only_an_error_fails_the_command() {
    let folder = Folder::new();
    folder.write("warned.effect", effect(Dialect::V3, "@vertex #include <cc-local>"));
    folder.write("bad.effect", effect(Dialect::V3, "@member vec3 tone;"));
    folder.write("bad.json", r#"{ "version": 1, "effect": "bad.effect" }"#);
    let status = |path: &str| folder.run(&["check", path]).status;
    assert_eq!(["warned.effect", "bad.json", "absent.effect", "builtin:color-rotate"].map(status), [0, 1, 1, 0]);
    assert_eq!(folder.run(&["check"]).status, 2);
    let link = r#"{ "__uuid__": "11111111-2222-4333-8444-555555555555" }"#;
    folder.write("lost.mtl", format!(r#"{{ "__type__": "cc.Material", "_effectAsset": {link}, "_props": [{{}}] }}"#));
    let lost = folder.run(&["check", "lost.mtl"]);
    assert!(lost.status == 1 && lost.stdout.contains("missing-asset"), "{}", lost.stdout);
}

#[test]
fn runtime_adds_the_hazards() {
    let folder = Folder::new();
    folder.write("faded.effect", effect(Dialect::V3, "@body c.rgb *= st.x;"));
    let raises_atlas = |arguments: &[&str]| folder.run(arguments).stdout.contains("warning[atlas]");
    assert!(raises_atlas(&["check", "faded.effect", "--runtime", "--size", "32x32"]));
    assert!(!raises_atlas(&["check", "faded.effect"]));

    folder.write("endless.effect", effect(Dialect::V3, "@body for (float i = 0.0; i < 1.0; i += 0.0) c.r += gain;"));
    let run = folder.run(&["check", "endless.effect", "--runtime", "--size", "4x4"]);
    assert!(run.status == 0 && run.stdout.contains("no hazard was looked for"), "{}", run.stdout);
}
