//! Takes gradients out of loops, for Direct3D.
//!
//! FXC, the shader compiler that every Windows has, must unroll a loop that holds a derivative, or a texture read that
//! chooses its own mip level. That is slow, and fails past 1,024 turns or with no constant bound. Blurs are full of such
//! reads. Taking the top level instead changes nothing for a texture that has one level and one filter.

use std::collections::{HashMap, HashSet};

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{ImageOperands, Op, Word};

use super::{float_type, global};

const DERIVATIVES: [Op; 3] = [Op::DPdx, Op::DPdy, Op::Fwidth];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoopGradients {
    None,
    /// Only texture reads need them.
    Reads,
    Derivatives,
}

pub fn find(module: &Module) -> LoopGradients {
    let kind = |(function, block): (usize, usize)| {
        let opcodes = module.functions[function].blocks[block].instructions.iter().map(|step| step.class.opcode);
        opcodes.map(|opcode| match opcode {
            _ if DERIVATIVES.contains(&opcode) => LoopGradients::Derivatives,
            _ if with_explicit_level(opcode).is_some() => LoopGradients::Reads,
            _ => LoopGradients::None,
        })
    };
    looped_blocks(module).into_iter().flat_map(kind).max().unwrap_or(LoopGradients::None)
}

/// In loops, reads take the top level and derivatives are zero, as in browsers when they cannot unroll.
pub fn remove(module: &mut Module) {
    let Some(float) = float_type(module) else { return };
    let zero = global(module, Op::Constant, Some(float), vec![Operand::LiteralBit32(0)]);
    for (function, block) in looped_blocks(module) {
        for step in &mut module.functions[function].blocks[block].instructions {
            let opcode = step.class.opcode;
            if let Some(explicit) = with_explicit_level(opcode) {
                *step = Instruction::new(explicit, step.result_type, step.result_id, at_level(&step.operands, zero));
            } else if DERIVATIVES.contains(&opcode) {
                let value_twice = vec![step.operands[0].clone(); 2];
                *step = Instruction::new(Op::FSub, step.result_type, step.result_id, value_twice);
            }
        }
    }
}

fn with_explicit_level(opcode: Op) -> Option<Op> {
    match opcode {
        Op::ImageSampleImplicitLod => Some(Op::ImageSampleExplicitLod),
        Op::ImageSampleProjImplicitLod => Some(Op::ImageSampleProjExplicitLod),
        _ => None,
    }
}

/// A read's operands are the texture, the place, a mask of options, and then a bias and an offset if the mask has them.
fn at_level(operands: &[Operand], level: Word) -> Vec<Operand> {
    let options = operands.get(2).map_or(ImageOperands::empty(), Operand::unwrap_image_operands);
    let offset = operands.iter().skip(3 + usize::from(options.contains(ImageOperands::BIAS)));
    let options = options.difference(ImageOperands::BIAS) | ImageOperands::LOD;
    let mut rewritten = operands[..2].to_vec();
    rewritten.extend([Operand::ImageOperands(options), Operand::IdRef(level)]);
    rewritten.extend(offset.cloned());
    rewritten
}

/// The function's and the block's place, for each block that runs inside a loop, its own or a caller's.
fn looped_blocks(module: &Module) -> Vec<(usize, usize)> {
    let mut blocks = Vec::new();
    for (function_index, function) in module.functions.iter().enumerate() {
        // glslang writes a loop's blocks between its header and the block that it ends at.
        let mut outer_loop_end = None;
        for (block_index, block) in function.blocks.iter().enumerate() {
            if block.label_id() == outer_loop_end {
                outer_loop_end = None;
            }
            let header = block.instructions.iter().find(|step| step.class.opcode == Op::LoopMerge);
            outer_loop_end = outer_loop_end.or(header.map(|merge| merge.operands[0].unwrap_id_ref()));
            if outer_loop_end.is_some() {
                blocks.push((function_index, block_index));
            }
        }
    }
    let index_of: HashMap<Option<Word>, usize> =
        module.functions.iter().enumerate().map(|(index, function)| (function.def_id(), index)).collect();
    let mut called = HashSet::new();
    let mut next = 0;
    while let Some(&(function, block)) = blocks.get(next) {
        for step in &module.functions[function].blocks[block].instructions {
            if step.class.opcode == Op::FunctionCall
                && let Some(&callee) = index_of.get(&step.operands[0].id_ref_any())
                && called.insert(callee)
            {
                blocks.extend((0..module.functions[callee].blocks.len()).map(|block| (callee, block)));
            }
        }
        next += 1;
    }
    blocks
}
