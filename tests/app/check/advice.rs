//! Advice that leads to a working effect, and verdicts that rest on what we could not see.

use std::path::Path;

use spritefx::check::{self, Doubt, Verdict};
use spritefx::effect::{Dialect, LoadOptions};
use spritefx::source::{Diagnostic, Severity, Workspace, edit};

use super::Cure::{Fix, InWords};
use super::{each, effect, shown, verdict};
use crate::support::{Folder, draw_file};

/// Takes the first fix that is offered, again and again.
fn followed(mut text: String, dialect: Dialect) -> String {
    for _ in 0..20 {
        let found = verdict(&text, dialect);
        let Some(fix) = found.iter().find_map(|fault| fault.fix.as_ref()) else {
            assert_eq!(shown(&found), "", "{text}");
            return text;
        };
        let edits: Vec<_> = fix.edits.iter().map(|(span, new)| (span.range(), new.clone())).collect();
        text = edit::edited(&text, &edits).unwrap();
    }
    panic!("the fixes never end:\n{text}");
}

fn helps(parts: &str, dialect: Dialect) -> String {
    verdict(&effect(dialect, parts), dialect)
        .iter()
        .filter_map(Diagnostic::help)
        .map(|help| format!("{help}\n"))
        .collect()
}

#[test]
fn following_the_fixes_for_another_tools_names_draws_what_was_meant() {
    let pasted_and_meant = [
        (
            "@body float2 at = frac(st + _Time.y);\nhalf k = saturate(saturate(at.x * 2.0) - _Time.x);\n\
             fixed4 d = tex2D(_MainTex, at);\nc = lerp(c, d, k * atan2(at.y, 2.0));",
            "@global #include <cc-global> @body vec2 at = fract(st + cc_time.x);\n\
             float k = clamp(clamp(at.x * 2.0, 0.0, 1.0) - cc_time.x / 20.0, 0.0, 1.0);\n\
             c = mix(c, texture(PICTURE, at), k * atan(at.y, 2.0));",
        ),
        (
            "@body c = texture(TEXTURE, UV_.yx) * sin(TIME * TAU / 5.0);",
            "@global #include <cc-global> @body c = texture(PICTURE, st.yx) * sin(cc_time.x * 1.2566371);",
        ),
        (
            "@global uniform float u_time; @body c = texture(u_tex0, v_texcoord * u_time) * fract(iTime + u_time);",
            "@global #include <cc-global> @body c = texture(PICTURE, st * cc_time.x) * fract(2.0 * cc_time.x);",
        ),
    ];
    let folder = Folder::new();
    for dialect in [Dialect::V3, Dialect::V2] {
        let drawn = |text: String| {
            folder.write("a.effect", text);
            let preset = format!(
                r#"{{"version": 1, "effect": "a.effect", "dialect": "{dialect}", "stage": {{"time": 0.7, "size": [32, 32]}}}}"#
            );
            draw_file(&folder.write("a.json", preset))
        };
        for (pasted, meant) in pasted_and_meant {
            let pasted = effect(dialect, pasted).replace(&format!("{}_", dialect.rules().uv_attribute), "UV");
            let mended = followed(pasted, dialect);
            crate::support::compare(&drawn(mended.clone()), &drawn(effect(dialect, meant))).expect(&mended);
        }
    }
}

#[test]
fn a_name_with_no_mechanical_equivalent_gets_words_and_no_fix() {
    for (parts, dialect, wanted) in [
        ("@body c.r = fmod(st.x, 0.5);", Dialect::V3, "x - y * float(int(x / y))"),
        ("@body c.rg = st / iResolution.xy;", Dialect::V3, "use the UV"),
        ("@global uniform vec2 u_resolution; @body c.rg = st / u_resolution;", Dialect::V3, "remove its declaration"),
        ("@body c.rg = iMouse.xy;", Dialect::V3, "`vec4` uniform with a property"),
        ("@global shader_type canvas_item;", Dialect::V3, "remove the line"),
        ("@global uniform sampler2D noise : repeat_enable;", Dialect::V3, "its property in the header"),
        ("@global sampler2D _Noise;", Dialect::V3, "write `uniform` before it"),
        ("@body CCTexture(PICTURE, st, c);", Dialect::V3, "color *= texture(picture, uv);"),
        ("@body COLOR = c;", Dialect::V3, "returns the colour"),
        ("@body c = texture(SCREEN_TEXTURE, st);", Dialect::V3, "render texture"),
        ("@body c.rg = SCREEN_PIXEL_SIZE;", Dialect::V2, "uniform with a property"),
    ] {
        let found = verdict(&effect(dialect, parts), dialect);
        assert!(helps(parts, dialect).contains(wanted) && found[0].fix.is_none(), "{parts}\n{}", shown(&found));
    }
}

#[test]
fn a_name_that_the_author_declares_is_not_taken_for_another_tools() {
    assert!(!helps("@body float TIME = 1.0;\nfloat TIME = 2.0;", Dialect::V3).contains("Godot"));
    let set_by_a_property = "@property u_time: { value: 0 } @global uniform float u_time; @body c *= u_time;";
    assert!(followed(effect(Dialect::V3, set_by_a_property), Dialect::V3).contains("{ float u_time; }"));
}

#[test]
fn a_plain_word_is_the_clock_only_if_nothing_of_the_authors_is_like_it() {
    let mended = |parts: &str| followed(effect(Dialect::V3, parts), Dialect::V3);
    assert!(mended("@body c *= sin(time);").contains("sin(cc_time.x)"));
    assert!(mended("@body float timer = 1.0;\nc *= sin(time);").contains("sin(timer)"));
    assert!(mended("@global uniform float time; @body c *= sin(time);").contains("{ float time; }"));
}

#[test]
fn the_sprite_under_its_2x_name_becomes_the_sprite() {
    let mended = followed(effect(Dialect::V3, "@body c *= texture(texture, -st);"), Dialect::V3);
    assert!(mended.contains("texture(cc_spriteTexture, -st)"), "{mended}");
}

#[test]
fn a_global_that_nothing_sets_is_not_quiet() {
    let unset = "@global vec4 _Color; @body c *= mix(c, _Color, _Color.a);";
    each(Dialect::V3, Severity::Warning, &[(unset, "never-filled", "vec4 _Color", InWords)]);
    for parts in [
        "@global vec4 g; @body g.rgb[1] += 1.0;\nc *= g;",
        "@global vec4 g;\nvoid fill (out vec4 v) { v = vec4(1); } @body fill(g);\nc *= g;",
        "@global vec4 g;\n#define FILL g = vec4(1) @body FILL;\nc *= g;",
        "@global vec4 g;\n#define FILL(v) v = vec4(1) @body FILL(g);\nc *= g;",
        "@global vec4 unread;",
    ] {
        assert_eq!(shown(&verdict(&effect(Dialect::V3, parts), Dialect::V3)), "", "{parts}");
    }
}

#[test]
fn a_sampler_is_declared_together_with_its_property() {
    let mended = followed(effect(Dialect::V3, "@body c *= texture(noise, st);"), Dialect::V3);
    assert!(mended.contains("noise: { value: white }"), "{mended}");
}

#[test]
#[rustfmt::skip]
fn names_what_creator_refuses_or_mistakes() {
    let attributes = "in mat4 a_1;\nin mat4 a_2;\nin mat4 a_3;\nin mat4 a_4;";
    each(Dialect::V3, Severity::Error, &[
        ("@global #define SQ(x) \\\n  ((x) * \\\n  (x)) @body c = SQ(c);", "EFX2406", "SQ(x)", Fix),
        ("@property more: { value: 1 } @global uniform CCLight { float more; };", "EFX3302", "more", Fix),
        (&format!("@vertex {attributes} @place st += (a_1 * a_2 * a_3 * a_4)[0].xy;"), "EFX2407", "a_4", InWords),
    ]);
    assert!(helps("@property more: { value: 1 } @global uniform CCLight { float more; };", Dialect::V3).contains("CCLight"));
    each(Dialect::V3, Severity::Warning, &[
        ("@global uniform ccMine { float more; }; @body c *= more;", "engine-name", "ccMine", Fix),
        ("@global uniform sampler2D CCNoise;", "engine-name", "CCNoise", InWords),
    ]);
    for (dialect, parts) in [
        (Dialect::V3, "@global #pragma define SQ(x) \\\n  ((x) * (x)) @body c = SQ(c);"),
        (Dialect::V3, "@global #pragma builtin(global)\nlayout(set = 0, binding = 12) uniform CCMine { float more; };"),
        (Dialect::V2, "@global #define SQ(x) \\\n  ((x) * (x)) @body c = SQ(c);"),
        (Dialect::V3, &format!("@vertex {attributes} @place st += (a_1 * a_2 * a_3)[0].xy;")),
    ] {
        assert_eq!(shown(&verdict(&effect(dialect, parts), dialect)), "", "{parts}");
    }
}

#[test]
fn a_syntax_error_is_an_error_beside_a_chunk_that_we_lack() {
    let errors = |body: &str| {
        let text = effect(Dialect::V3, &format!("@global #include <common/math/coordinates> @body {body}"));
        verdict(&text, Dialect::V3).iter().filter(|fault| fault.is_error()).count()
    };
    let broken =
        ["c.r = 1 1;", "c.r = CCDepth(st)\nc.g = 1.0;", "c.r = (1.0 + ;", "c.r = max（1.0, 2.0);", "if (true) {"];
    assert_eq!(broken.map(errors), [1; 5]);
    let maybe_right = ["CC_APPLY(c)\nc.g = 1.0;", "Surface s;\ns.albedo = CCTint(c);", "if (true) CC_APPLY(c)"];
    assert_eq!(maybe_right.map(errors), [0; 3]);
}

#[test]
fn the_chunks_that_we_lack_are_told_once() {
    let told = |chunks: [&str; 2]| {
        let parts = format!("@global #include <{}>\n#include <{}>", chunks[0], chunks[1]);
        let mut found = verdict(&effect(Dialect::V3, &parts), Dialect::V3);
        found.retain(|fault| fault.code() == "unsupported");
        assert!(shown(&found).contains("lacks 1 more"), "{}", shown(&found));
        Vec::from_iter(found.iter().map(|fault| fault.severity))
    };
    assert_eq!(told(["coordinates", "unpack"]), [Severity::Warning]);
    assert_eq!(told(["coordinates", "legacy/shading-toon"]), [Severity::Note]);
}

#[test]
fn a_name_of_the_engines_is_no_error_for_being_like_one_in_scope() {
    for chunk in ["legacy/shadow-map-vs", "shadow-map-vs"] {
        let parts =
            format!("@vertex #include <{chunk}>\nout vec2 v_shadowBias; @place v_shadowBias = CCGetShadowBias();");
        let found = verdict(&effect(Dialect::V3, &parts), Dialect::V3);
        assert!(
            matches!(&found[..], [doubt] if doubt.code() == "unsupported" && doubt.fix.is_none()),
            "{}",
            shown(&found)
        );
    }
}

#[test]
fn a_2x_model_matrix_that_a_sprite_never_reads_need_not_be_declared() {
    let guarded = "@place \n#if CC_USE_MODEL\nst = cc_matWorld[0].xy;\n#endif\n;";
    each(Dialect::V2, Severity::Warning, &[(guarded, "EFX2406", "cc_matWorld", Fix)]);
    each(
        Dialect::V2,
        Severity::Error,
        &[(&format!("{guarded} st += cc_matWorld[1].xy;"), "EFX2406", "cc_matWorld", Fix)],
    );
    assert!(verdict(&effect(Dialect::V3, guarded), Dialect::V3)[0].is_error());
}

#[test]
fn effects_for_graphics_and_sprite_renderers_keep_their_matrix() {
    let local = "@place st *= cc_matWorld[0].xy; @vertex #include <cc-local>";
    for parts in
        [format!("{local}\nin float a_dist;"), format!("{local} @pass depthStencilState: {{ depthWrite: false }}")]
    {
        let found = verdict(&effect(Dialect::V3, &parts), Dialect::V3);
        assert!(matches!(&found[..], [note] if note.code() == "scope"), "{}", shown(&found));
    }
}

#[test]
fn a_guessed_dialect_comes_with_its_reason() {
    let folder = Folder::new();
    let notes = |name: &str, dialect| {
        let path = folder.write(name, effect(dialect, ""));
        shown(&check::verdict(&path, &LoadOptions::default(), &Workspace::default().files()))
    };
    let note = notes("old.effect", Dialect::V2);
    assert!(
        note.contains("read as 2.x, because a sampler is called \"texture\"") && note.contains("--dialect 3.x"),
        "{note}"
    );
    assert_eq!(notes("new.effect", Dialect::V3), "");
    folder.write("project.json", r#"{"version": "2.4.5"}"#);
    assert_eq!(notes("assets/old.effect", Dialect::V2), "");
}

#[test]
fn a_comment_allows_a_code_and_never_buys_acceptance() {
    let report = |comment: &str, parts: &str| {
        let text = format!("{comment}\r\n{}", effect(Dialect::V3, parts));
        let files = Workspace::default().files().with("a.effect", text);
        let report = check::report(Path::new("a.effect"), &LoadOptions::default(), &files);
        (Vec::from_iter(report.diagnostics.iter().map(Diagnostic::code)), report.verdict())
    };
    let (warned, accepts) =
        ("@vertex #include <cc-local> @body float sample = 1.0;", Verdict::Accepts { judge: "Creator 3.8" });
    for comment in [
        "// spritefx-allow cc-local, WEBGL2: WebGL 1 only",
        "/*spritefx-allow cc-local webgl2 for now */",
        "// spritefx-allow: cc-local、webgl2",
        "/** spritefx-allow\u{3000}cc-local webgl2 */",
        "/**\r\n * spritefx-allow：cc-local, webgl2\r\n */",
    ] {
        assert_eq!(report(comment, warned), (vec![], accepts));
    }
    assert_eq!(report("// spritefx-allow webgl2，cc-locl", warned).0, ["unknown-code", "cc-local"]);
    assert_eq!(report("// spritefx-allow 全部", "").0, ["unknown-code"]);
    assert_eq!(report("// never write spritefx-allow webgl2", warned).0, ["cc-local", "webgl2"]);
    let unchecked = (vec!["allowed"], Verdict::Unchecked(Doubt::Allowed));
    assert_eq!(report("// spritefx-allow EFX2406", "@body float a = 1;"), unchecked);
    assert_eq!(report("// spritefx-allow unsupported", "@global #include <common/math/coordinates>"), unchecked);
}

#[test]
fn a_pasted_read_of_the_sprite_goes_through_the_frame() {
    let folder = Folder::new();
    for dialect in [Dialect::V3, Dialect::V2] {
        folder.run(&["new", "a.effect", "--force", "--dialect", dialect.rules().name]);
        let (right, own) = (folder.read("a.effect"), dialect.rules().sprite_sampler);
        let with = |read: &str| right.replace(&format!("fxReadImage({own}, v_uv)"), &read.replace("OWN", own));
        for pasted in ["texture(TEXTURE, UV)", "texture(OWN, UV)", "tex2D(_MainTex, v_uv)", "tex2D(OWN, UV)"] {
            assert_ne!(with(pasted), right);
            folder.write("a.effect", with(pasted));
            folder.run(&["fix", "a.effect"]);
            assert_eq!(folder.read("a.effect"), right, "{pasted}");
        }
        assert_eq!(followed(with("texture(TEXTURE, fxImageUv(v_uv))"), dialect), with("texture(OWN, fxImageUv(v_uv))"));
        let found = verdict(&with("texture(TEXTURE, v_uv, 1.0)"), dialect);
        assert!(shown(&found).contains("fxReadImage") && found[0].fix.is_none(), "{}", shown(&found));
    }
}

#[test]
fn only_a_varying_that_comes_from_the_uv_stands_for_it() {
    let parts = "@vertex out vec2 world; @place world = a_position.xy; @global in vec2 world; @body c.rg = GODOTS;";
    let text = effect(Dialect::V3, parts).replace("GODOTS", "UV");
    assert!(followed(text.clone(), Dialect::V3).contains("c.rg = st;"));
    let found = verdict(&text.replace("st = a_texCoord", "st = a_position.yx"), Dialect::V3);
    assert!(shown(&found).contains("passes it on") && found[0].fix.is_none(), "{}", shown(&found));
}

#[test]
fn a_block_that_opens_in_a_line_comment_can_lose_a_whole_program() {
    for dialect in [Dialect::V3, Dialect::V2] {
        let clean = effect(dialect, "@top /* 注释 */");
        let text = clean.replace("CCProgram paint", "// for fx/*.png\nCCProgram paint");
        let found = verdict(&text, dialect);
        assert_eq!(found.iter().map(Diagnostic::code).collect::<Vec<_>>(), ["EFX2001"], "{}", shown(&found));
        assert!(shown(&found).contains("loses the program \"paint\""));
        assert!(followed(text, dialect).contains("// for fx/ *.png"));

        let never_closed = effect(dialect, "").replace("CCProgram paint", "// for fx/*.png\nCCProgram paint");
        let unused_program = format!("{clean}// for fx/*.png\nCCProgram spare %{{ /* later */ }}%\n");
        for text in [never_closed, unused_program] {
            assert_eq!(shown(&verdict(&text, dialect)), "");
        }
    }
}
