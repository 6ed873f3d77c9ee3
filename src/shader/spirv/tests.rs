//! Each patch, by what glslang's module holds before it and after.

use rspirv::spirv::Decoration;

use super::*;
use crate::glsl::lex_str;
use crate::shader::glslang::Input;
use crate::shader::stage::ShaderStage;

fn compiled(functions: &str, body: &str) -> Module {
    let interface = "in vec4 c; out vec4 o; uniform sampler2D t;";
    let tokens = lex_str(&format!("{interface} {functions} void main() {{ {body} }}"));
    let input = Input::new("#version 300 es\nprecision highp float;", &tokens, ShaderStage::Fragment);
    rspirv::dr::load_words(input.to_spirv().unwrap()).unwrap()
}

/// How many instructions of each kind there are before the patch, and after it.
fn counts<const N: usize>(mut module: Module, patch: fn(&mut Module), ops: [Op; N]) -> [[usize; N]; 2] {
    let count = |module: &Module| ops.map(|op| module.all_inst_iter().filter(|step| step.class.opcode == op).count());
    let before = count(&module);
    patch(&mut module);
    [before, count(&module)]
}

#[test]
fn varyings_and_samplers_are_numbered_by_their_names() {
    let mut module = compiled("in vec2 _varying4; uniform _Uniforms { vec4 u; };", "o = texture(t, _varying4) + u;");
    let span = lex_str("t")[0].span.clone();
    let samplers = ["s", "t"].map(|name| Sampler {
        name: name.into(),
        name_in_code: name.into(),
        span: span.clone(),
        is_cube: false,
    });
    vulkan::apply(&mut module, &samplers);
    let numbers = |wanted: Decoration| -> Vec<u32> {
        let found = module.annotations.iter().filter(|it| it.operands.get(1) == Some(&Operand::Decoration(wanted)));
        found.map(|it| it.operands[2].unwrap_literal_bit32()).collect()
    };
    assert_eq!(numbers(Decoration::Location), [4]);
    assert_eq!(numbers(Decoration::Binding), [5, 0]);
}

#[test]
fn a_missing_return_gives_zero() {
    let module = compiled("float f() { if (c.x > 0.0) return 1.0; }", "o = vec4(f());");
    assert_eq!(counts(module, zero_undefined_values, [Op::Undef, Op::ConstantNull]), [[1, 0], [0, 1]]);
}

#[test]
fn a_constant_infinity_becomes_the_largest_float() {
    let mut module = compiled("", "o = c * (1.0 / 0.0);");
    let holds = |module: &Module, value: f32| {
        module.types_global_values.iter().any(|global| global.operands == [Operand::LiteralBit32(value.to_bits())])
    };
    assert!(holds(&module, f32::INFINITY));
    make_constants_finite(&mut module);
    assert!(holds(&module, f32::MAX) && !holds(&module, f32::INFINITY));
}

#[test]
fn scalar_geometry_goes_through_vectors() {
    let module = compiled("", "o.x = reflect(c.x, c.y);");
    assert_eq!(counts(module, widen_scalar_geometry, [Op::CompositeConstruct, Op::CompositeExtract]), [[0, 0], [2, 1]]);
}

#[test]
fn a_store_by_index_becomes_a_choice_for_each_place() {
    let module = compiled("", "vec4 v; v[int(c.x)] = 1.0;");
    assert_eq!(counts(module, indexed_stores::apply, [Op::Store, Op::Select]), [[1, 0], [4, 4]]);
}

#[test]
fn nan_and_infinity_are_told_by_bits() {
    let module = compiled("", "o = vec4(isnan(c)) + float(isinf(c.x));");
    assert_eq!(counts(module, float_classes::apply, [Op::IsNan, Op::IsInf, Op::Bitcast]), [[1, 1, 0], [0, 0, 2]]);
}

#[test]
fn only_medium_precision_is_rounded() {
    let roundings = |body| counts(compiled("", body), half_precision::apply, [Op::ShiftRightLogical]);
    assert_eq!(roundings("mediump vec4 m = c; o = m;"), [[0], [1]]);
    assert_eq!(roundings("highp vec4 m = c; o = m;"), [[0], [0]]);
}

#[test]
fn only_gradients_inside_loops_are_removed() {
    let module = compiled("", "o = texture(t, c.xy) + dFdx(c); while (o.x < 1.0) o += texture(t, o.xy) + dFdx(o);");
    let ops = [Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod, Op::DPdx];
    assert_eq!(counts(module, loop_gradients::remove, ops), [[2, 0, 2], [1, 1, 1]]);
}
