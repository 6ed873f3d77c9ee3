//! Half-written, damaged and hostile input gets a clear message, and ordinary oddities change nothing.

mod by_hand;
mod files;
mod properties;

use spritefx::document::Loaded;
use spritefx::source::Diagnostic;

use crate::formats::{GREEN, color, open, open_with, quoted};
use crate::support::{effect, gpu};

const PLAIN: &str = "vec4 shade () { return vec4(0, 1, 0, 1); }";

/// The error that stopped the load, which must be fit to print.
#[track_caller]
fn refusal(loaded: &Loaded) -> &Diagnostic {
    let fault = loaded.faults.first().expect("it was not refused");
    assert!(fault.path.is_some() && fault.render(false).len() < 4000, "{}", fault.code());
    fault
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn returning(declarations: &str, value: &str) -> String {
    effect("", &format!("{declarations}\nvec4 shade () {{ return vec4({value}); }}"))
}

#[track_caller]
fn assert_past_limit(text: &str) {
    let loaded = open(text);
    assert_eq!(refusal(&loaded).code(), "limit", "{}", loaded.faults[0]);
}

#[test]
fn endless_loops_end_with_an_error() {
    for endless in ["for (;;) x += 1.0;", "while (x >= 0.0) x += 1.0;", "do { x = abs(x); } while (true);"] {
        let loaded = open(&effect("", &format!("vec4 shade () {{ float x = uv.x; {endless} return vec4(x); }}")));
        let fault = gpu().picture(&loaded.shot(0.0).unwrap()).err().unwrap();
        assert!(fault.message().to_string().contains("loop"), "{fault}");
    }
}

#[test]
fn an_endless_loop_in_the_vertex_program_ends() {
    let text = effect("", PLAIN).replace("uv = a_texCoord;", "while (uv.x >= 0.0) uv.x += 1.0;");
    assert_eq!(color(&open(&text)), GREEN);
}

#[test]
fn an_include_cycle_is_named_and_drawn() {
    let text = effect("", &format!("#include \"one\"\n{PLAIN}"));
    let sources: [(_, &[u8]); 3] =
        [("a.effect", text.as_bytes()), ("one.chunk", b"#include \"two\""), ("two.chunk", b"#include \"./one.chunk\"")];
    let loaded = open_with(&sources, |_| {});
    assert_eq!(color(&loaded), GREEN);
    assert!(loaded.remarks[0].message().to_string().ends_with("one.chunk → two.chunk → one.chunk"));
}

#[test]
fn too_many_or_too_deep_includes_are_refused() {
    assert_past_limit(&returning(&"#include <gamma>\n".repeat(2000), "1"));
    let chain = numbered(100, |n| format!("CCProgram p{n} %{{\n#include <p{}>\n}}%", n + 1));
    assert_past_limit(&(returning("#include <p1>", "1") + &chain));
}

#[test]
fn macro_blow_ups_are_refused() {
    for keyword in ["#define", "#pragma define"] {
        let doubling = numbered(60, |n| format!("{keyword} M{n} M{0} M{0}", n - 1));
        assert_past_limit(&returning(&doubling, "M60"));
    }
    let pasting = "#define J(a) a##a\n#define T(a) J(a)";
    assert_past_limit(&returning(pasting, &format!("{}x{}", "T(".repeat(50), ")".repeat(50))));
    assert_past_limit(&returning(&format!("#define W {}", "w".repeat(1 << 20)), &"W ".repeat(5000)));
}

#[test]
fn header_blow_ups_are_refused() {
    let with_header = |lines: &str| effect("", PLAIN).replace("  techniques:", &format!("{lines}\n  techniques:"));
    assert_past_limit(&with_header(
        &("  a0: &a0 1\n".to_owned() + &numbered(40, |n| format!("  a{n}: &a{n} [*a{0}, *a{0}]", n - 1))),
    ));
    assert_past_limit(&with_header(&format!(
        "  long: &long {}\n  uses: [{}]",
        "w".repeat(100_000),
        "*long,".repeat(5000)
    )));
    assert_past_limit(&with_header(&format!("  deep: {}", "[".repeat(100) + &"]".repeat(100))));
    assert_past_limit(&with_header(&format!("  deep:\n  {}1", "- ".repeat(10_000))));
    assert_past_limit(&effect(&numbered(5000, |n| format!("        p{n}: 1,")), PLAIN));
    assert_eq!(refusal(&open(&format!("%{{ a: {} %}}", "[".repeat(100_000)))).code(), "EFX1001");
}

#[test]
fn deep_and_long_expressions_are_refused() {
    assert_past_limit(&returning("", &format!("{}1{}", "(".repeat(5000), ")".repeat(5000))));
    assert_past_limit(&returning("", &format!("{}1", "- ".repeat(50_000))));
    assert_past_limit(&returning("", &"w".repeat(2000)));
    assert_past_limit(&returning(&format!("float f () {{ {} return 1.0; }}", "for (;;) ".repeat(600)), "f()"));
    assert!(
        refusal(&open(&returning(&format!("#if {}1\n#endif", "(".repeat(50_000)), "1")))
            .message()
            .to_string()
            .contains("condition")
    );
}

#[test]
fn an_expression_just_within_the_limit_compiles() {
    assert_eq!(open(&returning("", &format!("uv.x{}", " + uv.y".repeat(4900)))).faults, []);
}

#[test]
fn short_code_that_stands_for_too_much_is_refused() {
    let calls = numbered(40, |n| format!("float f{n} (float x) {{ return f{0}(x) + f{0}(x + 1.0); }}", n - 1));
    assert_past_limit(&returning(&format!("float f0 (float x) {{ return x; }}\n{calls}"), "f40(uv.x)"));
    let structs = numbered(40, |n| format!("struct S{n} {{ S{0} left, right; }};", n - 1));
    assert_past_limit(&returning(&format!("struct S0 {{ float x; }};\n{structs}\nuniform S40 tree;"), "1"));
    assert_past_limit(&returning("const int SIDE = 30000; float table[SIDE * SIDE];", "table[int(uv.x)]"));
    assert_past_limit(&returning("uniform mat4 bones[2000];", "bones[1][0]"));
    assert_past_limit(&returning("uniform sampler2D maps[100];", "1"));
    let computed = open(&returning("float table[int(1e7)];", "table[int(uv.x)]"));
    assert!(refusal(&computed).message().to_string().contains("1 MiB"));
}

#[test]
fn recursion_is_an_error() {
    let loaded = open(&returning("float again (float x) { return again(x); }", "again(uv.x)"));
    assert!(refusal(&loaded).message().to_string().contains("calls itself"));
}

#[test]
fn a_nul_is_an_error_in_code_and_nothing_in_a_comment() {
    assert_eq!(color(&open(&effect("", &format!("// \0\n{PLAIN}")))), GREEN);
    assert_eq!(quoted(refusal(&open(&returning("float \0;", "1")))), "float \0;");
    assert_eq!(refusal(&open(&"\0".repeat(4096))).code(), "EFX1000");
}

#[test]
fn hostile_scripts_are_refused() {
    let code_of = |script: String| {
        let script = format!("/* main frag */ {script}");
        refusal(&open_with(&[("a.js", script.as_bytes())], |_| {})).code().to_string()
    };
    assert_eq!(code_of("[".repeat(5000)), "limit");
    assert_eq!(code_of(" ".repeat(2 << 20)), "limit");
    assert_eq!(code_of(format!("x = [{}]", "{frag: 'main'},".repeat(2000))), "limit");
    let doubling = numbered(60, |n| format!("const s{n} = s{0} + s{0};", n - 1));
    assert_eq!(code_of(format!("const s0 = 'main';\n{doubling} x = {{ frag: s60 }}")), "no-shader");
    for link in ["!", "a=", "a+", "a.", "a?a:", "a=>", "if(a)", "new "] {
        assert_eq!(code_of(link.repeat(1_000_000 / link.len()) + "a"), "no-shader", "{link}");
    }
}

#[test]
fn a_script_of_three_thousand_joined_lines_opens() {
    let lines = numbered(3000, |n| format!("+ '// line {n}\\n'"));
    let script = format!("x = {{ frag: ''\n{lines} + 'void main () {{ gl_FragColor = vec4(0, 1, 0, 1); }}' }}");
    assert_eq!(color(&open_with(&[("a.js", script.as_bytes())], |_| {})), GREEN);
}

#[test]
fn an_effect_with_two_thousand_properties_opens() {
    let properties = numbered(2000, |n| format!("        p{n}: {{ value: {n} }},"));
    let members = numbered(2000, |n| format!("float p{n};"));
    let loaded = open(&effect(
        &properties,
        &format!("uniform Values {{ {members} }};\nvec4 shade () {{ return vec4(0, p2000 - p1999, 0, 1); }}"),
    ));
    assert_eq!((loaded.controls.properties.len(), color(&loaded)), (2000, GREEN));
}

#[test]
fn an_effect_with_very_many_functions_and_constants_draws_true() {
    let functions =
        numbered(600, |n| format!("vec2 f{n} (vec2 x) {{ return x.y < 0.5 ? x : x + vec2(-{n}.25, 1.0); }}"));
    let sum = numbered(600, |n| format!("x = f{n}(x);"));
    let code = format!(
        "{functions} const float table[2] = float[2](-1.25, 601.0);
        vec4 shade () {{ vec2 x = sign(uv); {sum} return vec4(0, x == vec2(-180449.0, table[int(sign(uv.x))]), 0, 1); }}"
    );
    assert_eq!(color(&open(&effect("", &code))), GREEN);
}

#[test]
fn a_flood_of_diagnostics_is_cut_short() {
    let loaded = open(&effect(&numbered(4000, |n| format!("        p{n}: [x],")), PLAIN));
    assert_eq!(loaded.remarks.len(), 200);
}

#[test]
fn absurd_sizes_are_refused() {
    for size in [[0, 8], [8, 100_000], [u32::MAX; 2]] {
        let loaded =
            open_with(&[("a.effect", effect("", PLAIN).as_bytes())], |request| request.preset.stage.size = Some(size));
        assert_eq!(gpu().picture(&loaded.shot(0.0).unwrap()).err().unwrap().code(), "limit");
    }
}
