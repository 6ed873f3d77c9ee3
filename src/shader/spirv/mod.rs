//! Patches for what glslang emits and naga or a platform's compiler does not take, and the rounding that phones do.

mod float_classes;
mod half_precision;
mod indexed_stores;
pub mod loop_gradients;
mod single_calls;
#[cfg(test)]
mod tests;
mod vulkan;

use std::collections::HashMap;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

use super::layout::Sampler;
use super::options::Options;

/// `Normalize`, `FaceForward`, `Reflect` and `Refract` in GLSL.std.450, with how many of their arguments are vectors.
const GEOMETRIC: [(u32, usize); 4] = [(69, 1), (70, 3), (71, 2), (72, 2)];

pub fn patch(words: &[u32], samplers: &[Sampler], options: Options) -> Result<Module, String> {
    let mut module = rspirv::dr::load_words(words).map_err(|error| error.to_string())?;
    vulkan::apply(&mut module, samplers);
    zero_undefined_values(&mut module);
    make_constants_finite(&mut module);
    take_plain_remainders(&mut module);
    widen_scalar_geometry(&mut module);
    indexed_stores::apply(&mut module);
    float_classes::apply(&mut module);
    if options.half_precision {
        half_precision::apply(&mut module);
    }
    single_calls::apply(&mut module);
    Ok(module)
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

/// naga works glslang's `%` out in floats, and not at all for two components. The other one differs only below zero,
/// where GLSL ES defines neither, and is the one that Direct3D and Metal have.
fn take_plain_remainders(module: &mut Module) {
    for instruction in module.all_inst_iter_mut().filter(|instruction| instruction.class.opcode == Op::SMod) {
        let operands = std::mem::take(&mut instruction.operands);
        *instruction = Instruction::new(Op::SRem, instruction.result_type, instruction.result_id, operands);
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
    let vec2 = vector_type(module, float, 2);
    let zero = global(module, Op::Constant, Some(float), vec![Operand::LiteralBit32(0)]);
    replace_instructions(module, |mut call, code| {
        let Some(count) = vector_arguments(&call) else { return code.push(call) };
        for argument in &mut call.operands[2..2 + count] {
            *argument = Operand::IdRef(code.emit(Op::CompositeConstruct, vec2, &[argument.unwrap_id_ref(), zero]));
        }
        let wide_result = code.new_id();
        let first = vec![Operand::IdRef(wide_result), Operand::LiteralBit32(0)];
        let extract = Instruction::new(Op::CompositeExtract, Some(float), call.result_id, first);
        (call.result_type, call.result_id) = (Some(vec2), Some(wide_result));
        code.push(call);
        code.push(extract);
    });
}

fn float_type(module: &Module) -> Option<Word> {
    module.types_global_values.iter().find(|ty| ty.class.opcode == Op::TypeFloat)?.result_id
}

/// The id of a type or constant, which is added if the module lacks it.
fn global(module: &mut Module, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
    let is_same =
        |known: &&Instruction| known.class.opcode == op && known.result_type == ty && known.operands == operands;
    module.types_global_values.iter().find(is_same).and_then(|known| known.result_id).unwrap_or_else(|| {
        let id = next_id(&mut module.header);
        module.types_global_values.push(Instruction::new(op, ty, Some(id), operands));
        id
    })
}

/// The scalar type itself for a size of 1.
fn vector_type(module: &mut Module, scalar: Word, size: u32) -> Word {
    match size {
        1 => scalar,
        _ => global(module, Op::TypeVector, None, vec![Operand::IdRef(scalar), Operand::LiteralBit32(size)]),
    }
}

/// A constant with these bits in each of its `size` components.
fn splat(module: &mut Module, scalar: Word, size: u32, bits: u32) -> Word {
    let value = global(module, Op::Constant, Some(scalar), vec![Operand::LiteralBit32(bits)]);
    if size == 1 {
        return value;
    }
    let vector = vector_type(module, scalar, size);
    global(module, Op::ConstantComposite, Some(vector), vec![Operand::IdRef(value); size as usize])
}

/// Appends instructions to a block.
struct Emitter<'a> {
    header: &'a mut Option<rspirv::dr::ModuleHeader>,
    instructions: &'a mut Vec<Instruction>,
}

impl Emitter<'_> {
    fn new_id(&mut self) -> Word {
        next_id(self.header)
    }

    fn push(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }

    /// Returns the id of the result.
    fn emit(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let id = self.new_id();
        self.push(Instruction::new(op, Some(ty), Some(id), operands.iter().copied().map(Operand::IdRef).collect()));
        id
    }
}

/// Passes each instruction of each function to `replace`, which emits whatever is to stand in its place.
fn replace_instructions(module: &mut Module, mut replace: impl FnMut(Instruction, &mut Emitter<'_>)) {
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        for instruction in std::mem::take(&mut block.instructions) {
            replace(instruction, &mut Emitter { header: &mut module.header, instructions: &mut block.instructions });
        }
    }
}

fn next_id(header: &mut Option<rspirv::dr::ModuleHeader>) -> Word {
    let header = header.get_or_insert_with(|| rspirv::dr::ModuleHeader::new(1));
    header.bound += 1;
    header.bound - 1
}
