//! In a program of very many functions, puts each that is called once and has no branch in the place of its call.
//!
//! Drivers inline every call, and Mesa's take time in the square of the number that lie in one run of code.

use std::collections::HashMap;

use rspirv::dr::{Function, Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

/// With fewer, the driver's time does not show.
const MIN_FUNCTIONS: usize = 100;

pub fn apply(module: &mut Module) {
    if module.functions.len() < MIN_FUNCTIONS {
        return;
    }
    let mut calls: HashMap<Word, usize> = HashMap::new();
    for callee in module.all_inst_iter().filter_map(callee_of) {
        *calls.entry(callee).or_default() += 1;
    }
    let mut inliner = Inliner::default();
    let is_inlined = |function: &mut Function| {
        function.def_id().is_some_and(|id| calls.get(&id) == Some(&1)) && is_straight(function)
    };
    for function in module.functions.extract_if(.., is_inlined) {
        inliner.callees.insert(function.def_id().unwrap_or_default(), function);
    }
    for function in &mut module.functions {
        for block in &mut function.blocks {
            inliner.copy(std::mem::take(&mut block.instructions), &mut block.instructions);
        }
        if let Some(first) = function.blocks.first_mut() {
            first.instructions.splice(..0, inliner.variables.drain(..));
        }
    }
    let is_kept = |about: &Instruction| match about.operands.first() {
        Some(Operand::IdRef(id)) => !inliner.stand_ins.contains_key(id),
        _ => true,
    };
    module.debug_names.retain(is_kept);
    module.annotations.retain(is_kept);
}

fn callee_of(instruction: &Instruction) -> Option<Word> {
    if instruction.class.opcode == Op::FunctionCall { instruction.operands[0].id_ref_any() } else { None }
}

/// A variable with a first value would keep its last one from a loop's earlier turn.
fn is_straight(function: &Function) -> bool {
    let [block] = &function.blocks[..] else { return false };
    let has_first_value = |step: &Instruction| step.class.opcode == Op::Variable && step.operands.len() > 1;
    block.instructions.last().is_some_and(|last| matches!(last.class.opcode, Op::Return | Op::ReturnValue))
        && !block.instructions.iter().any(has_first_value)
}

#[derive(Default)]
struct Inliner {
    callees: HashMap<Word, Function>,
    /// For each id that is gone, the one that takes its place.
    stand_ins: HashMap<Word, Word>,
    /// A function's variables must open its first block.
    variables: Vec<Instruction>,
}

impl Inliner {
    fn copy(&mut self, instructions: Vec<Instruction>, into: &mut Vec<Instruction>) {
        for mut instruction in instructions {
            for id in instruction.operands.iter_mut().filter_map(Operand::id_ref_any_mut) {
                *id = self.stand_ins.get(id).copied().unwrap_or(*id);
            }
            match callee_of(&instruction).and_then(|callee| self.callees.remove(&callee)) {
                Some(callee) => self.inline(&instruction, callee, into),
                None if instruction.class.opcode == Op::Variable => self.variables.push(instruction),
                None => into.push(instruction),
            }
        }
    }

    fn inline(&mut self, call: &Instruction, mut callee: Function, into: &mut Vec<Instruction>) {
        // The call's operands are the function, then the arguments.
        for (gone, operand) in callee.def.iter().chain(&callee.parameters).zip(&call.operands) {
            self.stand_ins.extend(gone.result_id.zip(operand.id_ref_any()));
        }
        let mut body = callee.blocks.remove(0).instructions;
        if let Some(last) = body.pop()
            && last.class.opcode == Op::ReturnValue
        {
            body.push(Instruction::new(Op::CopyObject, call.result_type, call.result_id, last.operands));
        } else {
            self.stand_ins.extend(call.result_id.map(|nothing| (nothing, nothing)));
        }
        self.copy(body, into);
    }
}
