//! Patches for what glslang emits and naga does not take, and the rounding that phones do.

mod half_precision;

use std::collections::HashMap;

use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

use super::Options;

/// `Normalize`, `FaceForward`, `Reflect` and `Refract` in GLSL.std.450, with how many of their arguments are vectors.
const GEOMETRIC: [(u32, usize); 4] = [(69, 1), (70, 3), (71, 2), (72, 2)];

pub fn patch(words: &[u32], options: Options) -> Result<Vec<u32>, String> {
    let mut module = rspirv::dr::load_words(words).map_err(|error| error.to_string())?;
    zero_undefined_values(&mut module);
    make_constants_finite(&mut module);
    widen_scalar_geometry(&mut module);
    if options.half_precision {
        half_precision::apply(&mut module);
    }
    Ok(module.assemble())
}

/// A function that can end without `return` gives an undefined value. Browsers make it zero.
fn zero_undefined_values(module: &mut Module) {
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        let undefined = block.instructions.extract_if(.., |instruction| instruction.class.opcode == Op::Undef);
        module.types_global_values.extend(
            undefined.map(|value| Instruction::new(Op::ConstantNull, value.result_type, value.result_id, Vec::new())),
        );
    }
}

/// `1. / 0.` folds to infinity, which naga has no literal for.
fn make_constants_finite(module: &mut Module) {
    let float = float_type(module);
    for constant in module
        .types_global_values
        .iter_mut()
        .filter(|value| value.class.opcode == Op::Constant && value.result_type == float)
    {
        if let [Operand::LiteralBit32(bits)] = &mut constant.operands[..] {
            let value = f32::from_bits(*bits);
            *bits = if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }.to_bits();
        }
    }
}

/// naga has `normalize` and its relatives only for vectors, so a scalar `x` goes through them as `vec2(x, 0)`.
fn widen_scalar_geometry(module: &mut Module) {
    let Some(float) = float_type(module) else { return };
    let vectors_of: HashMap<u32, usize> = GEOMETRIC.into();
    let vector_arguments = |instruction: &Instruction| match instruction.operands.get(1) {
        Some(Operand::LiteralExtInstInteger(which)) if instruction.result_type == Some(float) => {
            vectors_of.get(which).copied()
        }
        _ => None,
    };
    if !module.all_inst_iter().any(|instruction| vector_arguments(instruction).is_some()) {
        return;
    }
    let vec2 = global(module, Op::TypeVector, None, vec![Operand::IdRef(float), Operand::LiteralBit32(2)]);
    let zero = global(module, Op::Constant, Some(float), vec![Operand::LiteralBit32(0)]);
    replace_instructions(module, |mut call, new_id, output| {
        let Some(count) = vector_arguments(&call) else { return output.push(call) };
        for argument in &mut call.operands[2..2 + count] {
            let widened = new_id();
            let scalar = std::mem::replace(argument, Operand::IdRef(widened));
            output.push(Instruction::new(
                Op::CompositeConstruct,
                Some(vec2),
                Some(widened),
                vec![scalar, Operand::IdRef(zero)],
            ));
        }
        let wide_result = new_id();
        let extract = Instruction::new(
            Op::CompositeExtract,
            Some(float),
            call.result_id,
            vec![Operand::IdRef(wide_result), Operand::LiteralBit32(0)],
        );
        (call.result_type, call.result_id) = (Some(vec2), Some(wide_result));
        output.extend([call, extract]);
    });
}

fn float_type(module: &Module) -> Option<Word> {
    module.types_global_values.iter().find(|ty| ty.class.opcode == Op::TypeFloat)?.result_id
}

/// The id of a type or constant, which is added if the module lacks it.
fn global(module: &mut Module, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
    let existing = module
        .types_global_values
        .iter()
        .find(|own| own.class.opcode == op && own.result_type == ty && own.operands == operands);
    existing.and_then(|own| own.result_id).unwrap_or_else(|| {
        let id = next_id(&mut module.header);
        module.types_global_values.push(Instruction::new(op, ty, Some(id), operands));
        id
    })
}

/// Passes each instruction of each function to `replace`, with a source of new ids and the list to put its replacements in.
fn replace_instructions(
    module: &mut Module,
    mut replace: impl FnMut(Instruction, &mut dyn FnMut() -> Word, &mut Vec<Instruction>),
) {
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        for instruction in std::mem::take(&mut block.instructions) {
            replace(instruction, &mut || next_id(&mut module.header), &mut block.instructions);
        }
    }
}

fn next_id(header: &mut Option<rspirv::dr::ModuleHeader>) -> Word {
    let header = header.get_or_insert_with(|| rspirv::dr::ModuleHeader::new(1));
    header.bound += 1;
    header.bound - 1
}
