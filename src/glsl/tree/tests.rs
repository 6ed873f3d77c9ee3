use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::glsl::{Base, join, lex, lex_str};
use crate::source::SourceFile;

const DECLARATIONS: &str = "
    struct Lamp { vec3 tone; float reach[2]; }; const int N = 1 + 2;
    uniform Lamp lamps[N]; uniform Values { mat3 m3; mat2x3 m23; }; uniform Named { ivec2 inner; } named;
    uniform sampler2D texture; uniform highp isampler2D counts; uniform highp sampler2DShadow shade;
    in vec2 uv; float list[] = float[](1.0, 2.0);
    float pick (float a); vec2 pick (vec2 a) { return a; } int pick (float a[2]) { return 1; }
    float cross (vec2 a, vec2 b) { return 0.0; }
    #define PI 3.14
    #define TURN (uv * PI)
";

/// Runs a test on the tree of an expression that follows [`DECLARATIONS`].
fn with_expression<T>(code: &str, test: impl FnOnce(&Tree<'_>, &Expression<'_>) -> T) -> T {
    let tokens = lex_str(&format!("{DECLARATIONS} void main () {{ {code}; }}"));
    let tree = Tree::parse(&tokens);
    assert!(tree.faults.is_empty(), "{code}: {:?}", tree.faults);
    test(&tree, tree.expressions.last().unwrap())
}

fn type_name(tree: &Tree<'_>, ty: crate::glsl::Type) -> String {
    let base = match ty.base {
        Base::Value(value) => value.to_string(),
        Base::Struct(symbol) => tree[symbol].name.text.to_string(),
        other => format!("{other:?}"),
    };
    base + &ty.known_length().map(|length| format!("[{length}]")).unwrap_or_default()
}

#[test]
fn every_kind_of_expression_has_its_type() {
    #[rustfmt::skip]
    let cases = [
        ("1", "int"), ("0xFEu", "uint"), ("0xE", "int"), ("1e3", "float"), ("true", "bool"), ("-uv", "vec2"),
        ("2.0 * uv", "vec2"), ("m3 * vec3(1)", "vec3"), ("m23 * uv", "vec3"), ("vec3(1) * m23", "vec2"),
        ("m3 * m23", "mat2x3"), ("m3 * 2.0", "mat3"), ("m23[0]", "vec3"), ("m23[0][1]", "float"), ("uv.yxy", "vec3"),
        ("uv == uv ^^ !true", "bool"), ("true ? uv : uv", "vec2"), ("uv, 1", "int"), ("named.inner << 1", "ivec2"),
        ("lamps", "Lamp[3]"), ("lamps[0].tone.rg", "vec2"), ("lamps[1].reach", "float[2]"), ("list", "float[2]"),
        ("list.length()", "int"), ("list[0]++", "float"), ("list[0] += 1.0", "float"), ("Lamp(vec3(1), list)", "Lamp"),
        ("vec2[](uv, uv, uv)", "vec2[3]"), ("pick(1.0)", "float"), ("pick(uv)", "vec2"), ("pick(list)", "int"),
        ("cross(uv, uv)", "float"), ("cross(vec3(1), vec3(1))", "vec3"), ("step(0.5, uv)", "vec2"),
        ("mix(uv, uv, 0.5)", "vec2"), ("lessThan(uv, uv)", "bvec2"), ("length(uv)", "float"),
        ("transpose(m23)", "mat3x2"), ("outerProduct(vec3(1), uv)", "mat2x3"), ("floatBitsToUint(uv)", "uvec2"),
        ("texture(texture, uv)", "vec4"), ("texture2DLodEXT(texture, uv, 0.0)", "vec4"), ("texture(counts, uv)", "ivec4"),
        ("texture(shade, vec3(1))", "float"), ("textureSize(texture, 0)", "ivec2"), ("gl_FragData[0]", "vec4"),
        ("gl_DepthRange.far", "float"), ("TURN", "vec2"), ("main()", "Void"), ("elsewhere + 1", "Unknown"),
    ];
    for (code, expected) in cases {
        assert_eq!(with_expression(code, |tree, expression| type_name(tree, expression.ty)), expected, "{code}");
    }
}

#[test]
fn whole_constants_have_values() {
    for (code, value) in
        [("N * 2 - -1", Some(7)), ("N > 2 ? list.length() : 0", Some(2)), ("N / 0", None), ("1.0", None)]
    {
        assert_eq!(with_expression(code, |_, expression| expression.value), value, "{code}");
    }
}

/// With brackets round each operation.
fn grouped(tree: &Tree<'_>, expression: &Expression<'_>) -> String {
    let (mut parts, mut done) = (Vec::new(), expression.range.start);
    for operand in expression.kind.operands() {
        parts.extend([join(&tree.tokens[done..tree[operand].range.start]), grouped(tree, &tree[operand])]);
        done = tree[operand].range.end;
    }
    let text = parts.concat() + &join(&tree.tokens[done..expression.range.end]);
    if parts.is_empty() { text } else { format!("({text})") }
}

#[test]
fn operators_group_as_the_specification_says() {
    for (code, expected) in [
        ("a - b - c * -d.x++", "((a-b)-(c*(-((d.x)++))))"),
        ("a = b += c ? d : e ? f : g = h, i", "((a=(b+=(c?d:(e?f:(g=h))))),i)"),
        ("a || b ^^ c && d | e == f < g << h", "(a||(b^^(c&&(d|(e==(f<(g<<h)))))))"),
    ] {
        assert_eq!(with_expression(code, grouped), expected);
    }
}

/// For each `x` in the code, which `x` declares it, counted from 0; `-` if none does.
fn declarers(code: &str) -> String {
    let tokens = lex_str(code);
    let tree = Tree::parse(&tokens);
    let all: Vec<usize> = (0..tokens.len()).filter(|at| tokens[*at].is("x")).collect();
    let declarer = |at: &usize| all.binary_search(&tree.index_of(tree.symbol_at(*at)?.name)).ok();
    all.iter().map(|at| declarer(at).map_or("-".into(), |number| number.to_string())).collect()
}

#[test]
fn names_resolve_by_scope() {
    for (code, expected) in [
        ("float x; void f (float x) { x; } void g () { x; }", "0110"),
        ("float x; void f () { { float x = x, y = x; } x; }", "01010"),
        ("float x; void f () { for (int x; x < 1;) x; x; if (true) float x; x; }", "0111050"),
        ("struct S { float x; } s; float x; void f () { s.x; vec2(x).x; }", "0101-"),
        ("uniform B { float x; }; void f () { x; }", "00"),
        ("uniform B { float x; } b; void f () { x; b.x; }", "0-0"),
        ("int x (int a); int x (float a) { return x(1); } int x (int a) { return x(1.0); }", "01001"),
        ("void f () { while (bool x = true) x; x; }", "00-"),
        ("#define F(x) x\n#define G x\nfloat x;", "0033"),
        ("float x; void f () {\n#if A\nfloat x; x;\n#else\nx;\n#endif\n}", "0110"),
        ("float x; void f () { g(1 2 x); @ x; }", "000"),
        ("float x; void f (float x) { if (x) {\nvoid g () { x; }", "0110"),
    ] {
        assert_eq!(declarers(code), expected, "{code}");
    }
}

#[test]
fn nodes_know_what_is_round_them_and_symbols_how_far_they_reach() {
    let tokens = lex_str("void f () { if (true) { int n = -1; } return; }");
    let tree = Tree::parse(&tokens);
    let text = |range: &Range<usize>| join(&tokens[range.clone()]);
    let declaration = tree.statements.iter().find(|statement| !statement.variables().is_empty()).unwrap();
    let around: Vec<String> = tree.ancestors(declaration).take(2).map(|statement| text(&statement.range)).collect();
    assert_eq!(around, ["{ int n = -1; }", "if (true) { int n = -1; }"]);
    assert_eq!(text(&tree[declaration.variables()[0].symbol].scope), "n = -1; }");
    let one = tree.expressions.iter().find(|expression| expression.value == Some(1)).unwrap();
    assert_eq!(one.parent, declaration.variables()[0].initializer);
}

#[test]
fn words_of_es_300_are_names_in_older_code() {
    let tokens =
        lex_str("float flat, layout; float smooth (float case) { float uint = case; flat = uint; return flat; }");
    assert!(Tree::parse(&tokens).faults.is_empty());
}

#[test]
fn a_missing_semicolon_loses_nothing() {
    let tokens = lex_str("in vec2 uv\nuniform B { float a\n float b }\nvoid f () { float c = a\n c = b\n return }");
    let tree = Tree::parse(&tokens);
    let lacking: Vec<&str> = tree.missing_semicolons().map(|at| tokens[at].text.as_str()).collect();
    assert_eq!(lacking, ["uv", "a", "b", "a", "b", "return"]);
    let names: Vec<&str> = tree.symbols.iter().map(|symbol| symbol.name.text.as_str()).collect();
    assert_eq!(names, ["uv", "a", "b", "B", "f", "c"]);
}

#[test]
fn half_written_code_keeps_the_types_round_it() {
    let tokens = lex_str("void f (vec3 tone) {\n  float a = dot(tone.xy, tone.\n  vec2 b = tone.xz;\n}");
    let tree = Tree::parse(&tokens);
    let types: Vec<String> = tree.expressions.iter().map(|expression| type_name(&tree, expression.ty)).collect();
    assert_eq!(types, ["vec3", "vec2", "vec3", "float", "vec3", "vec2"]);
}

#[track_caller]
fn assert_prints_back(text: &str) -> Vec<Fault> {
    let source = SourceFile::new("test", text).span(0..text.len());
    let tokens = lex(&source);
    let tree = Tree::parse(&tokens);
    assert!(tree.print(&source) == text, "{:.500}", text);
    assert!(tree.statements.is_sorted_by_key(|statement| statement.range.end));
    tree.faults
}

#[test]
fn comments_and_layout_print_back() {
    let text =
        "\u{feff} // 颜色\r\n#if A /* a */\r\n\tfloat  a = 1.0 + \\\r\n 2.0 ; /* b\n*/\n#endif\nvoid f(){ } // end";
    assert_prints_back(text);
}

#[test]
fn long_chains_are_not_deep_and_deep_code_is_cut_off() {
    let faults = |opening: &str, closing: &str| {
        assert_prints_back(&format!("void f () {{ {}a{}; }}", opening.repeat(20_000), closing.repeat(20_000)))
    };
    for (opening, closing) in
        [("a + ", ""), ("- ", ""), ("a = ", ""), ("a ? a : ", ""), ("if (a) a; else ", ""), ("", ".x")]
    {
        assert!(faults(opening, closing).is_empty(), "{opening}");
    }
    for (opening, closing) in [
        ("(", ")"),
        ("f(", ")"),
        ("a[", "]"),
        ("float[", "]"),
        ("a ? ", " : a"),
        ("{", "}"),
        ("{", ""),
        ("if (a) ", ""),
        ("for (;;) ", ""),
        ("struct S {", "}"),
    ] {
        assert!(faults(opening, closing).iter().any(|fault| fault.kind == FaultKind::TooDeep), "{opening}");
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "(", ")", "[", "]", ";", ",", ":", "?", ".", "=", "+", "++", "*", "\n", "\\\n", "/* c */", "// c\n", "色", "1",
    "2.0", "a", "b", "S", "f(", "length", "float", "vec2", "void", "struct", "uniform", "const", "in", "layout", "flat",
    "invariant", "precision", "highp", "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break",
    "void f () {", "uniform B {", "struct S {", "\n#if a\n", "\n#else\n", "\n#endif\n", "\n#define a", "\n#define f(b)",
];

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_tokens_give_a_tree_that_prints_back(pieces in prop::collection::vec(select(PIECES), 0..60)) {
        assert_prints_back(&pieces.join(" "));
    }
}
