//! Keeps very long programs linear. naga copies every constant of a module into every function, so where there are
//! thousands of both, each function builds its own floats from bytes instead, and the driver folds them again.

use std::collections::{HashMap, HashSet};

use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, Word};

use super::problem::translator_said;
use crate::words::{Text, text};

/// Functions times constants and globals. Each copy takes naga about 100 bytes.
const FEW_COPIES: usize = 250_000;
const MAX_COPIES: usize = 5_000_000;

pub fn apply(words: Vec<u32>) -> Result<Vec<u32>, Text> {
    // Each function and constant takes at least four words, so a module this short has few copies.
    if (words.len() / 8).pow(2) <= FEW_COPIES {
        return Ok(words);
    }
    let mut module = rspirv::dr::load_words(&words).map_err(translator_said)?;
    let copies = |module: &Module| module.functions.len() * module.types_global_values.len();
    if copies(&module) <= FEW_COPIES {
        return Ok(words);
    }
    localise(&mut module);
    if copies(&module) > MAX_COPIES {
        return Err(text!(shader_too_many_copies, limit = MAX_COPIES));
    }
    Ok(module.assemble())
}

fn localise(module: &mut Module) -> Option<()> {
    let floats = float_constants(&module.types_global_values);
    let mut builder = Builder::new(module, &floats)?;
    for function in &mut module.functions {
        for instruction in function.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            // A variable's initialiser must stay a constant.
            if instruction.class.opcode != Op::Variable {
                for id in instruction.operands.iter_mut().filter_map(Operand::id_ref_any_mut) {
                    *id = builder.local(*id);
                }
            }
        }
        builder.built.clear();
        let entry = &mut function.blocks.first_mut()?.instructions;
        let start = entry.iter().take_while(|instruction| instruction.class.opcode == Op::Variable).count();
        entry.splice(start..start, builder.code.drain(..));
    }
    module.header.as_mut()?.bound = builder.next_id;
    let users = module.all_inst_iter().filter(|user| user.result_id.is_none_or(|id| !floats.contains_key(&id)));
    let mut needed: HashSet<Word> = users.flat_map(ids).collect();
    let components: Vec<Word> = needed.iter().filter_map(|id| floats.get(id)).flat_map(ids).collect();
    needed.extend(components);
    module
        .types_global_values
        .retain(|value| value.result_id.is_none_or(|id| needed.contains(&id) || !floats.contains_key(&id)));
    Some(())
}

fn ids(instruction: &Instruction) -> impl Iterator<Item = Word> {
    instruction.operands.iter().filter_map(Operand::id_ref_any)
}

/// The constant floats and vectors of floats, by id.
fn float_constants(globals: &[Instruction]) -> HashMap<Word, Instruction> {
    let mut types = HashSet::new();
    let mut constants = HashMap::new();
    for global in globals {
        match global.class.opcode {
            Op::TypeFloat => types.extend(global.result_id),
            Op::TypeVector if ids(global).all(|component| types.contains(&component)) => types.extend(global.result_id),
            Op::Constant | Op::ConstantComposite if global.result_type.is_some_and(|ty| types.contains(&ty)) => {
                constants.extend(global.result_id.map(|id| (id, global.clone())));
            }
            _ => {}
        }
    }
    constants
}

struct Builder<'a> {
    floats: &'a HashMap<Word, Instruction>,
    uint: Word,
    /// The id of the constant 0; those up to 256 follow it.
    zero: Word,
    next_id: Word,
    /// For the present function: what stands for each constant, and the code that makes those.
    built: HashMap<Word, Word>,
    code: Vec<Instruction>,
}

impl<'a> Builder<'a> {
    fn new(module: &mut Module, floats: &'a HashMap<Word, Instruction>) -> Option<Self> {
        let unsigned = vec![Operand::LiteralBit32(32), Operand::LiteralBit32(0)];
        let (spare, globals) = (module.header.as_ref()?.bound, &mut module.types_global_values);
        let known = globals.iter().find(|ty| ty.class.opcode == Op::TypeInt && ty.operands == unsigned);
        let (uint, zero) = (known.and_then(|ty| ty.result_id).unwrap_or(spare), spare + 1);
        globals.extend((uint == spare).then(|| Instruction::new(Op::TypeInt, None, Some(uint), unsigned)));
        let constant =
            |value| Instruction::new(Op::Constant, Some(uint), Some(zero + value), vec![Operand::LiteralBit32(value)]);
        globals.extend((0..=256).map(constant));
        Some(Self { floats, uint, zero, next_id: zero + 257, built: HashMap::new(), code: Vec::new() })
    }

    /// What to use in this function in place of `id`.
    fn local(&mut self, id: Word) -> Word {
        if let Some(built) = self.built.get(&id) {
            return *built;
        }
        let Some(constant) = self.floats.get(&id) else { return id };
        let local = if let [Operand::LiteralBit32(bits)] = constant.operands[..] {
            let [first, rest @ ..] = bits.to_be_bytes().map(|byte| self.zero + Word::from(byte));
            let bits = rest.into_iter().fold(first, |high, byte| {
                let shifted = self.emit(Op::IMul, Some(self.uint), &[high, self.zero + 256]);
                self.emit(Op::IAdd, Some(self.uint), &[shifted, byte])
            });
            self.emit(Op::Bitcast, constant.result_type, &[bits])
        } else {
            let components: Vec<Word> = ids(constant).map(|component| self.local(component)).collect();
            self.emit(Op::CompositeConstruct, constant.result_type, &components)
        };
        self.built.insert(id, local);
        local
    }

    fn emit(&mut self, op: Op, ty: Option<Word>, operands: &[Word]) -> Word {
        self.code.push(Instruction::new(
            op,
            ty,
            Some(self.next_id),
            operands.iter().copied().map(Operand::IdRef).collect(),
        ));
        self.next_id += 1;
        self.next_id - 1
    }
}
