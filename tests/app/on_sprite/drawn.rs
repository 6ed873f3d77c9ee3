//! What takes drawing to find: alpha applied twice, smeared and cut edges, and blank pictures.

use image::{Rgba, RgbaImage};
use spritefx::check::runtime::{Flaw, Hazard, Search, detect, follow, remarks_on};
use spritefx::document::library;
use spritefx::source::builtin;

use super::{v2, v3};
use crate::support::{Folder, draw, gpu, open};

const SCROLL: &str = "c = texture(cc_spriteTexture, uv + vec2(cc_time.x * 0.1, 0.0));";
const OUTLINE: &str = "float near = READ(uv + vec2(width, 0.0)).a + READ(uv - vec2(width, 0.0)).a;
    near += READ(uv + vec2(0.0, width)).a + READ(uv - vec2(0.0, width)).a;
    c = mix(vec4(1.0, 1.0, 0.0, min(near, 1.0)), c, c.a);";

fn outline() -> String {
    let body = OUTLINE.replace("READ(", "texture(cc_spriteTexture, ");
    v3("width: { value: 0.05 }", "uniform P { float width; };", &body)
}

/// The node's colour is applied after `body`.
fn tinted(body: &str) -> String {
    v3("", "in vec4 tint;", &format!("{body}\nc *= tint;"))
        .replace("out vec2 uv;", "out vec2 uv; in vec4 a_color; out vec4 tint;")
        .replace("uv = a_texCoord;", "uv = a_texCoord; tint = a_color;")
}

/// Each flaw's code, and the text of its line.
fn flaws(path: &std::path::Path) -> Vec<(&'static str, String)> {
    let loaded = open(path).1;
    let shot = loaded.shot(0.0).unwrap();
    let passes = follow(&shot);
    let found = Flaw::ALL.into_iter().filter_map(|flaw| flaw.detect(gpu(), &shot, &passes).unwrap());
    let line = |span: &spritefx::source::Span| span.file.line_text(span.line()).to_owned();
    found.map(|one| (one.code(), line(one.span.as_ref().unwrap()))).collect()
}

/// Holds the effect to one flaw, on the line that has `at`, and leaves it cured in the folder.
#[track_caller]
fn cure(text: &str, code: &str, at: &str) -> Folder {
    let folder = Folder::new();
    let path = folder.write("a.effect", text);
    let before = flaws(&path);
    assert!(matches!(&before[..], [(found, line)] if *found == code && line.contains(at)), "{before:?}");
    let run = folder.run(&["fix", "a.effect", "--only", code]);
    assert_eq!(flaws(&path), [], "{}", run.stderr);
    folder
}

#[test]
fn the_library_and_its_stacks_have_no_flaw() {
    for entry in library::entries() {
        assert_eq!(flaws(&builtin::path(entry.name)), [], "{}", entry.name);
    }
}

#[test]
fn sound_effects_have_no_flaw() {
    let bodies = [
        "c.a *= c.a;",
        "c.a *= dot(c.rgb, vec3(0.3));",
        "c.rgb = mix(c.rgb, vec3(1.0), 0.2 * c.a);",
        "c = texture(cc_spriteTexture, fract(uv + cc_time.x));",
        "c = texture(cc_spriteTexture, uv + 0.05 * sin(uv.yx * 9.0 + cc_time.x));",
        "c = 0.5 * (texture(cc_spriteTexture, uv + 0.03) + texture(cc_spriteTexture, uv - 0.03));",
        "for (int i = 1; i < 9; i++) c = mix(c, texture(cc_spriteTexture, (uv - 0.5) * (1.0 + 0.1 * float(i)) + 0.5), 0.3);",
        "c = texture(cc_spriteTexture, uv + (fract(cc_time.x * 7.0) - 0.5) * cc_time.x * 0.1);",
        "float inner = texture(cc_spriteTexture, uv + 0.05).a * texture(cc_spriteTexture, uv - 0.05).a;
         c.rgb = mix(vec3(1.0, 0.0, 0.0), c.rgb, inner);",
    ];
    let folder = Folder::new();
    for body in bodies {
        assert_eq!(flaws(&folder.write("a.effect", v3("", "", body))), [], "{body}");
    }
    let premultiplied = v3("", "", "c.rgb *= c.a;").replace("blendSrc: src_alpha", "blendSrc: one");
    assert_eq!(flaws(&folder.write("a.effect", premultiplied)), []);
    folder.write("a.effect", v3("", "", SCROLL));
    assert_eq!(
        flaws(&folder.write("a.json", r#"{"version": 1, "effect": "a.effect", "stage": {"wrap": "repeat"}}"#)),
        []
    );
}

#[test]
fn alpha_is_applied_once_and_the_node_still_fades() {
    let folder = cure(&v3("", "", "c.rgb *= c.a;"), "double-alpha", "c.rgb *= c.a");
    assert!(folder.read("a.effect").contains("blendSrc: one,"));
    let tinted = tinted("c.rgb *= c.a;");
    assert_eq!(cure(&tinted, "double-alpha", "c.rgb").read("a.effect"), tinted.replace("c.rgb *= c.a;\n", ""));
}

#[test]
fn each_form_of_the_product_loses_its_factor_and_nothing_else() {
    let bodies = [
        "if (uv.x >= 0.0)\nc.rgb *= ALPHA;",
        "if (uv.x < -1.0) c.r = 0.0; else\nc.rgb *= ALPHA;",
        "for (int i = 0; i < 1; i++)\nc.rgb *= ALPHA;",
        "c.rgb = vec3(dot(c.rgb, vec3(0.3)) * ALPHA);",
        "c.r *= ALPHA; c.g *= ALPHA; c.b *= ALPHA;",
        "c = c * ALPHA;",
    ];
    for body in bodies {
        let folder = cure(&tinted(&body.replace("ALPHA", "c.a")), "double-alpha", "c.a");
        assert_eq!(folder.read("a.effect"), tinted(&body.replace("ALPHA", "1.0")));
    }
}

#[test]
fn a_cure_of_alpha_that_changes_opaque_art_is_only_offered() {
    let (folder, text) = (Folder::new(), tinted("c.rgb *= c.a * 0.6;"));
    folder.write("a.effect", &text);
    let run = folder.run(&["fix", "a.effect", "--only", "double-alpha"]);
    assert!(run.stderr.contains("-c.rgb *= c.a * 0.6;"), "{}", run.stderr);
    assert_eq!(folder.read("a.effect"), text);
}

#[test]
fn a_scroll_repeats_its_picture() {
    let folder = cure(&v3("", "", SCROLL), "wrap", "cc_time");
    assert!(folder.read("a.effect").contains("fract(uv + vec2(cc_time.x * 0.1, 0.0))"));
}

#[test]
fn a_flaw_that_a_comment_allows_is_not_cured() {
    let (folder, text) = (Folder::new(), format!("// spritefx-allow wrap\n{}", v3("", "", SCROLL)));
    folder.write("a.effect", &text);
    assert_eq!(folder.run(&["fix", "a.effect", "--only", "wrap"]).status, 0);
    assert_eq!(folder.read("a.effect"), text);
}

#[test]
fn a_tiled_picture_is_only_offered_its_repeat() {
    let (folder, text) = (Folder::new(), v3("", "", "c = texture(cc_spriteTexture, uv * 3.0);"));
    assert_eq!(flaws(&folder.write("a.effect", &text))[0].0, "wrap");
    assert!(folder.run(&["fix", "a.effect", "--only", "wrap"]).stderr.contains("fract(uv * 3.0)"));
    assert_eq!(folder.read("a.effect"), text);
}

#[test]
fn an_outline_is_given_room() {
    let top = "uniform sampler2D texture;\n  uniform P { float width; };";
    let body = format!("vec4 c = READ(uv);\n{OUTLINE}").replace("READ(", "texture2D(texture, ");
    for text in [outline(), v2("width: { value: 0.05 }", top, &body)] {
        let folder = cure(&text, "clipped", "float near");
        RgbaImage::from_pixel(100, 100, Rgba([255, 0, 0, 255])).save(folder.path("s.png")).unwrap();
        let preset = r#"{"version": 1, "effect": "a.effect", "stage": {"sprite": "s.png", "margin": 10}}"#;
        let picture = draw(&open(&folder.write("a.json", preset)).1);
        assert_eq!([3, 7, 12].map(|x| picture[(x, 60)].0), [[0; 4], [255, 255, 0, 255], [255, 0, 0, 255]]);
    }
}

#[test]
fn a_sum_of_squares_overflows_on_a_phone() {
    let overflows = |call: &str, scale: f64| {
        let body = format!("vec2 p = uv * {scale:.1}; c = vec4(vec3({call}), 1.0);");
        let text =
            v3("", "", &body).replace("precision highp float;\n  in vec2 uv", "precision mediump float;\n  in vec2 uv");
        let loaded = open(&Folder::new().write("a.effect", text)).1;
        detect(gpu(), &loaded.shot(0.0).unwrap(), Hazard::Precision).unwrap().is_some()
    };
    for call in ["length(p) / 1400.0", "distance(p, vec2(9.0)) / 1400.0", "normalize(p + 1.0).x"] {
        assert_eq!([overflows(call, 100.0), overflows(call, 900.0)], [false, true], "{call}");
    }
    assert!(overflows("dot(p.xx, vec2(p.x, -200.0)) / 60000.0", 300.0), "a term overflows, and not the sum");
}

#[test]
fn every_hazard_has_a_line() {
    let loaded = open(&Folder::new().write("a.effect", v3("", "", "c.rgb *= uv.x - 0.1;"))).1;
    let found = Search::run(gpu(), &loaded.shot(0.0).unwrap()).whole().unwrap();
    let lines = found.iter().map(|one| (one.code(), one.span.as_ref().map(|span| span.file.line_text(span.line()))));
    assert_eq!(Vec::from_iter(lines), [("atlas", Some("c.rgb *= uv.x - 0.1;")), ("opacity", Some("return c;"))]);
}

#[test]
fn a_blank_picture_is_explained() {
    let said = |text: String| {
        let loaded = open(&Folder::new().write("a.effect", text)).1;
        let remarks = remarks_on(gpu(), &loaded.shot(0.0).unwrap(), &[0.0, 1.0]).unwrap();
        remarks.iter().map(|remark| format!("{:?}", remark.message())).collect::<String>()
    };
    let cases = [
        ("c.a = 0.0;", "nothing is drawn: the alpha"),
        ("discard;", "every pixel is discarded"),
        ("c *= k;", "is zero"),
        ("c = texture(cc_spriteTexture, vec2(0.3));", "flat colour: the sprite is read at one place"),
        ("\n#if !SHOW\nc = vec4(1.0);\n#endif", "flat colour: SHOW is off"),
        ("c = vec4(1.0);", "flat colour: the result does not depend"),
        ("c.rg = gl_FragCoord.xy / vec2(960.0, 640.0);", "a fixed size, 960x640"),
        ("c.rg = vec2(gl_FragCoord.x / 1280.0, gl_FragCoord.y / 720.0);", "a fixed size, 1280x720"),
    ];
    for (body, words) in cases {
        let said = said(v3("", "uniform P { float k; };", body));
        assert!(said.contains(words), "{body}: {said}");
    }
    assert!(
        said(
            v3("", "", "").replace("      properties", "      rasterizerState: { cullMode: front }\n      properties")
        )
        .contains("cullMode")
    );
    let half_written = said(v3("", "void paint (out vec4 o) { o.rgb = vec3(0.5); }", "c = vec4(1.0); paint(c);"));
    assert!(half_written.contains("nothing is drawn: the alpha"), "{half_written}");
    let faint = said(v3("", "", "c = vec4(0.00001);"));
    assert!(faint.contains("nothing is drawn: the code gives"), "{faint}");
    for body in ["", "c.a *= cc_time.x;", "c.rg = fract(gl_FragCoord.xy / 16.0);"] {
        assert_eq!(said(v3("", "", body)), "", "{body}");
    }
}
