//! Rounds `mediump` and `lowp` values to 16-bit floats, as phones do and desktops do not.
//!
//! glslang marks each such result `RelaxedPrecision`. The rounding is done on the float's bits, because real 16-bit
//! types and `OpQuantizeToF16` are optional device features.

use std::collections::{HashMap, HashSet};

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, GlslStd450Op, Op, Word};

use super::{Emitter, float_type, global, replace_instructions, splat, vector_type};

/// A 16-bit float keeps 10 of the 23 bits of the fraction.
const DROPPED_BITS: u32 = 13;
const SIGN: u32 = 1 << 31;
const LARGEST: f32 = 65504.0;
const SMALLEST_NORMAL: f32 = 1.0 / 16384.0;

/// Where a value can gain bits. Other instructions only move about what is already rounded.
const ROUNDED: [Op; 20] = [
    Op::Load,
    Op::FunctionCall,
    Op::ExtInst,
    Op::FAdd,
    Op::FSub,
    Op::FMul,
    Op::FDiv,
    Op::FMod,
    Op::Dot,
    Op::VectorTimesScalar,
    Op::VectorTimesMatrix,
    Op::MatrixTimesVector,
    Op::ConvertSToF,
    Op::ConvertUToF,
    Op::DPdx,
    Op::DPdy,
    Op::Fwidth,
    Op::CompositeExtract,
    Op::ImageSampleImplicitLod,
    Op::ImageSampleExplicitLod,
];

pub fn apply(module: &mut Module) {
    let Some(float) = float_type(module) else { return };
    let relaxed: HashSet<Word> = module
        .annotations
        .iter()
        .filter_map(|annotation| match annotation.operands[..] {
            [Operand::IdRef(id), Operand::Decoration(Decoration::RelaxedPrecision)] => Some(id),
            _ => None,
        })
        .collect();
    let roundings: HashMap<Word, Rounding> =
        (1..=4).map(|size| Rounding::new(module, float, size)).map(|rounding| (rounding.float, rounding)).collect();
    let types: HashMap<Word, Word> =
        module.all_inst_iter().filter_map(|value| value.result_id.zip(value.result_type)).collect();
    replace_instructions(module, |mut instruction, code| {
        let rounding = instruction.result_type.and_then(|ty| roundings.get(&ty));
        match (rounding, instruction.result_id) {
            (Some(rounding), Some(result))
                if relaxed.contains(&result) && ROUNDED.contains(&instruction.class.opcode) =>
            {
                let exact = *instruction.result_id.insert(code.new_id());
                let inside = Inside { float, roundings: &roundings, types: &types };
                let last_step = inside.spelt_out(&instruction, code);
                code.push(last_step.unwrap_or(instruction));
                rounding.emit(exact, result, code);
            }
            _ => code.push(instruction),
        }
    });
}

/// Built-in functions whose steps can overflow although their results fit. For the rest, such as `pow` and `exp`, the
/// result is the largest step.
struct Inside<'a> {
    float: Word,
    /// By type.
    roundings: &'a HashMap<Word, Rounding>,
    /// By value.
    types: &'a HashMap<Word, Word>,
}

impl Inside<'_> {
    /// Emits all but the last step of such a function, and returns that one.
    fn spelt_out(&self, call: &Instruction, code: &mut Emitter<'_>) -> Option<Instruction> {
        let last = |op: Op, operands: Vec<Operand>| Instruction::new(op, call.result_type, call.result_id, operands);
        let vector_type = |value: Word| self.types.get(&value).copied().filter(|ty| *ty != self.float);
        if let (Op::Dot, [Operand::IdRef(left), Operand::IdRef(right)]) = (call.class.opcode, &call.operands[..]) {
            let ty = vector_type(*left)?;
            let products = self.rounded(Op::FMul, ty, &[*left, *right], code);
            return Some(last(Op::Dot, vec![Operand::IdRef(products), Operand::IdRef(self.roundings[&ty].ones)]));
        }
        let [set, Operand::LiteralExtInstInteger(which), Operand::IdRef(first), rest @ ..] = &call.operands[..] else {
            return None;
        };
        let (function, ty) = (GlslStd450Op::from_u32(*which)?, vector_type(*first)?);
        let vector = match (function, rest) {
            (GlslStd450Op::Length | GlslStd450Op::Normalize, []) => *first,
            (GlslStd450Op::Distance, [Operand::IdRef(second)]) => self.rounded(Op::FSub, ty, &[*first, *second], code),
            _ => return None,
        };
        let squares = Operand::IdRef(self.rounded(Op::Dot, self.float, &[vector, vector], code));
        let root =
            |which: GlslStd450Op| vec![set.clone(), Operand::LiteralExtInstInteger(which as u32), squares.clone()];
        if function != GlslStd450Op::Normalize {
            return Some(last(Op::ExtInst, root(GlslStd450Op::Sqrt)));
        }
        let scale = code.new_id();
        code.push(Instruction::new(Op::ExtInst, Some(self.float), Some(scale), root(GlslStd450Op::InverseSqrt)));
        Some(last(Op::VectorTimesScalar, vec![Operand::IdRef(vector), Operand::IdRef(scale)]))
    }

    fn rounded(&self, op: Op, ty: Word, operands: &[Word], code: &mut Emitter<'_>) -> Word {
        let (exact, result) = (code.emit(op, ty, operands), code.new_id());
        self.roundings[&ty].emit(exact, result, code);
        result
    }
}

/// The types and constants for rounding a float, or a vector of one size.
struct Rounding {
    float: Word,
    uint: Word,
    bool: Word,
    one: Word,
    /// The float 1 in each component.
    ones: Word,
    dropped_bits: Word,
    under_half_a_step: Word,
    kept_mask: Word,
    sign_mask: Word,
    magnitude_mask: Word,
    largest: Word,
    infinity: Word,
    smallest_normal: Word,
    smallest_normal_float: Word,
}

impl Rounding {
    fn new(module: &mut Module, float: Word, size: u32) -> Self {
        let uint = global(module, Op::TypeInt, None, vec![Operand::LiteralBit32(32), Operand::LiteralBit32(0)]);
        let bool = global(module, Op::TypeBool, None, Vec::new());
        let [floats, uints, bools] = [float, uint, bool].map(|scalar| vector_type(module, scalar, size));
        let smallest_normal_float = splat(module, float, size, SMALLEST_NORMAL.to_bits());
        let ones = splat(module, float, size, 1.0_f32.to_bits());
        let mut bits = |bits: u32| splat(module, uint, size, bits);
        Self {
            float: floats,
            uint: uints,
            bool: bools,
            one: bits(1),
            ones,
            dropped_bits: bits(DROPPED_BITS),
            under_half_a_step: bits((1 << (DROPPED_BITS - 1)) - 1),
            kept_mask: bits(u32::MAX << DROPPED_BITS),
            sign_mask: bits(SIGN),
            magnitude_mask: bits(!SIGN),
            largest: bits(LARGEST.to_bits()),
            infinity: bits(f32::INFINITY.to_bits()),
            smallest_normal: bits(SMALLEST_NORMAL.to_bits()),
            smallest_normal_float,
        }
    }

    /// Rounds to the nearest, ties to even. What is too large becomes infinite.
    fn emit(&self, exact: Word, result: Word, code: &mut Emitter<'_>) {
        let Self { float, uint, bool, .. } = *self;
        let mut emit = |op: Op, ty: Word, operands: &[Word]| code.emit(op, ty, operands);
        let bits = emit(Op::Bitcast, uint, &[exact]);
        let sign = emit(Op::BitwiseAnd, uint, &[bits, self.sign_mask]);
        let magnitude = emit(Op::BitwiseAnd, uint, &[bits, self.magnitude_mask]);

        // Below the smallest normal number the steps stop shrinking, so such a value is rounded on top of that number.
        let is_tiny = emit(Op::ULessThan, bool, &[magnitude, self.smallest_normal]);
        let absolute = emit(Op::Bitcast, float, &[magnitude]);
        let lifted = emit(Op::FAdd, float, &[absolute, self.smallest_normal_float]);
        let lifted = emit(Op::Bitcast, uint, &[lifted]);
        let unrounded = emit(Op::Select, uint, &[is_tiny, lifted, magnitude]);

        let kept = emit(Op::ShiftRightLogical, uint, &[unrounded, self.dropped_bits]);
        let is_odd = emit(Op::BitwiseAnd, uint, &[kept, self.one]);
        let nudge = emit(Op::IAdd, uint, &[is_odd, self.under_half_a_step]);
        let nudged = emit(Op::IAdd, uint, &[unrounded, nudge]);
        let rounded = emit(Op::BitwiseAnd, uint, &[nudged, self.kept_mask]);

        let lowered = emit(Op::Bitcast, float, &[rounded]);
        let lowered = emit(Op::FSub, float, &[lowered, self.smallest_normal_float]);
        let lowered = emit(Op::Bitcast, uint, &[lowered]);
        let rounded = emit(Op::Select, uint, &[is_tiny, lowered, rounded]);

        let overflows = emit(Op::UGreaterThan, bool, &[rounded, self.largest]);
        let rounded = emit(Op::Select, uint, &[overflows, self.infinity, rounded]);
        let is_nan = emit(Op::UGreaterThan, bool, &[magnitude, self.infinity]);
        let rounded = emit(Op::Select, uint, &[is_nan, magnitude, rounded]);
        let signed = emit(Op::BitwiseOr, uint, &[rounded, sign]);
        code.push(Instruction::new(Op::Bitcast, Some(float), Some(result), vec![Operand::IdRef(signed)]));
    }
}
