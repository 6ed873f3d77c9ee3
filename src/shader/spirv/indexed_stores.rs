//! Rewrites `v[i] = x` for a vector or a matrix, which FXC refuses (X3500), as a choice for each place:
//! `v[0] = i == 0 ? x : v[0]`, and so on.

use std::collections::HashMap;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

use super::{Emitter, global, replace_instructions};

/// A pointer that is reached through a variable index into a vector or a matrix.
struct Chain {
    instruction: Instruction,
    value_type: Word,
    /// Which operands are such indices, and how many values each can take.
    choices: Vec<(usize, u32)>,
}

pub fn apply(module: &mut Module) {
    let chains = chains(module);
    if chains.is_empty() {
        return;
    }
    let bool = global(module, Op::TypeBool, None, Vec::new());
    let int = global(module, Op::TypeInt, None, vec![Operand::LiteralBit32(32), Operand::LiteralBit32(1)]);
    let numbers =
        [0, 1, 2, 3].map(|number| global(module, Op::Constant, Some(int), vec![Operand::LiteralBit32(number)]));
    replace_instructions(module, |store, code| {
        let target = store.operands.first().and_then(Operand::id_ref_any).and_then(|pointer| chains.get(&pointer));
        match target {
            Some(chain) if store.class.opcode == Op::Store => {
                chain.store_everywhere(store.operands[1].unwrap_id_ref(), bool, numbers, code);
            }
            _ => code.push(store),
        }
    });
}

impl Chain {
    fn store_everywhere(&self, value: Word, bool: Word, numbers: [Word; 4], code: &mut Emitter<'_>) {
        let Some(pointer_type) = self.instruction.result_type else { return };
        for mut place in 0..self.choices.iter().map(|(_, count)| count).product() {
            let mut path: Vec<Word> = self.instruction.operands.iter().map(Operand::unwrap_id_ref).collect();
            let mut matches = Vec::new();
            for &(operand, count) in &self.choices {
                let constant = numbers[(place % count) as usize];
                matches.push(code.emit(Op::IEqual, bool, &[path[operand], constant]));
                path[operand] = constant;
                place /= count;
            }
            let is_chosen =
                matches[1..].iter().fold(matches[0], |all, next| code.emit(Op::LogicalAnd, bool, &[all, *next]));
            let pointer = code.emit(Op::AccessChain, pointer_type, &path);
            let old = code.emit(Op::Load, self.value_type, &[pointer]);
            let new = code.emit(Op::Select, self.value_type, &[is_chosen, value, old]);
            code.push(Instruction::new(Op::Store, None, None, vec![Operand::IdRef(pointer), Operand::IdRef(new)]));
        }
    }
}

fn chains(module: &Module) -> HashMap<Word, Chain> {
    let is_chain = |instruction: &&Instruction| instruction.class.opcode == Op::AccessChain;
    let by_id: HashMap<Word, &Instruction> = module
        .all_inst_iter()
        .filter(|instruction| instruction.class.opcode != Op::Load)
        .filter_map(|instruction| Some((instruction.result_id?, instruction)))
        .collect();
    let found =
        module.all_inst_iter().filter(is_chain).filter_map(|chain| Some((chain.result_id?, describe(chain, &by_id)?)));
    found.filter(|(_, chain)| !chain.choices.is_empty()).collect()
}

/// Follows the chain's indices down through the type that it starts at.
fn describe(chain: &Instruction, by_id: &HashMap<Word, &Instruction>) -> Option<Chain> {
    let defined = |operand: &Operand| by_id.get(&operand.id_ref_any()?).copied();
    let pointer_type = by_id.get(&defined(&chain.operands[0])?.result_type?)?;
    let mut ty = defined(pointer_type.operands.get(1)?)?;
    let mut choices = Vec::new();
    for (operand, index) in chain.operands.iter().enumerate().skip(1) {
        let constant = defined(index).filter(|index| index.class.opcode == Op::Constant);
        let part = match (ty.class.opcode, constant) {
            (Op::TypeStruct, Some(member)) => member.operands[0].unwrap_literal_bit32() as usize,
            (Op::TypeVector | Op::TypeMatrix, None) => {
                choices.push((operand, ty.operands[1].unwrap_literal_bit32()));
                0
            }
            _ => 0,
        };
        ty = defined(ty.operands.get(part)?)?;
    }
    Some(Chain { instruction: chain.clone(), value_type: ty.result_id?, choices })
}
