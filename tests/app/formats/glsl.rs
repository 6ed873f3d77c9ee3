//! Uniforms of every type, and each rewrite and repair on the way to the GPU.

use spritefx::material::Value;
use spritefx::source::builtin;

use super::{GREEN, color, numbers, open, open_saved, quoted, remark};
use crate::support::effect;

/// A fragment program that is green where `condition` holds.
fn green_if(declarations: &str, statements: &str, condition: &str) -> String {
    effect("", &format!("{declarations}\nvec4 shade () {{ {statements} return vec4(0, {condition}, 0, 1); }}"))
}

/// `one` is 1 at run time, so that the compiler cannot work the answer out itself.
#[track_caller]
fn holds(declarations: &str, statements: &str, condition: &str) {
    let statements = format!("float one = sign(uv.x); {statements}");
    assert_eq!(color(&open(&green_if(declarations, &statements, condition))), GREEN);
}

#[test]
fn every_type_of_uniform_gets_a_control_and_its_value() {
    let uniforms: &[(&str, &str, &[f64], &str)] = &[
        ("float f", "f", &[0.5], "f == 0.5"),
        ("vec3 v3", "v3", &[1.0, 2.0, 3.0], "v3 == vec3(1, 2, 3)"),
        ("int i", "i", &[-3.0], "i == -3"),
        ("ivec2 i2", "i2", &[4.0, -5.0], "i2 == ivec2(4, -5)"),
        ("uvec3 u3", "u3", &[1.0, 2.0, 7.0], "u3.z == 7u"),
        ("bool on", "on", &[1.0], "on"),
        ("bvec4 b4", "b4", &[0.0, 1.0, 0.0, 1.0], "b4 == bvec4(false, true, false, true)"),
        ("mat2 m2", "m2", &[1.0, 2.0, 3.0, 4.0], "m2[1].x == 3.0"),
        ("mat3 m3", "m3", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0], "m3[2].y == 8.0"),
        ("mat2x3 m23", "m23", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], "m23[1].z == 6.0"),
        ("float list[N]", "list", &[1.0, 2.0, 3.0], "list[i + 5] == 3.0"),
        ("vec4 wide[2]", "wide", &[0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 4.0], "wide[1].z == 3.0"),
        ("Lamp lamps[2]", "lamps[1].reach", &[6.0], "lamps[1].reach == 6.0 && lamps[0].reach == 0.0"),
        ("Values { vec2 inner; } values", "inner", &[1.0, 9.0], "values.inner.y == 9.0"),
    ];
    let declarations: String = uniforms.iter().map(|uniform| format!("uniform {};\n", uniform.0)).collect();
    let declarations = format!("const int N = 1 + 2; struct Lamp {{ vec3 tone; float reach; }};\n{declarations}");
    let condition = uniforms.iter().map(|uniform| uniform.3).collect::<Vec<_>>().join(" && ");
    let loaded = open_saved(&green_if(&declarations, "", &condition), |material| {
        uniforms.iter().for_each(|(_, name, values, _)| material.set(name, numbers(values)));
    });
    assert_eq!(color(&loaded), GREEN);
    for (_, name, values, _) in uniforms {
        assert_eq!(loaded.controls.properties[*name].numbers().unwrap().default().len(), values.len(), "{name}");
    }
}

#[test]
fn cube_textures_and_arrays_of_samplers_take_pictures() {
    let declarations = "const int LAST = 1; uniform sampler2D maps[2]; uniform samplerCube sky;
        vec4 look (sampler2D map) { return texture(map, vec2(0.25)); }";
    let statements =
        "vec4 seen[2]; for (int i = 0; i < 2; i++) seen[i] = texture(maps[i], 0.25 + 0.0 * texture(maps[0], uv).xy);";
    let condition = "seen[0] != seen[1] && seen[1] == look(maps[LAST]) && texture(sky, vec3(0, 0, 1)).a == 1.0";
    let loaded = open_saved(&green_if(declarations, statements, condition), |material| {
        for name in ["maps[1]", "sky"] {
            material.set(name, Some(Value::Texture(builtin::path("uv-test"))));
        }
    });
    assert_eq!(color(&loaded), GREEN);
}

#[test]
fn an_attribute_that_a_sprite_lacks_is_a_constant_to_set() {
    let text = green_if("in float weight;", "", "abs(weight - 0.25) < 0.001")
        .replace("out vec2 uv;", "out vec2 uv; in float a_weight; out float weight;")
        .replace("uv = a_texCoord;", "uv = a_texCoord; weight = a_weight;");
    let loaded = open_saved(&text, |material| material.set("a_weight", numbers(&[0.25])));
    assert!(loaded.controls.properties["a_weight"].is_attribute);
    assert_eq!(color(&loaded), GREEN);
}

#[test]
fn locals_start_at_zero_on_every_turn_of_a_loop() {
    holds("", "float sum; for (int i = 0; i < 3; i++) { float own; own += one; sum += own; }", "sum == 3.0");
    let turn =
        "float list[2], sized[int(2.0)]; Pair pair, pairs[2]; struct { mat2 m; } unnamed; int[2] whole; bvec2 flags;
        list[1] += one; sized[0] += one; pair.b[1] += one; pairs[1].a += one; unnamed.m[1].x += one; whole[1]++;
        flags = not(flags);
        sum += list[1] + sized[0] + pair.b[1] + pairs[1].a + unnamed.m[1].x + float(whole[1]) + float(flags.y);";
    let statements = format!("float sum; for (int i = 0; i < 3; i++) for (int once; once < 1; once++) {{ {turn} }}");
    holds("struct Pair { float a; float b[2]; };", &statements, "sum == 21.0");
}

#[test]
fn a_switch_falls_through_nests_and_continues() {
    let statements = "int sum = 0; for (int i = 0; i < 4; i++) { switch (i * int(one)) {
        case 0: sum += 1; default: sum += 10; break;
        case 1: continue;
        case 2: switch (sum) { case 1011: sum += 100; break; default: sum = 0; } } sum += 1000; }";
    holds("", statements, "sum == 3121");
}

#[test]
fn built_ins_that_naga_lacks_are_supplied() {
    let statements = "mat3 m = mat3(2, 0, 1, 1, 3, 0, 0, 1, 4) * one; mat4 big = mat4(m); big[3].x = 5.0; float whole;";
    let condition = "distance((inverse(m) * m)[1], vec3(0, 1, 0)) < 1e-4
        && distance((inverse(big) * big)[3], vec4(0, 0, 0, 1)) < 1e-4
        && outerProduct(vec2(one, 2), vec3(3, 4, 5))[2].y == 10.0
        && modf(2.5 * one, whole) == 0.5 && whole == 2.0 && normalize(-3.0 * one) < -0.99";
    holds("", statements, condition);
}

#[test]
fn an_authors_overload_of_a_built_in_stands_beside_it() {
    let own = "float cross (vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }";
    holds(own, "", "cross(vec2(one, 0), vec2(0, 2)) == 2.0 && cross(vec3(one, 0, 0), vec3(0, 1, 0)).z == 1.0");
}

#[test]
fn words_of_later_glsl_are_free_for_the_author() {
    holds(
        "float noise1 (float sample) { return sample; }",
        "float buffer = one, distance = 2.0;",
        "noise1(buffer) < distance",
    );
}

#[test]
fn a_global_may_depend_on_uniforms_and_varyings() {
    holds("#include <builtin/uniforms/cc-global>\nfloat wide = cc_screenSize.x * sign(uv.x);", "", "wide == 8.0");
}

#[test]
fn an_own_function_with_a_newer_built_ins_name_is_drawn_with_a_warning() {
    let loaded = open(&green_if("float round (float x) { return 7.0; }", "", "round(uv.x) == 7.0"));
    assert_eq!(color(&loaded), GREEN);
    assert_eq!(quoted(remark(&loaded, "webgl2")), "float round (float x) { return 7.0; }");
}

#[test]
fn a_block_without_its_semicolon_is_drawn_with_creators_error() {
    let loaded = open(&green_if("uniform Values { float level; }", "", "level == 0.0"));
    assert_eq!(color(&loaded), GREEN);
    assert_eq!(quoted(remark(&loaded, "EFX2209")), "uniform Values { float level; }");
}

#[test]
fn old_names_in_3x_are_drawn_with_a_warning_each() {
    let code = "uniform sampler2D cc_spriteTexture;\nvoid main () {\nvec4 c = texture2D(cc_spriteTexture, uv);\ngl_FragColor = vec4(0, c.a, 0, 1);\n}";
    let loaded = open(&effect("", code).replace("paint:shade", "paint"));
    assert_eq!(color(&loaded), GREEN);
    assert_eq!(loaded.remarks.iter().filter(|remark| remark.code() == "webgl2").count(), 2);
}

#[test]
fn mistakes_are_put_in_plain_words_at_their_line() {
    for (line, words) in [
        ("float a = levle;", "did you mean \"level\""),
        ("float a = level * 2;", "write 1.0 for 1"),
        ("float a = level；", "only looks like ';'"),
        ("float a = level", "semicolon is missing"),
        ("#if LEVEL >", "condition"),
        ("#include <builtin/uniforms/cc-globl>", "did you mean"),
    ] {
        let code = format!("float level = 1.0;\nvec4 shade () {{\n{line}\nreturn vec4(a);\n}}");
        let loaded = open(&effect("", &code));
        assert_eq!(quoted(&loaded.faults[0]), line);
        assert!(loaded.faults[0].render(false).contains(words), "{}", loaded.faults[0].render(false));
    }
}

#[test]
fn a_varying_that_is_not_passed_on_is_reported() {
    let loaded = open(&green_if("in vec2 uvv;", "", "uvv.x"));
    assert_eq!((loaded.faults[0].code(), quoted(&loaded.faults[0])), ("EFX2407", "in vec2 uvv;"));
}

#[test]
fn a_variable_index_writes_one_place_of_a_vector_or_matrix() {
    let statements = "int i = int(one); vec3 v = vec3(5); v[i] = 7.0; Pair p = Pair(0.0, mat2(1, 2, 3, 4));
        p.m[i][i - 1] = 9.0; mat2 list[2]; list[i][uint(i)] = vec2(6);";
    let condition = "v == vec3(5, 7, 5) && p.m == mat2(1, 2, 9, 4) && list[1] == mat2(0, 0, 6, 6)";
    holds("struct Pair { float f; mat2 m; };", statements, condition);
}

#[test]
fn nan_and_infinity_are_told_by_their_bits() {
    let statements = "vec3 v = vec3(one - 1.0, -one, one) / vec3(one - 1.0, one - 1.0, one);";
    holds("", statements, "isnan(v) == bvec3(true, false, false) && isinf(v.y) && !isinf(v.x) && !isinf(v.z)");
}

#[test]
fn direct3d_gets_a_form_with_no_gradient_in_any_loop() {
    let code = "uniform sampler2D t;
        vec4 read (vec2 at) { return textureOffset(t, at, ivec2(1), 1.0) + fwidth(at.x); }
        vec4 shade () { vec4 c = texture(t, uv); for (int i = 0; i < 9; i++) c += read(c.xy); return texture(t, c.xy); }";
    let loaded = open(&effect("", code));
    let module = loaded.scene.unwrap().programs[0].1.fragment.module.for_direct3d(false).unwrap();
    let mut seen = Vec::new();
    for (_, expression) in module.functions.iter().flat_map(|(_, function)| function.expressions.iter()) {
        match expression {
            naga::Expression::ImageSample { level: naga::SampleLevel::Exact(_), offset: Some(_), .. } => {
                seen.push("top")
            }
            naga::Expression::ImageSample { .. } => seen.push("chosen"),
            naga::Expression::Derivative { .. } => seen.push("derivative"),
            _ => {}
        }
    }
    seen.sort_unstable();
    assert_eq!(seen, ["chosen", "chosen", "top"]);
}

#[test]
fn a_discard_may_be_what_ends_a_loop_and_direct3d_gets_only_one() {
    let code = "float kept (float x) { if (x > 0.3) return x; else discard; }
        vec4 shade () { float x = kept(uv.x); while (uv.y < 0.3) { x += 0.1; if (x > 2.0) discard; } return vec4(0, 1, 0, 1); }";
    let loaded = open(&effect("", code));
    let picture = super::draw(&loaded);
    assert_eq!([(4, 4), (0, 4), (4, 0)].map(|at| picture[at].0), [GREEN, [0; 4], [0; 4]]);
    let module = loaded.scene.unwrap().programs[0].1.fragment.module.for_direct3d(true).unwrap();
    assert_eq!(super::emit_hlsl_and_msl(&module).matches("discard;").count(), 1);
}
