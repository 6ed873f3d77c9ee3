//! The clock, precision and opacity.

use spritefx::check::runtime::Hazard;
use spritefx::fix::{self, Reason};
use spritefx::stage::Color;

use super::{NORMAL, cure, has, old_source, outcome, source};
use crate::support::{Folder, compare, draw, open};

const TEXEL: &str = "texture(cc_spriteTexture, uv)";

fn picture(path: &std::path::Path, time_secs: f64, opacity: u8) -> image::RgbaImage {
    let mut loaded = open(path).1;
    let stage = &mut loaded.request.preset.stage;
    (stage.time, stage.size) = (Some(time_secs), Some([60, 60]));
    (stage.background, stage.color) = (Some(Color([40, 80, 120, 255])), Some(Color([255, 255, 255, opacity])));
    draw(&loaded)
}

#[track_caller]
fn cured(folder: &Folder, text: &str, hazard: Hazard) -> String {
    let path = folder.write("a.effect", text);
    assert!(has(&path, hazard), "there is nothing to cure in {text}");
    let before = picture(&path, 21.3, 255);
    let after = cure(&path, hazard.code());
    assert!(!has(&path, hazard));
    compare(&picture(&path, 21.3, 255), &before).unwrap_or_else(|fault| panic!("{fault}\n{after}"));
    after
}

#[test]
fn the_clock_is_wrapped_at_the_period_that_the_code_or_the_pictures_show() {
    for (body, wrapped) in [
        ("return texture(cc_spriteTexture, fract(uv + cc_time.x * 20.0));", "fract(uv + fract(cc_time.x * 20.0))"),
        (
            "float t = cc_time.x * 8.0; return vec4(vec3(sin((uv.x - t) * 9.0)) * 0.5 + 0.5, 1.0);",
            "uv.x - fract(t / (6.2831853 / 9.0)) * (6.2831853 / 9.0)",
        ),
        (
            "vec2 p = uv; p.y += cc_time.x * 20.0; return texture(cc_spriteTexture, mod(p, 3.0) / 3.0);",
            "+= fract(cc_time.x * 20.0 / 3.0) * 3.0",
        ),
    ] {
        let after = cured(&Folder::new(), &source("", body), Hazard::Uptime);
        assert!(after.contains(wrapped), "{after}");
    }
}

#[test]
fn a_period_that_holds_only_for_the_present_values_is_not_written() {
    let body = "vec2 p = uv + cc_time.x * 20.0; return texture(cc_spriteTexture, fract(p * tiles));";
    let text = source("uniform Tiling { float tiles; };", body)
        .replace("properties: {}", "properties: { tiles: { value: 1.0 } }");
    let path = Folder::new();
    let path = path.write("a.effect", text);
    let found = outcome(&path, "uptime");
    assert!(found.changes.is_empty(), "{}", found.changes[0].after);
    assert!(matches!(found.offers[0].reason, Reason::Restarts { .. }));
    fix::save(&found.offers[0].changes).unwrap();
    assert!(!has(&path, Hazard::Uptime));
}

#[test]
fn precision_is_raised_only_as_far_as_is_needed() {
    let body = "lowp vec4 shown = tint; vec2 p = uv * 900.0; return vec4(vec3(sqrt(dot(p, p)) / 1300.0), 1.0) * shown;";
    let precise = source("", body);
    let by_default = precise.replace("highp float; //", "mediump float; //");
    assert_eq!(cured(&Folder::new(), &by_default, Hazard::Precision), precise);
    let stated = by_default.replace("vec2 p", "mediump vec2 p");
    assert_eq!(cured(&Folder::new(), &stated, Hazard::Precision), precise.replace("vec2 p", "highp vec2 p"));

    let top = "vec4 row (sampler2D table) { return texture(table, vec2(0.41, 0.57)); }";
    let body = "vec4 data = row(cc_spriteTexture); return vec4(0.5 + 0.5 * sin(data.rgb * 9000.0 + uv.x * 6.0), 1.0);";
    let data = source(top, body);
    let expected = data.replace("// of the colours\n", "// of the colours\n  precision highp sampler2D;\n");
    assert_eq!(cured(&Folder::new(), &data, Hazard::Precision), expected);
}

#[test]
fn half_opacity_shows_half_of_the_sprite_under_any_blending() {
    let blending = |factors: &str| format!("blendState: {{ targets: [{{ blend: true, {factors} }}] }}");
    let ignoring = source("", &format!("return {TEXEL}.bgra;"));
    for text in [
        ignoring.clone(),
        source("", &format!("if (uv.x < 0.3) return {TEXEL} * tint;\n    return vec4(uv, 0.0, 3.0);")),
        source("", &format!("vec4 pixel = {TEXEL} * tint; if (pixel.a < 0.6) discard; return pixel;")),
        ignoring.replace(NORMAL, &blending("blendSrc: one, blendDst: one_minus_src_alpha")),
        ignoring.replace(NORMAL, &blending("blendSrc: dst_color, blendDst: zero")),
        ignoring.replace(NORMAL, "blendState:\n        targets:\n        - blend: false # for speed"),
        source("", "return vec4(uv, 0.5, 0.2);").replace(NORMAL, ""),
        old_source("CCTexture(texture, uv, pixel);\n      if (uv.x < 0.3) { gl_FragColor = pixel.bgra; return; }"),
    ] {
        let folder = Folder::new();
        let after = cured(&folder, &text, Hazard::Opacity);
        let [mut halfway, solid, half] = [0, 255, 128].map(|opacity| picture(&folder.path("a.effect"), 0.0, opacity));
        for (level, solid) in halfway.iter_mut().zip(solid.iter()) {
            *level = level.midpoint(*solid);
        }
        compare(&half, &halfway).unwrap_or_else(|fault| panic!("{fault}\n{after}"));
    }
}

#[test]
fn the_frames_code_is_neither_blamed_for_a_hazard_nor_changed_by_its_cure() {
    let body = "mediump vec2 p = uv * 900.0; return texture(cc_spriteTexture, vec2(sqrt(dot(p, p)) / 1300.0)) * tint;";
    let folder = Folder::new();
    let framed = cure(&folder.write("a.effect", source("", body)), "atlas");
    let said = folder.run(&["check", "a.effect", "--runtime"]).stdout;
    assert!(said.contains("mediump vec2 p") && said.contains("fix --runtime") && said.contains("1 warning"), "{said}");
    assert_eq!(cured(&folder, &framed, Hazard::Precision), framed.replace("mediump vec2 p", "highp vec2 p"));
}

#[test]
fn an_effect_that_uses_opacity_as_data_is_only_offered_the_cure() {
    let whitened = "return vec4(mix(vec3(1.0), c.rgb, tint.a), c.a);";
    for body in [
        whitened,
        &format!("\n#if USE_FLASH\n{whitened}\n#endif\nreturn c;"),
        "return vec4(mix(c.gbr, c.rgb, tint.a), c.a);",
    ] {
        let text = source("", &format!("vec4 c = {TEXEL}; {body}"));
        let found = outcome(&Folder::new().write("a.effect", text), "opacity");
        assert!(found.changes.is_empty(), "{body}");
        assert_eq!(found.offers[0].reason, Reason::OpacityIsData);
    }
}

#[test]
fn a_fade_that_does_not_suit_the_blending_is_no_data() {
    let premultiplied = NORMAL.replace("blendSrc: src_alpha", "blendSrc: one");
    for text in [
        source("", &format!("return {TEXEL} * tint;")).replace(NORMAL, &premultiplied),
        source("", &format!("return {TEXEL} * tint.a;")).replace(NORMAL, ""),
    ] {
        cured(&Folder::new(), &text, Hazard::Opacity);
    }
}
