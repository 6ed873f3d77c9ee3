//! Makes `isnan` and `isinf` look at the bits.
//!
//! wgpu leaves Metal's fast maths on, and FXC's IEEE strictness off. Both then assume that no value is either, and
//! would answer `false`.

use std::collections::HashMap;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

use super::{global, replace_instructions, splat, vector_type};

pub fn apply(module: &mut Module) {
    let is_test = |instruction: &Instruction| matches!(instruction.class.opcode, Op::IsNan | Op::IsInf);
    if !module.all_inst_iter().any(is_test) {
        return;
    }
    let uint = global(module, Op::TypeInt, None, vec![Operand::LiteralBit32(32), Operand::LiteralBit32(0)]);
    let bool = global(module, Op::TypeBool, None, Vec::new());
    let mut by_result_type: HashMap<Word, [Word; 3]> = HashMap::new();
    for size in 1..=4 {
        let [magnitude_mask, infinity] =
            [u32::MAX >> 1, f32::INFINITY.to_bits()].map(|bits| splat(module, uint, size, bits));
        by_result_type
            .insert(vector_type(module, bool, size), [vector_type(module, uint, size), magnitude_mask, infinity]);
    }
    replace_instructions(module, |test, code| {
        let parts = test.result_type.and_then(|ty| by_result_type.get(&ty));
        let (true, Some(&[uints, magnitude_mask, infinity])) = (is_test(&test), parts) else { return code.push(test) };
        let bits = code.emit(Op::Bitcast, uints, &[test.operands[0].unwrap_id_ref()]);
        let magnitude = code.emit(Op::BitwiseAnd, uints, &[bits, magnitude_mask]);
        let comparison = if test.class.opcode == Op::IsNan { Op::UGreaterThan } else { Op::IEqual };
        let operands = vec![Operand::IdRef(magnitude), Operand::IdRef(infinity)];
        code.push(Instruction::new(comparison, test.result_type, test.result_id, operands));
    });
}
