//! Gives a module from GLSL ES 3.00 what that language cannot say and Vulkan needs: locations, bindings, and its own
//! names for two built-ins.

use std::collections::HashMap;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{BuiltIn, Decoration, ExecutionMode, Op, Word};

use crate::shader::layout::{Sampler, bindings, names_in_code};

pub fn apply(module: &mut Module, samplers: &[Sampler]) {
    if let Some(header) = &mut module.header {
        header.set_version(1, 0);
    }
    for operand in module.execution_modes.iter_mut().chain(&mut module.annotations).flat_map(|it| &mut it.operands) {
        match operand {
            Operand::ExecutionMode(mode @ ExecutionMode::OriginLowerLeft) => *mode = ExecutionMode::OriginUpperLeft,
            Operand::BuiltIn(name @ BuiltIn::VertexId) => *name = BuiltIn::VertexIndex,
            Operand::BuiltIn(name @ BuiltIn::InstanceId) => *name = BuiltIn::InstanceIndex,
            _ => {}
        }
    }
    module.annotations.retain(|annotation| {
        !matches!(
            annotation.operands.get(1),
            Some(Operand::Decoration(Decoration::Binding | Decoration::DescriptorSet))
        )
    });
    for (variable, name) in global_names(module) {
        let mut decorate = |decoration: Decoration, number: u32| {
            let operands =
                vec![Operand::IdRef(variable), Operand::Decoration(decoration), Operand::LiteralBit32(number)];
            module.annotations.push(Instruction::new(Op::Decorate, None, None, operands));
        };
        if let Some(binding) = binding(&name, samplers) {
            decorate(Decoration::DescriptorSet, 0);
            decorate(Decoration::Binding, binding);
        } else if let Some(location) = name.strip_prefix(names_in_code::VARYING).and_then(|rest| rest.parse().ok()) {
            decorate(Decoration::Location, location);
        }
    }
}

fn binding(name: &str, samplers: &[Sampler]) -> Option<u32> {
    match name {
        names_in_code::UNIFORMS => Some(bindings::UNIFORMS),
        names_in_code::EARLIER_OVERRUN => Some(bindings::EARLIER_OVERRUN),
        _ => samplers.iter().position(|sampler| sampler.name_in_code == name).map(bindings::texture),
    }
}

/// Each global variable with its name. A block's variable has none, and goes by its type's.
fn global_names(module: &Module) -> Vec<(Word, String)> {
    let mut names = HashMap::new();
    for naming in &module.debug_names {
        if let [Operand::IdRef(id), Operand::LiteralString(name)] = &naming.operands[..]
            && !name.is_empty()
        {
            names.insert(*id, name);
        }
    }
    let mut found = Vec::new();
    for global in &module.types_global_values {
        let Some(id) = global.result_id else { continue };
        match (global.class.opcode, &global.operands[..]) {
            (Op::TypePointer, [_, Operand::IdRef(pointee)]) => {
                if let Some(&name) = names.get(pointee) {
                    names.insert(id, name);
                }
            }
            (Op::Variable, _) => {
                let name = names.get(&id).or_else(|| names.get(&global.result_type?));
                found.extend(name.map(|name| (id, name.to_string())));
            }
            _ => {}
        }
    }
    found
}
