//! Moves every `discard` to the end of the program, for Direct3D.
//!
//! FXC fails on many programs with two of them ("argument pulled into unrelated predicate"). A discarded pixel now sets
//! a flag and runs on, as Direct3D lets it anyway, but leaves its loops.

use naga::{Arena, Block, Expression, Function, GlobalVariable, Handle, Literal, Module, Span, Statement};

pub fn apply(module: &mut Module) {
    if !module.functions.iter().any(|(_, function)| discards(&function.body)) {
        return;
    }
    let bool = naga::Type { name: None, inner: naga::TypeInner::Scalar(naga::Scalar::BOOL) };
    let flag = GlobalVariable {
        name: Some("is_discarded".into()),
        space: naga::AddressSpace::Private,
        binding: None,
        ty: module.types.insert(bool, Span::UNDEFINED),
        init: None,
        memory_decorations: Default::default(),
    };
    let flag = module.global_variables.append(flag, Span::UNDEFINED);
    for (_, Function { expressions, body, .. }) in module.functions.iter_mut() {
        Flag::new(flag, expressions).replace_discards(body);
    }
    // naga's entry point only calls `main` and returns its outputs.
    for entry in &mut module.entry_points {
        let Function { expressions, body, .. } = &mut entry.function;
        let before_return = body.len().saturating_sub(1);
        body.splice(before_return..before_return, Flag::new(flag, expressions).if_set(Statement::Kill));
    }
}

fn discards(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Kill => true,
        Statement::Block(inner) | Statement::Loop { body: inner, .. } => discards(inner),
        Statement::If { accept, reject, .. } => discards(accept) || discards(reject),
        Statement::Switch { cases, .. } => cases.iter().any(|case| discards(&case.body)),
        _ => false,
    })
}

/// The flag, as one function sees it.
struct Flag<'a> {
    pointer: Handle<Expression>,
    expressions: &'a mut Arena<Expression>,
}

impl<'a> Flag<'a> {
    fn new(flag: Handle<GlobalVariable>, expressions: &'a mut Arena<Expression>) -> Self {
        Self { pointer: expressions.append(Expression::GlobalVariable(flag), Span::UNDEFINED), expressions }
    }

    fn replace_discards(&mut self, block: &mut Block) {
        for statement in block.iter_mut() {
            match statement {
                Statement::Kill => {
                    let value = self.expressions.append(Expression::Literal(Literal::Bool(true)), Span::UNDEFINED);
                    *statement = Statement::Store { pointer: self.pointer, value };
                }
                Statement::Block(inner) => self.replace_discards(inner),
                Statement::Loop { body, .. } => {
                    self.replace_discards(body);
                    body.splice(0..0, self.if_set(Statement::Break));
                }
                Statement::If { accept, reject, .. } => {
                    self.replace_discards(accept);
                    self.replace_discards(reject);
                }
                Statement::Switch { cases, .. } => {
                    for case in cases {
                        self.replace_discards(&mut case.body);
                    }
                }
                _ => {}
            }
        }
    }

    fn if_set(&mut self, then: Statement) -> Block {
        let condition = self.expressions.append(Expression::Load { pointer: self.pointer }, Span::UNDEFINED);
        Block::from_vec(vec![
            Statement::Emit(naga::Range::new_from_bounds(condition, condition)),
            Statement::If { condition, accept: Block::from_vec(vec![then]), reject: Block::new() },
        ])
    }
}
