//! On Direct3D, a texture read inside a loop takes the top mip level.
//!
//! FXC, the shader compiler that every Windows has, refuses a read that needs derivatives in a loop that it cannot
//! unroll, and blurs are full of those. The picture changes only where a texture has mipmaps.

use std::collections::HashSet;

use naga::{Block, Expression, Function, Handle, Module, SampleLevel, Statement};

pub fn apply(module: &mut Module) {
    let mut called_in_loop = HashSet::new();
    for entry in &mut module.entry_points {
        rewrite(&mut entry.function, false, &mut called_in_loop);
    }
    // naga orders callees before their callers.
    for (handle, function) in module.functions.iter_mut().rev() {
        rewrite(function, called_in_loop.contains(&handle), &mut called_in_loop);
    }
}

fn rewrite(function: &mut Function, in_loop: bool, called_in_loop: &mut HashSet<Handle<Function>>) {
    let mut blocks: Vec<(&Block, bool)> = vec![(&function.body, in_loop)];
    while let Some((block, in_loop)) = blocks.pop() {
        for statement in block {
            match statement {
                Statement::Emit(expressions) if in_loop => {
                    for handle in expressions.clone() {
                        if let Expression::ImageSample {
                            level: level @ (SampleLevel::Auto | SampleLevel::Bias(_)),
                            ..
                        } = &mut function.expressions[handle]
                        {
                            *level = SampleLevel::Zero;
                        }
                    }
                }
                Statement::Call { function, .. } if in_loop => drop(called_in_loop.insert(*function)),
                Statement::Block(inner) => blocks.push((inner, in_loop)),
                Statement::If { accept, reject, .. } => blocks.extend([(accept, in_loop), (reject, in_loop)]),
                Statement::Switch { cases, .. } => blocks.extend(cases.iter().map(|case| (&case.body, in_loop))),
                Statement::Loop { body, continuing, .. } => blocks.extend([(body, true), (continuing, true)]),
                _ => {}
            }
        }
    }
}
